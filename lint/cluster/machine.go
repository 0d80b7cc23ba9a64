package cluster

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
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
	Unreadable string
	// Incomplete says which field is missing that every machine has. It is empty if none is.
	Incomplete string
	// Master is nil for any other machine.
	Master *Master
	// Pool is "master", "worker", "edge" or the like.
	Pool string
	// Replicas is nil unless this is a set.
	Replicas *manifest.Node
	Placement

	cluster *Cluster
}

// A Placement is where a machine or a failure domain stands.
type Placement struct {
	// Zone is the zone, or the failure domain's name, that takes effect.
	Zone Value
	// StatedZone is the zone field as written, on platforms whose subnets also imply a zone.
	StatedZone Value
	Subnet     Subnet
}

func (c *Cluster) newMachine(object, owner *manifest.Object, spec *manifest.Node) *Machine {
	m := &Machine{Name: c.shortName(object.Name), Object: object, Owner: owner, Spec: spec, cluster: c}
	if owner != nil {
		m.Name = c.shortName(owner.Name)
	}
	if object.Kind == kindCPMS {
		m.Name = "CPMS"
	}
	own := platformOfObject(object)
	switch {
	case !m.vetEnvelopes():
		m.Unreadable = wrongTypeReason
	case c.Unsupported != "":
		m.Unreadable = c.Unsupported
	case spec == nil:
		m.Unreadable = fmt.Sprintf("a CAPI %s has no infrastructure object", object.Kind)
	case spec.IsUnknown():
		m.Unreadable = placeholderReason
	case !spec.IsMap():
		m.Unreadable = fmt.Sprintf("a %s has no provider spec", object.Kind)
	case own != nil && own != c.platform:
		m.Unreadable = fmt.Sprintf("a %s is for another platform than its cluster", object.Kind)
	case !m.vet():
		m.Unreadable = wrongTypeReason
	}
	if m.Unreadable != "" {
		unknown := Value{Node: object.Root, Unknown: m.Unreadable}
		m.Placement = Placement{Zone: unknown, StatedZone: unknown, Subnet: Subnet{Value: unknown}}
		return m
	}
	m.Placement = c.platform.place(m)
	for _, key := range c.platform.essential.of(m) {
		if !spec.Key(key).IsSet() && object.Kind != kindCPMS && m.Incomplete == "" {
			m.Incomplete = fmt.Sprintf("a %s has no %s; its file may be cut short", object.Kind, key)
		}
	}
	return m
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
	fields := m.cluster.platform.fields
	if m.Unreadable != "" || len(fields) == 0 || fields[0].name != instanceType {
		return ""
	}
	return fields[0].of(m).read(m).Text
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

// A Subnet is a reference to one, by id or by name.
type Subnet struct {
	Value
	// Zone is empty if nothing in the input says where the subnet is.
	Zone string
	// Zonal is set on platforms where each subnet lies in one zone.
	Zonal bool
	// ByID is set if the reference is an id, and not a name to search for.
	ByID bool

	alternatives []string
}

// SameAs reports whether both references name one subnet, and whether that can be told.
func (s Subnet) SameAs(other Subnet) (same, known bool) {
	if s.Unknown != "" || other.Unknown != "" {
		return false, false
	}
	same = s.Text == other.Text || slices.ContainsFunc(s.alternatives, func(name string) bool {
		return slices.Contains(other.alternatives, name)
	})
	// An id and a name may well be one subnet.
	return same, same || s.ByID == other.ByID || s.Text == "" || other.Text == ""
}

// OwnSubnets lists the subnets that the installer will make. It is nil if the cluster uses an
// existing network, or if the input does not list them.
func (c *Cluster) OwnSubnets() []Value {
	if c.platform.subnets.existing == "" || len(c.infraClusters) == 0 || c.infraClusters[0].IsLive() ||
		!c.infraClusters[0].Root.Get(c.platform.subnets.existing).IsEmpty() {
		return nil
	}
	return c.subnets
}

func (c *Cluster) listSubnets() {
	list := c.platform.subnets
	c.subnetZones = map[string]string{}
	for _, infraCluster := range c.infraClusters {
		for _, path := range list.paths {
			for _, subnet := range infraCluster.Root.All(path) {
				if name := valueOf(subnet.Get(list.name)); name.IsSet() {
					c.subnetZones[name.Text] = valueOf(subnet.Get(list.zone)).Text
					c.subnets = append(c.subnets, name)
				}
			}
		}
	}
}
