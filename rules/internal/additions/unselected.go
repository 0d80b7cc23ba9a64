// Package additions holds the rules on the objects that users most often add to an install directory.
package additions

import (
	"fmt"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// Unselected is the rule machineconfig-unselected.
var Unselected = lint.Rule{
	ID:       "machineconfig-unselected",
	Severity: lint.Warning,
	Summary:  "a MachineConfig, KubeletConfig or ContainerRuntimeConfig applies to no MachineConfigPool",
	Why:      "The API server accepts the object, but it is never applied to any node.",
	Fix: "On a MachineConfig, set the label machineconfiguration.openshift.io/role to \"master\" or \"worker\". On the other " +
		"kinds, make spec.machineConfigPoolSelector match the labels of a pool. For a custom role, add its MachineConfigPool.",
	FixInRound: "The installer generated a config for a pool that does not exist, which is an installer bug. See " +
		"pkg/asset/machines/machineconfig.",
	Notes: "The known pools are master, worker, arbiter (if the install-config has one) and those in the install directory. A " +
		"pool that you create after the install is not known.",

	Auxiliary: true,
	On:        input.GenerationsAndConfigs,
	Reads: []manifest.Filter{
		{Group: configGroup, Kind: "MachineConfig"},
		{Group: configGroup, Kind: "MachineConfigPool"},
		{Group: configGroup, Kind: "KubeletConfig"},
		{Group: configGroup, Kind: "ContainerRuntimeConfig"},
	},
	Check: checkSelections,
}

const (
	configGroup = "machineconfiguration.openshift.io"
	roleLabel   = configGroup + "/role"
)

// A pool is a MachineConfigPool.
type pool struct {
	labels   labels.Set
	selector labels.Selector
}

// poolsOf lists the pools that every cluster has, and then those of the generation.
func poolsOf(g *cluster.Generation) []pool {
	var pools []pool
	names := []string{"master", "worker"}
	if g.Clusters[0].Config.Root.Key("arbiter").IsSet() {
		names = append(names, "arbiter")
	}
	for _, name := range names {
		own := labels.Set{"pools.operator." + configGroup + "/" + name: "", configGroup + "/mco-built-in": ""}
		if name != "worker" {
			own["operator."+configGroup+"/required-for-upgrade"] = ""
		}
		pools = append(pools, pool{labels: own, selector: labels.Set{roleLabel: name}.AsSelector()})
	}
	for _, object := range lookup.All(g, configGroup, "MachineConfigPool") {
		selector, isValid := lookup.Selector(object.Root.Get("spec.machineConfigSelector"))
		if !isValid {
			selector = labels.Everything()
		}
		pools = append(pools, pool{labels: lookup.Labels(object.Root.Get("metadata.labels")), selector: selector})
	}
	return pools
}

func checkSelections(p *lint.Pass, g *cluster.Generation) {
	knowsPools := g.Extent >= cluster.CoreFilesOnly || g.Kind == input.Config && g.Clusters[0].Config != nil
	if !knowsPools || lookup.MayHaveLost(g, "MachineConfigPool") {
		return
	}
	pools := poolsOf(g)
	for _, object := range g.Objects {
		if object.Group != configGroup || object.IsLive() {
			continue
		}
		var field *manifest.Node
		var reachesPool bool
		var predicate string
		switch object.Kind {
		case "MachineConfig":
			field = object.Label(roleLabel)
			reachesPool = isSelectedByAny(object, pools)
			if !reachesPool {
				predicate = describeRole(field) + ", so it is applied to no node"
			}
		case "KubeletConfig", "ContainerRuntimeConfig":
			field = object.Root.Get("spec.machineConfigPoolSelector")
			reachesPool = selectsAny(field, pools)
			predicate = "spec.machineConfigPoolSelector selects no MachineConfigPool, so it is applied to no node"
		default:
			continue
		}

		switch {
		case field.IsUnknown():
			p.Skip("a label is a placeholder")
		case reachesPool:
			p.Checked()
		default:
			p.Report(lint.Finding{Subject: g.Subject(object), Predicate: predicate, Location: lint.At(manifest.Value{Node: field})})
		}
	}
}

// describeRole says why no pool selects a MachineConfig with this role label.
func describeRole(label *manifest.Node) string {
	switch {
	case !label.IsSet():
		return "has no " + roleLabel + " label and no MachineConfigPool selects it"
	case label.IsFreeText():
		return "no MachineConfigPool selects its role"
	default:
		return fmt.Sprintf("no MachineConfigPool selects its role %q", label.Text())
	}
}

// isSelectedByAny reports whether one of the pools selects a MachineConfig.
func isSelectedByAny(config *manifest.Object, pools []pool) bool {
	configLabels := lookup.Labels(config.Root.Get("metadata.labels"))
	for _, pool := range pools {
		if pool.selector.Matches(configLabels) {
			return true
		}
	}
	return false
}

// selectsAny reports whether a selector may match one of the pools. An invalid selector may, and an empty one does not.
func selectsAny(node *manifest.Node, pools []pool) bool {
	selector, isValid := lookup.Selector(node)
	if !isValid {
		return true
	}
	if selector.Empty() {
		return false
	}
	for _, pool := range pools {
		if selector.Matches(pool.labels) {
			return true
		}
	}
	return false
}
