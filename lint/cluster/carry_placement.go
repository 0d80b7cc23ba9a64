package cluster

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// carryPlacement does what the rows for the zone and the subnet cannot, and reports whether those may follow.
func (k *carrier) carryPlacement(master int) bool {
	from, to := k.forms(master)
	if k.isInConflict(from.Zone.Node) || k.isInConflict(from.Subnet.Node) {
		return false
	}
	if !k.settle(from.Name, from.Placement, []platform.Placement{to.Placement}) {
		return false
	}
	c := k.cluster()
	from, to = k.forms(master)
	sameSubnet, known := from.Subnet.SameAs(to.Subnet)
	switch {
	case !from.Master.ZonesDiffer() && (sameSubnet || !known || c.table.NamesItsDomains):
	case c.CPMS != nil && len(c.CPMS.Domains) == 0 && k.standApart():
		k.leave(from.Name, from.Zone.Node, "zone and subnet: %s, or list failure domains there", mastersDisagree)
		return false
	case c.table.NamesItsDomains:
		k.take(from.Name, "zone", slices.Concat(from.forTable.MoveTo(from.Zone.String()), to.forTable.MoveTo(from.Zone.String())))
	default:
		k.take(from.Name, "zone", to.forTable.Follow(from.forTable))
	}
	return !k.isInConflict(to.Zone.Node) && !k.isInConflict(to.Subnet.Node)
}

// standApart reports whether the leading layer has its masters in more than one place.
func (k *carrier) standApart() bool {
	places := map[[2]string]bool{}
	for master := range k.cluster().Masters {
		if from, _ := k.forms(master); from != nil {
			places[[2]string{from.Zone.String(), from.Subnet.String()}] = true
		}
	}
	return len(places) > 1
}

// isAsItsDomainSays reports whether a machine has all that its failure domain in the Infrastructure decides.
func (k *carrier) isAsItsDomainSays(m *Machine) bool {
	next, err := k.apply(m.forTable.MoveTo(m.Zone.String()))
	return m.Zone.IsSet() && err == nil && next.count == k.count
}

// settle completes an edit that moved a zone and not its subnet, or a subnet and not its zone. The one that
// the other layer still has was not edited. It reports false if the two cannot be brought together.
func (k *carrier) settle(subject string, p platform.Placement, others []platform.Placement) bool {
	zone, subnet := p.StatedZone, p.Subnet
	if !zone.IsSet() || !subnet.IsSet() || subnet.Zone == "" || subnet.Zone == zone.String() {
		return true
	}
	hasZone := func(other platform.Placement) bool { return other.Zone.Text.Equal(zone.Text) }
	hasSubnet := func(other platform.Placement) bool { return other.Subnet.Text.Equal(subnet.Text) }
	if slices.ContainsFunc(others, hasZone) && !slices.ContainsFunc(others, hasSubnet) {
		return k.take(subject, "zone", platform.Edits{edit.Set(zone.Node, edit.Text(subnet.Zone))})
	}
	names := k.cluster().subnetsLike(subnet, zone.String())
	if len(names) != 1 {
		k.leave(subject, zone.Node, "zone: its subnet is in %s, and the cluster has %d like it in %s; name the subnet too", subnet.Zone, len(names), zone.String())
		return false
	}
	return k.take(subject, "subnet", platform.Edits{edit.Set(subnet.Node, edit.Text(names[0]))})
}

// subnetsLike prefers the one that a failure domain has.
func (c *Cluster) subnetsLike(subnet platform.Subnet, zone string) []string {
	if c.CPMS != nil {
		for _, domain := range c.CPMS.Domains {
			if domain.Subnet.IsSet() && domain.Subnet.Zone == zone && domain.Subnet.ByID == subnet.ByID {
				return []string{domain.Subnet.String()}
			}
		}
	}
	return c.forTable.SubnetsLike(subnet.String(), zone)
}

// crowds counts the masters in each failure domain, by its key. It is nil if there are no domains, or one is not known.
func (c *Cluster) crowds() map[string]int {
	if c.CPMS == nil || len(c.CPMS.Domains) == 0 || slices.ContainsFunc(c.CPMS.Domains, func(d *FailureDomain) bool { return d.Key.Unknown != "" }) {
		return nil
	}
	crowds := map[string]int{}
	for _, master := range c.MAPIMasters() {
		key := c.CPMS.DomainOf(master.MAPI)
		if key.Unknown != "" {
			return nil
		}
		crowds[key.String()]++
	}
	return crowds
}

func (s *CPMS) lists(key string) bool {
	return slices.ContainsFunc(s.Domains, func(domain *FailureDomain) bool { return domain.Key.String() == key })
}

// leadDomains lists each master's failure domain. If two masters share one, it drops those that are free,
// since the operator would move a master there.
func (k *carrier) leadDomains() {
	for master := range k.cluster().MAPIMasters() {
		c := k.cluster()
		crowds, m := c.crowds(), c.MAPIMasters()[master]
		if crowds == nil || m.ZonesDiffer() || m.MAPI.isUnsettled() {
			return
		}
		if key := c.CPMS.DomainOf(m.MAPI); key.IsSet() && !c.CPMS.lists(key.String()) {
			k.take(m.Name, "failure domain", c.CPMS.listing(m, crowds))
		}
	}
	c := k.cluster()
	if crowds := c.crowds(); crowds != nil && len(crowds) < len(c.MAPIMasters()) && crowds[""] == 0 {
		var way platform.Edits
		for _, domain := range c.CPMS.Domains {
			if crowds[domain.Key.String()] == 0 {
				way = append(way, edit.Set(domain.Key.Node, nil))
			}
		}
		k.take(c.CPMS.Template.Name, "failure domains", way)
	}
}

func (m *Machine) isUnsettled() bool { return m.Subnet.Zone != "" && m.Subnet.Zone != m.Zone.String() }

// listing writes a master's failure domain over the one that it has left, or else at the end.
func (s *CPMS) listing(m *Master, crowds map[string]int) (way platform.Edits) {
	table := s.Template.cluster.table
	entry := s.Object.Root.Get(cpmsTemplatePath + ".failureDomains").Key(table.Key).Get(fmt.Sprintf("[%d]", len(s.Domains)))
	if usual := s.DomainAt(m); usual != nil && crowds[usual.Key.String()] == 0 {
		entry = usual.Key.Node
	}
	if table.NamesItsDomains {
		return platform.Edits{edit.Set(entry.Key("name"), edit.Text(m.MAPI.Zone.String()))}
	}
	for _, field := range s.fields {
		way = append(way, field.Into(entry, m.MAPI.Spec)...)
	}
	return way
}

// followDomains moves each master whose failure domain is not listed, or is crowded while another is free.
func (k *carrier) followDomains() {
	for i := range k.cluster().CPMS.Domains {
		var masters []platform.Placement
		for _, master := range k.cluster().MAPIMasters() {
			masters = append(masters, master.MAPI.Placement)
		}
		if !k.settle(fmt.Sprintf("failure domain %d", i), k.cluster().CPMS.Domains[i].Placement, masters) {
			return
		}
	}
	// Those that are not where the installer would put them go first.
	for _, movesAny := range []bool{false, true} {
		for master := range slices.Backward(k.cluster().MAPIMasters()) {
			c := k.cluster()
			m := c.MAPIMasters()[master]
			if to := c.betterDomain(m); to != nil && (movesAny || to == c.CPMS.DomainAt(m)) {
				k.take(m.Name, "zone", c.CPMS.moving(m.MAPI, to))
			}
			// No other master is moved to make room for one that was moved by hand.
			if k.isInConflict(m.MAPI.Zone.Node) || k.isInConflict(m.MAPI.Subnet.Node) {
				return
			}
		}
	}
}

// betterDomain is nil if the master may stay.
func (c *Cluster) betterDomain(m *Master) *FailureDomain {
	crowds, set := c.crowds(), c.CPMS
	if crowds == nil || m.MAPI.Unreadable != "" {
		return nil
	}
	usual := cmp.Or(set.DomainAt(m), set.Domains[0])
	emptiest := slices.MinFunc(append([]*FailureDomain{usual}, set.Domains...), func(a, b *FailureDomain) int { return crowds[a.Key.String()] - crowds[b.Key.String()] })
	if own := set.DomainOf(m.MAPI).String(); emptiest.Blank || set.lists(own) && crowds[own] <= crowds[emptiest.Key.String()]+1 {
		return nil
	}
	return emptiest
}

func (s *CPMS) moving(m *Machine, to *FailureDomain) (way platform.Edits) {
	if m.cluster.table.NamesItsDomains {
		return m.forTable.MoveTo(to.Zone.String())
	}
	for _, field := range s.fields {
		way = append(way, field.OutOf(to.Key.Node, s.Template.Spec, m.Spec)...)
	}
	return way
}
