package platform

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Placement is where a machine or a failure domain is.
type Placement struct {
	// Zone is the zone, or the failure domain's name, that takes effect.
	Zone manifest.Value
	// StatedZone is the zone field as written, on platforms whose subnets also imply a zone.
	StatedZone manifest.Value
	Subnet     Subnet
}

// A Subnet is a reference to a subnet, by id or by name.
type Subnet struct {
	manifest.Value
	// Zone is empty if nothing in the input says where the subnet is.
	Zone string
	// Zonal is set on platforms where each subnet lies in one zone.
	Zonal bool
	// ByID is set if the reference is an id, and not a name to search for.
	ByID bool
	// Alternatives are the names of which any one may match.
	Alternatives []string
}

// SameAs reports whether both references name one subnet, and whether that can be told.
func (s Subnet) SameAs(other Subnet) (same, known bool) {
	if !s.IsKnown() || !other.IsKnown() {
		return false, false
	}
	if s.Text.Equal(other.Text) {
		return true, true
	}
	for _, name := range s.Alternatives {
		if slices.Contains(other.Alternatives, name) {
			return true, true
		}
	}
	// An id and a name may well be one subnet.
	isIDAndName := s.ByID != other.ByID && s.IsSet() && other.IsSet()
	return false, !isIDAndName
}

// Locate returns where the machine is.
func (m *View) Locate() Placement {
	if m.Table.locate != nil {
		return m.Table.locate(m)
	}
	return m.statedPlacement()
}

// statedPlacement reads the table's Zone and Subnet.
func (m *View) statedPlacement() Placement {
	zone := m.Table.Zone.Read(m).Value
	subnet := m.Table.Subnet.Read(m).Value
	return Placement{
		Zone:       zone,
		StatedZone: zone,
		Subnet:     Subnet{Value: subnet, Zone: m.subnetZones[subnet.String()], Zonal: m.Table.Subnets.Zone != ""},
	}
}

// PlacementRows returns rows for the zone and the subnet, as far as fix can write them as it does other settings.
func (m *View) PlacementRows() []Row {
	t := m.Table
	if t.follow != nil {
		return nil
	}
	zone := t.Zone
	if m.OwnerSpec != nil && !m.OwnerSpec.Key("failureDomain").IsEmpty() {
		zone.CAPI = ownerFailureDomain()
	}
	var rows []Row
	if zone.MAPI.IsDefined() && !t.NamesItsDomains {
		rows = append(rows, Row{Name: "zone", Pair: zone})
	}
	if t.Subnet.MAPI.IsDefined() {
		rows = append(rows, Row{Name: "subnet", Pair: t.Subnet})
	}
	return rows
}

// EditsToFollow returns the edits that put a machine where its other layer is. It returns nil where [View.PlacementRows] do that.
func (m *View) EditsToFollow(other *View) Edits {
	if m.Table.follow == nil {
		return nil
	}
	return m.Table.follow(m, other)
}

// ListSubnets fills in Subnets. Call it once, before any machine is located.
func (e *Environment) ListSubnets() {
	list := e.Table.Subnets
	e.subnetZones = map[string]string{}
	for _, subnets := range e.subnetLists() {
		for _, subnet := range subnets {
			name := manifest.ValueOf(subnet.Get(list.Name))
			if name.IsSet() {
				e.subnetZones[name.String()] = manifest.ValueOf(subnet.Get(list.Zone)).String()
				e.Subnets = append(e.Subnets, name)
			}
		}
	}
}

// subnetLists returns each list of subnets that the infrastructure clusters have.
func (e *Environment) subnetLists() [][]*manifest.Node {
	var lists [][]*manifest.Node
	for _, infraCluster := range e.InfraClusters {
		for _, path := range e.Table.Subnets.Paths {
			lists = append(lists, infraCluster.All(path))
		}
	}
	return lists
}

// SubnetsLike returns the names of a zone's subnets that are in the same list as the named one, and as public as it is.
func (e *Environment) SubnetsLike(name, zone string) []string {
	list := e.Table.Subnets
	var names []string
	for _, subnets := range e.subnetLists() {
		model := firstWith(subnets, list.Name, name)
		if model == nil {
			continue
		}
		for _, subnet := range subnets {
			if subnet.Get(list.Zone).Text() == zone && isPublicSubnet(subnet) == isPublicSubnet(model) {
				names = append(names, subnet.Get(list.Name).Text())
			}
		}
	}
	return names
}

func isPublicSubnet(subnet *manifest.Node) bool { return subnet.Key("isPublic").IsTrue() }

// firstWith returns the first of the nodes that has a text at a path, or nil.
func firstWith(nodes []*manifest.Node, path, text string) *manifest.Node {
	for _, node := range nodes {
		if node.Get(path).Text() == text {
			return node
		}
	}
	return nil
}
