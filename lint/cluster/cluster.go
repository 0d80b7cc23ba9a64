// Package cluster is one platform-neutral view of a generation.
//
// Each machine is described in up to three layers: Cluster API (CAPI), which gets built; Machine
// API (MAPI), which the cluster believes; and the ControlPlaneMachineSet (CPMS), from which a
// replacement is made. What differs between platforms is kept in one table for each,
// in lint/platform.
package cluster

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

const (
	groupMAPI   = "machine.openshift.io"
	groupCAPI   = "cluster.x-k8s.io"
	groupInfra  = "infrastructure.cluster.x-k8s.io"
	groupConfig = "config.openshift.io"

	kindMachine    = "Machine"
	kindMachineSet = "MachineSet"
	kindCPMS       = "ControlPlaneMachineSet"
)

// A Cluster is the objects that share an infraID.
type Cluster struct {
	// InfraID, Platform and Region are empty if nothing names them.
	InfraID, Platform, Region string
	// Unsupported says why the platform's own fields cannot be read. It is empty if they can.
	Unsupported manifest.Reason

	// Masters are in index order. The bootstrap machine is never among them.
	Masters   []*Master
	Bootstrap *Machine
	// Workers are the MachineSets, and the other Machines that are not masters.
	Workers []*Machine
	// CPMS and Config are nil if absent.
	CPMS   *CPMS
	Config *InstallConfig
	// GivenConfig is the install-config from which the installer has just made Config. It is nil otherwise.
	GivenConfig *InstallConfig

	// SpecWasValidated is set if at least one machine was checked against its schema.
	SpecWasValidated bool

	wrongTypes     []Defect
	inspector      *inspector
	table          *platform.Table
	declared       declared
	forTable       *platform.Environment
	descriptions   []*Machine // every one, duplicates and the template too, with Machine API's first
	objects        []*manifest.Object
	mastersByName  map[string]*Master
	infrastructure *manifest.Object
	infraClusters  []*manifest.Object
	nodes          nodeIndex
	options        Options
}

// A Master is one control-plane machine in its two forms, either of which may be nil.
type Master struct {
	// Name holds no infraID: "master-0".
	Name string
	// Index is the number that ends the name, or -1.
	Index      int
	CAPI, MAPI *Machine

	layers *Comparison // made on first use
}

// ZonesDiffer reports whether the two forms are known to be in different zones.
// That is then the cause of every other difference in where the master stands.
func (m *Master) ZonesDiffer() bool {
	return m.CAPI != nil && m.MAPI != nil && m.CAPI.Zone.Unknown == "" && m.MAPI.Zone.Unknown == "" &&
		!m.CAPI.Zone.Text.Equal(m.MAPI.Zone.Text)
}

// Machines lists every form of every master, then the bootstrap machine and the workers.
func (c *Cluster) Machines() []*Machine {
	var machines []*Machine
	for _, master := range c.Masters {
		for _, form := range []*Machine{master.CAPI, master.MAPI} {
			if form != nil {
				machines = append(machines, form)
			}
		}
	}
	if c.Bootstrap != nil {
		machines = append(machines, c.Bootstrap)
	}
	return append(machines, c.Workers...)
}

// MAPIMasters lists the masters that have a MAPI Machine.
func (c *Cluster) MAPIMasters() []*Master {
	var masters []*Master
	for _, master := range c.Masters {
		if master.MAPI != nil {
			masters = append(masters, master)
		}
	}
	return masters
}

// HasZones reports whether the platform's machines can carry a zone at all.
func (c *Cluster) HasZones() bool { return c.table.Zoning != platform.NoZones }

// NeedsZones reports whether the platform's machines must each have a zone.
func (c *Cluster) NeedsZones() bool { return c.table.Zoning == platform.ZonesRequired }

// shortName drops the infraID, so that a name is the same in every generation.
func (c *Cluster) shortName(name string) string {
	if c.InfraID == "" {
		return name
	}
	return strings.TrimPrefix(name, c.InfraID+"-")
}

// Subject names an object in a way that is the same in every generation: "MachineSet worker-a".
func (c *Cluster) Subject(object manifest.Identity) string {
	if object.Name == c.InfraID {
		return object.Kind
	}
	return object.Kind + " " + c.shortName(object.Name)
}
