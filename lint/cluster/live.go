package cluster

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

const (
	kindNode       = "Node"
	providerIDPath = "spec.providerID"
)

// An Instance is a running Machine, held against its own spec.
type Instance struct {
	*Machine
	// In Comparison, Have is a label or a providerID, and Want is the spec. Neighbouring differences may share
	// a name, which is "zone", "region", "instance type" or "providerID".
	Comparison
	// RealZone is where it runs. It is the spec's zone unless something contradicts that.
	RealZone manifest.Value
	// IsLocated is set if a label, a providerID or a Node says which zone it runs in.
	IsLocated bool
}

// Instances lists the cluster's running Machine API machines, less those that are being deleted.
func (c *Cluster) Instances() []*Instance {
	var instances []*Instance
	for _, m := range c.Machines() {
		root := m.Object.Root
		// A dump that was tidied for sharing may have lost its uids.
		isRunning := m.Object.IsLive() || root.Get(providerIDPath).Text() != ""
		if m.Object.Is(groupMAPI, kindMachine) && isRunning && !root.Get("metadata.deletionTimestamp").IsSet() {
			instances = append(instances, m.instance())
		}
	}
	return instances
}

func (m *Machine) instance() *Instance {
	in := &Instance{Machine: m, RealZone: m.Zone}
	if !in.known(manifest.Value{Unknown: m.Unreadable}) {
		return in
	}
	c, node := m.cluster, m.cluster.nodes.of(m.Object)
	for _, trait := range c.table.Instance.Traits {
		stated := m.forTable.Stated(trait)
		for _, witness := range m.forTable.ObservedValues(trait, m.Object, node) {
			// What a spec leaves out is not wrong, except that on Azure no zone means none.
			if !in.known(stated) || !stated.IsSet() && trait != platform.TraitZone {
				break
			}
			if trait == platform.TraitZone {
				in.IsLocated = true
			}
			in.hold(string(trait), witness, stated, platform.SameAsLabel(witness.String(), stated.String()))
		}
	}
	if len(in.Differences) > 0 && in.Differences[0].Name == string(platform.TraitZone) {
		in.RealZone = in.Differences[0].Have.Value
	}
	if in.Compared == 0 && len(in.Unknown) == 0 && c.HasZones() {
		in.Unknown = append(in.Unknown, "no label, providerID or Node says where a live Machine is, in the terms of its spec")
	}
	if node != nil {
		own, nodes := manifest.ValueOf(m.Object.Root.Get(providerIDPath)), manifest.ValueOf(node.Root.Get(providerIDPath))
		if own.IsSet() && nodes.IsSet() {
			in.hold("providerID", nodes, own, strings.EqualFold(path.Base(own.String()), path.Base(nodes.String())))
		}
	}
	return in
}

// CanBeLocated reports whether a dump could show which zone the machine runs in.
// It cannot on a platform without zone labels, or for a machine that asks for no zone.
func (in *Instance) CanBeLocated() bool {
	if in.Unreadable != "" {
		return true
	}
	hasLabels := slices.Contains(in.cluster.table.Instance.Traits, platform.TraitZone)
	if !hasLabels {
		return false
	}
	if in.cluster.table.NamesItsDomains {
		return in.hasSeveralZones() // a cluster with one failure domain has no zone tags
	}
	return in.cluster.NeedsZones() || in.Zone.IsGiven()
}

// hasSeveralZones reports whether the cluster's masters are in more than one zone, by their specs.
func (in *Instance) hasSeveralZones() bool {
	return slices.ContainsFunc(in.cluster.MAPIMasters(), func(m *Master) bool { return !m.MAPI.Zone.Text.Equal(in.Zone.Text) })
}

func (in *Instance) hold(name string, witness, stated manifest.Value, agrees bool) {
	in.Compared++
	if !agrees {
		want := Setting{Value: stated, Omitted: !stated.IsSet()}
		in.Differences = append(in.Differences, Difference{Name: name, Have: Setting{Value: witness}, Want: want})
	}
}

// A nodeIndex finds a Node in any of the ways in which Machine API links it to its Machine.
type nodeIndex map[nodeKey]*manifest.Object

type nodeKey struct{ providerID, name, machine string }

func indexNodes(objects []*manifest.Object) nodeIndex {
	index := nodeIndex{}
	for _, object := range objects {
		if !object.Is("", kindNode) {
			continue
		}
		machine := object.Root.Get("metadata.annotations").Key("machine.openshift.io/machine").Text()
		for _, key := range []nodeKey{{providerID: object.Root.Get(providerIDPath).Text()}, {machine: machine}, {name: object.Name}} {
			index[key] = cmp.Or(index[key], object)
		}
	}
	delete(index, nodeKey{})
	return index
}

// of tries the name last, since the Nodes of two clusters may share one.
func (index nodeIndex) of(machine *manifest.Object) *manifest.Object {
	return cmp.Or(
		index[nodeKey{providerID: machine.Root.Get(providerIDPath).Text()}],
		index[nodeKey{machine: machine.Namespace + "/" + machine.Name}],
		index[nodeKey{name: machine.Root.Get("status.nodeRef.name").Text()}],
	)
}

// LiveMasters lists the running masters in the dump that was given beside a generation, if they are
// this cluster's. hasDump is false if no live master was given at all.
func (c *Cluster) LiveMasters() (masters []*Instance, hasDump bool) {
	if len(c.options.Dump) == 0 {
		return nil, false
	}
	objects := c.options.Dump
	if c.infrastructure != nil { // it defines the failure domains, unless the dump has its own
		objects = append(slices.Clone(objects), c.infrastructure)
	}
	for _, live := range NewWith(&input.Input{Objects: objects}, Options{Schemas: c.options.Schemas, Fields: c.options.Fields}).Clusters {
		for _, in := range live.Instances() {
			hasDump = hasDump || in.Master != nil
			if in.Master != nil && live.InfraID == c.InfraID {
				masters = append(masters, in)
			}
		}
	}
	return masters, hasDump
}

// CompareWithManifests holds a running master's spec, as Have, against the Machine that it was installed
// from. It leaves aside what the cluster changes by itself, and what the instance's own comparison has.
func (in *Instance) CompareWithManifests(installed *Master) Comparison {
	written := installed.MAPI
	table := written.cluster.table
	t := templateComparer{operator: &table.Operator, machine: in.Machine, template: written}
	if !t.known(manifest.Value{Unknown: in.Unreadable}, manifest.Value{Unknown: written.Unreadable}) {
		return t.Comparison
	}
	// The Machine Config Operator renews the boot image, and with it the user data.
	t.supplied = []string{"apiVersion", "kind", "metadata", "userDataSecret"}
	if table.Operator.BootImage != "" {
		t.supplied = append(t.supplied, table.Operator.BootImage)
	}
	if in.Zone.Unknown == "" && written.Zone.Unknown == "" && !in.Zone.Text.Equal(written.Zone.Text) {
		t.supplied = append(t.supplied, table.Zonal.MAPI...)
		// A spec that was corrected to say where Cluster API built the master has not moved it.
		if installed.CAPI == nil || !installed.CAPI.Zone.Text.Equal(in.Zone.Text) {
			moved := Difference{Name: string(platform.TraitZone), Have: Setting{Value: in.Zone}, Want: Setting{Value: written.Zone}}
			t.Differences = append(t.Differences, moved)
		}
	}
	t.compare("", in.shape(), in.Spec, written.Spec)
	t.Differences = slices.DeleteFunc(t.Differences, func(d Difference) bool {
		isOwnDrift := func(own Difference) bool { return own.Want.Node == d.Have.Node }
		// Only the operator minds whether an empty text is written or left out.
		return d.Excuse != "" || d.Have.String()+d.Want.String() == "" || slices.ContainsFunc(in.Differences, isOwnDrift)
	})
	return t.Comparison
}
