package install

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/schema"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
	"github.com/manifestlint/manifestlint/rules/internal/fields"
)

// SchemaViolation is the rule schema-violation.
var SchemaViolation = lint.Rule{
	ID:       "schema-violation",
	Severity: lint.Error,
	Summary:  "an object has an invalid kind, metadata, field value or Ignition config",
	Why:      "The API server rejects the object. The bootstrap keeps retrying it until the install times out.",
	Fix:      "Correct the field. If your release is newer than the built-in schemas, pass its CRDs with --schemas.",
	FixInRound: "If the value comes from the install-config, correct it there. Otherwise the installer generated an invalid object: " +
		"see pkg/asset/manifests or pkg/asset/machines. If the installer is newer than the built-in schemas, pass its CRDs with " +
		"--schemas.",
	Notes: "docs/schemas.md lists the known kinds and explains how they are validated. A value that is not in its enum is " +
		"reported by invalid-value, and an unknown key by misspelt-field.",
	// A directory that holds only its Secrets would pass.
	Auxiliary: true,
	AppliesTo: applies.Everywhere,
	On:        input.Manifests,
	ScansAll:  true,
	Check:     checkSchemas,
}

func checkSchemas(p *lint.Pass, g *cluster.Generation) {
	objects := g.Validate()
	if len(objects) > len(g.KindsWithoutSchema()) {
		p.Checked()
	}
	for _, object := range objects {
		for _, violation := range object.Violations {
			if isReportedElsewhere(object, violation) {
				continue
			}
			finding := fields.FindingOf(g, object, violation)
			mayBeExcerpt := violation.Class == schema.Missing && !object.IsFinal
			if violation.Class == schema.Suspicious || mayBeExcerpt || object.Object.IsPartial {
				finding.Severity = lint.Warning
			}
			p.Report(finding)
		}
	}
}

// isReportedElsewhere reports whether a violation belongs to invalid-value, misspelt-field or unavailable-field,
// or is a wrong type in a machine, which fails the run.
func isReportedElsewhere(object cluster.ValidatedObject, violation schema.Violation) bool {
	switch violation.Class {
	case schema.NotInEnum, schema.Dropped, schema.Unavailable:
		return true
	case schema.WrongType:
		return object.Machine != nil
	default:
		return false
	}
}
