package aws

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A subnet is one of the existing subnets that the config lists.
type subnet struct {
	id     string
	zone   string
	ipv4   netip.Prefix
	ipv6   netip.Prefix // zero in a cluster without IPv6
	public bool
}

// The roles that are assumed for a subnet that has none in the config. Only edgeRole is also a role of the installer's.
const (
	edgeRole    = "EdgeNode"
	privateRole = "private"
	publicRole  = "public"
)

// zonesByRole maps a subnet role to the zones that already have a subnet with that role.
type zonesByRole map[string][]string

// placeSubnets creates the subnets that the config lists. The config does not say which zone a subnet is in, whether it is
// public, or what its CIDR block is, so placeSubnets chooses values that the installer accepts.
func (a *account) placeSubnets(entries []*manifest.Node) error {
	ipv4Blocks := a.IPv4Blocks(len(entries))
	ipv6Blocks := a.IPv6Blocks(len(entries))
	edgeZones := a.edgeZones()
	edgeCount := len(edgeZones)
	if _, hasEdgePool := a.Pool("edge"); hasEdgePool {
		edgeCount = max(edgeCount, 1)
	}

	taken := zonesByRole{}
	for i, entry := range entries {
		if !ipv4Blocks[i].IsValid() {
			return errors.New("networking.machineNetwork has no IPv4 range that is large enough for all of them")
		}
		roles := mock.Values(entry.All("roles[].type"))
		private := slices.Contains(roles, "ClusterNode") || slices.Contains(roles, "ControlPlaneInternalLB")
		if len(roles) == 0 {
			role := a.defaultRole(i, len(entries)-edgeCount)
			roles = []string{role}
			private = role == privateRole
		}

		var zone string
		if slices.Contains(roles, edgeRole) {
			zone = a.nthEdgeZone(edgeZones, len(taken[edgeRole]))
		} else {
			zone = a.firstFreeZone(roles, taken)
		}
		for _, role := range roles {
			taken[role] = append(taken[role], zone)
		}

		a.addZone(zone)
		a.usedZones = append(a.usedZones, zone)
		a.subnets = append(a.subnets, subnet{
			id:     cmp.Or(entry.Key("id").Text(), entry.Text()),
			zone:   zone,
			ipv4:   ipv4Blocks[i],
			ipv6:   ipv6Blocks[i],
			public: !private && !a.internal,
		})
	}
	return nil
}

// defaultRole returns the role for the subnet at index, which has none in the config. The first regularCount subnets are
// private and public in turn, or all private in an internal cluster. The rest are for the edge pool.
func (a *account) defaultRole(index, regularCount int) string {
	if regularCount > 0 && index >= regularCount {
		return edgeRole
	}
	if a.internal {
		return privateRole
	}
	// The installer requires a public subnet in the zone of each private one, so a last subnet without a partner is public.
	isLast := index > 0 && index == regularCount-1
	if index%2 == 1 || isLast {
		return publicRole
	}
	return privateRole
}

// nthEdgeZone returns the zone for the nth edge subnet. It invents a Local Zone if the config names no edge zones.
func (a *account) nthEdgeZone(edgeZones []string, n int) string {
	if len(edgeZones) == 0 {
		return fmt.Sprintf("%s-lz%d-1a", a.region, n+1)
	}
	return edgeZones[n%len(edgeZones)]
}

// firstFreeZone returns the first availability zone that has no subnet with any of the roles, because the installer
// rejects a second one. It invents more zones if the region's are all taken.
func (a *account) firstFreeZone(roles []string, taken zonesByRole) string {
	zones := a.availabilityZones()
	for letter := 'a'; letter <= 'z'; letter++ {
		zones = append(zones, a.region+string(letter))
	}
	for _, zone := range zones {
		if taken.isFree(zone, roles) {
			return zone
		}
	}
	return zones[0]
}

// isFree reports whether a zone has no subnet with any of the roles.
func (z zonesByRole) isFree(zone string, roles []string) bool {
	for _, role := range roles {
		if slices.Contains(z[role], zone) {
			return false
		}
	}
	return true
}
