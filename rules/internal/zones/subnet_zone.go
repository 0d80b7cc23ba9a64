package zones

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// SubnetZone is the rule subnet-zone.
var SubnetZone = lint.Rule{
	ID:       "subnet-zone",
	Severity: lint.Error,
	Fixable:  true,
	Summary:  "a Machine, MachineSet or failure domain names one zone, and a subnet in another",
	Why: "A subnet lies in one zone. The machine either fails to start, or starts in the subnet's zone while its spec " +
		"names another.",
	Notes:     "If nothing says where a subnet is, it must at least be used with one zone only.",
	Fix:       "Change the zone and the subnet together.",
	AppliesTo: applies.With(cluster.ZonalSubnets),
	On:        input.Manifests,
	Check: func(p *lint.Pass, g *cluster.Generation) {
		for _, c := range g.Clusters {
			checkSubnetZones(p, c)
		}
	},
}

// A use is one object's choice of zone and subnet.
type use struct {
	subject string
	platform.Placement
	// zonesDiffer is set where zone-mismatch already names the cause.
	zonesDiffer bool
	isMaster    bool
}

func subnetUses(c *cluster.Cluster) []use {
	var uses []use
	for _, m := range c.Machines() {
		uses = append(uses, use{m.Name, m.Placement, m.Master != nil && m.Master.ZonesDiffer(), m.Master != nil})
	}
	if c.CPMS != nil {
		if c.CPMS.Template.Unreadable == "" && len(c.CPMS.Domains) == 0 {
			uses = append(uses, use{subject: c.CPMS.Template.Name, Placement: c.CPMS.Template.Placement})
		}
		for i, domain := range c.CPMS.Domains {
			uses = append(uses, use{subject: fmt.Sprintf("failure domain %d", i), Placement: domain.Placement})
		}
	}
	return uses
}

func checkSubnetZones(p *lint.Pass, c *cluster.Cluster) {
	for _, m := range c.Machines() {
		if m.Subnet.Zonal && m.Incomplete != "" && (m.Subnet.String() == "" || m.Zone.String() == "") {
			p.Skip(m.Incomplete)
		}
	}
	var unplaced []use
	for _, u := range subnetUses(c) {
		stated := u.StatedZone.String() != "" || u.StatedZone.Unknown != ""
		switch {
		case !u.Subnet.Zonal || u.zonesDiffer || !stated || !p.Known(u.StatedZone, u.Subnet.Value) || u.Subnet.String() == "":
		case u.Subnet.Zone == "":
			unplaced = append(unplaced, u)
		case u.Subnet.Zone == u.StatedZone.String():
			p.Checked()
		default:
			reportSubnetZone(p, u, "is in "+u.Subnet.Zone)
		}
	}
	// With no list of subnets, the zone that most users of a subnet name is taken to be right.
	type pairing struct{ subnet, zone string }
	votes, leaders := map[pairing]int{}, map[string]use{}
	for _, u := range unplaced {
		own := pairing{u.Subnet.String(), u.StatedZone.String()}
		votes[own]++
		if votes[own] > votes[pairing{u.Subnet.String(), leaders[u.Subnet.String()].StatedZone.String()}] {
			leaders[u.Subnet.String()] = u
		}
	}
	for _, u := range unplaced {
		leader := leaders[u.Subnet.String()]
		if leader.StatedZone.Text.Equal(u.StatedZone.Text) {
			p.Skip("nothing in the input says which zone a subnet is in, and that cannot be looked up offline")
			continue
		}
		reportSubnetZone(p, u, fmt.Sprintf("is used with %s by %s", leader.StatedZone.String(), leader.subject),
			lint.Related{Location: lint.At(leader.StatedZone), Message: "the other zone"})
	}
}

func reportSubnetZone(p *lint.Pass, u use, where string, more ...lint.Related) {
	p.Report(lint.Finding{
		Subject:   u.subject,
		Predicate: fmt.Sprintf("names zone %s, but its subnet %q %s", u.StatedZone.String(), u.Subnet.String(), where),
		Location:  lint.At(u.StatedZone),
		Related:   append([]lint.Related{{Location: lint.At(u.Subnet.Value), Message: "the subnet"}}, more...),
	})
}
