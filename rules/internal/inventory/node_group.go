package inventory

import (
	"k8s.io/apimachinery/pkg/labels"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// A nodeGroup is the masters, or the nodes of one set.
type nodeGroup struct {
	name   string
	labels labels.Set
	taints []taint
	// size is the number of nodes at the install.
	size int
	// isGeneral is set for workers that are not at the edge.
	isGeneral bool
}

// A taint keeps the pods that do not tolerate it off a node.
type taint struct {
	key, value, effect string
	at                 *manifest.Node
}

// nodeGroupsOf lists the workers that will have nodes, and then the masters. known is false if a placeholder may hide some.
func nodeGroupsOf(g *cluster.Generation, schedulable *manifest.Node) (groups []nodeGroup, known bool) {
	known = !schedulable.IsUnknown()
	for _, m := range g.Clusters[0].Workers {
		count, counted := m.Count()
		if !counted {
			known = false
		}
		hasNodes := count > 0 || isAutoscaled(g, m)
		if hasNodes && m.Pool != "arbiter" {
			group := groupOf(m)
			group.size = count
			groups = append(groups, group)
		}
	}
	masters := nodeGroup{name: "the masters", labels: labels.Set{roleLabel + "master": "", roleLabel + "control-plane": ""}}
	masters.size = len(g.Clusters[0].Masters)
	if schedulable.IsTrue() {
		masters.labels[roleLabel+"worker"] = ""
	} else {
		masters.taints = []taint{{key: roleLabel + "master", effect: "NoSchedule", at: schedulable}}
	}
	return append(groups, masters), known
}

func isAutoscaled(g *cluster.Generation, m *cluster.Machine) bool {
	for _, autoscaler := range lookup.All(g, "autoscaling.openshift.io", "MachineAutoscaler") {
		if autoscaler.Root.Get("spec.scaleTargetRef.name").Text() == m.Object.Name {
			return true
		}
	}
	return false
}

func hasGeneralWorkers(groups []nodeGroup) bool {
	for _, group := range groups {
		if group.isGeneral {
			return true
		}
	}
	return false
}

func groupOf(m *cluster.Machine) nodeGroup {
	spec := m.Object.Root.Key("spec")
	if m.IsMachineSet() {
		spec = spec.Get("template.spec")
	}
	group := nodeGroup{name: m.Name, labels: lookup.Labels(spec.Get("metadata.labels")), isGeneral: m.Pool != "edge"}
	if m.Owner != nil {
		group.labels = lookup.Labels(m.Owner.Root.Get("spec.template.metadata.labels"))
	}
	group.labels[roleLabel+"worker"] = ""
	for _, entry := range spec.Key("taints").Items() {
		effect := entry.Key("effect").Text()
		if effect == "NoSchedule" || effect == "NoExecute" {
			group.taints = append(group.taints, taint{key: entry.Key("key").Text(), value: entry.Key("value").Text(), effect: effect, at: entry})
		}
	}
	return group
}
