// Package nodes holds the rules on what configures the nodes: MachineConfigs, their pools, and the settings of the kubelet and the runtime.
package nodes

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/ignition"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
	"github.com/manifestlint/manifestlint/rules/internal/objectcheck"
)

var machineConfigs = manifest.Filter{Group: machineConfigGroup, Kind: "MachineConfig"}

// A nodeConfig is the MachineConfigs that the operator merges for the nodes of one role.
type nodeConfig struct {
	role string
	// own are the MachineConfigs with the role's label.
	own []objectcheck.Subject
	// configs has the spec.config of those.
	configs []*manifest.Node
	written *ignition.Config
	// isWhole is false if the same nodes may get more MachineConfigs.
	isWhole bool
}

// nodeConfigsOf groups the MachineConfigs by their role. Standalone ones may be for different clusters, so each is a group of its own.
func nodeConfigsOf(p *lint.Pass, g *cluster.Generation) []*nodeConfig {
	var nodes []*nodeConfig
	byRole := map[string]*nodeConfig{}
	for _, object := range g.Objects {
		if !machineConfigs.Matches(object) || object.IsLive() || object.IsPartial {
			continue
		}
		role := object.Label(roleLabel).Text()
		node := byRole[role]
		if node == nil || !g.Kind.IsOneCluster() {
			node = &nodeConfig{role: role, isWhole: g.Kind.IsOneCluster() && !lookup.MayHaveLost(g, "MachineConfig")}
			byRole[role] = node
			nodes = append(nodes, node)
		}
		node.own = append(node.own, objectcheck.Subject{Pass: p, Generation: g, Object: object})
		node.configs = append(node.configs, object.Root.Get("spec.config"))
		// A layered image can have any script and any unit.
		if !object.Root.Get("spec.osImageURL").IsEmpty() {
			node.isWhole = false
		}
	}
	for _, node := range nodes {
		// A custom pool can select any roles, besides the workers'.
		if !isBuiltInPool(node.role) {
			node.isWhole = false
		}
		node.written = ignition.OfMachineConfigs(node.configs, node.isWhole)
	}
	return nodes
}

// all returns the values at a path of spec.config, in every MachineConfig that the nodes get.
func (n *nodeConfig) all(path string) []*manifest.Node {
	var found []*manifest.Node
	for _, config := range n.configs {
		found = append(found, config.All(path)...)
	}
	return found
}

// A writtenFile is a file or a unit, with the MachineConfig that has it.
type writtenFile struct {
	*ignition.File
	objectcheck.Subject
}

// ownOf returns those of the files or units that come from the role's own MachineConfigs.
func (n *nodeConfig) ownOf(files []*ignition.File) []writtenFile {
	owners := map[manifest.Identity]objectcheck.Subject{}
	for _, c := range n.own {
		owners[c.Object.Identity] = c
	}
	var own []writtenFile
	for _, file := range files {
		if c, isOwn := owners[manifest.IdentityOf(file.Entry)]; isOwn {
			own = append(own, writtenFile{File: file, Subject: c})
		}
	}
	return own
}
