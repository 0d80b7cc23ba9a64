package aws

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

type subnet struct {
	id, zone, cidr string
	ipv6           netip.Prefix // not valid in a cluster with no IPv6
	public         bool
}

const edgeRole = "EdgeNode"

// placeSubnets gives each of the config's subnets a zone, a side and a block of the machine
// network. The config says none of these.
func (a *account) placeSubnets(entries []*manifest.Node) error {
	blocks, ipv6Blocks := a.Blocks(len(entries), false), a.Blocks(len(entries), true)
	edgeZones := slices.DeleteFunc(slices.Clone(a.zones), func(zone string) bool { return !a.isEdge(zone) })
	onEdge := len(edgeZones)
	if _, hasEdgePool := a.Pool("edge"); hasEdgePool {
		onEdge = max(onEdge, 1)
	}
	taken := map[string][]string{} // the zones that each role has a subnet in
	for i, entry := range entries {
		if !blocks[i].IsValid() {
			return errors.New("there is no IPv4 machine network with room for them all")
		}
		roles, public := a.rolesOf(entry, i, len(entries)-onEdge)
		s := subnet{id: cmp.Or(entry.Key("id").Text(), entry.Text()), cidr: blocks[i].String(), ipv6: ipv6Blocks[i], public: public}
		switch count := len(taken[edgeRole]); {
		case !slices.Contains(roles, edgeRole):
			s.zone = a.zoneFreeOf(roles, taken)
		case len(edgeZones) > 0:
			s.zone = edgeZones[count%len(edgeZones)]
		default:
			s.zone = fmt.Sprintf("%s-lz%d-1a", a.region, count+1)
		}
		for _, role := range roles {
			taken[role] = append(taken[role], s.zone)
		}
		a.addZones(s.zone)
		a.inUse, a.subnets = append(a.inUse, s.zone), append(a.subnets, s)
	}
	return nil
}

// rolesOf makes up a role for a subnet that has none. Those are private and public in turn, or all
// private in an internal cluster, and the last ones go to the edge pool.
func (a *account) rolesOf(entry *manifest.Node, index, ordinary int) (roles []string, public bool) {
	roles = standin.Texts(entry.All("roles[].type"))
	switch {
	case len(roles) > 0:
		return roles, !a.internal && !slices.Contains(roles, "ClusterNode") && !slices.Contains(roles, "ControlPlaneInternalLB")
	case index >= ordinary && ordinary > 0:
		return []string{edgeRole}, !a.internal
	// The installer wants a public subnet beside each private one, so an odd one out is public.
	case a.internal || index%2 == 0 && (index+1 != ordinary || index == 0):
		return []string{"private"}, false
	}
	return []string{"public"}, true
}

func (a *account) ordinaryZones() []string { return slices.DeleteFunc(slices.Clone(a.zones), a.isEdge) }

// zoneFreeOf gives the first zone with no subnet of any of the roles, since the installer refuses a
// second. It makes up more zones if the region has no room.
func (a *account) zoneFreeOf(roles []string, taken map[string][]string) string {
	isFree := func(zone string) bool {
		return !slices.ContainsFunc(roles, func(role string) bool { return slices.Contains(taken[role], zone) })
	}
	zones := a.ordinaryZones()
	for letter := 'a'; letter <= 'z'; letter++ {
		zones = append(zones, a.region+string(letter))
	}
	return zones[max(0, slices.IndexFunc(zones, isFree))]
}
