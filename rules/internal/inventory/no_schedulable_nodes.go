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
	Summary:         "no node, or too few, can run the ingress router pods",
	Why:             "Without routers, the console and OAuth login are unreachable, so the install never finishes.",
	Fix: "Set spec.mastersSchedulable to true in manifests/cluster-scheduler-02-config.yml, or give a worker MachineSet at least " +
		"one replica.",
	FixInRound: "Give the install-config's worker pool at least one replica. With no workers, the installer should make the " +
		"masters schedulable: see pkg/asset/manifests/scheduler.go.",
	Notes: "The node selector and tolerations of each IngressController are compared with the node labels and taints of each " +
		"MachineSet. The finding is only a warning if there are no workers at all, because you may add them later, and for any " +
		"IngressController other than the default one. A user-provisioned install, which has no master Machines, is not checked.",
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
			if known && whyHidden == "" && g.Kind.IsGeneration() {
				checkRouterReplicas(p, r, groups)
			}
		case !known || r.selector == nil:
			p.Skip("a replica count, a label or mastersSchedulable is a placeholder")
		case whyHidden != "":
			p.Skip(whyHidden)
		case !r.placement.IsSet() && !hasGeneralWorkers(groups):
			p.Report(lint.Finding{
				Subject:  "Scheduler",
				Message:  "no node can run the routers: mastersSchedulable is not true, and no worker MachineSet has replicas",
				Location: lint.AtNode(schedulable),
			})
		default:
			p.Report(pendingRouterFinding(r, groups))
		}
	}
}

func checkRouterReplicas(p *lint.Pass, r router, groups []nodeGroup) {
	if r.onePerNode == nil {
		return
	}
	nodes := r.countNodes(groups)
	if replicas, _ := r.onePerNode.Int(); replicas > nodes {
		p.Report(lint.Finding{
			Subject:   "IngressController " + r.name,
			Predicate: fmt.Sprintf("has %d replicas on the host network, but only %d nodes can run them, so the rest will stay Pending", replicas, nodes),
			Location:  lint.AtNode(r.onePerNode),
			Fix:       "Lower spec.replicas, or add workers.",
		})
	}
}

// pendingRouterFinding returns the finding for a router whose selector, or whose tolerations, rule out every node.
func pendingRouterFinding(r router, groups []nodeGroup) lint.Finding {
	finding := lint.Finding{
		Subject:   "IngressController " + r.name,
		Predicate: "its nodeSelector matches no node, so the router pods will stay Pending",
		Location:  lint.AtNode(r.placement.Key("nodeSelector")),
		Fix:       "Add the selected labels to spec.template.spec.metadata.labels of a MachineSet that has replicas.",
	}
	if group, found := r.firstSelected(groups); found {
		t := r.untoleratedTaint(group)
		finding.Predicate = fmt.Sprintf("every node that it selects is tainted (%q on %s), so the router pods will stay Pending",
			t.key, group.name)
		finding.Location = lint.AtNode(t.at)
		finding.Fix = "Add a toleration to the IngressController's spec.nodePlacement, or leave some workers untainted."
		if r.placement.IsSet() {
			finding.Related = []lint.Related{{Location: lint.AtNode(r.placement), Message: "the router pods' nodePlacement"}}
		}
	}
	if r.name == "default" {
		finding.Severity = lint.Error
	}
	return finding
}
