package fields

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// Misspelt is the rule misspelt-field.
var Misspelt = lint.Rule{
	ID:        "misspelt-field",
	Severity:  lint.Warning,
	Summary:   "a machine has a key that is a near miss of a known one",
	Why:       "An unknown key is dropped without a word, and the machine gets the default instead.",
	Fix:       "Correct the key's spelling and case.",
	Notes:     "A key that resembles no known one is accepted, since it may belong to a newer release.",
	AppliesTo: applies.With(cluster.MachineAPI),
	Check: func(p *lint.Pass, g *cluster.Generation) {
		for _, c := range g.Clusters {
			recordVetting(p, c)
			for _, remark := range c.Misspelt {
				location := lint.At(cluster.Value{Text: remark.Node.Name(), Node: remark.Node})
				location.Position = remark.Node.KeyPosition()
				p.Report(lint.Finding{
					Subject:   remark.Subject,
					Predicate: fmt.Sprintf("unknown key %q; did you mean %q?", remark.Node.Name(), remark.Expected[0]),
					Location:  location,
				})
			}
		}
	},
}
