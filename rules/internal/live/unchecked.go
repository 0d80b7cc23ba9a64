package live

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/drift"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// checkMastersWereSeen keeps a dump of a control plane from passing when it does not show where any master runs.
// That pass would read as "this cluster is not affected".
func checkMastersWereSeen(p *lint.Pass, g *cluster.Generation) {
	hasMasters := false
	for _, c := range g.Clusters {
		masters := drift.RunningMasters(c)
		if len(masters) == 0 {
			continue
		}
		hasMasters = true
		if areAllUnlocated(masters) {
			p.Unanswered(c.InfraID, "no master was checked: no label, providerID or Node in the dump says where the masters run; "+
				"add the output of \"oc get nodes -o yaml\", with the zone labels unmasked")
		}
	}
	if hasMasters {
		return
	}
	for _, object := range g.Objects {
		if object.IsLive() && describesControlPlane(object) {
			p.Unanswered("", "no master was checked: the dump has no master Machines; "+
				"add the output of \"oc get machines.machine.openshift.io -n openshift-machine-api -o yaml\"")
			return
		}
	}
}

// areAllUnlocated reports whether the dump could show the zone of each master, and shows that of none.
func areAllUnlocated(masters []*drift.Instance) bool {
	for _, master := range masters {
		if master.IsLocated || !master.CanBeLocated() {
			return false
		}
	}
	return true
}

func describesControlPlane(object *manifest.Object) bool {
	if object.Is("", "Node") {
		return object.Label("node-role.kubernetes.io/master").IsSet() || object.Label("node-role.kubernetes.io/control-plane").IsSet()
	}
	return object.Is("machine.openshift.io", "ControlPlaneMachineSet")
}
