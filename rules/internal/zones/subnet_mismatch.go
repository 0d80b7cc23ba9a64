package zones

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// SubnetMismatch is the rule subnet-mismatch.
var SubnetMismatch = lint.Rule{
	ID:        "subnet-mismatch",
	Severity:  lint.Error,
	Fixable:   true,
	Summary:   "a master is built in one subnet, and its Machine records another",
	Why:       "A replacement is made in the Machine's subnet, which may have other routes, or lie in another zone.",
	Notes:     "Where the zones are known to differ, zone-mismatch reports it instead.",
	Fix:       "Name the same subnet in cluster-api/machines/ and in openshift/, and in the master's failure domain.",
	AppliesTo: applies.With(cluster.Subnets),
	On:        input.Manifests,
	Check:     checkMasterSubnets,
}

func checkMasterSubnets(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		for _, master := range c.Masters {
			if master.IsPaired() && !master.ZonesDiffer() {
				compareSubnets(p, master)
			}
		}
	}
}

func compareSubnets(p *lint.Pass, master *cluster.Master) {
	built := master.CAPI.Subnet
	recorded := master.MAPI.Subnet
	if !p.Known(built.Value, recorded.Value) {
		return
	}
	if built.Text.IsEmpty() && recorded.Text.IsEmpty() {
		return
	}
	same, known := built.SameAs(recorded)
	switch {
	case !known:
		p.Skip("one layer names a subnet by id, and the other by its Name tag")
	case same:
		p.Checked()
	default:
		p.Report(lint.Finding{
			Subject:   master.Name,
			Predicate: fmt.Sprintf("built in subnet %q, but its Machine says %q", built, recorded),
			Location:  lint.At(built.Value),
			Related:   []lint.Related{{Location: lint.At(recorded.Value), Message: "the Machine API subnet"}},
		})
	}
}
