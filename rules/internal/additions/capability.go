package additions

import (
	"cmp"
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// CapabilityDisabled is the rule capability-disabled.
var CapabilityDisabled = lint.Rule{
	ID:       "capability-disabled",
	Severity: lint.Warning,
	Summary:  "an object belongs to a cluster capability that is not enabled",
	Why:      "Without the capability, nothing serves the object's kind or acts on it. The bootstrap may try to create it until it times out.",
	Fix:      "Add the capability to capabilities.additionalEnabledCapabilities in the install-config, or remove the object.",
	Notes: "The installer writes Machines and MachineSets even without the MachineAPI capability, and expects you to delete them. So " +
		"repeat does not run this rule.",
	Auxiliary: true,
	On:        []input.Kind{input.InstallDir, input.Config},
	Reads:     []manifest.Filter{{Group: manifest.Any, Kind: manifest.Any, Where: needsCapability}},
	Check:     checkCapabilities,
}

// capabilityOfGroup has the API groups that come with a capability, and capabilityOfKind the kinds of the shared groups that do.
var (
	capabilityOfGroup = map[string]lookup.Capability{
		"apps.openshift.io":                   lookup.DeploymentConfig,
		"autoscaling.openshift.io":            lookup.MachineAPI,
		"build.openshift.io":                  lookup.Build,
		"cloudcredential.openshift.io":        lookup.CloudCredential,
		"console.openshift.io":                lookup.Console,
		"imageregistry.operator.openshift.io": lookup.ImageRegistry,
		"machine.openshift.io":                lookup.MachineAPI,
		"metal3.io":                           lookup.BareMetal,
		"olm.operatorframework.io":            lookup.OLMv1,
		"operators.coreos.com":                lookup.OLM,
		performanceGroup:                      lookup.NodeTuning,
		"samples.operator.openshift.io":       lookup.Samples,
		"snapshot.storage.k8s.io":             lookup.CSISnapshot,
		"tuned.openshift.io":                  lookup.NodeTuning,
	}
	capabilityOfKind = map[string]lookup.Capability{
		configGroup + "/Build":               lookup.Build,
		configGroup + "/OperatorHub":         lookup.Marketplace,
		operatorGroup + "/ClusterCSIDriver":  lookup.Storage,
		operatorGroup + "/Console":           lookup.Console,
		operatorGroup + "/IngressController": lookup.Ingress,
		operatorGroup + "/Storage":           lookup.Storage,
	}
)

func capabilityOf(object *manifest.Object) lookup.Capability {
	return cmp.Or(capabilityOfGroup[object.Group], capabilityOfKind[object.Group+"/"+object.Kind])
}

func needsCapability(object *manifest.Object) bool { return capabilityOf(object) != "" }

func checkCapabilities(p *lint.Pass, g *cluster.Generation) {
	if !lookup.Setting(g, "capabilities").IsSet() && lookup.Find(g, configGroup, "ClusterVersion") == nil {
		return
	}
	p.Checked()
	disabledBy := map[lookup.Capability]*manifest.Node{}
	for _, object := range lookup.ToBeCreated(g) {
		capability := capabilityOf(object)
		baseline, isKnown := disabledBy[capability]
		if !isKnown {
			baseline = lookup.DisabledBy(g, capability)
			disabledBy[capability] = baseline
		}
		if baseline == nil {
			continue
		}
		p.Report(lint.Finding{
			Subject:   g.Subject(object),
			Predicate: fmt.Sprintf("needs the %s capability, which is not enabled", capability),
			Location:  lint.AtNode(object.Root.Key("kind")),
			Related:   []lint.Related{{Location: lint.AtNode(baseline), Message: "the capabilities"}},
		})
	}
}
