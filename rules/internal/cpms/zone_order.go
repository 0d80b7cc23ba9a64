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
	Check:     onEachSet(checkOrder),
}

func checkOrder(p *lint.Pass, c *cluster.Cluster) {
	// If the list is wrong in more than its order, another rule says so.
	if plan := planOf(c); len(plan.moves) > 0 || plan.unused != nil || len(domainFaults(c.CPMS)) > 0 {
		return
	}
	for _, master := range c.Masters {
		if master.CAPI == nil || master.MAPI == nil || master.ZonesDiffer() {
			continue
		}
		if c.CPMS.Unreadable != "" {
			p.Skip(c.CPMS.Unreadable)
		}
		domain := c.CPMS.DomainAt(master)
		switch {
		case domain == nil || !p.Known(master.CAPI.Zone, master.MAPI.Zone, domain.Zone):
		case domain.Zone.Text.Equal(master.MAPI.Zone.Text):
			p.Checked()
		default:
			p.Report(lint.Finding{
				Subject:   master.Name,
				Predicate: fmt.Sprintf("in %s, while failure domain %d is %s", master.MAPI.Zone.String(), master.Index%len(c.CPMS.Domains), domain.Zone.String()),
				Location:  lint.At(domain.Zone),
				Related:   []lint.Related{{Location: lint.At(master.MAPI.Zone), Message: "the master's zone"}},
			})
		}
	}
}
