package cpms

import (
	"cmp"
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// Rebalance is the rule cpms-rebalance.
var Rebalance = lint.Rule{
	ID:       "cpms-rebalance",
	Severity: lint.Error,
	Fixable:  true,
	Summary:  "the control plane operator would move a master to another failure domain",
	Why:      "The operator replaces a master whose failure domain is not listed, or is crowded while another is free.",
	Notes: "The operator compares the zone and the subnet reference as written. This is a warning if the set is " +
		"Inactive or OnDelete, since nothing then happens unasked.",
	Fix:       "List every master's failure domain in the ControlPlaneMachineSet, and spread the masters evenly over the list.",
	AppliesTo: applies.With(cluster.FailureDomains),
	On:        input.Manifests,
	Check:     checkRebalance,
}

func checkRebalance(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		if c.CPMS != nil {
			checkBalance(p, c)
		}
	}
}

func checkBalance(p *lint.Pass, c *cluster.Cluster) {
	plan := planOf(c)
	switch {
	case plan.unknown != "":
		p.Skip(plan.unknown)
	case plan.made:
		p.Checked()
	}
	for _, m := range plan.moves {
		from := cmp.Or(m.master.MAPI.Zone.String(), "no failure domain")
		to := cmp.Or(m.to.Zone.String(), m.to.Key.String())
		reason := from + " holds more than its share of masters"
		if !m.isFromListed {
			reason = fmt.Sprintf("its failure domain %q is not listed", m.from)
		}
		p.Report(lint.Finding{
			Severity:  severityOf(c.CPMS),
			Subject:   m.master.Name,
			Predicate: fmt.Sprintf("would be replaced, from %s into %s, because %s", from, to, reason),
			Location:  lint.At(m.master.MAPI.Zone),
			Related:   []lint.Related{{Location: lint.At(m.to.Zone), Message: "where it would go"}},
		})
	}
}

// severityOf returns the severity of a move, which is lower if the operator waits to be asked.
func severityOf(set *cluster.CPMS) lint.Severity {
	if set.Replaces {
		return lint.Error
	}
	return lint.Warning
}
