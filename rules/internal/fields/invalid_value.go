package fields

import (
	"cmp"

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
	Notes:     "It serves every kind that has a schema. Lists that the clouds keep extending, such as instance types, are not judged.",
	AppliesTo: applies.With(cluster.MachineAPI),
	Check: func(p *lint.Pass, g *cluster.Generation) {
		for _, c := range g.Clusters {
			recordVetting(p, c)
		}
		for _, violation := range g.Violations().Values {
			p.Report(FindingOf(violation))
		}
	},
}

// FindingOf words a violation of a schema as a finding.
func FindingOf(violation cluster.Violation) lint.Finding {
	finding := lint.Finding{Subject: violation.Subject, Predicate: violation.Message, Location: lint.AtNode(violation.Node)}
	if violation.Node.IsFreeText() {
		finding.Value = ""
	}
	if violation.MayPass {
		finding.Severity = lint.Warning
	}
	return finding
}

func recordVetting(p *lint.Pass, c *cluster.Cluster) {
	if c.SpecWasValidated {
		p.Checked()
	}
	for _, m := range c.Machines() {
		if reason := cmp.Or(m.Unreadable, m.Incomplete); reason != "" {
			p.Skip(reason)
		}
	}
}
