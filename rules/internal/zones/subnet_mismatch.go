package zones

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// SubnetMismatch is the rule subnet-mismatch.
var SubnetMismatch = lint.Rule{
	ID:       "subnet-mismatch",
	Severity: lint.Error,
	Fixable:  true,
	Summary:  "a master is created in one subnet, but its Machine says another",
	Why:      "A replacement master is created in the Machine's subnet, which may have different routes or be in another zone.",
	Fix: "Use the same subnet in cluster-api/machines/, in the master's Machine in openshift/, and in its failure domain in the " +
		"ControlPlaneMachineSet.",
	FixInRound: "This is an installer bug: in pkg/asset/machines/<platform>/, the Cluster API code and the Machine API code " +
		"choose different subnets.",
	Notes:     "If the zones are known to differ too, zone-mismatch reports the problem instead.",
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
		p.Skip("one manifest refers to a subnet by ID and the other by its Name tag, so they cannot be compared")
	case same:
		p.Checked()
	default:
		p.Report(lint.Finding{
			Subject:   master.Name,
			Predicate: fmt.Sprintf("Cluster API creates it in %s, but its Machine says %s", subnetPhrase(built), subnetPhrase(recorded)),
			Location:  lint.At(built.Value),
			Related:   []lint.Related{{Location: lint.At(recorded.Value), Message: "the subnet in Machine API"}},
		})
	}
}

// subnetPhrase describes a subnet, or the absence of one, for a message.
func subnetPhrase(subnet platform.Subnet) string {
	if subnet.Text.IsEmpty() {
		return "an unspecified subnet"
	}
	return fmt.Sprintf("subnet %q", subnet)
}
