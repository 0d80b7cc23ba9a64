package platform

import (
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// All returns the tables. They are built on first use, to keep them out of start-up.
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

// Named finds a table by its platform's name or by one of its kinds, in any case. It returns nil if there is none.
func Named(name string) *Table {
	if name == "" {
		return nil
	}
	for _, t := range All() {
		for _, own := range []string{t.Name, t.InfraMachine, t.InfraCluster, t.ProviderSpec} {
			if strings.EqualFold(own, name) {
				return t
			}
		}
	}
	return nil
}

// InfraIDMark stands for the infraID, in a table's values and in masked text.
const InfraIDMark = "<infraID>"

// A Table says where one platform keeps each thing. CAPI paths start at the infrastructure machine's spec,
// and MAPI paths at the provider spec. Only Name is required: what a table leaves out is not checked.
type Table struct {
	// Name is the platform's type in the Infrastructure, such as "AWS".
	Name string
	// Key is the platform's key in the install-config, the Infrastructure and the CPMS, such as "aws".
	Key string
	// InfraMachine and InfraCluster are the kinds of Cluster API's provider, and ProviderSpec is that of Machine API's.
	InfraMachine, InfraCluster, ProviderSpec string
	// LacksCPMS is set where the installer writes Cluster API machines, and no ControlPlaneMachineSet.
	LacksCPMS bool
	// NumbersItsClusters is set where CAPI clusters are called <infraID>-0, <infraID>-1 and so on.
	NumbersItsClusters bool
	// note opens the platform's section of the manual.
	note string

	// Where a machine is.

	Zoning Zoning
	// Zone and Subnet are where a machine states them. They have rules of their own, and so are not among the Rows.
	Zone, Subnet Pair
	// ConfigZones is the key of the list of zones in a pool of the install-config.
	ConfigZones string
	Subnets     SubnetList
	Region      RegionPaths
	// Site is where a cluster that is wholly in one zone names that zone.
	Site RegionPaths
	// Zonal lists the fields that change when a machine moves to another zone.
	Zonal Paths
	// locate replaces reading Zone and Subnet, where a machine does not simply state them.
	locate func(*View) Placement
	// follow replaces writing Zone and Subnet. It returns the edits that put a machine where its other layer is.
	follow func(m, other *View) Edits

	// The ControlPlaneMachineSet (CPMS) and its failure domains.

	// Domain lists the fields of a CPMS failure domain, the zone first.
	Domain []DomainField
	// LocateDomain replaces reading a failure domain's zone from Domain[0].
	LocateDomain func(*Environment, *manifest.Node) Placement
	// NamesItsDomains is set where a CPMS failure domain is only a name, which the Infrastructure defines.
	NamesItsDomains bool
	// moveTo returns the edits that put a machine in such a failure domain. It is needed if NamesItsDomains is set.
	moveTo   func(m *View, domain *manifest.Node) Edits
	Operator Operator

	// The other settings of a machine. A test requires each field of both APIs to be in Rows or in Exempt.

	// BootDiskRow is the name of the row that has the size of the boot disk in GiB, or is empty.
	BootDiskRow string
	// Rows lists the settings that the layers share. The one called [InstanceType] must be the first.
	Rows   []Row
	Exempt []Exemption
	// Essential lists top-level keys that every machine has. Without one, its file may have been cut short.
	Essential Paths
	// BootstrapDiffers names the rows, other than zonal ones, in which the installer's bootstrap machine differs from the masters.
	BootstrapDiffers []string
	// ReplacedInPool lists the maps that a pool of the install-config replaces, and does not merge with the default pool's.
	ReplacedInPool []string
	Instance       InstanceLabels

	// Names that must lead somewhere.

	References     []ReferenceField
	InstallerNames []InstallerName

	// What differs between two runs of the installer by design, besides what does on every platform.

	Random []RandomField
	// DerivedNames returns the names in which the infraID appears in another form.
	DerivedNames func(infraID string) []Mask
	// NumbersSetsAtRandom is set where a worker set's number does not identify it, and its zone does.
	NumbersSetsAtRandom bool

	coverageOnce               sync.Once
	capiCoverage, mapiCoverage *Coverage
}

// Zoning says which machines of a platform have a zone.
type Zoning int

// The kinds of zoning.
const (
	NoZones Zoning = iota
	// ZonesRequired means that each machine has a zone, whose name starts with its region's.
	ZonesRequired
	// ZonesByRegion means that a region has zones for all of its machines, or for none.
	ZonesByRegion
	// ZonesByChoice means that each pool may name zones, or not.
	ZonesByChoice
)

// Required lists fields that a machine cannot do without, on whichever platforms have them, besides each table's Essential ones.
var Required = []string{
	"userDataSecret", "credentialsSecret", "cloudsSecret", "cloudName", "ami", "image", "iamInstanceProfile", "placement.region",
	"osDisk.diskSizeGB", "disks", "networkInterfaces", "serviceAccounts", "vnet", "memorySize", "systemDiskSize", "vcpusPerSocket",
}

// Paths are some fields of each layer.
type Paths struct{ CAPI, MAPI []string }

// Of returns the paths of the machine's own layer.
func (p Paths) Of(m *View) []string { return p.in(m.IsCAPI) }

func (p Paths) in(isCAPI bool) []string {
	if isCAPI {
		return p.CAPI
	}
	return p.MAPI
}

// ZoneRow returns the row for the zone. Only its install-config side is read as other rows are.
func (t *Table) ZoneRow() Row {
	zone := Row{Name: "zone", Pair: t.Zone}
	if t.ConfigZones != "" {
		zone.Config = inPool(t.ConfigZones + "[]").anyOne()
	}
	return zone
}

// IsZonal reports whether a row's value follows from the machine's zone.
func (t *Table) IsZonal(r *Row) bool {
	for _, zonal := range t.Zonal.MAPI {
		if strings.HasPrefix(r.MAPI.firstPath(), zonal) {
			return true
		}
	}
	return false
}

// A SubnetList says where the infrastructure cluster lists its subnets.
type SubnetList struct {
	// Paths lead from the top of the object to each subnet.
	Paths []string
	// Name and Zone are paths in a subnet. Zone is empty where a subnet spans the zones.
	Name, Zone string
	// Existing is a path that is set if the network is not the installer's own.
	Existing string
	// ByID is set where an existing network's subnets are listed by id, and a machine may give a name.
	ByID bool
}

// RegionPaths say where each kind of object names the region. A path is empty if that kind does not.
type RegionPaths struct {
	// MAPI starts at the provider spec, and InfraCluster at the top of the object.
	MAPI, InfraCluster string
	// Infrastructure starts at the platform's status, and Config at the platform's section of the install-config.
	Infrastructure, Config string
}

// A RandomField is a value that the installer makes anew in every run.
type RandomField struct {
	// Kind and Name are the object's.
	Kind, Name string
	// Path starts at the top of the object or, in an install-config, at the platform's section.
	Path string
}

// A Mask replaces a text that is random by design.
type Mask struct{ Text, With string }
