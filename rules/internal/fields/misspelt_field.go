package fields

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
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
	Check: func(p *lint.Pass, g *cluster.Generation) {
		for _, c := range g.Clusters {
			recordVetting(p, c)
		}
		for _, violation := range g.Violations().Keys {
			finding := FindingOf(violation)
			finding.Value, finding.Position = strings.Clone(violation.Node.Name()), violation.Node.KeyPosition()
			p.Report(finding)
		}
	},
}
