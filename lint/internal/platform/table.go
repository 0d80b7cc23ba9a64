// Package platform has one table for each platform, and the path language that they are written in.
// It knows nothing of the model: a table sees a machine only as a [Machine].
package platform

import (
	"slices"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// All lists the tables. They are built on first use, to keep them out of start-up.
var All = sync.OnceValue(func() []*Table {
	return []*Table{
		aws(),
		gcp(),
		azure(),
		vsphere(),
		openstack(),
		nutanix(),
		ibmcloud(),
		powervs(),
		baremetal(),
		{Name: "None"},
		{Name: "External"},
	}
})

// Named finds a table by its platform's name or by one of its kinds, in any case. It is nil if there is none.
func Named(name string) *Table {
	if name == "" {
		return nil
	}
	for _, t := range All() {
		names := []string{t.Name, t.InfraMachine, t.InfraCluster, t.ProviderSpec}
		if slices.ContainsFunc(names, func(own string) bool { return strings.EqualFold(own, name) }) {
			return t
		}
	}
	return nil
}

// InfraIDMark stands for the infraID, in a table's names and in masked text.
const InfraIDMark = "<infraID>"

// Zoning says which machines of a platform have a zone.
type Zoning int

// The ways of zoning.
const (
	NoZones Zoning = iota
	// ZonesRequired means that each machine has a zone, whose name starts with its region's.
	ZonesRequired
	// ZonesByRegion means that a region has zones for all of its machines, or for none.
	ZonesByRegion
	// ZonesByChoice means that each pool may name zones, or not.
	ZonesByChoice
)

// A Table says where one platform keeps each thing. CAPI paths start at the infrastructure
// machine's spec, and MAPI paths at the provider spec.
type Table struct {
	Name string // as the Infrastructure spells it
	Key  string // under the install-config's platform, the Infrastructure's and the CPMS's

	InfraMachine, InfraCluster, ProviderSpec string // kinds
	// LacksCPMS is set where the installer writes Cluster API machines, and no ControlPlaneMachineSet.
	LacksCPMS bool
	// NumbersItsClusters is set where CAPI clusters are called <infraID>-0, <infraID>-1 and so on.
	NumbersItsClusters bool

	Zoning       Zoning
	Zone, Subnet Pair
	ConfigZones  string // in a pool of the install-config
	Subnets      SubnetList
	Region       RegionPaths
	// locate replaces reading Zone and Subnet, where a machine does not simply state them.
	locate func(*Machine) Placement

	// Zonal lists the fields that change when a machine moves to another zone.
	Zonal Paths

	// Domain lists the fields of a CPMS failure domain, the zone first.
	Domain []DomainField
	// NamesItsDomains is set where a failure domain is only a name, defined in the Infrastructure.
	NamesItsDomains bool
	// PlaceDomain replaces reading the zone from Domain[0].
	PlaceDomain func(*Cluster, *manifest.Node) Placement

	// Pinned lists the template's fields that must be blank if there are failure domains, and
	// Overridden those that the operator then only ignores.
	Pinned, Overridden []string
	// BootImage is a field of the provider spec that the operator does not compare.
	BootImage string
	// BareNames are fields of which the operator compares only the last segment.
	BareNames []string

	// Rows lists every other setting that the layers share.
	Rows []Row
	// Essential lists fields that every machine has. Without one, its file may have been cut short.
	Essential Paths
	// Unpaired lists the CAPI fields that have no counterpart.
	Unpaired   []string
	References []Reference
	MadeNames  []MadeName
	// note is for the docs.
	note string

	// Random lists what is made anew in every run, beyond what every platform has.
	Random []RandomField
	// DerivedNames gives the other spellings of an infraID.
	DerivedNames func(infraID string) []Mask
	// NumbersSetsAtRandom is set where a worker set's number does not identify it, and its zone does.
	NumbersSetsAtRandom bool
}

// Paths are some fields of each layer.
type Paths struct{ CAPI, MAPI []string }

// Of gives the paths of the machine's own layer.
func (p Paths) Of(m *Machine) []string {
	if m.IsCAPI {
		return p.CAPI
	}
	return p.MAPI
}

// A Pair is one setting in the two layers.
type Pair struct{ CAPI, MAPI Source }

// Read reads the setting from the machine's own layer.
func (p Pair) Read(m *Machine) Reading {
	if m.IsCAPI {
		return p.CAPI.Read(m)
	}
	return p.MAPI.Read(m)
}

// InstanceType is the name of a table's first row, where the platform has such a thing.
const InstanceType = "instance type"

// A Row is one setting that the layers share, and the install-config's word for it, if it has one.
type Row struct {
	Name string
	Pair
	Config Source
	// unless switches the comparison of the layers off for some clusters.
	unless func(*Cluster) bool
}

// AppliesTo reports whether the layers of a cluster can be compared on this row.
func (r Row) AppliesTo(c *Cluster) bool { return r.unless == nil || !r.unless(c) }

// ZoneRow is the row for the zone. Only its install-config side is read as other rows are.
func (t *Table) ZoneRow() Row {
	zone := Row{Name: "zone", Pair: t.Zone}
	if t.ConfigZones != "" {
		zone.Config = inPool(t.ConfigZones + "[]").choices()
	}
	return zone
}

// IsZonal reports whether a row's value follows from the machine's zone.
func (t *Table) IsZonal(r Row) bool {
	return slices.ContainsFunc(t.Zonal.MAPI, func(path string) bool { return strings.HasPrefix(r.MAPI.paths[0], path) })
}

// A DomainField is one field of a CPMS failure domain.
type DomainField struct {
	Path string   // in the failure domain
	Owns []string // what it fills in, in the provider spec
}

// A SubnetList says where the infrastructure cluster lists its subnets.
type SubnetList struct {
	Paths      []string
	Name, Zone string // in each subnet
	Existing   string // set when the network is not the installer's own
}

// RegionPaths say where each kind of object names the region.
type RegionPaths struct{ MAPI, InfraCluster, Infrastructure, Config string }

// A Reference is a field of one kind of object that names an object of another.
type Reference struct{ From, Path, To string }

// A MadeName is a field in which a name that starts with the infraID must be one that the
// installer makes. Any other name is the user's own, and cannot be checked.
type MadeName struct {
	What string
	Pair
	Names func(*Cluster) []string
}

// A RandomField is a value that the installer makes anew in every run.
type RandomField struct {
	Kind, Name string
	Path       string // for an install-config, under its platform
}

// A Mask replaces a text that is random by design.
type Mask struct{ Text, With string }
