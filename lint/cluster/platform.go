package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// platforms is built on first use, to keep it out of start-up.
var platforms = sync.OnceValue(func() []*platform {
	return []*platform{aws(), gcp(), azure(), vsphere(), openstack(), nutanix(), ibmcloud(), powervs(), baremetal(), {name: "None"}, {name: "External"}}
})

type zoning int

const (
	noZones zoning = iota
	// zonesRequired: each machine has a zone, whose name starts with its region's.
	zonesRequired
	// zonesByRegion: a region has zones for all of its machines, or for none.
	zonesByRegion
	// zonesByChoice: each pool may name zones, or not.
	zonesByChoice
)

// A platform is the table that says where one platform keeps each thing. CAPI paths start at
// the infrastructure machine's spec, and MAPI paths at the provider spec.
type platform struct {
	name string // as the Infrastructure spells it
	key  string // under the install-config's platform, the Infrastructure's and the CPMS's

	infraMachine, infraCluster, providerSpec string // kinds
	// numbersItsClusters is set where CAPI clusters are called <infraID>-0, <infraID>-1 and so on.
	numbersItsClusters bool

	zoning       zoning
	zone, subnet pair
	configZones  string // in a pool of the install-config
	subnets      subnetList
	region       regionPaths
	// locate replaces reading zone and subnet, where a machine does not simply state them.
	locate func(*Machine) Placement

	// zonal lists the fields that change when a machine moves to another zone.
	zonal paths

	// domain lists the fields of a CPMS failure domain, the zone first.
	domain []domainField
	// namesItsDomains is set where a failure domain is only a name, defined in the Infrastructure.
	namesItsDomains bool
	// placeDomain replaces reading the zone from domain[0].
	placeDomain func(*Cluster, *manifest.Node) Placement

	// pinned lists the template's fields that must be blank if there are failure domains, and
	// overridden those that the operator then only ignores.
	pinned, overridden []string
	// bootImage is a field of the provider spec that the operator does not compare.
	bootImage string
	// bareNames are fields of which the operator compares only the last segment.
	bareNames []string

	// fields lists every other setting that the layers share.
	fields []field
	// essential lists fields that every machine has. Without one, its file may have been cut short.
	essential paths
	// unpaired lists the CAPI fields that have no counterpart.
	unpaired []string
	// capiShape and mapiShape list the known keys, in the notation of parseShape.
	capiShape, mapiShape func() *shape
	references           []reference
	madeNames            []madeName
	// note is for the docs.
	note string

	// random lists what is made anew in every run, beyond what every platform has.
	random []randomField
	// derivedNames gives the other spellings of an infraID, each with its mask.
	derivedNames func(infraID string) [][2]string
	// numbersSetsAtRandom is set where a worker set's number does not identify it, and its zone does.
	numbersSetsAtRandom bool
}

type paths struct{ capi, mapi []string }

func (p paths) of(m *Machine) []string {
	if m.IsCAPI() {
		return p.capi
	}
	return p.mapi
}

// A pair is one setting in the two layers.
type pair struct{ capi, mapi source }

func (p pair) of(m *Machine) source {
	if m.IsCAPI() {
		return p.capi
	}
	return p.mapi
}

type domainField struct {
	path string   // in the failure domain
	owns []string // what it fills in, in the provider spec
}

// A subnetList says where the infrastructure cluster lists its subnets.
type subnetList struct {
	paths      []string
	name, zone string // in each subnet
	existing   string // set when the network is not the installer's own
}

type regionPaths struct{ mapi, infraCluster, infrastructure, config string }

func (p *platform) place(m *Machine) Placement {
	if p.locate != nil {
		return p.locate(m)
	}
	return p.statedPlacement(m)
}

func (p *platform) statedPlacement(m *Machine) Placement {
	zone, subnet := p.zone.of(m).read(m).Value, p.subnet.of(m).read(m).Value
	return Placement{Zone: zone, StatedZone: zone, Subnet: Subnet{
		Value: subnet, Zone: m.cluster.subnetZones[subnet.Text], Zonal: p.subnets.zone != "",
	}}
}

// choosePlatform trusts the machines over the Infrastructure, since it is they that get read.
func (c *Cluster) choosePlatform() {
	votes := map[*platform]int{}
	foreignKind := ""
	for _, object := range c.objects {
		if p := platformOfObject(object); p != nil {
			if votes[p]++; votes[p] > votes[c.platform] {
				c.platform = p
			}
		} else if kind := platformKind(object); kind != "" {
			foreignKind = kind
		}
	}
	if c.platform == nil {
		name := cmp.Or(foreignKind, c.statedPlatform())
		if c.platform = platformNamed(name); c.platform == nil {
			c.platform = &platform{name: cmp.Or(c.statedPlatform(), name), zoning: zonesByChoice}
			c.Unsupported = fmt.Sprintf("platform %q is not supported", name)
		}
		if name == "" {
			c.Unsupported = "nothing in the input names the platform"
		}
	}
	c.Platform = c.platform.name
}

func (c *Cluster) statedPlatform() string {
	name := ""
	if c.infrastructure != nil {
		status := c.infrastructure.Root.Key("status")
		name = cmp.Or(status.Get("platformStatus.type").Text(), status.Key("platform").Text())
	}
	if name == "" && c.Config != nil {
		name = c.Config.Platform().Name()
	}
	return name
}

// platformKind finds the kind, or failing that the name, that ties an object to a platform.
func platformKind(o *manifest.Object) string {
	var paths []string
	switch {
	case o.Group == groupInfra:
		return strings.TrimSuffix(o.Kind, "Template")
	case o.Group == groupCAPI:
		paths = []string{"spec.infrastructureRef.kind", "spec.template.spec.infrastructureRef.kind"}
	case o.Kind == kindMachine:
		paths = []string{providerSpecPath + ".kind"}
	case o.Kind == kindMachineSet:
		paths = []string{"spec.template." + providerSpecPath + ".kind"}
	case o.Kind == kindCPMS:
		paths = []string{cpmsTemplatePath + "." + providerSpecPath + ".kind", cpmsTemplatePath + ".failureDomains.platform"}
	}
	for _, path := range paths {
		if kind := o.Root.Get(path).Text(); kind != "" {
			return strings.TrimSuffix(kind, "Template")
		}
	}
	return ""
}

func platformOfObject(o *manifest.Object) *platform { return platformNamed(platformKind(o)) }

func platformNamed(name string) *platform {
	for _, p := range platforms() {
		if name != "" && slices.ContainsFunc([]string{p.name, p.infraMachine, p.infraCluster, p.providerSpec},
			func(own string) bool { return strings.EqualFold(own, name) }) {
			return p
		}
	}
	return nil
}
