package additions

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/ignition"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

var machineConfigs = manifest.Filter{Group: configGroup, Kind: "MachineConfig"}

// A nodeConfig is the MachineConfigs that the operator merges for the nodes of one role.
type nodeConfig struct {
	role string
	// own are the MachineConfigs with the role's label.
	own []objectCheck
	// configs has the spec.config of those and, for a custom pool, of the workers'.
	configs []*manifest.Node
	written *ignition.Config
	// isWhole is false if other files may have more MachineConfigs for the same nodes.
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
		node.own = append(node.own, objectCheck{pass: p, generation: g, object: object})
		node.configs = append(node.configs, object.Root.Get("spec.config"))
		// A layered image can have any script and any unit.
		if !object.Root.Get("spec.osImageURL").IsEmpty() {
			node.isWhole = false
		}
	}
	for _, node := range nodes {
		isCustom := !slices.Contains([]string{"master", "worker", "arbiter"}, node.role)
		if workers := byRole["worker"]; isCustom && workers != nil && g.Kind.IsOneCluster() {
			node.configs = append(node.configs, workers.configs...)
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
	objectCheck
}

// ownOf returns those of the files or units that come from the role's own MachineConfigs.
func (n *nodeConfig) ownOf(files []*ignition.File) []writtenFile {
	owners := map[manifest.Identity]objectCheck{}
	for _, c := range n.own {
		owners[c.object.Identity] = c
	}
	var own []writtenFile
	for _, file := range files {
		if c, isOwn := owners[manifest.IdentityOf(file.Entry)]; isOwn {
			own = append(own, writtenFile{File: file, objectCheck: c})
		}
	}
	return own
}

func (n *nodeConfig) checkFileContents() {
	for _, file := range n.ownOf(slices.Concat(n.written.Files, n.written.Units)) {
		for _, defect := range n.written.ContentDefects(file.File) {
			// Outside an install directory, a script may yet fill in the text.
			if !file.generation.Kind.IsGeneration() && (defect.IsPlaceholder || file.Entry.Key("contents").IsPlaceholder()) {
				continue
			}
			name := file.Name
			if defect.Line > 0 {
				name += fmt.Sprintf(", at its line %d,", defect.Line)
			}
			file.say(lint.Warning, nameField(file.Entry), name+" "+defect.Predicate)
		}
	}
}

// nameField returns the path of a file's entry, or the name of a unit's.
func nameField(entry *manifest.Node) *manifest.Node {
	if entry.Has("path") {
		return entry.Key("path")
	}
	return entry.Key("name")
}

// checkUnitsStart reports a new unit that neither its own settings nor another unit will start.
func (n *nodeConfig) checkUnitsStart() {
	for _, unit := range n.ownOf(n.written.Units) {
		entry := unit.Entry
		isStartable := slices.Contains([]string{".mount", ".path", ".service", ".timer"}, path.Ext(unit.Name)) && !strings.Contains(unit.Name, "@")
		if !isStartable || entry.Key("contents").IsEmpty() || isTrue(entry.Key("mask")) || entry.Key("dropins").IsSet() || n.hasTrigger(unit) {
			continue
		}
		enabled := entry.Key("enabled")
		switch {
		case isTrue(enabled) && !unit.HasInstallTarget() && !entry.Key("contents").IsPlaceholder():
			unit.say(lint.Warning, enabled, unit.Name+" is enabled, but has no WantedBy in an [Install] section, so nothing starts it")
		case !enabled.IsSet() && !entry.Has("enable") && unit.HasInstallTarget() && n.isWhole:
			unit.say(lint.Warning, entry.Key("name"), unit.Name+" is never started; add enabled: true to it")
		}
	}
}

// hasTrigger reports whether another unit may start a unit: one that names it, or a timer or the like with the same name.
func (n *nodeConfig) hasTrigger(unit writtenFile) bool {
	stem := strings.TrimSuffix(unit.Name, path.Ext(unit.Name))
	for _, other := range n.written.Units {
		isTrigger := slices.Contains([]string{stem + ".automount", stem + ".path", stem + ".socket", stem + ".timer"}, other.Name)
		if other.Name != unit.Name && isTrigger {
			return true
		}
	}
	// Another unit can order itself after a mount without starting it, and usually does.
	return path.Ext(unit.Name) != ".mount" && n.written.IsMentionedElsewhere(unit.Name, unit.File)
}
