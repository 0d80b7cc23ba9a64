package repair

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// This file repairs a master's zone and subnet between Cluster API and Machine API.

// repairPlacement makes the edits that the rows for the zone and the subnet cannot express.
// It reports whether those rows may then be repaired too.
func (p *planner) repairPlacement(master int) bool {
	source, target := p.sourceAndTarget(master)
	if p.isPlacementInConflict(source) {
		return false
	}
	if !p.completeMove(source.Name, source.Placement, []platform.Placement{target.Placement}) {
		return false
	}

	c := p.cluster()
	source, target = p.sourceAndTarget(master)
	subnetNeedsRepair := !c.Table.NamesItsDomains && subnetsDiffer(source.Master)
	if !source.Master.ZonesDiffer() && !subnetNeedsRepair {
		return !p.isPlacementInConflict(target)
	}
	if c.CPMS != nil && len(c.CPMS.Domains) == 0 && p.sourceHasSeveralPlacements() {
		p.skip(source.Name, source.Zone.Node, "zone and subnet: %s, or add failure domains to it", mastersDisagree)
		return false
	}
	if c.Table.NamesItsDomains {
		domain := source.Zone.String()
		p.apply(source.Name, "zone", slices.Concat(source.View.EditsToMove(domain), target.View.EditsToMove(domain)))
	} else {
		p.apply(source.Name, "zone", target.View.EditsToFollow(source.View))
	}
	return !p.isPlacementInConflict(target)
}

// subnetsDiffer reports whether the two layers of a master are known to name different subnets.
func subnetsDiffer(m *cluster.Master) bool {
	same, known := m.CAPI.Subnet.SameAs(m.MAPI.Subnet)
	return known && !same
}

func (p *planner) isPlacementInConflict(m *cluster.Machine) bool {
	return p.isInConflict(m.Zone.Node) || p.isInConflict(m.Subnet.Node)
}

// sourceHasSeveralPlacements reports whether the source layer has its masters in more than one zone or subnet.
func (p *planner) sourceHasSeveralPlacements() bool {
	type placement struct{ zone, subnet secret.Text }
	placements := map[placement]bool{}
	for master := range p.cluster().Masters {
		if source, _ := p.sourceAndTarget(master); source != nil {
			placements[placement{zone: source.Zone.Text, subnet: source.Subnet.Text}] = true
		}
	}
	return len(placements) > 1
}

// agreesWithItsDomain reports whether a machine has all that its failure domain in the Infrastructure decides.
func (p *planner) agreesWithItsDomain(m *cluster.Machine) bool {
	if !m.Zone.IsSet() {
		return false
	}
	moved, err := p.draft.with(m.View.EditsToMove(m.Zone.String()))
	return err == nil && moved.revision == p.draft.revision
}

// completeMove finishes an edit of the source that changed a zone and not its subnet, or a subnet and not its zone.
// The one that the target layer still has was not edited. It reports false if the two cannot be made to agree.
func (p *planner) completeMove(subject string, source platform.Placement, targets []platform.Placement) bool {
	zone := source.StatedZone
	subnet := source.Subnet
	if !zone.IsSet() || !subnet.IsSet() || subnet.Zone == "" || subnet.Zone == zone.String() {
		return true
	}
	targetHasZone := false
	targetHasSubnet := false
	for _, target := range targets {
		if target.Zone.Text.Equal(zone.Text) {
			targetHasZone = true
		}
		if target.Subnet.Text.Equal(subnet.Text) {
			targetHasSubnet = true
		}
	}
	if targetHasZone && !targetHasSubnet {
		return p.apply(subject, "zone", platform.Edits{edit.Set(zone.Node, edit.Text(subnet.Zone))})
	}
	names := similarSubnets(p.cluster(), subnet, zone.String())
	if len(names) != 1 {
		p.skip(subject, zone.Node, "zone: the subnet is in zone %q, and the cluster has %d equivalent subnets in zone %q; set the subnet too",
			subnet.Zone, len(names), zone)
		return false
	}
	return p.apply(subject, "subnet", platform.Edits{edit.Set(subnet.Node, edit.Text(names[0]))})
}

// similarSubnets lists the subnets of a zone that could replace one of another zone. It prefers the one that a failure domain has.
func similarSubnets(c *cluster.Cluster, subnet platform.Subnet, zone string) []string {
	if c.CPMS != nil {
		for _, domain := range c.CPMS.Domains {
			if domain.Subnet.IsSet() && domain.Subnet.Zone == zone && domain.Subnet.ByID == subnet.ByID {
				return []string{domain.Subnet.String()}
			}
		}
	}
	return c.Environment.SubnetsLike(subnet.String(), zone)
}
