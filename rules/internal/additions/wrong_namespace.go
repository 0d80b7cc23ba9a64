package additions

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
	"github.com/manifestlint/manifestlint/rules/internal/objectcheck"
)

// WrongNamespace is the rule wrong-namespace.
var WrongNamespace = lint.Rule{
	ID:         "wrong-namespace",
	Severity:   lint.Warning,
	Summary:    "an object is not in the namespace that its operator watches",
	Why:        "The API server accepts the object, and the operator never sees it.",
	Fix:        "Change metadata.namespace as the message describes.",
	FixInRound: "The installer generated this object in the wrong namespace, which is an installer bug. See pkg/asset/manifests.",
	Notes:      "schema-violation checks the namespace of Machine API's objects, and dangling-reference that of an object which another names.",
	Auxiliary:  true,
	On:         input.GenerationsAndConfigs,
	Reads:      []manifest.Filter{{Group: manifest.Any, Kind: manifest.Any, Where: hasFixedNamespace}},
	Check:      checkNamespaces,
}

// fixedNamespaces lists the objects that are read from only one namespace. An empty name stands for any.
var fixedNamespaces = []struct{ group, kind, name, namespace string }{
	{group: operatorGroup, kind: "IngressController", namespace: "openshift-ingress-operator"},
	{group: "autoscaling.openshift.io", kind: "MachineAutoscaler", namespace: "openshift-machine-api"},
	{group: "tuned.openshift.io", kind: "Tuned", namespace: "openshift-cluster-node-tuning-operator"},
	{kind: "ConfigMap", name: lookup.ClusterMonitoringConfig, namespace: "openshift-monitoring"},
	{kind: "ConfigMap", name: lookup.UserWorkloadMonitoringConfig, namespace: "openshift-user-workload-monitoring"},
	{kind: "Secret", name: "alertmanager-main", namespace: "openshift-monitoring"},
	{kind: "Secret", name: "image-registry-private-configuration-user", namespace: "openshift-image-registry"},
}

func hasFixedNamespace(object *manifest.Object) bool { return fixedNamespace(object) != "" }

func fixedNamespace(object *manifest.Object) string {
	for _, fixed := range fixedNamespaces {
		if object.Is(fixed.group, fixed.kind) && (fixed.name == "" || fixed.name == object.Name) {
			return fixed.namespace
		}
	}
	return ""
}

func checkNamespaces(p *lint.Pass, g *cluster.Generation) {
	for _, object := range g.Objects {
		want := fixedNamespace(object)
		if want == "" || object.Namespace == "" || object.IsLive() {
			continue
		}
		p.Checked()
		if object.Namespace != want {
			c := objectcheck.Subject{Pass: p, Generation: g, Object: object}
			c.WarnField(c.At("metadata.namespace"), "is %q, but its operator reads it only from %q", object.Namespace, want)
		}
	}
}
