package offline

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"net/netip"
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

type subnet struct {
	id, zone, cidr string
	public         bool
}

// placeSubnets gives each of the config's subnets a zone, a side and a block of the machine
// network. The config says none of these.
func (a *Account) placeSubnets(entries []*manifest.Node) error {
	if len(entries) == 0 {
		return nil
	}
	blocks, err := a.divideNetwork(len(entries))
	if err != nil {
		return err
	}
	edgeZones := slices.DeleteFunc(slices.Clone(a.zones), func(zone string) bool { return !a.isEdge(zone) })
	placed := map[string]int{} // each purpose is spread over the zones by itself
	for i, entry := range entries {
		purpose, public := a.purposeOf(entry, i, len(entries)-len(edgeZones))
		s := subnet{id: cmp.Or(entry.Key("id").Text(), entry.Text()), cidr: blocks[i].String(), public: public}
		switch {
		case purpose != edgeRole:
			s.zone = a.ordinaryZone(placed[purpose])
		case len(edgeZones) > 0:
			s.zone = edgeZones[placed[purpose]%len(edgeZones)]
		default:
			s.zone = fmt.Sprintf("%s-lz%d-1a", a.region, placed[purpose]+1)
		}
		placed[purpose]++
		a.addZones(s.zone)
		a.subnets = append(a.subnets, s)
	}
	return nil
}

const edgeRole = "EdgeNode"

// purposeOf goes by a subnet's roles. With none, the subnets are private and public in turn, or
// all private in an internal cluster, and the last ones go to the edge zones that the config names.
func (a *Account) purposeOf(entry *manifest.Node, index, ordinary int) (purpose string, public bool) {
	roles := texts(entry.All("roles[].type"))
	for _, role := range []string{edgeRole, "ClusterNode", "ControlPlaneInternalLB", "ControlPlaneExternalLB", "IngressControllerLB", "BootstrapNode"} {
		if slices.Contains(roles, role) {
			return role, !a.internal && role != "ClusterNode" && role != "ControlPlaneInternalLB"
		}
	}
	switch {
	case index >= ordinary && ordinary > 0:
		return edgeRole, !a.internal
	// The installer wants a public subnet beside each private one, so an odd one out is public.
	case a.internal || index%2 == 0 && (index+1 != ordinary || index == 0):
		return "private", false
	}
	return "public", true
}

// ordinaryZone makes up more zones if there are more subnets than the region has room for, since
// the installer refuses two private subnets in one zone.
func (a *Account) ordinaryZone(index int) string {
	for letter := 'a'; ; letter++ {
		usable := slices.DeleteFunc(slices.Clone(a.zones), a.isEdge)
		if index < len(usable) || letter > 'z' {
			return usable[index%len(usable)]
		}
		a.addZones(a.region + string(letter))
	}
}

func (a *Account) divideNetwork(count int) ([]netip.Prefix, error) {
	for _, cidr := range a.networks {
		network, err := netip.ParsePrefix(cidr)
		if err != nil || !network.Addr().Is4() {
			continue
		}
		size := network.Bits() + bits.Len(uint(count))
		if size > 32 {
			return nil, fmt.Errorf("%s is too small for %d of them", cidr, count)
		}
		start := binary.BigEndian.Uint32(network.Masked().Addr().AsSlice())
		blocks := make([]netip.Prefix, count)
		for i := range blocks {
			address, _ := netip.AddrFromSlice(binary.BigEndian.AppendUint32(nil, start+uint32(i)<<(32-size)))
			blocks[i] = netip.PrefixFrom(address, size)
		}
		return blocks, nil
	}
	return nil, errors.New("there is no IPv4 machine network")
}
