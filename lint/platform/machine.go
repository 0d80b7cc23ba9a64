package platform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Environment is all that a table may know of a machine's surroundings.
type Environment struct {
	Table *Table
	// InfraID and Region are empty if nothing names them.
	InfraID, Region string
	// Config is the install-config's section for the platform, and Infrastructure that object's
	// root. Neither is nil, but one that is absent is not set.
	Config, Infrastructure *manifest.Node
	// InfraClusters are the roots of the CAPI infrastructure clusters.
	InfraClusters []*manifest.Node

	// MastersSpec is the provider spec of a master, or nil.
	MastersSpec *manifest.Node
	// MayHaveTerraform is set unless the release is known to be later than the last that had it.
	MayHaveTerraform bool

	// Subnets are those that the infrastructure clusters list.
	Subnets     []manifest.Value
	subnetZones map[string]string
}

// ListSubnets fills in Subnets. Call it once, before any machine is placed.
func (c *Environment) ListSubnets() {
	list := c.Table.Subnets
	c.subnetZones = map[string]string{}
	for _, infraCluster := range c.InfraClusters {
		for _, path := range list.Paths {
			for _, subnet := range infraCluster.All(path) {
				if name := manifest.ValueOf(subnet.Get(list.Name)); name.IsSet() {
					c.subnetZones[name.String()] = manifest.ValueOf(subnet.Get(list.Zone)).String()
					c.Subnets = append(c.Subnets, name)
				}
			}
		}
	}
}

// A View is the places from which a table reads one layer's description of a machine.
type View struct {
	*Environment
	IsCAPI, IsMaster bool
	Spec             *manifest.Node
	// OwnerSpec is the spec of the CAPI Machine. It is nil in the other layers, or if that is absent.
	OwnerSpec *manifest.Node
	// PoolSetting looks up what the install-config sets for the machine's pool. It is nil if there is no such pool.
	PoolSetting func(path string) *manifest.Node

	// A CAPI machine may say too little of itself to name its failure domain, so it gets two hints.
	// TwinZone is the zone of the same master's MAPI Machine, or nil.
	TwinZone *manifest.Value
	// SetHasDomains is set if the cluster has a CPMS that lists failure domains.
	SetHasDomains bool

	// item is where paths start while one item of a list is read. It is nil otherwise.
	item *manifest.Node
}

func (m *View) within(item *manifest.Node) *View {
	inner := *m
	inner.item = item
	return &inner
}

// field looks up one value beside the setting that is being read.
func (m *View) field(path string) *manifest.Node {
	holder, _ := find(cmp.Or(m.item, m.Spec), path)
	return holder
}

func (c *Environment) expand(text string) string {
	return strings.ReplaceAll(text, InfraIDMark, c.InfraID)
}

// A Placement is where a machine or a failure domain is.
type Placement struct {
	// Zone is the zone, or the failure domain's name, that takes effect.
	Zone manifest.Value
	// StatedZone is the zone field as written, on platforms whose subnets also imply a zone.
	StatedZone manifest.Value
	Subnet     Subnet
}

// A Subnet is a reference to one, by id or by name.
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
	return false, s.ByID == other.ByID || !s.IsSet() || !other.IsSet()
}

// Place finds where the machine stands.
func (m *View) Place() Placement {
	if m.Table.locate != nil {
		return m.Table.locate(m)
	}
	return m.statedPlacement()
}

func (m *View) statedPlacement() Placement {
	zone := m.Table.Zone.Read(m).Value
	subnet := m.Table.Subnet.Read(m).Value
	return Placement{
		Zone: zone, StatedZone: zone,
		Subnet: Subnet{Value: subnet, Zone: m.subnetZones[subnet.String()], Zonal: m.Table.Subnets.Zone != ""},
	}
}
