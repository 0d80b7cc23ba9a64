package zones

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// SubnetZone is the rule subnet-zone.
var SubnetZone = lint.Rule{
	ID:       "subnet-zone",
	Severity: lint.Error,
	Fixable:  true,
	Summary:  "a Machine, MachineSet or failure domain has one zone, but its subnet is in another",
	Why: "A subnet belongs to a single zone. The machine either fails to start, or starts in the subnet's zone instead of the " +
		"zone in its spec.",
	Fix:        "Change the zone or the subnet, so that the subnet is in the machine's zone.",
	FixInRound: "This is an installer bug: see how pkg/asset/machines/<platform>/ chooses the subnet for each zone.",
	Notes: "If the input does not say which zone a subnet is in, the rule only checks that every machine uses that subnet with " +
		"the same zone.",
	AppliesTo: applies.With(cluster.ZonalSubnets),
	On:        input.Manifests,
	Check:     checkSubnetZones,
}

func checkSubnetZones(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		skipIncompleteMachines(p, c)

		var inUnknownZone []subnetUse
		for _, use := range subnetUses(c) {
			if !hasComparableZone(p, use) {
				continue
			}
			switch use.Subnet.Zone {
			case "":
				inUnknownZone = append(inUnknownZone, use)
			case use.StatedZone.String():
				p.Checked()
			default:
				p.Report(subnetZoneFinding(use, fmt.Sprintf("is in zone %q", use.Subnet.Zone)))
			}
		}
		compareWithMajority(p, inUnknownZone)
	}
}

// skipIncompleteMachines records a skip if a machine may lack its zone or subnet only because it is incomplete.
func skipIncompleteMachines(p *lint.Pass, c *cluster.Cluster) {
	for _, m := range c.Machines() {
		lacksPlacement := m.Subnet.Text.IsEmpty() || m.Zone.Text.IsEmpty()
		if m.Subnet.Zonal && m.Incomplete != "" && lacksPlacement {
			p.Skip(m.Incomplete)
		}
	}
}

// hasComparableZone reports whether a use names both a zone and a zonal subnet. It records a skip if one is unknown.
func hasComparableZone(p *lint.Pass, use subnetUse) bool {
	if !use.Subnet.Zonal || use.zonesDiffer {
		return false
	}
	if use.StatedZone.IsKnown() && use.StatedZone.Text.IsEmpty() {
		return false
	}
	if !p.Known(use.StatedZone, use.Subnet.Value) {
		return false
	}
	return !use.Subnet.Text.IsEmpty()
}

// compareWithMajority checks subnets whose zone the input does not give. It takes the zone that most uses of a subnet name to be right.
func compareWithMajority(p *lint.Pass, uses []subnetUse) {
	type subnetAndZone struct{ subnet, zone string }
	votes := map[subnetAndZone]int{}
	mostVotes := map[string]int{}     // by subnet
	leaders := map[string]subnetUse{} // by subnet
	for _, use := range uses {
		subnet := use.Subnet.String()
		key := subnetAndZone{subnet: subnet, zone: use.StatedZone.String()}
		votes[key]++
		if votes[key] > mostVotes[subnet] {
			mostVotes[subnet] = votes[key]
			// The use that first put a zone in the lead stays its example.
			if leaders[subnet].StatedZone.String() != key.zone {
				leaders[subnet] = use
			}
		}
	}

	for _, use := range uses {
		leader := leaders[use.Subnet.String()]
		if leader.StatedZone.Text.Equal(use.StatedZone.Text) {
			p.Skip("the input does not say which zone a subnet is in")
			continue
		}
		finding := subnetZoneFinding(use, fmt.Sprintf("is used with zone %q by %s", leader.StatedZone, leader.subject))
		otherZone := lint.Related{Location: lint.At(leader.StatedZone), Message: "another zone used with this subnet"}
		finding.Related = append(finding.Related, otherZone)
		p.Report(finding)
	}
}

func subnetZoneFinding(use subnetUse, where string) lint.Finding {
	return lint.Finding{
		Subject:   use.subject,
		Predicate: fmt.Sprintf("zone is %q, but its subnet %q %s", use.StatedZone, use.Subnet, where),
		Location:  lint.At(use.StatedZone),
		Related:   []lint.Related{{Location: lint.At(use.Subnet.Value), Message: "the subnet"}},
	}
}
