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
	ID:        "singleton-name",
	Severity:  lint.Error,
	Summary:   "an object of which a cluster has only one goes by another name",
	Why:       "Its operator reads only the one name, so the settings have no effect.",
	Fix:       "Rename the object. If the installer has written one already, edit that instead.",
	Auxiliary: true,
	On:        input.Generations,
	Reads:     []manifest.Filter{{Group: manifest.Any, Kind: manifest.Any, Where: isSingleton}},
	Check:     checkSingletons,
}

// singletons are the kinds of a group that have one name.
var singletons = []struct {
	group, name string
	kinds       []string
}{
	{"config.openshift.io", "cluster", []string{
		"APIServer", "Authentication", "Build", "Console", "DNS", "FeatureGate", "Image", "Infrastructure", "Ingress", "Network", "Node",
		"OAuth", "OperatorHub", "PKI", "Project", "Proxy", "Scheduler",
	}},
	{"config.openshift.io", "version", []string{"ClusterVersion"}},
	{"operator.openshift.io", "cluster", []string{
		"Authentication", "CloudCredential", "Config", "Console", "CSISnapshotController", "Etcd", "KubeAPIServer", "KubeControllerManager",
		"KubeScheduler", "MachineConfiguration", "Network", "OpenShiftAPIServer", "ServiceCA", "Storage",
	}},
	{"operator.openshift.io", "default", []string{"DNS"}},
	{"imageregistry.operator.openshift.io", "cluster", []string{"Config", "ImagePruner"}},
	{"samples.operator.openshift.io", "cluster", []string{"Config"}},
	{configGroup, "cluster", []string{"OSImageStream"}},
	{"autoscaling.openshift.io", "default", []string{"ClusterAutoscaler"}},
	{"metal3.io", "provisioning-configuration", []string{"Provisioning"}},
}

func checkSingletons(p *lint.Pass, g *cluster.Generation) {
	for _, object := range g.Objects {
		for _, singleton := range singletons {
			if singleton.group != object.Group || !slices.Contains(singleton.kinds, object.Kind) {
				continue
			}
			switch name := object.Root.Get("metadata.name"); {
			case name.Text() == singleton.name:
				p.Checked()
			case !name.IsEmpty() && !name.IsUnknown():
				p.Report(lint.Finding{
					Subject:   g.Subject(object),
					Predicate: fmt.Sprintf("only the %s called %q is read, so this one has no effect", object.Kind, singleton.name),
					Location:  lint.AtNode(name),
				})
			}
		}
	}
}

func isSingleton(object *manifest.Object) bool {
	for _, singleton := range singletons {
		if singleton.group == object.Group && slices.Contains(singleton.kinds, object.Kind) {
			return true
		}
	}
	return false
}
