// Package fields holds the rules on a machine's settings.
package fields

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/drift"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
	"github.com/manifestlint/manifestlint/rules/internal/driftreport"
)

// Mismatch is the rule field-mismatch.
var Mismatch = lint.Rule{
	ID:       "field-mismatch",
	Severity: lint.Error,
	Fixable:  true,
	Summary:  "a setting differs between a master's Cluster API and Machine API forms",
	Why: "The master is built from Cluster API alone, so an edit to its Machine does not reach it. The difference shows " +
		"only when the master is replaced, and comes back with the other value.",
	Fix: "Make the same edit in cluster-api/machines/, in the master Machines and in the ControlPlaneMachineSet.",
	Notes: "docs/platforms.md lists the settings. One that a layer omits has its provider's default. A field that is in no row is " +
		"compared if both layers have it under one name. What follows from a master's zone is left to zone-mismatch. A " +
		"difference that the installer itself writes is a warning, or info if every cluster of the platform has it.",
	AppliesTo: applies.With(cluster.ClusterAPI),
	On:        input.Manifests,
	Check:     checkLayersAgree,
}

func checkLayersAgree(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		for _, master := range c.Masters {
			if master.IsPaired() {
				compareLayers(p, master)
			}
		}
	}
}

const changeTheDomain = "The operator takes this value from the master's failure domain. Change it there, in " +
	"manifests/cluster-infrastructure-02-config.yml, as well as in cluster-api/machines/ and in the master's Machine."

func compareLayers(p *lint.Pass, master *cluster.Master) {
	for _, d := range driftreport.Differences(p, drift.BetweenLayers(master)) {
		finding := lint.Finding{
			Subject: master.Name,
			Predicate: fmt.Sprintf("%s: Cluster API %s, which is what gets built, but the Machine %s",
				d.Name, driftreport.Describe(d.Have), driftreport.Describe(d.Want)),
			Location: lint.At(d.Have.Value),
			Related:  []lint.Related{{Location: lint.At(d.Want.Value), Message: "the Machine API value"}},
		}
		if d.InTemplate.Node != nil {
			finding.Related = append(finding.Related, lint.Related{Location: lint.At(d.InTemplate), Message: "the template's value"})
		}
		if d.ByDomain {
			finding.Fix = changeTheDomain
		}
		if d.Explanation != "" {
			finding.Severity = lint.Warning
			finding.Predicate += "; " + d.Explanation
		}
		if d.IsHarmless {
			finding.Severity = lint.Info
			finding.Fix = "Nothing is needed. For a replaced master to be the same, give the Machines and the template Cluster API's value."
		}
		p.Report(finding)
	}
}
