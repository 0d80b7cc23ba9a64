package fields

import (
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
	Summary:  "a master's Machine differs from the template in the ControlPlaneMachineSet",
	Why: "The operator automatically replaces every master that differs from the template. That rolls the control plane just " +
		"after the install, and discards any edit made only to the Machines.",
	Fix: "Make the same change in the ControlPlaneMachineSet template and in every master Machine. Only the fields that a failure " +
		"domain supplies may differ.",
	FixInRound: "This is an installer bug: pkg/asset/machines/<platform>/machines.go must give the master Machines and the " +
		"ControlPlaneMachineSet template the same provider spec.",
	Notes: "The rule compares as the operator does. List order matters, and zero differs from unset where Machine API's Go type " +
		"is a pointer. Before the comparison, the template gets Machine API's defaults and, on vSphere and Nutanix, the values of the " +
		"master's failure domain, and loses most of its empty lists. The Machines get neither if they are created before Machine API's " +
		"webhook runs, which is usual; a difference that depends on that is a warning. The finding is also only a warning if the ControlPlaneMachineSet is Inactive or uses the OnDelete " +
		"strategy, or if Machine API does not know the key. From 4.21, the operator ignores the boot image on AWS, GCP and Azure. " +
		"Unless the release is known to be older, a different image is a warning in manifests and is not reported for a running cluster.",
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
		p.Skip("the ControlPlaneMachineSet is a partial object, which a patch or the cluster completes")
		return
	}
	spec := set.Template.Spec
	if !spec.IsSet() && !spec.IsUnknown() && !isLive {
		p.Report(lint.Finding{
			Subject:  set.Template.Name,
			Message:  "the ControlPlaneMachineSet template has no providerSpec, so it cannot replace a master",
			Fix:      "Check whether the file is truncated, and restore the providerSpec.",
			Location: lint.AtNode(spec),
		})
		return
	}

	for _, master := range masters {
		if master.MAPI.Object.Root.Get("metadata.deletionTimestamp").IsSet() {
			continue
		}
		for _, d := range driftreport.Differences(p, drift.FromTemplate(master.MAPI)) {
			if isLive && set.IgnoresField(d.Name) {
				continue // the operator ignores it
			}
			p.Report(templateFinding(set, master, d))
		}
	}
}

func templateFinding(set *cluster.CPMS, master *cluster.Master, d drift.Difference) lint.Finding {
	finding := lint.Finding{Subject: master.Name, Location: lint.At(d.Have.Value)}
	source := "the ControlPlaneMachineSet"
	outcome := ", so the operator will replace this master"
	if d.ByDomain {
		source = "its failure domain"
		finding.Fix = changeTheDomain
	}
	switch {
	case d.Explanation != "":
		finding.Severity = lint.Warning
		outcome = "; " + d.Explanation
	case !set.Replaces || set.IgnoresField(d.Name):
		finding.Severity = lint.Warning
		outcome = ", so a replacement would differ"
	case d.OnlyAsWritten && master.MAPI.Cluster.Table.Operator.HasWebhook() && !master.MAPI.Object.IsLive():
		finding.Severity = lint.Warning
		outcome += ", unless Machine API's webhook is already running when the Machine is created"
	}
	if d.OnlyAsWritten {
		source += " after defaulting"
		finding.Fix = "Write each default out in the Machines, and delete their empty lists. The operator does both to its template before it compares."
	}
	finding.Predicate = driftreport.Contrast(d, "the Machine", source) + outcome
	finding.Related = []lint.Related{{Location: lint.At(d.Want.Value), Message: "the value in " + source}}
	return finding
}
