package input

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

const policyGroup = "policy.open-cluster-management.io"

// machinesInside copies out the machine objects that a hub's object carries to other clusters.
func machinesInside(carrier *manifest.Object, file string) []*manifest.Object {
	var found []*manifest.Object
	for _, carried := range carriedBy(carrier.Root) {
		if candidate := (manifest.Object{Identity: manifest.Identify(carried)}); !candidate.InMachineGroup() {
			continue
		}
		object := manifest.NewObject(carried, file)
		object.Batch = carrier.Root.Position().Place()
		if carrier.Group == policyGroup {
			// A policy gives only the fields that it enforces, and may speak of one object several times.
			object.IsPartial = true
			object.Batch = carried.Position().Place()
		}
		object.Unit = object.Batch
		found = append(found, object)
	}
	return found
}

// isSyncSetPatch reports whether a document is one entry of a Hive SyncSet's patches, kept in a file of its own.
// Its apiVersion and kind name the object to be patched.
func isSyncSetPatch(o *manifest.Object) bool {
	return o.Root.Has("patch") && o.Root.Has("name") && !o.Root.Has("metadata")
}

func carriedBy(root *manifest.Node) []*manifest.Node {
	switch id := manifest.Identify(root); {
	case id.Group == "hive.openshift.io" && strings.HasSuffix(id.Kind, "SyncSet"):
		return root.All("spec.resources[]")
	case id.Group == "work.open-cluster-management.io" && id.Kind == "ManifestWork":
		return root.All("spec.workload.manifests[]")
	case id.Group == policyGroup && id.Kind == "ConfigurationPolicy":
		return wantedBy(root)
	case id.Group == policyGroup && id.Kind == "Policy":
		var carried []*manifest.Node
		for _, template := range root.All("spec.policy-templates[].objectDefinition") {
			carried = append(carried, carriedBy(template)...)
		}
		return carried
	}
	return nil
}

// wantedBy leaves out the objects that a ConfigurationPolicy forbids.
func wantedBy(policy *manifest.Node) []*manifest.Node {
	templates := policy.Get("spec.object-templates")
	if raw := policy.Get("spec.object-templates-raw"); raw.IsScalar() {
		templates, _ = raw.Embedded(raw.Text()) // one with Go templates in it is not YAML until the hub has filled it in
	}
	var wanted []*manifest.Node
	for _, template := range templates.Items() {
		if !strings.EqualFold(template.Key("complianceType").Text(), "mustnothave") {
			wanted = append(wanted, template.Key("objectDefinition"))
		}
	}
	return wanted
}
