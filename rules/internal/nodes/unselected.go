package nodes

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
	"github.com/manifestlint/manifestlint/rules/internal/objectcheck"
)

// Unselected is the rule machineconfig-unselected.
var Unselected = lint.Rule{
	ID:       "machineconfig-unselected",
	Severity: lint.Warning,
	Summary:  "a node's configuration applies to no MachineConfigPool or to no node, or a custom pool lacks the workers' MachineConfigs",
	Why:      "The API server accepts the object, but it is never applied to any node.",
	Fix: "On a MachineConfig, set the label machineconfiguration.openshift.io/role to \"master\" or \"worker\". On the other " +
		"kinds, make spec.machineConfigPoolSelector match the labels of a pool. For a custom role, add its MachineConfigPool.",
	FixInRound: "The installer generated a config for a pool that does not exist, which is an installer bug. See " +
		"pkg/asset/machines/machineconfig.",
	Notes: "The known pools are master, worker, arbiter (if the install-config has one) and those in the install directory. A " +
		"pool that you create after the install is not known. It checks MachineConfigs, KubeletConfigs, ContainerRuntimeConfigs and " +
		"PerformanceProfiles. The nodes of a single-node or a compact cluster are all in the master pool.",

	Auxiliary: true,
	On:        input.GenerationsAndConfigs,
	Reads: []manifest.Filter{
		{Group: machineConfigGroup, Kind: "MachineConfig"},
		{Group: machineConfigGroup, Kind: "MachineConfigPool"},
		{Group: machineConfigGroup, Kind: "KubeletConfig"},
		{Group: machineConfigGroup, Kind: "ContainerRuntimeConfig"},
		{Group: performanceGroup, Kind: "PerformanceProfile"},
	},
	Check: checkSelections,
}

const (
	machineConfigGroup = "machineconfiguration.openshift.io"
	roleLabel          = machineConfigGroup + "/role"

	performanceGroup = "performance.openshift.io"
)

// A pool is a MachineConfigPool.
type pool struct {
	name     string
	labels   labels.Set
	selector labels.Selector
}

func isBuiltInPool(name string) bool {
	return name == "master" || name == "worker" || name == "arbiter"
}

// poolsOf lists the pools that every cluster has, and then those of the generation.
func poolsOf(g *cluster.Generation) []pool {
	var pools []pool
	names := []string{"master", "worker"}
	if g.Clusters[0].Config.Root.Key("arbiter").IsSet() {
		names = append(names, "arbiter")
	}
	for _, name := range names {
		own := labels.Set{"pools.operator." + machineConfigGroup + "/" + name: "", machineConfigGroup + "/mco-built-in": ""}
		if name != "worker" {
			own["operator."+machineConfigGroup+"/required-for-upgrade"] = ""
		}
		pools = append(pools, pool{name: name, labels: own, selector: labels.Set{roleLabel: name}.AsSelector()})
	}
	for _, object := range lookup.All(g, machineConfigGroup, "MachineConfigPool") {
		selector, isValid := lookup.Selector(object.Root.Get("spec.machineConfigSelector"))
		if !isValid {
			selector = labels.Everything()
		}
		pools = append(pools, pool{name: object.Name, labels: lookup.Labels(object.Root.Get("metadata.labels")), selector: selector})
	}
	return pools
}

func checkSelections(p *lint.Pass, g *cluster.Generation) {
	knowsPools := g.Extent >= cluster.CoreFilesOnly || g.Kind == input.Config && g.Clusters[0].Config != nil
	if !knowsPools || lookup.MayHaveLost(g, "MachineConfigPool") {
		return
	}
	pools := poolsOf(g)
	onlyForWorkers := map[*manifest.Object]*manifest.Node{}
	// People keep a set of configs for each role, whatever the cluster. So one for the masters excuses the workers' of its kind.
	kindsForMasters := map[string]bool{}
	for _, object := range g.Objects {
		c := objectcheck.Subject{Pass: p, Generation: g, Object: object}
		if object.Is(machineConfigGroup, "MachineConfigPool") && !object.IsLive() {
			checkCustomPool(c)
		}
		field, selected, predicate := selectionOf(object, pools)
		if field == nil || object.IsLive() {
			continue
		}
		switch {
		case field.IsUnknown():
			p.Skip("a label is a placeholder")
		case len(selected) == 0:
			p.Report(lint.Finding{Subject: g.Subject(object), Predicate: predicate, Location: lint.At(manifest.Value{Node: field})})
		default:
			p.Checked()
		}
		if input.IsInstallersFile(object.Root.Position().File) {
			continue
		}
		if slices.Contains(selected, "master") {
			kindsForMasters[object.Kind] = true
		} else if slices.Equal(selected, []string{"worker"}) {
			onlyForWorkers[object] = field
		}
	}
	if !hasOnlyMasters(g) {
		return
	}
	for _, object := range lookup.ToBeCreated(g) {
		if field := onlyForWorkers[object]; field != nil && !kindsForMasters[object.Kind] {
			c := objectcheck.Subject{Pass: p, Generation: g, Object: object}
			c.Report(lint.Warning, field, "applies only to the worker pool, but every node of this cluster is in the master pool")
		}
	}
}

// selectionOf returns the field that assigns an object to pools, the names of those pools, and what to say if there are none.
// The field is nil for an object that is not node configuration.
func selectionOf(object *manifest.Object, pools []pool) (field *manifest.Node, selected []string, predicate string) {
	const selectsNone = "spec.machineConfigPoolSelector selects no MachineConfigPool, so it is applied to no node"
	selector := object.Root.Get("spec.machineConfigPoolSelector")
	switch {
	case object.Is(machineConfigGroup, "MachineConfig"):
		field = object.Label(roleLabel)
		return field, poolsSelecting(object, pools), describeRole(field) + ", so it is applied to no node"
	case object.Is(machineConfigGroup, "KubeletConfig"), object.Is(machineConfigGroup, "ContainerRuntimeConfig"):
		parsed, isValid := lookup.Selector(selector)
		if !isValid {
			return selector, []string{"master", "worker"}, "" // it may select any
		}
		return selector, poolsSelectedBy(parsed, pools), selectsNone
	case object.Is(performanceGroup, "PerformanceProfile") && selector.IsMap():
		return selector, poolsSelectedBy(lookup.Labels(selector).AsSelector(), pools), selectsNone
	case object.Is(performanceGroup, "PerformanceProfile"):
		// With no selector, the operator takes the pool from the role in the node selector.
		roles := object.Root.Get("spec.nodeSelector").Children()
		if len(roles) == 1 && strings.HasPrefix(roles[0].Name(), "node-role.kubernetes.io/") {
			return roles[0], poolsNamed(path.Base(roles[0].Name()), pools), "spec.nodeSelector names a role that has no MachineConfigPool"
		}
	}
	return nil, nil, ""
}

// checkCustomPool reports a pool that would take its nodes' whole operating system config from the user's MachineConfigs.
func checkCustomPool(c objectcheck.Subject) {
	field := c.At("spec.machineConfigSelector")
	selector, isValid := lookup.Selector(field)
	if !isValid || field.IsEmpty() || isBuiltInPool(c.Object.Name) {
		return
	}
	if !selector.Matches(labels.Set{roleLabel: "worker"}) && !selector.Matches(labels.Set{roleLabel: "master"}) {
		c.WarnField(field, "does not select the workers' MachineConfigs, so the pool's nodes get no kubelet; select the roles worker and %s with the operator In", c.Object.Name)
	}
}

// hasOnlyMasters reports whether the cluster is a single node, or has MachineSets that are all empty. A user-provisioned
// cluster also states no workers, and gets them all the same.
func hasOnlyMasters(g *cluster.Generation) bool {
	for _, pool := range lookup.Setting(g, "compute").Items() {
		if pool.Key("replicas").Text() != "0" {
			return false
		}
	}
	workers := g.Clusters[0].Workers
	for _, m := range workers {
		if count, isKnown := m.Count(); count > 0 || !isKnown {
			return false
		}
	}
	isSingleNode := lookup.Setting(g, "controlPlane.replicas").Text() == "1"
	isCompact := len(workers) > 0 && len(g.Clusters[0].MAPIMasters()) > 0
	return lookup.Setting(g, "compute").IsSet() && (isSingleNode || isCompact)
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

// poolsSelecting returns the names of the pools that select a MachineConfig.
func poolsSelecting(config *manifest.Object, pools []pool) []string {
	configLabels := lookup.Labels(config.Root.Get("metadata.labels"))
	var names []string
	for _, pool := range pools {
		if pool.selector.Matches(configLabels) {
			names = append(names, pool.name)
		}
	}
	return names
}

// poolsSelectedBy returns the names of the pools that a selector matches. An empty one matches none.
func poolsSelectedBy(selector labels.Selector, pools []pool) []string {
	var names []string
	for _, pool := range pools {
		if !selector.Empty() && selector.Matches(pool.labels) {
			names = append(names, pool.name)
		}
	}
	return names
}

func poolsNamed(name string, pools []pool) []string {
	if name == "control-plane" {
		name = "master"
	}
	for _, pool := range pools {
		if pool.name == name {
			return []string{name}
		}
	}
	return nil
}
