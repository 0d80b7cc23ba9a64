package inventory

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
	"github.com/manifestlint/manifestlint/rules/internal/whole"
)

// SelectorMismatch is the rule selector-mismatch.
var SelectorMismatch = lint.Rule{
	ID:        "selector-mismatch",
	Severity:  lint.Error,
	Summary:   "a set's selector misses its own template, or the ControlPlaneMachineSet's misses a master or takes in a worker",
	Why:       "The API refuses such a set. Where it does not, the set never finds the machines that it made, and goes on making more.",
	Fix:       "Give the template, and each master, every label that the selector asks for.",
	AppliesTo: applies.With(cluster.MachineAPI),
	On:        input.Manifests,
	Check: func(p *lint.Pass, g *cluster.Generation) {
		for _, c := range g.Clusters {
			checkSelectors(p, c)
		}
	},
}

const labelsLeftOutReason = "a set's template has no labels; a patch or the cluster may supply them"

func checkSelectors(p *lint.Pass, c *cluster.Cluster) {
	for _, set := range c.Workers {
		if set.Replicas == nil {
			continue
		}
		if set.Incomplete != "" {
			p.Skip(set.Incomplete)
		}
		object := whole.SetOf(set)
		if object.IsPartial && object.Root.Get("spec.template.metadata.labels").IsEmpty() {
			p.Skip(labelsLeftOutReason)
			continue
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
	if c.CPMS.Object.IsPartial && template.Get("metadata.labels").IsEmpty() {
		p.Skip(labelsLeftOutReason)
		return
	}
	selector := c.CPMS.Object.Root.Get("spec.selector")
	// A selector that misses its own template is the cause of its missing the masters too.
	if checkSelector(p, "CPMS", "its template", selector, template.Get("metadata.labels")) {
		for _, master := range c.MAPIMasters() {
			checkSelector(p, master.Name, "this Machine", selector, master.MAPI.Object.Root.Get("metadata.labels"))
		}
		checkNoWorkerIsSelected(p, c, selector)
	}
}

func checkNoWorkerIsSelected(p *lint.Pass, c *cluster.Cluster, selector *manifest.Node) {
	for _, worker := range c.Workers {
		labels := worker.Object.Root.Get("metadata.labels")
		if worker.Replicas != nil {
			labels = worker.Object.Root.Get("spec.template.metadata.labels")
		}
		misses := slices.ContainsFunc(requirementsOf(selector, labels), func(r requirement) bool { return !r.met || !r.known })
		if !misses && selector.IsMap() && !worker.IsCAPI() && !c.CPMS.Object.IsPartial {
			p.Report(lint.Finding{
				Subject:   "CPMS",
				Predicate: "the selector also matches workers, which the operator would take for masters",
				Location:  lint.AtNode(selector),
				Related:   []lint.Related{{Location: lint.AtNode(labels), Message: "a worker's labels"}},
				Fix:       "Have the selector ask for the machine role and the machine type master.",
			})
			return
		}
	}
}

// A requirement is one entry of a selector, held against the label that it names.
type requirement struct {
	entry, label *manifest.Node
	wanted       string
	met, known   bool
}

func checkSelector(p *lint.Pass, subject, holder string, selector, labels *manifest.Node) (matches bool) {
	matches = true
	for _, r := range requirementsOf(selector, labels) {
		switch {
		case !r.known:
			p.Skip("a label is a placeholder, or is masked")
		case r.met:
			p.Checked()
		case cluster.IsClusterLabel(r.label.Name()) && r.label.Text() != "": // infra-id-mismatch has it
		default:
			matches = false
			has := "lacks that label"
			if r.label.IsSet() {
				has = fmt.Sprintf("has %q", r.label.Text())
			}
			p.Report(lint.Finding{
				Subject:   subject,
				Predicate: fmt.Sprintf("the selector asks for %s %s, but %s %s", r.label.Name(), r.wanted, holder, has),
				Location:  lint.AtNode(r.label),
				Related:   []lint.Related{{Location: lint.AtNode(r.entry), Message: "the selector"}},
			})
		}
	}
	return matches
}

func requirementsOf(selector, labels *manifest.Node) []requirement {
	var requirements []requirement
	for _, entry := range selector.Key("matchLabels").Children() {
		r := requirement{entry: entry, label: labels.Key(entry.Name()), wanted: fmt.Sprintf("= %q", entry.Text())}
		r.met, r.known = hasValue(r.label, entry)
		requirements = append(requirements, r)
	}
	for _, entry := range selector.Key("matchExpressions").Items() {
		if r, isValid := expressionOn(labels, entry); isValid {
			requirements = append(requirements, r)
		}
	}
	return requirements
}

// hasValue takes a null in the selector for "", as the API does.
func hasValue(label, value *manifest.Node) (has, known bool) {
	equal, known := label.Equals(value)
	return label.IsSet() && (equal || label.IsEmpty() && value.IsEmpty()), known
}

func expressionOn(labels, entry *manifest.Node) (r requirement, isValid bool) {
	r = requirement{entry: entry, label: labels.Key(entry.Key("key").Text())}
	_, r.known = r.label.Equals(entry)
	var values []string
	listed := false
	for _, value := range entry.Key("values").Items() {
		values = append(values, value.Text())
		has, _ := hasValue(r.label, value)
		listed = listed || has
	}
	operator := entry.Key("operator").Text()
	r.wanted = fmt.Sprint(operator, " ", values)
	r.met, isValid = map[string]bool{"In": listed, "NotIn": !listed, "Exists": r.label.IsSet(), "DoesNotExist": !r.label.IsSet()}[operator]
	return r, isValid
}
