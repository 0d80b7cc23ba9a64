// Package cluster is the model that rules read: it groups objects into clusters, pairs the
// descriptions of each master, and works out where each machine is. It reports no findings.
//
// A control-plane machine is described in up to three layers. Cluster API (CAPI) is what gets built,
// Machine API (MAPI) is what the cluster believes, and the ControlPlaneMachineSet (CPMS) is what a
// replacement is made from. Whatever differs between platforms is in the tables of package platform.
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
	// CPMS, Infrastructure and Config are nil if absent.
	CPMS           *CPMS
	Infrastructure *manifest.Object
	Config         *InstallConfig
	// GivenConfig is the install-config that we gave the installer, of which Config is its copy. It is nil outside a round.
	GivenConfig *InstallConfig
	// SpecWasValidated is set if at least one machine's spec was checked against its schema.
	SpecWasValidated bool

	// Table describes the platform, and Environment is what that table may read besides a machine.
	Table       *platform.Table
	Environment *platform.Environment
	// UserFields is what the config file adds to Table.
	UserFields UserFields

	generation *Generation
	objects    []*manifest.Object
	// descriptions has every machine, including duplicates and the template. Those of Machine API come first.
	descriptions  []*Machine
	mastersByName map[string]*Master
	infraClusters []*manifest.Object
	wrongTypes    []manifest.Problem
}

// A Master pairs the two descriptions of one control-plane machine. Either may be nil.
type Master struct {
	// Name holds no infraID: "master-0".
	Name string
	// Index is the number that ends the name, or -1.
	Index      int
	CAPI, MAPI *Machine
}

// IsPaired reports whether both layers describe the master.
func (m *Master) IsPaired() bool { return m.CAPI != nil && m.MAPI != nil }

// IsReadable reports whether both layers describe the master, and both specs can be read.
func (m *Master) IsReadable() bool { return m.IsPaired() && m.CAPI.IsReadable() && m.MAPI.IsReadable() }

// ZonesDiffer reports whether the two layers are known to put the master in different zones.
// That is then the cause of every other difference in its placement.
func (m *Master) ZonesDiffer() bool {
	if !m.IsPaired() || !m.CAPI.Zone.IsKnown() || !m.MAPI.Zone.IsKnown() {
		return false
	}
	return !m.CAPI.Zone.Text.Equal(m.MAPI.Zone.Text)
}

// Descriptions returns those of the master's CAPI and MAPI machines that exist.
func (m *Master) Descriptions() []*Machine {
	var machines []*Machine
	if m.CAPI != nil {
		machines = append(machines, m.CAPI)
	}
	if m.MAPI != nil {
		machines = append(machines, m.MAPI)
	}
	return machines
}

// Machines lists every description of every master, then the bootstrap machine and the workers.
func (c *Cluster) Machines() []*Machine {
	var machines []*Machine
	for _, master := range c.Masters {
		machines = append(machines, master.Descriptions()...)
	}
	if c.Bootstrap != nil {
		machines = append(machines, c.Bootstrap)
	}
	return append(machines, c.Workers...)
}

// MachinesAndTemplate is [Cluster.Machines], followed by the CPMS's template if there is one.
func (c *Cluster) MachinesAndTemplate() []*Machine {
	machines := c.Machines()
	if c.CPMS != nil {
		machines = append(machines, c.CPMS.Template)
	}
	return machines
}

// MAPIMasters lists the masters that have a Machine API Machine.
func (c *Cluster) MAPIMasters() []*Master {
	var masters []*Master
	for _, master := range c.Masters {
		if master.MAPI != nil {
			masters = append(masters, master)
		}
	}
	return masters
}

// HasCAPIMasters reports whether Cluster API describes any master.
func (c *Cluster) HasCAPIMasters() bool {
	for _, master := range c.Masters {
		if master.CAPI != nil {
			return true
		}
	}
	return false
}

// Rows lists the settings that the layers share: those of the platform's table, and then the user's.
func (c *Cluster) Rows() []*platform.Row {
	rows := make([]*platform.Row, 0, len(c.Table.Rows)+len(c.UserFields.Rows))
	for i := range c.Table.Rows {
		rows = append(rows, &c.Table.Rows[i])
	}
	for i := range c.UserFields.Rows {
		rows = append(rows, &c.UserFields.Rows[i])
	}
	return rows
}

// Subject names an object in a way that is the same in every generation: "MachineSet worker-a".
func (c *Cluster) Subject(object manifest.Identity) string {
	if object.Name == c.InfraID {
		return object.Kind
	}
	return object.Kind + " " + c.shortName(object.Name)
}

// shortName drops the infraID, so that a name is the same in every generation.
func (c *Cluster) shortName(name string) string {
	if c.InfraID == "" {
		return name
	}
	return strings.TrimPrefix(name, c.InfraID+"-")
}
