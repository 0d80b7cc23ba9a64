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

// TemplateDrift is the rule cpms-template-drift.
var TemplateDrift = lint.Rule{
	ID:       "cpms-template-drift",
	Severity: lint.Error,
	Fixable:  true,
	Summary:  "a master's Machine differs from the ControlPlaneMachineSet's template",
	Why: "The operator replaces every master that differs from its template, without being asked. That rolls the " +
		"control plane just after the install, and undoes the edit.",
	Fix: "Make the template and the master Machines equal, outside the fields that a failure domain supplies.",
	Notes: "The comparison is the operator's. The order of a list counts, and a zero differs from no value where Machine API's " +
		"type holds a pointer. The template first gets Machine API's defaults and, on vSphere and Nutanix, its failure domain's " +
		"values. This is a warning if the set is Inactive or OnDelete, and for a key that Machine API does not know. On AWS, " +
		"GCP and Azure the operator ignores the boot image, so that is only a warning, and in a live cluster no finding.",
	AppliesTo: applies.With(cluster.ControlPlaneMachineSet),
	On:        input.Manifests,
	Check:     checkTemplates,
}

func checkTemplates(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		if c.CPMS != nil {
			compareWithTemplate(p, c)
		}
	}
}

func compareWithTemplate(p *lint.Pass, c *cluster.Cluster) {
	set := c.CPMS
	if set.Unreadable != "" {
		p.Skip(set.Unreadable)
		return
	}
	masters := c.MAPIMasters()
	isLive := set.Object.IsLive()
	if len(masters) == 0 {
		if isLive {
			p.Skip("no master Machines were supplied")
		}
		return
	}
	if set.Object.IsPartial && set.Object.SameClusterKey != masters[0].MAPI.Object.SameClusterKey {
		p.Skip("the ControlPlaneMachineSet is only a part of one, which a patch or the cluster completes")
		return
	}
	spec := set.Template.Spec
	if !spec.IsSet() && !spec.IsUnknown() && !isLive {
		p.Report(lint.Finding{
			Subject:  set.Template.Name,
			Message:  "the template has no provider spec, so no replacement can be built; the file may be cut short",
			Location: lint.AtNode(spec),
		})
		return
	}

	for _, master := range masters {
		if master.MAPI.Object.Root.Get("metadata.deletionTimestamp").IsSet() {
			continue
		}
		for _, d := range driftreport.Differences(p, drift.FromTemplate(master.MAPI)) {
			if isLive && set.IsBootImage(d.Name) {
				continue // the operator ignores it
			}
			p.Report(templateFinding(set, master, d))
		}
	}
}

func templateFinding(set *cluster.CPMS, master *cluster.Master, d drift.Difference) lint.Finding {
	finding := lint.Finding{Subject: master.Name, Location: lint.At(d.Have.Value)}
	source := "the template"
	outcome := ", and the operator will replace it to match"
	if d.ByDomain {
		source = "its failure domain"
		finding.Fix = changeTheDomain
	}
	switch {
	case d.Explanation != "":
		finding.Severity = lint.Warning
		outcome = "; " + d.Explanation
	case !set.Replaces || set.IsBootImage(d.Name):
		finding.Severity = lint.Warning
		outcome = ", which is what a replacement gets"
	}
	finding.Predicate = fmt.Sprintf("%s: the Machine %s, but %s %s%s",
		d.Name, driftreport.Describe(d.Have), source, driftreport.Describe(d.Want), outcome)
	finding.Related = []lint.Related{{Location: lint.At(d.Want.Value), Message: source + "'s value"}}
	return finding
}
