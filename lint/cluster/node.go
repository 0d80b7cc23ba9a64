package cluster

import (
	"cmp"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A nodeIndex finds a Node in any of the ways in which Machine API links it to its Machine.
type nodeIndex map[nodeKey]*manifest.Object

// A nodeKey has exactly one field set.
type nodeKey struct{ providerID, machine, name string }

func indexNodes(objects []*manifest.Object) nodeIndex {
	index := nodeIndex{}
	for _, object := range objects {
		if !object.Is("", "Node") {
			continue
		}
		keys := []nodeKey{
			{providerID: object.Root.Get("spec.providerID").Text()},
			{machine: object.Root.Get("metadata.annotations").Key("machine.openshift.io/machine").Text()},
			{name: object.Name},
		}
		for _, key := range keys {
			if key != (nodeKey{}) && index[key] == nil {
				index[key] = object
			}
		}
	}
	return index
}

// KubernetesNode returns the Node of a running Machine, or nil if the input does not have it.
func (m *Machine) KubernetesNode() *manifest.Object {
	index := m.Cluster.generation.nodes
	root := m.Object.Root
	// The name comes last, since the Nodes of two clusters may share one.
	return cmp.Or(
		index[nodeKey{providerID: root.Get("spec.providerID").Text()}],
		index[nodeKey{machine: m.Object.Namespace + "/" + m.Object.Name}],
		index[nodeKey{name: root.Get("status.nodeRef.name").Text()}],
	)
}

// IsRunning reports whether this is a Machine API Machine of a running cluster that is not being deleted.
func (m *Machine) IsRunning() bool {
	root := m.Object.Root
	if !m.Object.Is(groupMAPI, kindMachine) || root.Get("metadata.deletionTimestamp").IsSet() {
		return false
	}
	// A dump that was tidied for sharing may have lost its uids.
	return m.Object.IsLive() || root.Get("spec.providerID").Text() != ""
}
