package cpms

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// ZoneOrder is the rule cpms-zone-order.
var ZoneOrder = lint.Rule{
	ID:       "cpms-zone-order",
	Severity: lint.Info,
	Summary:  "the ControlPlaneMachineSet lists its failure domains in a different order than the masters use them",
	Why: "This is harmless, because the operator sorts the list. But the installer always assigns the failure domains to the " +
		"masters in order, and some tests rely on that.",
	Fix: "No action is needed. If a test depends on the order, list the failure domains in the order of the masters.",
	FixInRound: "No action is needed. If a test depends on the order, see how pkg/asset/machines/<platform>/machines.go lists the " +
		"failure domains.",
	AppliesTo: applies.With(cluster.FailureDomains),
	On:        input.Manifests,
	Check:     checkZoneOrder,
}

func checkZoneOrder(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		if c.CPMS != nil {
			checkOrder(p, c)
		}
	}
}

func checkOrder(p *lint.Pass, c *cluster.Cluster) {
	set := c.CPMS
	// If the list is wrong in more than its order, another rule says so.
	plan := planOf(c)
	if len(plan.moves) > 0 || plan.unused != nil || len(blankOrRepeatedDomains(set)) > 0 {
		return
	}
	for _, master := range c.Masters {
		if !master.IsPaired() || master.ZonesDiffer() {
			continue
		}
		if set.Unreadable != "" {
			p.Skip(set.Unreadable)
		}
		domain := set.DomainAt(master)
		if domain == nil || !p.Known(master.CAPI.Zone, master.MAPI.Zone, domain.Zone) {
			continue
		}
		if domain.Zone.Text.Equal(master.MAPI.Zone.Text) {
			p.Checked()
			continue
		}
		p.Report(lint.Finding{
			Subject: master.Name,
			Predicate: fmt.Sprintf("zone is %q, but failure domain %d of the ControlPlaneMachineSet is %q",
				master.MAPI.Zone, master.Index%len(set.Domains), domain.Zone),
			NeedsNoAction: true,
			Location:      lint.At(domain.Zone),
			Related:       []lint.Related{{Location: lint.At(master.MAPI.Zone), Message: "the master's zone"}},
		})
	}
}
