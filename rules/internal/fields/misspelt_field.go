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
	ID:        "misspelt-field",
	Severity:  lint.Warning,
	Summary:   "a key is a near miss of a known one, stands at the wrong level, or is another platform's",
	Why:       "An unknown key is dropped without a word, and the object gets the default instead.",
	Fix:       "Correct the key's spelling and case, or move it.",
	Notes:     "Any other unknown key is accepted, since it may belong to another release.",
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
			if violation.Class != schema.Dropped {
				continue
			}
			finding := FindingOf(g, object, violation)
			finding.Value = strings.Clone(violation.Node.Name())
			finding.Position = violation.Node.KeyPosition()
			p.Report(finding)
		}
	}
}
