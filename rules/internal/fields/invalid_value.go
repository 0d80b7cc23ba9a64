package fields

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// InvalidValue is the rule invalid-value.
var InvalidValue = lint.Rule{
	ID:        "invalid-value",
	Severity:  lint.Error,
	Summary:   "an enumerated field holds a value that its API refuses",
	Why:       "The install fails after cloud resources have been made. The two APIs often spell one value differently, as with required and Required.",
	Fix:       "Use one of the values that the message lists, in that exact case.",
	Notes:     "docs/platforms.md lists the fields. Lists that the clouds keep extending, such as instance types, are not judged.",
	AppliesTo: applies.With(cluster.MachineAPI),
	Check: func(p *lint.Pass, g *cluster.Generation) {
		for _, c := range g.Clusters {
			recordVetting(p, c)
			for _, remark := range c.Invalid {
				p.Report(lint.Finding{
					Subject:   remark.Subject,
					Predicate: fmt.Sprintf("%s is %q, but must be one of %s", remark.Node.Name(), remark.Node.Text(), strings.Join(remark.Expected, ", ")),
					Location:  lint.AtNode(remark.Node),
				})
			}
		}
	},
}

func recordVetting(p *lint.Pass, c *cluster.Cluster) {
	if c.Vetted {
		p.Checked()
	}
	for _, m := range c.Machines() {
		if reason := cmp.Or(m.Unreadable, m.Incomplete); reason != "" {
			p.Skip(reason)
		}
	}
}
