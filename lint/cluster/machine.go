package cluster

import (
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/schema"
)

// A Machine is one layer's description of a machine, or of a set of them.
type Machine struct {
	// Name holds no infraID: "master-0", "worker-us-east-1a".
	Name string
	// Object holds Spec. For a CAPI machine whose infrastructure object is absent, it is Owner.
	Object *manifest.Object
	// Owner is the CAPI Machine or MachineSet, and nil in the other layers or if it is absent.
	Owner *manifest.Object
	// Spec is the platform's own part, and nil if the object that holds it is absent.
	Spec *manifest.Node
	// Unreadable says why Spec cannot be judged. It is empty if it can.
	Unreadable manifest.Reason
	// Incomplete says which field is missing that every machine has. It is empty if none is.
	Incomplete manifest.Reason
	// Master is nil for any other machine.
	Master *Master
	// Pool is "master", "worker", "edge" or the like.
	Pool string
	// Replicas is nil unless this is a set.
	Replicas *manifest.Node
	platform.Placement

	cluster  *Cluster
	forTable *platform.View   // nil if the machine is unreadable
	slips    []*manifest.Node // the keys that are misspelt or misplaced
}

func (c *Cluster) newMachine(object, owner *manifest.Object, spec *manifest.Node) *Machine {
	m := &Machine{Name: c.shortName(object.Name), Object: object, Owner: owner, Spec: spec, cluster: c}
	if owner != nil {
		m.Name = c.shortName(owner.Name)
	}
	if object.Kind == kindCPMS {
		m.Name = "CPMS"
	}
	m.Unreadable = m.whyUnreadable()
	c.descriptions = append(c.descriptions, m)
	return m
}

func (m *Machine) whyUnreadable() manifest.Reason {
	switch {
	case m.cluster.Unsupported != "":
		return m.cluster.Unsupported
	case m.Spec == nil:
		return manifest.Reasonf("a CAPI %s has no infrastructure object", m.Object.Kind)
	case m.Spec.IsUnknown():
		return manifest.PlaceholderReason
	case !m.Spec.IsMap():
		return manifest.Reasonf("a %s has no provider spec", m.Object.Kind)
	case tableOf(m.Object) != nil && tableOf(m.Object) != m.cluster.table:
		return manifest.Reasonf("a %s is for another platform than its cluster", m.Object.Kind)
	}
	return ""
}

// place has the platform's table read where the machine stands.
func (m *Machine) place() {
	if m.Unreadable != "" {
		unknown := manifest.Value{Node: m.Object.Root, Unknown: m.Unreadable}
		m.Placement = platform.Placement{Zone: unknown, StatedZone: unknown, Subnet: platform.Subnet{Value: unknown}}
		return
	}
	m.forTable = m.describeForTable()
	m.Placement = m.forTable.Place()
	for _, key := range m.cluster.table.Essential.Of(m.forTable) {
		if !m.Spec.Key(key).IsSet() && m.Object.Kind != kindCPMS {
			cause := "its file may be cut short"
			if m.Object.IsPartial {
				cause = "a patch or the cluster may supply it"
			}
			m.Incomplete = manifest.Reasonf("a %s has no %s; %s", m.Object.Kind, key, cause)
			return
		}
	}
}

func (m *Machine) describeForTable() *platform.View {
	c := m.cluster
	described := &platform.View{
		Environment: c.forTable, IsCAPI: m.IsCAPI(), IsMaster: m.Pool == poolMaster, Spec: m.Spec, OwnerSpec: m.ownerSpec(),
		SetHasDomains: c.CPMS != nil && len(c.CPMS.Domains) > 0,
	}
	if c.Config != nil {
		// A MachineSet that a user added may have a role that is not a pool of the install-config.
		if pool, found := c.Config.Pool(m.Pool); found {
			described.PoolSetting = pool.Setting
		}
	}
	if m.IsCAPI() && m.Master != nil && m.Master.MAPI != nil {
		described.TwinZone = new(m.Master.MAPI.Zone)
	}
	return described
}

func (m *Machine) describeSet(set *manifest.Object, pool string) {
	m.Pool, m.Replicas = pool, set.Root.Get("spec.replicas")
}

// IsCAPI reports whether this is the form that gets built.
func (m *Machine) IsCAPI() bool { return m.Object.Group != groupMAPI }

// Count is the number of machines described, if that is known.
func (m *Machine) Count() (count int, known bool) {
	if m.Replicas == nil || !m.Replicas.IsSet() {
		return 1, true
	}
	return m.Replicas.Int()
}

// InstanceType is the machine's size, or empty if the platform has no such name or it is unknown.
func (m *Machine) InstanceType() string {
	rows := m.cluster.table.Rows
	if m.Unreadable != "" || len(rows) == 0 || rows[0].Name != platform.InstanceType {
		return ""
	}
	return rows[0].Read(m.forTable).String()
}

// shape is the type of the machine's spec.
func (m *Machine) shape() schema.Shape {
	c := m.cluster
	if m.IsCAPI() {
		return c.inspector.library.InfraSpec(c.table.InfraMachine)
	}
	return c.inspector.library.ProviderSpec(c.table.ProviderSpec)
}

// ownerSpec is the spec of the CAPI Machine, or of the Machines that a CAPI MachineSet makes.
func (m *Machine) ownerSpec() *manifest.Node {
	switch {
	case m.Owner == nil:
		return nil
	case m.Owner.Kind == kindMachineSet:
		return m.Owner.Root.Get("spec.template.spec")
	}
	return m.Owner.Root.Get("spec")
}

// OwnSubnets lists the subnets that the installer will make. It is nil if the cluster uses an
// existing network, or if the input does not list them.
func (c *Cluster) OwnSubnets() []manifest.Value {
	existing := c.table.Subnets.Existing
	if existing == "" || len(c.infraClusters) == 0 || c.infraClusters[0].IsLive() || !c.infraClusters[0].Root.Get(existing).IsEmpty() {
		return nil
	}
	return c.ListedSubnets()
}

// ListedSubnets are those that the infrastructure cluster lists, whether or not they exist already.
func (c *Cluster) ListedSubnets() []manifest.Value {
	var subnets []manifest.Value
	for _, subnet := range c.forTable.Subnets {
		subnets = append(subnets, subnet)
	}
	return subnets
}

// CanBeListed reports whether [Cluster.ListedSubnets] would have a subnet under the name that a reference gives it.
func (c *Cluster) CanBeListed(s platform.Subnet) bool {
	return !c.table.Subnets.ByID || s.ByID || c.OwnSubnets() != nil
}
