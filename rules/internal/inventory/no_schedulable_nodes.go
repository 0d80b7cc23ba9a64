package inventory

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
	"github.com/manifestlint/manifestlint/rules/internal/whole"
)

// NoSchedulableNodes is the rule no-schedulable-nodes.
var NoSchedulableNodes = lint.Rule{
	ID:       "no-schedulable-nodes",
	Severity: lint.Error,
	Usual:    lint.Warning,
	Summary:  "the routers can be scheduled nowhere",
	Why:      "Without routers there is no console and no login, so the install never finishes.",
	Fix:      "Set mastersSchedulable to true in the Scheduler, or give a worker MachineSet some replicas.",
	Notes: "The IngressController's node selector and tolerations are held against each set's node labels and taints. With no workers " +
		"at all it is a warning, since they may be added by hand, and so it is for any controller but the default one. With no " +
		"Machine API masters the install is user-provisioned, and is not judged.",
	Auxiliary: true,
	AppliesTo: applies.With(cluster.MachineAPI),
	On:        input.Manifests,
	Reads: []manifest.Filter{
		{Group: "config.openshift.io", Kind: "Scheduler"},
		{Group: "operator.openshift.io", Kind: "IngressController"},
		{Group: "autoscaling.openshift.io", Kind: "MachineAutoscaler"},
	},
	Check: checkSchedulable,
}

const roleLabel = "node-role.kubernetes.io/"

func checkSchedulable(p *lint.Pass, g *cluster.Generation) {
	scheduler := whole.Find(g, "config.openshift.io", "Scheduler")
	if scheduler == nil || len(g.Clusters) != 1 || scheduler.IsLive() {
		return
	}
	c, schedulable := g.Clusters[0], scheduler.Root.Get("spec.mastersSchedulable")
	if masters := c.MAPIMasters(); len(masters) == 0 || masters[0].MAPI.Object.IsLive() || !g.Kind.IsGeneration() && len(c.Workers) == 0 {
		return
	}
	groups, known := nodeGroupsOf(g, schedulable)
	for _, r := range routersOf(g) {
		switch {
		case slices.ContainsFunc(groups, r.fits):
			p.Checked()
		case !known || !r.isKnown:
			p.Skip("a count of replicas, a label, or mastersSchedulable, is a placeholder")
		case whole.WhyMaybeLost(g) != "":
			p.Skip(whole.WhyMaybeLost(g))
		case len(g.ForeignInfraIDs()) > 0:
			p.Skip(whole.OtherClusterReason)
		default:
			p.Report(r.finding(groups, schedulable))
		}
	}
}

// A router is the pods of one IngressController.
type router struct {
	name string
	// placement is not set if the directory has no such object.
	placement    *manifest.Node
	requirements labels.Requirements
	isKnown      bool
}

func routersOf(g *cluster.Generation) []router {
	var routers []router
	for _, object := range whole.All(g, "operator.openshift.io", "IngressController") {
		routers = append(routers, routerOf(object.Name, object.Root.Get("spec.nodePlacement")))
	}
	if !slices.ContainsFunc(routers, func(r router) bool { return r.name == "default" }) {
		routers = append(routers, routerOf("default", &manifest.Node{}))
	}
	return routers
}

func routerOf(name string, placement *manifest.Node) router {
	selector, isKnown := labels.Set{roleLabel + "worker": ""}.AsSelectorPreValidated(), true
	if stated := placement.Key("nodeSelector"); stated.IsSet() {
		selector, isKnown = whole.Selector(stated)
	}
	r := router{name: name, placement: placement, isKnown: isKnown}
	if isKnown {
		all, _ := selector.Requirements()
		r.requirements = slices.DeleteFunc(slices.Clone(all), func(r labels.Requirement) bool { return isSetByTheNode(r.Key()) })
	}
	return r
}

// isSetByTheNode is true of a label such as a zone or an architecture, which no manifest gives.
func isSetByTheNode(key string) bool {
	domain, _, _ := strings.Cut(key, "/")
	return !strings.HasPrefix(key, roleLabel) && (strings.HasSuffix(domain, "kubernetes.io") || domain == "node.openshift.io")
}

func (r router) selects(group nodeGroup) bool {
	return r.isKnown && labels.NewSelector().Add(r.requirements...).Matches(group.labels)
}

func (r router) fits(group nodeGroup) bool { return r.selects(group) && r.repellent(group) == nil }

// repellent is a taint of the group's that the router does not tolerate, or nil.
func (r router) repellent(group nodeGroup) *taint {
	for _, t := range group.taints {
		if !slices.ContainsFunc(r.placement.Key("tolerations").Items(), t.isToleratedBy) {
			return &t
		}
	}
	return nil
}

func (t taint) isToleratedBy(toleration *manifest.Node) bool {
	allows := func(key, value string) bool {
		return toleration.Key(key).IsEmpty() || toleration.Key(key).Text() == value
	}
	anyValue := toleration.Key("operator").Text() == "Exists"
	return allows("key", t.key) && allows("effect", t.effect) && (anyValue || toleration.Key("value").Text() == t.value)
}

func (r router) finding(groups []nodeGroup, schedulable *manifest.Node) lint.Finding {
	if !slices.ContainsFunc(groups, func(group nodeGroup) bool { return group.isGeneral }) && !r.placement.IsSet() {
		return lint.Finding{
			Subject: "Scheduler", Location: lint.AtNode(schedulable),
			Message: "the masters are unschedulable, and no MachineSet has any workers",
		}
	}
	finding := lint.Finding{
		Subject:   "IngressController " + r.name,
		Predicate: "its node selector matches no node, so its routers stay pending",
		Location:  lint.AtNode(r.placement.Key("nodeSelector")),
		Fix:       "Give a MachineSet that has replicas those labels, under .spec.template.spec.metadata.labels.",
	}
	if i := slices.IndexFunc(groups, r.selects); i >= 0 {
		t := r.repellent(groups[i])
		finding.Predicate = fmt.Sprintf("every node that it selects is tainted, as with %s on %s, so its routers stay pending", t.key, groups[i].name)
		finding.Location = lint.AtNode(t.at)
		finding.Fix = "Add a toleration under the IngressController's .spec.nodePlacement, or leave some workers untainted."
		if r.placement.IsSet() {
			finding.Related = []lint.Related{{Location: lint.AtNode(r.placement), Message: "the routers' placement"}}
		}
	}
	if r.name == "default" {
		finding.Severity = lint.Error
	}
	return finding
}
