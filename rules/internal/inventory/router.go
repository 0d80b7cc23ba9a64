package inventory

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// A router is the pods of one IngressController.
type router struct {
	name string
	// placement is not set if the directory has no such object.
	placement *manifest.Node
	// selector is nil if it is invalid, as one with a placeholder is.
	selector labels.Selector
	// onePerNode is spec.replicas if each pod needs a node of its own, for its ports. Otherwise it is nil.
	onePerNode *manifest.Node
}

// routersOf lists the generation's routers. The default one is there even if no object describes it.
func routersOf(g *cluster.Generation) []router {
	var routers []router
	hasDefault := false
	for _, object := range lookup.All(g, "operator.openshift.io", "IngressController") {
		r := newRouter(object.Name, object.Root.Get("spec.nodePlacement"))
		strategy := object.Root.Get("spec.endpointPublishingStrategy.type")
		isOnPremises := slices.Contains([]string{"BareMetal", "Nutanix", "OpenStack", "VSphere"}, lookup.Platform(g))
		if strategy.Text() == "HostNetwork" || strategy.IsEmpty() && isOnPremises {
			r.onePerNode = object.Root.Get("spec.replicas")
		}
		routers = append(routers, r)
		if object.Name == "default" {
			hasDefault = true
		}
	}
	if !hasDefault {
		routers = append(routers, newRouter("default", &manifest.Node{}))
	}
	return routers
}

func newRouter(name string, placement *manifest.Node) router {
	r := router{name: name, placement: placement}
	stated := placement.Key("nodeSelector")
	if !stated.IsSet() {
		r.selector = labels.Set{roleLabel + "worker": ""}.AsSelectorPreValidated()
		return r
	}
	selector, isValid := lookup.Selector(stated)
	if !isValid {
		return r
	}
	r.selector = labels.NewSelector()
	requirements, _ := selector.Requirements()
	for _, requirement := range requirements {
		if !isSetByTheNode(requirement.Key()) {
			r.selector = r.selector.Add(requirement)
		}
	}
	return r
}

// isSetByTheNode reports whether a label is one that no manifest sets, such as a zone or an architecture.
func isSetByTheNode(key string) bool {
	if strings.HasPrefix(key, roleLabel) {
		return false
	}
	domain, _, _ := strings.Cut(key, "/")
	return strings.HasSuffix(domain, "kubernetes.io") || domain == "node.openshift.io"
}

func (r router) selects(group nodeGroup) bool {
	return r.selector != nil && r.selector.Matches(group.labels)
}

func (r router) firstSelected(groups []nodeGroup) (nodeGroup, bool) {
	for _, group := range groups {
		if r.selects(group) {
			return group, true
		}
	}
	return nodeGroup{}, false
}

// countNodes counts the nodes on which the router can run.
func (r router) countNodes(groups []nodeGroup) int {
	count := 0
	for _, group := range groups {
		if r.selects(group) && r.untoleratedTaint(group) == nil {
			count += group.size
		}
	}
	return count
}

func (r router) canRunOnAny(groups []nodeGroup) bool {
	for _, group := range groups {
		if r.selects(group) && r.untoleratedTaint(group) == nil {
			return true
		}
	}
	return false
}

// untoleratedTaint returns the first of a group's taints that the router does not tolerate, or nil.
func (r router) untoleratedTaint(group nodeGroup) *taint {
	for _, t := range group.taints {
		if !r.tolerates(t) {
			return &t
		}
	}
	return nil
}

func (r router) tolerates(t taint) bool {
	for _, toleration := range r.placement.Key("tolerations").Items() {
		key := toleration.Key("key")
		effect := toleration.Key("effect")
		keyMatches := key.IsEmpty() || key.Text() == t.key
		effectMatches := effect.IsEmpty() || effect.Text() == t.effect
		valueMatches := toleration.Key("operator").Text() == "Exists" || toleration.Key("value").Text() == t.value
		if keyMatches && effectMatches && valueMatches {
			return true
		}
	}
	return false
}
