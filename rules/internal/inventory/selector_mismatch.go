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

// SelectorMismatch is the rule selector-mismatch.
var SelectorMismatch = lint.Rule{
	ID:       "selector-mismatch",
	Severity: lint.Error,
	Summary: "a MachineSet's or ControlPlaneMachineSet's selector does not match its own machines, or the " +
		"ControlPlaneMachineSet's selector also matches workers",
	Why: "The API server rejects a selector that does not match the template. If one does get through, the controller never finds " +
		"the machines that it created, and keeps creating more.",
	Fix: "Give the template, and each master Machine, every label that the selector requires.",
	FixInRound: "This is an installer bug: compare the selector with the labels in pkg/asset/machines/<platform>/machines.go and " +
		"machinesets.go.",
	AppliesTo: applies.With(cluster.MachineAPI),
	On:        input.Manifests,
	Check:     checkSelectors,
}

const labelsLeftOutReason = "the template of a MachineSet or ControlPlaneMachineSet has no labels; a patch or the cluster may supply them"

func checkSelectors(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		for _, worker := range c.Workers {
			if worker.IsMachineSet() {
				checkMachineSetSelector(p, worker)
			}
		}
		if c.CPMS != nil {
			checkCPMSSelector(p, c)
		}
	}
}

func checkMachineSetSelector(p *lint.Pass, set *cluster.Machine) {
	if set.Incomplete != "" {
		p.Skip(set.Incomplete)
	}
	object := lookup.SetOf(set)
	labels := object.Root.Get("spec.template.metadata.labels")
	if object.IsPartial && labels.IsEmpty() {
		p.Skip(labelsLeftOutReason)
		return
	}
	checkSelector(p, set.Name, "its template", object.Root.Get("spec.selector"), labels)
}

func checkCPMSSelector(p *lint.Pass, c *cluster.Cluster) {
	object := c.CPMS.Object
	template := object.Root.Get("spec.template.machines_v1beta1_machine_openshift_io")
	if !template.IsMap() {
		p.Skip(c.CPMS.Unreadable)
		return
	}
	labels := template.Get("metadata.labels")
	if object.IsPartial && labels.IsEmpty() {
		p.Skip(labelsLeftOutReason)
		return
	}
	selector := object.Root.Get("spec.selector")
	matchesTemplate := checkSelector(p, "CPMS", "its template", selector, labels)
	if !matchesTemplate {
		return // that is the cause of its missing the masters too
	}
	for _, master := range c.MAPIMasters() {
		checkSelector(p, master.Name, "this Machine", selector, master.MAPI.Object.Root.Get("metadata.labels"))
	}
	if selector.IsMap() && !object.IsPartial {
		checkNoWorkerIsSelected(p, c, selector)
	}
}

func checkNoWorkerIsSelected(p *lint.Pass, c *cluster.Cluster, selector *manifest.Node) {
	for _, worker := range c.Workers {
		labels := worker.Object.Root.Get("metadata.labels")
		if worker.IsMachineSet() {
			labels = worker.Object.Root.Get("spec.template.metadata.labels")
		}
		if worker.IsCAPI() || !isKnownToSelect(selector, labels) {
			continue
		}
		p.Report(lint.Finding{
			Subject:   "CPMS",
			Predicate: "the selector also matches workers, so the operator would treat them as masters",
			Location:  lint.AtNode(selector),
			Related:   []lint.Related{{Location: lint.AtNode(labels), Message: "a worker's labels"}},
			Fix:       `Make the selector require "master" in the cluster-api-machine-role and cluster-api-machine-type labels.`,
		})
		return
	}
}

// checkSelector reports each requirement of a selector that some labels do not satisfy, and returns true if it reported none.
// The owner is what the message calls the thing that has the labels.
func checkSelector(p *lint.Pass, subject, owner string, selector, labels *manifest.Node) (matches bool) {
	selectorName := "the selector"
	if manifest.IdentityOf(selector).Kind == "ControlPlaneMachineSet" {
		selectorName = "the ControlPlaneMachineSet selector"
	}
	matches = true
	for _, r := range requirementsOf(selector, labels) {
		if !r.known {
			p.Skip("a label is a placeholder or is masked")
			continue
		}
		if r.satisfied {
			p.Checked()
			continue
		}
		if cluster.IsClusterLabel(r.label.Name()) && r.label.Text() != "" && !r.entry.IsEmpty() {
			continue // infra-id-mismatch reports that
		}
		matches = false
		actual := "does not have that label"
		if r.label.IsSet() {
			actual = fmt.Sprintf("has %q", r.label.Text())
		}
		p.Report(lint.Finding{
			Subject:   subject,
			Predicate: fmt.Sprintf("%s requires label %s %s, but %s %s", selectorName, r.label.Name(), r.wanted, owner, actual),
			Location:  lint.AtNode(r.label),
			Related:   []lint.Related{{Location: lint.AtNode(r.entry), Message: "the selector"}},
		})
	}
	return matches
}
