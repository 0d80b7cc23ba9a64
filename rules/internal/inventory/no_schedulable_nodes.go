package inventory

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// NoSchedulableNodes is the rule no-schedulable-nodes.
var NoSchedulableNodes = lint.Rule{
	ID:              "no-schedulable-nodes",
	Severity:        lint.Error,
	DefaultSeverity: lint.Warning,
	Summary:         "the routers can be scheduled nowhere",
	Why:             "Without routers there is no console and no login, so the install never finishes.",
	Fix:             "Set mastersSchedulable to true in the Scheduler, or give a worker MachineSet some replicas.",
	Notes: "The IngressController's node selector and tolerations are held against each set's node labels and taints. With no workers " +
		"at all it is a warning, since they may be added by hand, and so it is for any controller but the default one. With no " +
		"Machine API masters the install is user-provisioned, and is not judged.",
	Auxiliary: true,
	AppliesTo: applies.With(cluster.MachineAPI),
	On:        input.Manifests,
	Reads: []manifest.Filter{
		{Group: "config.openshift.io", Kind: "Scheduler"},
		{Group: "operator.openshift.io", Kind: "IngressController"},
		{Group: "autoscaling.openshift.io", Kind: "MachineAutoscaler"},
	},
	Check: checkSchedulable,
}

const roleLabel = "node-role.kubernetes.io/"

func checkSchedulable(p *lint.Pass, g *cluster.Generation) {
	scheduler := lookup.Find(g, "config.openshift.io", "Scheduler")
	if scheduler == nil || scheduler.IsLive() || len(g.Clusters) != 1 {
		return
	}
	c := g.Clusters[0]
	masters := c.MAPIMasters()
	if len(masters) == 0 || masters[0].MAPI.Object.IsLive() {
		return
	}
	if g.Extent == cluster.StandaloneFiles && len(c.Workers) == 0 {
		return // the workers may be in other files
	}

	schedulable := scheduler.Root.Get("spec.mastersSchedulable")
	groups, known := nodeGroupsOf(g, schedulable)
	whyHidden := whyObjectsMayBeHidden(g)
	for _, r := range routersOf(g) {
		switch {
		case r.canRunOnAny(groups):
			p.Checked()
		case !known || r.selector == nil:
			p.Skip("a count of replicas, a label, or mastersSchedulable, is a placeholder")
		case whyHidden != "":
			p.Skip(whyHidden)
		case !r.placement.IsSet() && !hasGeneralWorkers(groups):
			p.Report(lint.Finding{
				Subject:  "Scheduler",
				Message:  "the masters are unschedulable, and no MachineSet has any workers",
				Location: lint.AtNode(schedulable),
			})
		default:
			p.Report(pendingRouterFinding(r, groups))
		}
	}
}

// pendingRouterFinding returns the finding for a router whose selector, or whose tolerations, rule out every node.
func pendingRouterFinding(r router, groups []nodeGroup) lint.Finding {
	finding := lint.Finding{
		Subject:   "IngressController " + r.name,
		Predicate: "its node selector matches no node, so its routers stay pending",
		Location:  lint.AtNode(r.placement.Key("nodeSelector")),
		Fix:       "Give a MachineSet that has replicas those labels, under .spec.template.spec.metadata.labels.",
	}
	if group, found := r.firstSelected(groups); found {
		t := r.untoleratedTaint(group)
		finding.Predicate = fmt.Sprintf("every node that it selects is tainted, as with %s on %s, so its routers stay pending", t.key, group.name)
		finding.Location = lint.AtNode(t.at)
		finding.Fix = "Add a toleration under the IngressController's .spec.nodePlacement, or leave some workers untainted."
		if r.placement.IsSet() {
			finding.Related = []lint.Related{{Location: lint.AtNode(r.placement), Message: "the routers' placement"}}
		}
	}
	if r.name == "default" {
		finding.Severity = lint.Error
	}
	return finding
}
