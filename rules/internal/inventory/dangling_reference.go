package inventory

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// DanglingReference is the rule dangling-reference.
var DanglingReference = lint.Rule{
	ID:       "dangling-reference",
	Severity: lint.Warning,
	Summary:  "a reference names something that should be in the generation, and is not",
	Why:      "The controller waits for it for ever, or carries on without it.",
	Fix:      "Correct the name, or restore the object.",
	Notes: "Only whole generations are judged. References to Secrets are not, if the installer's own have been removed. A name that " +
		"starts with the infraID must be one that the installer makes; any other may exist in the cloud.",
	Auxiliary: true,
	AppliesTo: applies.With(cluster.ClusterAPI),
	Check: func(p *lint.Pass, g *cluster.Generation) {
		switch {
		case g.Loose || g.Partial:
		case whyMaybeLost(g) != "":
			p.Skip(whyMaybeLost(g))
		case len(g.Strays()) > 0:
			p.Skip(otherClusterReason)
		default:
			checkReferences(p, g)
		}
	},
}

func checkReferences(p *lint.Pass, g *cluster.Generation) {
	for _, ref := range g.References() {
		switch {
		case !p.Known(ref.Value):
		case ref.Found:
			p.Checked()
		default:
			p.Report(lint.Finding{
				Subject:   ref.Subject,
				Predicate: fmt.Sprintf("names %q, but that is no %s in this generation", ref.Text, ref.What),
				Location:  lint.At(ref.Value),
			})
		}
	}
}
