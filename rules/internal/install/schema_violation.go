package install

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
	"github.com/manifestlint/manifestlint/rules/internal/fields"
)

// SchemaViolation is the rule schema-violation.
var SchemaViolation = lint.Rule{
	ID:       "schema-violation",
	Severity: lint.Error,
	Summary:  "the API server would refuse an object, for its kind, metadata or schema; or its Ignition config is invalid",
	Why:      "The bootstrap tries a refused manifest again and again, until the install times out.",
	Fix:      "Correct the field. If your release is newer than the built-in schemas, pass its CRDs with --schemas.",
	Notes: "docs/schemas.md says which kinds are known, and how they are judged. A value outside its enumeration is an " +
		"invalid-value, and a key that is dropped is a misspelt-field.",
	// A directory that holds only its Secrets would pass.
	Auxiliary: true,
	AppliesTo: applies.Everywhere,
	Check: func(p *lint.Pass, g *cluster.Generation) {
		violations := g.Violations()
		if violations.Validated > 0 {
			p.Checked()
		}
		for _, violation := range violations.Others {
			p.Report(fields.FindingOf(violation))
		}
	},
}
