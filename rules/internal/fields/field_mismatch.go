// Package fields holds the rules on a machine's settings.
package fields

import (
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
	Summary:  "a setting differs between a master's Cluster API and Machine API manifests",
	Why: "The installer creates the master from Cluster API alone, so a change made only to its Machine has no effect at first. " +
		"When the master is later replaced, it comes back with the Machine API value.",
	Fix: "Make the same change in cluster-api/machines/, in the master Machines in openshift/, and in the ControlPlaneMachineSet.",
	FixInRound: "This is an installer bug: in pkg/asset/machines/<platform>/, the Cluster API code and the Machine API code " +
		"(machines.go) must apply this setting in the same way.",
	Notes: "docs/platforms.md lists the settings that are compared. An omitted setting counts as its provider's default. A field " +
		"that is not listed is compared if it has the same name in both APIs. Differences caused by a master's zone are left to " +
		"zone-mismatch. A difference that the installer is known to generate is a warning, or info if every cluster on the platform " +
		"has it.",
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

const changeTheDomain = "The operator takes this value from the master's failure domain. Change it in " +
	"manifests/cluster-infrastructure-02-config.yml, as well as in cluster-api/machines/ and in the master's Machine."

func compareLayers(p *lint.Pass, master *cluster.Master) {
	for _, d := range driftreport.Differences(p, drift.BetweenLayers(master)) {
		finding := lint.Finding{
			Subject:   master.Name,
			Predicate: driftreport.Contrast(d, "Cluster API", "Machine API"),
			Location:  lint.At(d.Have.Value),
			Related:   []lint.Related{{Location: lint.At(d.Want.Value), Message: "the value in Machine API"}},
		}
		if d.InTemplate.Node != nil {
			inTemplate := lint.Related{Location: lint.At(d.InTemplate), Message: "the value in the ControlPlaneMachineSet"}
			finding.Related = append(finding.Related, inTemplate)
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
			finding.NeedsNoAction = true
			finding.Fix = "No action is needed. To make replacement masters identical, copy the Cluster API value to the Machines " +
				"and the ControlPlaneMachineSet."
			finding.FixInRound = "No action is needed: clusters with this difference work."
		}
		p.Report(finding)
	}
}
