package inventory

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/whole"
)

// A nodeGroup is the masters, or the nodes of one set.
type nodeGroup struct {
	name   string
	labels labels.Set
	taints []taint
	// isGeneral is set for workers that are not at the edge.
	isGeneral bool
}

type taint struct {
	key, value, effect string
	at                 *manifest.Node
}

func nodeGroupsOf(g *cluster.Generation, schedulable *manifest.Node) (groups []nodeGroup, known bool) {
	known = !schedulable.IsUnknown()
	for _, m := range g.Clusters[0].Workers {
		count, counted := m.Count()
		known = known && counted
		if (count > 0 || isAutoscaled(g, m)) && m.Pool != "arbiter" {
			groups = append(groups, groupOf(m))
		}
	}
	masters := nodeGroup{name: "the masters", labels: labels.Set{roleLabel + "master": "", roleLabel + "control-plane": ""}}
	if schedulable.Text() == "true" {
		masters.labels[roleLabel+"worker"] = ""
	} else {
		masters.taints = []taint{{roleLabel + "master", "", "NoSchedule", schedulable}}
	}
	return append(groups, masters), known
}

func isAutoscaled(g *cluster.Generation, m *cluster.Machine) bool {
	return slices.ContainsFunc(whole.All(g, "autoscaling.openshift.io", "MachineAutoscaler"), func(o *manifest.Object) bool {
		return o.Root.Get("spec.scaleTargetRef.name").Text() == m.Object.Name
	})
}

func groupOf(m *cluster.Machine) nodeGroup {
	spec := m.Object.Root.Key("spec")
	if m.Replicas != nil {
		spec = spec.Get("template.spec")
	}
	group := nodeGroup{name: m.Name, labels: whole.Labels(spec.Get("metadata.labels")), isGeneral: m.Pool != "edge"}
	if m.Owner != nil {
		group.labels = whole.Labels(m.Owner.Root.Get("spec.template.metadata.labels"))
	}
	group.labels[roleLabel+"worker"] = ""
	for _, entry := range spec.Key("taints").Items() {
		if effect := entry.Key("effect").Text(); effect == "NoSchedule" || effect == "NoExecute" {
			group.taints = append(group.taints, taint{entry.Key("key").Text(), entry.Key("value").Text(), effect, entry})
		}
	}
	return group
}
