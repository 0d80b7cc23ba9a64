package cluster

import (
	"slices"
	"strconv"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/schema"
)

// A Machine is one layer's description of a machine, or of a set of them.
type Machine struct {
	// Name holds no infraID: "master-0", "worker-us-east-1a".
	Name    string
	Layer   Layer
	Role    Role
	Cluster *Cluster
	// Master is nil unless Role is [RoleMaster].
	Master *Master
	// Pool is "master", "worker", "edge" or the like.
	Pool string
	// Replicas is nil unless this is a set.
	Replicas *manifest.Node

	// Object holds Spec. For a CAPI machine whose infrastructure object is absent, it is Owner.
	Object *manifest.Object
	// Owner is the CAPI Machine or MachineSet. It is nil in the other layers, or if it is absent.
	Owner *manifest.Object
	// Spec is the platform's own part. It is nil if the object that holds it is absent.
	Spec *manifest.Node
	// View is how the platform's table reads the machine. It is nil if the machine is unreadable.
	View *platform.View
	platform.Placement

	// Unreadable says why Spec cannot be checked. It is empty if it can.
	Unreadable manifest.Reason
	// Incomplete says which field is missing that every machine has. It is empty if none is.
	Incomplete manifest.Reason
	// DroppedKeys are the misspelled or misplaced keys, which the API server discards.
	DroppedKeys []*manifest.Node
	// unavailableKeys are those that only other releases have.
	unavailableKeys []*manifest.Node
}

// A Role is what a machine is to its cluster.
type Role int

// The roles.
const (
	RoleWorker Role = iota
	RoleMaster
	RoleBootstrap
	// RoleTemplate is for the CPMS's template.
	RoleTemplate
)

// newMachine adds a description to the cluster. It is a worker's until the caller says otherwise.
func (c *Cluster) newMachine(object, owner *manifest.Object, spec *manifest.Node) *Machine {
	m := &Machine{
		Name:    c.shortName(object.Name),
		Layer:   LayerOf(object.Identity),
		Cluster: c,
		Object:  object,
		Owner:   owner,
		Spec:    spec,
	}
	if owner != nil {
		m.Name = c.shortName(owner.Name)
	}
	m.Unreadable = m.whyUnreadable()
	c.descriptions = append(c.descriptions, m)
	return m
}

func (m *Machine) whyUnreadable() manifest.Reason {
	switch {
	case m.Cluster.Unsupported != "":
		return m.Cluster.Unsupported
	case m.Spec == nil:
		return manifest.Reasonf("the infrastructure object of a Cluster API %s is not in the input", m.Object.Kind)
	case m.Spec.IsUnknown():
		return manifest.PlaceholderReason
	case !m.Spec.IsMap():
		return manifest.Reasonf("one %s has no provider spec", m.Object.Kind)
	}
	if table := tableOf(m.Object); table != nil && table != m.Cluster.Table {
		return manifest.Reasonf("one %s is for a different platform than its cluster", m.Object.Kind)
	}
	return ""
}

// place fills in View, Placement and Incomplete.
func (m *Machine) place() {
	if !m.IsReadable() {
		unknown := manifest.Value{Node: m.Object.Root, Unknown: m.Unreadable}
		m.Placement = platform.Placement{Zone: unknown, StatedZone: unknown, Subnet: platform.Subnet{Value: unknown}}
		return
	}
	m.View = m.newView()
	m.Placement = m.View.Locate()
	m.Incomplete = m.whyIncomplete()
}

func (m *Machine) whyIncomplete() manifest.Reason {
	if m.Role == RoleTemplate {
		return "" // its failure domains supply some of the fields
	}
	cause := "its file may be truncated"
	if m.Object.IsPartial {
		cause = "a patch or the cluster may supply it"
	}
	for _, key := range m.Cluster.Table.Essential.Of(m.View) {
		if !m.Spec.Key(key).IsSet() {
			return manifest.Reasonf("one %s has no %s; %s", m.Object.Kind, key, cause)
		}
	}
	return ""
}

func (m *Machine) newView() *platform.View {
	c := m.Cluster
	view := &platform.View{
		Environment:    c.Environment,
		IsCAPI:         m.IsCAPI(),
		IsMaster:       m.Pool == poolMaster,
		Spec:           m.Spec,
		OwnerSpec:      m.OwnerSpec(),
		CPMSHasDomains: c.CPMS != nil && len(c.CPMS.Domains) > 0,
	}
	if c.Config != nil {
		// A MachineSet that a user added may have a role that is not a pool of the install-config.
		if pool, found := c.Config.Pool(m.Pool); found {
			view.PoolSetting = pool.Setting
		}
	}
	if m.IsCAPI() && m.Master != nil && m.Master.MAPI != nil {
		view.MAPIZone = new(m.Master.MAPI.Zone)
	}
	return view
}

// IsCAPI reports whether this is Cluster API's description, which is the one that gets built.
func (m *Machine) IsCAPI() bool { return m.Layer == LayerCAPI }

// IsMachineSet reports whether this describes a set of machines, in either API.
func (m *Machine) IsMachineSet() bool { return m.Replicas != nil }

// IsReadable reports whether the machine's spec can be checked.
func (m *Machine) IsReadable() bool { return m.Unreadable == "" }

// IsDroppedKey reports whether a field's key is misspelled or misplaced.
func (m *Machine) IsDroppedKey(field *manifest.Node) bool {
	return slices.Contains(m.DroppedKeys, field)
}

// IsUnavailable reports whether the cluster's release lacks a field, or the map that holds it.
func (m *Machine) IsUnavailable(field *manifest.Node) bool {
	for node := field; node != nil; node = node.Parent() {
		if slices.Contains(m.unavailableKeys, node) {
			return true
		}
	}
	return false
}

// Count returns the number of machines that are described, if that is known.
func (m *Machine) Count() (count int, known bool) {
	if !m.IsMachineSet() || !m.Replicas.IsSet() {
		return 1, true
	}
	return m.Replicas.Int()
}

// InstanceType returns the machine's size. It is empty if that is unknown, or the platform has no such name.
func (m *Machine) InstanceType() string {
	rows := m.Cluster.Table.Rows
	if !m.IsReadable() || len(rows) == 0 || rows[0].Name != platform.InstanceType {
		return ""
	}
	return rows[0].Read(m.View).String()
}

// BootDiskGiB returns the size of the machine's boot disk, or 0 if that is unknown.
func (m *Machine) BootDiskGiB() int {
	table := m.Cluster.Table
	for i := range table.Rows {
		if m.IsReadable() && table.Rows[i].Name == table.BootDiskRow {
			size, _ := strconv.Atoi(table.Rows[i].Read(m.View).String())
			return size
		}
	}
	return 0
}

// Shape returns the API type of the machine's spec.
func (m *Machine) Shape() schema.Shape {
	schemas := m.Cluster.generation.options.Schemas
	if m.IsCAPI() {
		return schemas.InfraSpec(m.Cluster.Table.InfraMachine)
	}
	return schemas.ProviderSpec(m.Cluster.Table.ProviderSpec)
}

// OwnerSpec returns the spec of the CAPI Machine, or of the Machines that a CAPI MachineSet makes. It is nil without an Owner.
func (m *Machine) OwnerSpec() *manifest.Node {
	switch {
	case m.Owner == nil:
		return nil
	case m.Owner.Kind == kindMachineSet:
		return m.Owner.Root.Get("spec.template.spec")
	default:
		return m.Owner.Root.Get("spec")
	}
}

// PathInSpec returns the path of a field from the machine's Spec, as the tables write it: "placement.region".
// A field outside the spec keeps its whole path.
func (m *Machine) PathInSpec(field *manifest.Node) string {
	path := field.Path()
	if specPath := m.Spec.Path(); path.IsWithin(specPath) {
		path = path[len(specPath):]
	}
	return path.Relative()
}
