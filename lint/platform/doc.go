// Package platform has one [Table] for each platform, which says where that platform keeps each setting of a machine.
// It knows nothing of the cluster's model: a table sees a machine only through a [View].
//
// The installer describes each master twice: for Cluster API (CAPI), which builds it, and for Machine API (MAPI), which
// manages it afterwards. The ControlPlaneMachineSet's template has Machine API's type, and is read as MAPI.
// A [Row] pairs one setting of these two layers, and of the install-config. Each side of a row is
// a [Source], which brings that side's value to a form that all sides share:
//
//	row("tenancy", at("tenancy").or("default"), at("placement.tenancy").or("default"))
//	samePath("AMI", at("ami.id"), inPool("amiID"))
//	row("tags", at("additionalTags"), at("tags[]").as("{name}={value}"), inPlatform("userTags"))
//
// That is all that a setting needs in order to be compared, repaired by "manifestlint fix", and listed in the manual.
//
// # Adding a row
//
// Add it to the Rows in the platform's file. The functions that build a row are in row.go, and those that build a source
// in source_builders.go. If the field has no counterpart in the other layer, add it to Exempt instead. Then run
// "go test ./cmd/manifestlint -run TestDocs -update".
// The tests change and repair every row without being told of it. If a row needs more than
// a value of its type for that, say so in testdata/fix.yaml.
//
// # Adding a platform
//
// Write a function that returns its Table, as ibmcloud.go does, and add it to [All]. Add its kinds to package schema,
// and an installer's output as fixtures/generations/<Key>-default. The tests then name each field that the table has left out.
package platform
