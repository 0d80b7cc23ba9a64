// Package additions holds the rules on the objects that users most often add to an install directory.
package additions

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/whole"
)

// Unselected is the rule machineconfig-unselected.
var Unselected = lint.Rule{
	ID:       "machineconfig-unselected",
	Severity: lint.Warning,
	Summary:  "no pool selects a MachineConfig, or a kubelet's or runtime's config selects no pool",
	Why:      "The object is accepted, and reaches no node.",
	Fix:      "Give a MachineConfig the label " + roleLabel + ": master or worker, or add the MachineConfigPool.",
	Notes:    "The pools are master, worker, an arbiter's, and those in the directory. One that is made after the install is not known.",

	Auxiliary: true,
	On:        input.Generations,
	Reads: []manifest.Filter{
		{Group: configGroup, Kind: "MachineConfig"},
		{Group: configGroup, Kind: "MachineConfigPool"},
		{Group: configGroup, Kind: "KubeletConfig"},
		{Group: configGroup, Kind: "ContainerRuntimeConfig"},
	},
	Check: func(p *lint.Pass, g *cluster.Generation) {
		if g.Extent < cluster.Pruned || whole.MayHaveLost(g, "MachineConfigPool") {
			return
		}
		for _, object := range g.Objects {
			if object.Group == configGroup && !object.IsLive() {
				checkSelected(p, g, object)
			}
		}
	},
}

const (
	configGroup = "machineconfiguration.openshift.io"
	roleLabel   = configGroup + "/role"
)

// A pool is a MachineConfigPool.
type pool struct {
	labels  labels.Set
	selects labels.Selector
}

func poolsOf(g *cluster.Generation) (pools []pool) {
	names := []string{"master", "worker"}
	if g.Clusters[0].Config.Root.Key("arbiter").IsSet() {
		names = append(names, "arbiter")
	}
	for _, name := range names {
		own := labels.Set{"pools.operator." + configGroup + "/" + name: "", configGroup + "/mco-built-in": ""}
		if name != "worker" {
			own["operator."+configGroup+"/required-for-upgrade"] = ""
		}
		pools = append(pools, pool{own, labels.Set{roleLabel: name}.AsSelector()})
	}
	for _, object := range whole.All(g, configGroup, "MachineConfigPool") {
		selector, isValid := whole.Selector(object.Root.Get("spec.machineConfigSelector"))
		if !isValid {
			selector = labels.Everything()
		}
		pools = append(pools, pool{whole.Labels(object.Root.Get("metadata.labels")), selector})
	}
	return pools
}

func checkSelected(p *lint.Pass, g *cluster.Generation, object *manifest.Object) {
	var place *manifest.Node
	var fault string
	var fits func(pool) bool
	switch object.Kind {
	case "MachineConfig":
		own := whole.Labels(object.Root.Get("metadata.labels"))
		place, fault = object.Label(roleLabel), "no pool selects its labels, so it reaches no node"
		fits = func(candidate pool) bool { return candidate.selects.Matches(own) }
	case "KubeletConfig", "ContainerRuntimeConfig":
		place, fault = object.Root.Get("spec.machineConfigPoolSelector"), "it selects no pool, so it reaches no node"
		selector, isValid := whole.Selector(place)
		fits = func(candidate pool) bool { return !isValid || !selector.Empty() && selector.Matches(candidate.labels) }
	default:
		return
	}
	switch {
	case place.IsUnknown():
		p.Skip("a label is a placeholder")
	case slices.ContainsFunc(poolsOf(g), fits):
		p.Checked()
	default:
		p.Report(lint.Finding{Subject: g.Subject(object), Predicate: fault, Location: lint.At(manifest.Value{Node: place})})
	}
}
