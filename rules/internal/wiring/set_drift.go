package wiring

import (
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// SetDrift is the rule machineset-drift.
var SetDrift = lint.Rule{
	ID:       "machineset-drift",
	Severity: lint.Warning,
	Summary: "a MachineSet lacks a setting that the installer's MachineSets have, selects another set's Machines, or matches no " +
		"failure domain",
	Why: "The API server accepts the MachineSet. Its machines then fail to start, or join the cluster without internet " +
		"access, a permission or a label.",
	Fix: "Start from a copy of one of the installer's MachineSets. Change the name in metadata, in the selector and in the " +
		"template's labels.",
	FixInRound: "Check the compute pools and failure domains in the install-config. If they are correct, this is an installer bug: " +
		"see this platform's directory in pkg/asset/machines.",
	Notes: "The installer's MachineSets are recognized by their names, in an install directory or a dump of a live cluster. An " +
		"added MachineSet may differ in instance type, size, image, zone, labels, taints and Spot options.",
	Auxiliary: true,
	On:        input.Manifests,
	Check:     checkSetDrift,
}

func checkSetDrift(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		var sets []*cluster.Machine
		for _, m := range c.Workers {
			if m.IsMachineSet() && !lookup.SetOf(m).IsPartial {
				sets = append(sets, m)
			}
		}
		checkSets(p, g, c, sets)
	}
}

func checkSets(p *lint.Pass, g *cluster.Generation, c *cluster.Cluster, sets []*cluster.Machine) {
	checkSharedSelectors(p, sets)
	commonInMAPI := commonSpecOf(c.InfraID, sets, cluster.LayerMAPI)
	commonInCAPI := commonSpecOf(c.InfraID, sets, cluster.LayerCAPI)
	for _, set := range sets {
		checkNodeLabels(p, set)
		if !isComplete(set) {
			continue
		}
		if set.IsAddedSet() {
			common := commonInMAPI
			if set.IsCAPI() {
				common = commonInCAPI
			}
			checkMissingSettings(p, set, common)
		}
		if c.Platform == "VSphere" && !set.IsCAPI() {
			checkPlacement(p, g, c, set)
		}
	}
}

// checkNodeLabels reports a node role among the labels of a set's Machines, and not of their Nodes.
// It checks Machine API alone, since Cluster API passes a Machine's roles on to its Node.
func checkNodeLabels(p *lint.Pass, set *cluster.Machine) {
	template := set.Object.Root.Get("spec.template")
	for _, label := range template.Get("metadata.labels").Children() {
		isRole := strings.HasPrefix(label.Name(), "node-role.kubernetes.io/")
		if isRole && !set.IsCAPI() && !template.Get("spec.metadata.labels").Key(label.Name()).IsSet() {
			p.Report(lint.Finding{
				Subject:   set.Name,
				Predicate: fmt.Sprintf("the label %s is set on the Machines, so it never reaches their Nodes", label.Name()),
				Location:  lint.AtNode(label),
				Fix:       "Move the label to spec.template.spec.metadata.labels.",
			})
		}
	}
}
