package additions

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// SingletonName is the rule singleton-name.
var SingletonName = lint.Rule{
	ID:         "singleton-name",
	Severity:   lint.Error,
	Summary:    "a cluster-wide configuration object does not have the name that its operator reads",
	Why:        "The operator reads only the object with one fixed name, usually \"cluster\", so these settings have no effect.",
	Fix:        "Rename the object. If the installer already generated one of this kind, edit that file instead.",
	FixInRound: "The installer generated this object with the wrong name, which is an installer bug. See pkg/asset/manifests.",
	Auxiliary:  true,
	On:         input.GenerationsAndConfigs,
	Reads:      []manifest.Filter{{Group: manifest.Any, Kind: manifest.Any, Where: isSingleton}},
	Check:      checkSingletons,
}

// singletons lists the kinds of which a cluster has only one object, with the name that it must have.
var singletons = []struct {
	group, name string
	kinds       []string
}{
	{group: "config.openshift.io", name: "cluster", kinds: []string{
		"APIServer", "Authentication", "Build", "Console", "DNS", "FeatureGate", "Image", "Infrastructure", "Ingress", "Network", "Node",
		"OAuth", "OperatorHub", "PKI", "Project", "Proxy", "Scheduler",
	}},
	{group: "config.openshift.io", name: "version", kinds: []string{"ClusterVersion"}},
	{group: "operator.openshift.io", name: "cluster", kinds: []string{
		"Authentication", "CloudCredential", "Config", "Console", "CSISnapshotController", "Etcd", "KubeAPIServer", "KubeControllerManager",
		"KubeScheduler", "MachineConfiguration", "Network", "OpenShiftAPIServer", "ServiceCA", "Storage",
	}},
	{group: "operator.openshift.io", name: "default", kinds: []string{"DNS"}},
	{group: "imageregistry.operator.openshift.io", name: "cluster", kinds: []string{"Config", "ImagePruner"}},
	{group: "samples.operator.openshift.io", name: "cluster", kinds: []string{"Config"}},
	{group: "machineconfiguration.openshift.io", name: "cluster", kinds: []string{"OSImageStream"}},
	{group: "autoscaling.openshift.io", name: "default", kinds: []string{"ClusterAutoscaler"}},
	{group: "metal3.io", name: "provisioning-configuration", kinds: []string{"Provisioning"}},
}

func checkSingletons(p *lint.Pass, g *cluster.Generation) {
	for _, object := range g.Objects {
		want := singletonName(object)
		if want == "" {
			continue
		}
		name := object.Root.Get("metadata.name")
		switch {
		case name.Text() == want:
			p.Checked()
		case !name.IsEmpty() && !name.IsUnknown():
			p.Report(lint.Finding{
				Subject:   g.Subject(object),
				Predicate: fmt.Sprintf("metadata.name must be %q, but is %q; its operator ignores any other %s", want, name.Text(), object.Kind),
				Location:  lint.AtNode(name),
			})
		}
	}
}

func isSingleton(object *manifest.Object) bool { return singletonName(object) != "" }

// singletonName returns the name that an object of this kind must have, or "" if it may have any.
func singletonName(object *manifest.Object) string {
	for _, singleton := range singletons {
		if singleton.group == object.Group && slices.Contains(singleton.kinds, object.Kind) {
			return singleton.name
		}
	}
	return ""
}
