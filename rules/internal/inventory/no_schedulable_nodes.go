package inventory

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// NoSchedulableNodes is the rule no-schedulable-nodes.
var NoSchedulableNodes = lint.Rule{
	ID:       "no-schedulable-nodes",
	Severity: lint.Warning,
	Summary:  "the masters are unschedulable, and there are no workers",
	Why:      "The routers and the console have nowhere to run, so the install never finishes.",
	Fix:      "Set mastersSchedulable to true in the Scheduler, or give a worker MachineSet some replicas.",
	Notes: "With no Machine API masters the install is user-provisioned, and this is its documented set-up. Edge workers do " +
		"not count, since they are tainted.",
	Auxiliary: true,
	AppliesTo: applies.With(cluster.MachineAPI),
	Check:     checkSchedulable,
}

func checkSchedulable(p *lint.Pass, g *cluster.Generation) {
	scheduler := findObject(g, "config.openshift.io", "Scheduler")
	if scheduler == nil || len(g.Clusters) != 1 || scheduler.IsLive() {
		return
	}
	c, schedulable := g.Clusters[0], scheduler.Root.Get("spec.mastersSchedulable")
	if masters := c.MAPIMasters(); len(masters) == 0 || masters[0].MAPI.Object.IsLive() || g.Loose && len(c.Workers) == 0 {
		return
	}
	workers, known := 0, !schedulable.IsUnknown()
	for _, m := range c.Workers {
		count, counted := m.Count()
		known = known && counted
		if m.Pool != "edge" && m.Pool != "arbiter" {
			workers += count
		}
	}
	switch {
	case workers > 0 || schedulable.Text() == "true":
		p.Checked()
	case !known:
		p.Skip("a count of replicas, or mastersSchedulable, is a placeholder")
	case whyMaybeLost(g) != "":
		p.Skip(whyMaybeLost(g))
	case len(g.Strays()) > 0:
		p.Skip(otherClusterReason)
	default:
		p.Report(lint.Finding{Subject: "Scheduler", Message: "the masters are unschedulable, and no MachineSet has any workers", Location: lint.AtNode(schedulable)})
	}
}
