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
	// Site is where a cluster that stands in one zone names that zone.
	Region, Site RegionPaths
	// locate replaces reading Zone and Subnet, where a machine does not simply state them.
	locate func(*View) Placement
	// follow then replaces writing them, and moveTo writes what a failure domain of the Infrastructure decides.
	follow func(m, other *View) Edits
	moveTo func(m *View, domain *manifest.Node) Edits

	// Zonal lists the fields that change when a machine moves to another zone.
	Zonal Paths

	// Domain lists the fields of a CPMS failure domain, the zone first.
	Domain []DomainField
	// NamesItsDomains is set where a failure domain is only a name, defined in the Infrastructure.
	NamesItsDomains bool
	// PlaceDomain replaces reading the zone from Domain[0].
	PlaceDomain func(*Environment, *manifest.Node) Placement

	Operator Operator
	Instance InstanceLabels

	// Rows lists every other setting that the layers share.
	Rows []Row
	// Essential lists fields that every machine has. Without one, its file may have been cut short.
	Essential Paths
	// BootstrapDiffers names the rows, other than zonal ones, in which the installer gives the bootstrap machine another value than the masters.
	BootstrapDiffers []string
	// Exempt lists the fields that are in no row.
	Exempt []Exemption
	// WholeInPool lists the maps that a pool of the install-config replaces, and does not merge with the default pool's.
	WholeInPool []string
	References  []ReferenceField
	MadeNames   []MadeName
	// note is for the docs.
	note string

	// Random lists what is made anew in every run, beyond what every platform has.
	Random []RandomField
	// DerivedNames gives the other spellings of an infraID.
	DerivedNames func(infraID string) []Mask
	// NumbersSetsAtRandom is set where a worker set's number does not identify it, and its zone does.
	NumbersSetsAtRandom bool

	coverOnce sync.Once
	covered   layerCoverage
}

// Required lists fields that a machine cannot do without, on whichever platforms have them, besides each table's Essential ones.
var Required = []string{
	"userDataSecret", "credentialsSecret", "cloudsSecret", "cloudName", "ami", "image", "iamInstanceProfile", "placement.region",
	"osDisk.diskSizeGB", "disks", "networkInterfaces", "serviceAccounts", "vnet", "memorySize", "systemDiskSize", "vcpusPerSocket",
}

// An Exemption says why some fields are in no row. A path stands for all that lies below it.
type Exemption struct {
	Paths
	Why string
}

// The reasons that several platforms share.
const (
	onlyCAPI       = "Machine API has no such setting"
	onlyMAPI       = "Cluster API has no such setting"
	setLater       = "the provider fills it in"
	ignoredByMAPI  = "Machine API's provider ignores it"
	ownCredentials = "each layer has credentials and user data of its own"
	heldAsRegion   = "region-mismatch holds it against the cluster's region"
	namesAKey      = "it only says which of the keys beside it is given"
)

// WhyNoCounterpart says that a field has no counterpart in the other layer, or is empty if it has one, or needs none.
func (t *Table) WhyNoCounterpart(path string, isCAPI bool) string {
	for _, exemption := range t.Exempt {
		paths := exemption.Of(&View{IsCAPI: isCAPI})
		if (exemption.Why == onlyCAPI || exemption.Why == onlyMAPI) && CoverageOf(paths).Holds(path) {
			return exemption.Why
		}
	}
	return ""
}

// An Operator says how the control plane operator holds a Machine against its template.
type Operator struct {
	// Defaults are what Machine API's webhook gives a template, before it is compared.
	Defaults []Source
	// ComparesText is set where the operator has no type for the provider spec, so that unknown keys count.
	ComparesText bool
	// Pinned lists the template's fields that must be blank if there are failure domains, and
	// Overridden those that the operator then only ignores.
	Pinned, Overridden []string
	// BootImage is a field of the provider spec that the operator does not compare.
	BootImage string
	// BareNames are fields of which the operator compares only the last segment.
	BareNames []string
	// Ignores reports whether the operator clears a field of a map before it compares. It may be nil.
	Ignores func(path string, holder *manifest.Node) bool
	// supplied holds a machine against what a failure domain of the Infrastructure fills in.
	supplied func(m, template *View, domain *manifest.Node) []Match
}

// DefaultAt is the value that the webhook gives a template that omits a field, or "".
func (o *Operator) DefaultAt(path string, template *View) string {
	for i := range o.Defaults {
		if source := &o.Defaults[i]; source.places[0].path == path {
			var r Reading
			source.addDefault(&r, template)
			return Join(r.Items)
		}
	}
	return ""
}

func secretDefaults(credentials string) []Source {
	return []Source{at("userDataSecret.name").or("worker-user-data"), at("credentialsSecret.name").or(credentials)}
}

// Paths are some fields of each layer.
type Paths struct{ CAPI, MAPI []string }

// Of gives the paths of the machine's own layer.
func (p Paths) Of(m *View) []string {
	if m.IsCAPI {
		return p.CAPI
	}
	return p.MAPI
}

// ZoneRow is the row for the zone. Only its install-config side is read as other rows are.
func (t *Table) ZoneRow() Row {
	zone := Row{Name: "zone", Pair: t.Zone}
	if t.ConfigZones != "" {
		zone.Config = inPool(t.ConfigZones + "[]").choices()
	}
	return zone
}

// IsZonal reports whether a row's value follows from the machine's zone.
func (t *Table) IsZonal(r *Row) bool {
	return slices.ContainsFunc(t.Zonal.MAPI, func(path string) bool { return strings.HasPrefix(r.MAPI.places[0].path, path) })
}

// A DomainField is one field of a CPMS failure domain.
type DomainField struct {
	Path string   // in the failure domain
	Owns []string // what it fills in, in the provider spec
	// formOf gives the "type" by which a failure domain tells the forms of a reference apart. It may be nil.
	formOf func(*manifest.Node) string
}

// A SubnetList says where the infrastructure cluster lists its subnets.
type SubnetList struct {
	Paths      []string
	Name, Zone string // in each subnet
	Existing   string // set when the network is not the installer's own
	// ByID is set where an existing network's subnets are listed by id, and a machine may give a name.
	ByID bool
}

// RegionPaths say where each kind of object names the region.
type RegionPaths struct{ MAPI, InfraCluster, Infrastructure, Config string }

// A RandomField is a value that the installer makes anew in every run.
type RandomField struct {
	Kind, Name string
	Path       string // for an install-config, under its platform
}

// A Mask replaces a text that is random by design.
type Mask struct{ Text, With string }
