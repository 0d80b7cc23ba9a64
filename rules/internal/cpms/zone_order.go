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
	Summary:  "the failure domains are not in the order of the masters",
	Why: "This does no harm, since the operator sorts the list. But the installer always puts master i in failure " +
		"domain i mod k, and some tests rely on that.",
	Fix:       "Nothing is needed. To satisfy such a test, list the failure domains in the order of the masters.",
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
			Subject:   master.Name,
			Predicate: fmt.Sprintf("in %s, while failure domain %d is %s", master.MAPI.Zone, master.Index%len(set.Domains), domain.Zone),
			Location:  lint.At(domain.Zone),
			Related:   []lint.Related{{Location: lint.At(master.MAPI.Zone), Message: "the master's zone"}},
		})
	}
}
