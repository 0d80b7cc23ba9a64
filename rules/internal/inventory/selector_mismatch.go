package inventory

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// SelectorMismatch is the rule selector-mismatch.
var SelectorMismatch = lint.Rule{
	ID:       "selector-mismatch",
	Severity: lint.Error,
	Summary:  "a set's selector misses its own template, or the ControlPlaneMachineSet's misses a master",
	Why:      "The API refuses such a set. Where it does not, the set never finds the machines that it made, and goes on making more.",
	Fix:      "Give the template, and each master, every label that the selector asks for.",
	Check: func(p *lint.Pass, g *cluster.Generation) {
		for _, c := range g.Clusters {
			checkSelectors(p, c)
		}
	},
}

func checkSelectors(p *lint.Pass, c *cluster.Cluster) {
	for _, set := range c.Workers {
		if set.Replicas == nil {
			continue
		}
		if set.Incomplete != "" {
			p.Skip(set.Incomplete)
		}
		object := set.Object
		if set.Owner != nil {
			object = set.Owner
		}
		checkSelector(p, set.Name, "its template", object.Root.Get("spec.selector"), object.Root.Get("spec.template.metadata.labels"))
	}
	if c.CPMS == nil {
		return
	}
	template := c.CPMS.Object.Root.Get("spec.template.machines_v1beta1_machine_openshift_io")
	if !template.IsMap() {
		p.Skip(c.CPMS.Unreadable)
		return
	}
	selector := c.CPMS.Object.Root.Get("spec.selector")
	// A selector that misses its own template is the cause of its missing the masters too.
	if checkSelector(p, "CPMS", "its template", selector, template.Get("metadata.labels")) {
		for _, master := range c.MAPIMasters() {
			checkSelector(p, master.Name, "this Machine", selector, master.MAPI.Object.Root.Get("metadata.labels"))
		}
	}
}

func checkSelector(p *lint.Pass, subject, holder string, selector, labels *manifest.Node) (matches bool) {
	matches = true
	judge := func(requirement, label *manifest.Node, wanted string, met bool) {
		switch {
		case requirement.IsUnknown() || label.IsUnknown():
			p.Skip("a label is a placeholder, or is masked")
		case met:
			p.Checked()
		case cluster.IsClusterLabel(label.Name()) && label.Text() != "": // infra-id-mismatch has it
		default:
			has := "lacks that label"
			if matches = false; label.IsSet() {
				has = fmt.Sprintf("has %q", label.Text())
			}
			p.Report(lint.Finding{
				Subject:  subject,
				Message:  fmt.Sprintf("%s: the selector asks for %s %s, but %s %s", subject, label.Name(), wanted, holder, has),
				Location: lint.AtNode(label),
				Related:  []lint.Related{{Location: lint.AtNode(requirement), Message: "the selector"}},
			})
		}
	}
	for _, requirement := range selector.Key("matchLabels").Children() {
		label := labels.Key(requirement.Name())
		judge(requirement, label, fmt.Sprintf("= %q", requirement.Text()), label.IsSet() && label.Text() == requirement.Text())
	}
	for _, requirement := range selector.Key("matchExpressions").Items() {
		label, operator := labels.Key(requirement.Key("key").Text()), requirement.Key("operator").Text()
		var values []string
		for _, value := range requirement.Key("values").Items() {
			values = append(values, value.Text())
		}
		listed := label.IsSet() && slices.Contains(values, label.Text())
		met, known := map[string]bool{"In": listed, "NotIn": !listed, "Exists": label.IsSet(), "DoesNotExist": !label.IsSet()}[operator]
		if known {
			judge(requirement, label, fmt.Sprint(operator, " ", values), met)
		}
	}
	return matches
}
