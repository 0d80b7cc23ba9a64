package fields

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/schema"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// Misspelt is the rule misspelt-field.
var Misspelt = lint.Rule{
	ID:       "misspelt-field",
	Severity: lint.Warning,
	Summary:  "a key looks like a typo of a known key, is at the wrong level, or belongs to another platform",
	Why:      "The API server silently drops a key that it does not know, so the setting has no effect.",
	Fix:      "Correct the key's spelling and case, or move it to the right level.",
	FixInRound: "The installer wrote a key that this API does not have. Check the code that generates the object, and the version " +
		"of the API that the installer vendors.",
	Notes: "A key that another supported release has is reported by unavailable-field. Other unknown keys are accepted, because they " +
		"may belong to a newer release.",
	AppliesTo: applies.With(cluster.MachineAPI),
	On:        input.Manifests,
	ScansAll:  true,
	Check:     checkKeys,
}

func checkKeys(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		recordValidation(p, c)
	}
	for _, object := range g.Validate() {
		for _, violation := range object.Violations {
			if violation.Class == schema.Dropped {
				p.Report(findingAtKey(g, object, violation))
			}
		}
	}
}

// findingAtKey returns the finding for a violation that is about a key, and not about its value.
func findingAtKey(g *cluster.Generation, object cluster.ValidatedObject, violation schema.Violation) lint.Finding {
	finding := FindingOf(g, object, violation)
	finding.Value = strings.Clone(violation.Node.Name())
	finding.Position = violation.Node.KeyPosition()
	finding.Source = violation.Node.SourceLineOfKey()
	return finding
}
