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
	Summary:  "a failure domain is blank or repeated, or the template sets what a failure domain supplies",
	Why:      "The API may refuse the ControlPlaneMachineSet, which leaves the masters with nothing to replace them.",
	Fix:      "List each failure domain once. Where there are no zones, leave failureDomains out altogether.",
	Notes: "The template is judged only where failure domains are defined in the Infrastructure. " +
		"What the API accepts is a warning: a value that it ignores, and a repeat on any platform but vSphere and Nutanix.",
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
		Subject:  set.Template.Name,
		Message:  fmt.Sprintf("the template sets %s to %q, but each failure domain supplies its own; leave it blank", node.Name(), node.Text()),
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
			findings = append(findings, lint.Finding{Subject: subject, Predicate: "is blank", Location: lint.AtNode(domain.Key.Node)})
		case repeated:
			severity := lint.Warning
			if set.RejectsDuplicateDomains() {
				severity = lint.Error
			}
			findings = append(findings, lint.Finding{
				Severity:  severity,
				Subject:   subject,
				Predicate: fmt.Sprintf("repeats failure domain %d (%s)", earlier, domain.Zone),
				Location:  lint.At(domain.Zone),
				Related:   []lint.Related{{Location: lint.At(set.Domains[earlier].Zone), Message: "the first"}},
			})
		default:
			first[domain.Key.String()] = i
		}
	}
	return findings
}
