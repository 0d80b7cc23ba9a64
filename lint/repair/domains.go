package repair

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// This file repairs the masters' placement between Machine API and the CPMS's failure domains.

// domainCounts says how many masters are in each failure domain, by its key.
type domainCounts map[string]int

func (counts domainCounts) in(domain *cluster.FailureDomain) int { return counts[domain.Key.String()] }

// countMastersByDomain returns nil if there are no failure domains, or if any is unknown.
func countMastersByDomain(c *cluster.Cluster) domainCounts {
	if c.CPMS == nil || len(c.CPMS.Domains) == 0 {
		return nil
	}
	for _, domain := range c.CPMS.Domains {
		if !domain.Key.IsKnown() {
			return nil
		}
	}
	counts := domainCounts{}
	for _, master := range c.MAPIMasters() {
		key := c.CPMS.DomainOf(master.MAPI)
		if !key.IsKnown() {
			return nil
		}
		counts[key.String()]++
	}
	return counts
}

func isListed(set *cluster.CPMS, key manifest.Value) bool {
	for _, domain := range set.Domains {
		if domain.Key.Text.Equal(key.Text) {
			return true
		}
	}
	return false
}

// listDomainsOfMasters makes the CPMS list the failure domain of each master.
func (p *planner) listDomainsOfMasters() {
	for master := range p.cluster().MAPIMasters() {
		c := p.cluster()
		m := c.MAPIMasters()[master]
		counts := countMastersByDomain(c)
		subnetIsElsewhere := m.MAPI.Subnet.Zone != "" && m.MAPI.Subnet.Zone != m.MAPI.Zone.String()
		if counts == nil || m.ZonesDiffer() || subnetIsElsewhere {
			return // the master's own placement is still in doubt
		}
		if key := c.CPMS.DomainOf(m.MAPI); key.IsSet() && !isListed(c.CPMS, key) {
			p.apply(m.Name, "failure domain", editsToList(m, counts))
		}
	}
	p.removeEmptyDomains()
}

// editsToList writes a master's failure domain over the one that it has left, or else at the end of the list.
func editsToList(m *cluster.Master, counts domainCounts) platform.Edits {
	c := m.MAPI.Cluster
	entry := c.CPMS.DomainList().Item(len(c.CPMS.Domains))
	if former := c.CPMS.DomainAt(m); former != nil && counts.in(former) == 0 {
		entry = former.Key.Node
	}
	if c.Table.NamesItsDomains {
		return platform.Edits{edit.Set(entry.Key("name"), edit.Text(m.MAPI.Zone.String()))}
	}
	var edits platform.Edits
	for _, field := range c.CPMS.DomainFields {
		edits = append(edits, field.CopyToDomain(entry, m.MAPI.Spec)...)
	}
	return edits
}

// removeEmptyDomains removes the failure domains that have no master, if two masters share another.
// The operator would otherwise move a master there.
func (p *planner) removeEmptyDomains() {
	c := p.cluster()
	counts := countMastersByDomain(c)
	if counts == nil || len(counts) >= len(c.MAPIMasters()) || counts[""] > 0 {
		return
	}
	var edits platform.Edits
	for _, domain := range c.CPMS.Domains {
		if counts.in(domain) == 0 {
			edits = append(edits, edit.Set(domain.Key.Node, nil))
		}
	}
	p.apply(c.CPMS.Template.Name, "failure domains", edits)
}

// moveMastersToDomains moves each master whose failure domain is not listed, or is shared while another is empty.
func (p *planner) moveMastersToDomains() {
	for i := range p.cluster().CPMS.Domains {
		c := p.cluster()
		var masters []platform.Placement
		for _, master := range c.MAPIMasters() {
			masters = append(masters, master.MAPI.Placement)
		}
		if !p.completeMove(fmt.Sprintf("failure domain %d", i), c.CPMS.Domains[i].Placement, masters) {
			return
		}
	}
	// First make only the moves that put a master where the installer would.
	for _, allowsAnyMove := range []bool{false, true} {
		for master := range slices.Backward(p.cluster().MAPIMasters()) {
			c := p.cluster()
			m := c.MAPIMasters()[master]
			domain := betterDomain(c, m)
			if domain != nil && (allowsAnyMove || domain == c.CPMS.DomainAt(m)) {
				p.apply(m.Name, "zone", editsToMove(m.MAPI, domain))
			}
			// No other master is moved to make room for one that was moved by hand.
			if p.isPlacementInConflict(m.MAPI) {
				return
			}
		}
	}
}

// betterDomain returns the failure domain to which a master should move, or nil if it may stay.
func betterDomain(c *cluster.Cluster, m *cluster.Master) *cluster.FailureDomain {
	counts := countMastersByDomain(c)
	if counts == nil || !m.MAPI.IsReadable() {
		return nil
	}
	// The one that the installer would choose wins a tie.
	emptiest := cmp.Or(c.CPMS.DomainAt(m), c.CPMS.Domains[0])
	for _, domain := range c.CPMS.Domains {
		if counts.in(domain) < counts.in(emptiest) {
			emptiest = domain
		}
	}
	own := c.CPMS.DomainOf(m.MAPI)
	isBalanced := isListed(c.CPMS, own) && counts[own.String()] <= counts.in(emptiest)+1
	if emptiest.Blank || isBalanced {
		return nil
	}
	return emptiest
}

func editsToMove(m *cluster.Machine, domain *cluster.FailureDomain) platform.Edits {
	c := m.Cluster
	if c.Table.NamesItsDomains {
		return m.View.EditsToMove(domain.Zone.String())
	}
	var edits platform.Edits
	for _, field := range c.CPMS.DomainFields {
		edits = append(edits, field.CopyFromDomain(domain.Key.Node, c.CPMS.Template.Spec, m.Spec)...)
	}
	return edits
}
