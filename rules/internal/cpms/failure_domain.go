package cpms

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// FailureDomain is the rule cpms-failure-domain.
var FailureDomain = lint.Rule{
	ID:       "cpms-failure-domain",
	Severity: lint.Error,
	Summary: "a failure domain of the ControlPlaneMachineSet is empty or listed twice, or its template sets a field that the " +
		"failure domains supply",
	Why: "The API server may reject the ControlPlaneMachineSet. A failed master is then not replaced.",
	Fix: "List each failure domain once. If the cluster has no zones, remove failureDomains entirely.",
	FixInRound: "Check the install-config for an empty or repeated control-plane zone. Otherwise this is an installer bug: see " +
		"how pkg/asset/machines/<platform>/machines.go builds the ControlPlaneMachineSet.",
	Notes: "The template is checked only on vSphere and Nutanix, where the Infrastructure object defines the failure domains. " +
		"Mistakes that the API server accepts are warnings: a template value that it ignores, and a repeated failure domain on any " +
		"other platform.",
	AppliesTo: applies.With(cluster.FailureDomains),
	On:        input.Manifests,
	Check:     checkFailureDomains,
}

func checkFailureDomains(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		if c.CPMS != nil {
			checkDomains(p, c)
		}
	}
}

func checkDomains(p *lint.Pass, c *cluster.Cluster) {
	set := c.CPMS
	if set.Unreadable != "" {
		p.Skip(set.Unreadable)
	}
	for _, domain := range set.Domains {
		if p.Known(domain.Key) {
			p.Checked()
		}
	}
	for _, finding := range blankOrRepeatedDomains(set) {
		p.Report(finding)
	}
	rejected, ignored := set.Overruled()
	for _, node := range rejected {
		p.Report(overruledFinding(set, node))
	}
	for _, node := range ignored {
		finding := overruledFinding(set, node)
		finding.Severity = lint.Warning
		p.Report(finding)
	}
}

func overruledFinding(set *cluster.CPMS, node *manifest.Node) lint.Finding {
	return lint.Finding{
		Subject: set.Template.Name,
		Message: fmt.Sprintf("the ControlPlaneMachineSet template sets %s to %q, but the failure domains supply that field",
			node.Name(), node.Text()),
		Fix:      "Remove the field from the template, or leave it empty.",
		Location: lint.AtNode(node),
	}
}

// blankOrRepeatedDomains returns a finding for each failure domain that is blank, or repeats an earlier one.
func blankOrRepeatedDomains(set *cluster.CPMS) []lint.Finding {
	var findings []lint.Finding
	first := map[string]int{}
	for i, domain := range set.Domains {
		if !domain.Key.IsKnown() {
			continue
		}
		subject := fmt.Sprintf("failure domain %d", i)
		earlier, repeated := first[domain.Key.String()]
		switch {
		case domain.Blank:
			findings = append(findings, lint.Finding{
				Subject:   subject,
				Predicate: "this entry in the ControlPlaneMachineSet is empty",
				Location:  lint.AtNode(domain.Key.Node),
			})
		case repeated:
			severity := lint.Warning
			if set.RejectsDuplicateDomains() {
				severity = lint.Error
			}
			findings = append(findings, lint.Finding{
				Severity:  severity,
				Subject:   subject,
				Predicate: fmt.Sprintf("the ControlPlaneMachineSet already lists %q as failure domain %d", domain.Zone, earlier),
				Location:  lint.At(domain.Zone),
				Related:   []lint.Related{{Location: lint.At(set.Domains[earlier].Zone), Message: "first listed here"}},
			})
		default:
			first[domain.Key.String()] = i
		}
	}
	return findings
}
