package inventory

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

const olmGroup = "operators.coreos.com"

// addSubscription adds what OLM needs before it installs an operator: exactly one OperatorGroup, and the catalog.
func (r *referenceList) addSubscription(subject string, object *manifest.Object) {
	if namespace := object.Root.Get("metadata.namespace"); !namespace.IsEmpty() {
		groups := r.operatorGroups[object.Namespace]
		if slices.Contains(namespacesWithOperatorGroup, object.Namespace) {
			groups++
		}
		r.expect(groups == 1, subject, namespace,
			fmt.Sprintf("namespace %q has %d OperatorGroups, but needs exactly one, so the operator is never installed", object.Namespace, groups),
			"Put one OperatorGroup in the Subscription's namespace. The release already has one in openshift-operators.")
	}
	source := object.Root.Get("spec.source")
	sourceNamespace := object.Root.Get("spec.sourceNamespace")
	if source.IsEmpty() || sourceNamespace.IsEmpty() || sourceNamespace.IsUnknown() {
		return
	}
	problem := r.catalogProblem(source.Text(), sourceNamespace.Text(), object.Namespace)
	r.expect(problem == "", subject, source, fmt.Sprintf("refers to the catalog %s/%s, %s", sourceNamespace.Text(), source.Text(), problem),
		"Set spec.source and spec.sourceNamespace to those of a CatalogSource in the manifests, or of a default catalog that is enabled.")
}

// catalogProblem says why a Subscription in a namespace cannot use a catalog. It returns "" if it can.
func (r *referenceList) catalogProblem(name, namespace, subscriber string) string {
	catalog := r.find("CatalogSource", name, namespace)
	isDefault := namespace == catalogNamespace && slices.Contains(defaultCatalogs, name)
	switch {
	case catalog != nil && catalog.Namespace == namespace:
		if namespace != catalogNamespace && namespace != subscriber {
			return "which only its own namespace can use, since it is not in " + catalogNamespace
		}
		return ""
	case catalog != nil && !isDefault:
		return fmt.Sprintf("but that CatalogSource is in namespace %q", catalog.Namespace)
	case !isDefault:
		return "which is neither in the manifests nor a default catalog"
	case lookup.DisabledBy(r.generation, lookup.Marketplace) != nil:
		return "which does not exist without the marketplace capability"
	case r.isDisabledByOperatorHub(name):
		return "which the OperatorHub disables"
	default:
		return ""
	}
}

func (r *referenceList) isDisabledByOperatorHub(catalog string) bool {
	hub := r.find("OperatorHub", "cluster", "")
	if hub == nil {
		return false
	}
	for _, source := range hub.Root.Get("spec.sources").Items() {
		if source.Key("name").Text() == catalog {
			return source.Key("disabled").IsTrue()
		}
	}
	return hub.Root.Get("spec.disableAllDefaultSources").IsTrue()
}
