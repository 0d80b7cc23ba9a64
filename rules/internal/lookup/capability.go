package lookup

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// A Capability is an optional component of OpenShift.
type Capability string

// The capabilities that rules ask about.
const (
	BareMetal              Capability = "baremetal"
	Build                  Capability = "Build"
	CloudControllerManager Capability = "CloudControllerManager"
	CloudCredential        Capability = "CloudCredential"
	Console                Capability = "Console"
	CSISnapshot            Capability = "CSISnapshot"
	DeploymentConfig       Capability = "DeploymentConfig"
	ImageRegistry          Capability = "ImageRegistry"
	Ingress                Capability = "Ingress"
	MachineAPI             Capability = "MachineAPI"
	Marketplace            Capability = "marketplace"
	NodeTuning             Capability = "NodeTuning"
	OLM                    Capability = "OperatorLifecycleManager"
	OLMv1                  Capability = "OperatorLifecycleManagerV1"
	Samples                Capability = "openshift-samples"
	Storage                Capability = "Storage"
)

// firstBaseline is the first baseline set that has each capability. See ClusterVersionCapabilitySets in openshift/api.
var firstBaseline = map[Capability]string{
	BareMetal: "4.11", MachineAPI: "4.11", Marketplace: "4.11", Samples: "4.11",
	Console: "4.12", CSISnapshot: "4.12", Storage: "4.12",
	NodeTuning: "4.13",
	Build:      "4.14", DeploymentConfig: "4.14", ImageRegistry: "4.14",
	CloudCredential: "4.15", OLM: "4.15",
	CloudControllerManager: "4.16", Ingress: "4.16",
	OLMv1: "4.18",
}

// DisabledBy returns the baselineCapabilitySet that leaves a capability out of the cluster.
// It returns nil if the capability is enabled, or may be.
func DisabledBy(g *cluster.Generation, capability Capability) *manifest.Node {
	settings := capabilitySettings(g)
	// An older release installs some of these whatever the settings say.
	if capability == "" || g.Target.IsOld() || settings.IsUnknown() {
		return nil
	}
	for _, added := range settings.Key("additionalEnabledCapabilities").Items() {
		if added.IsUnknown() || added.Text() == string(capability) {
			return nil
		}
	}
	baseline := settings.Key("baselineCapabilitySet")
	version, isVersion := release.Parse(strings.TrimPrefix(baseline.Text(), "v"))
	if baseline.Text() == "None" || isVersion && version.IsBefore(release.MustParse(firstBaseline[capability])) {
		return baseline
	}
	return nil
}

// capabilitySettings returns the capabilities of the ClusterVersion or, before there is one, of the install-config.
func capabilitySettings(g *cluster.Generation) *manifest.Node {
	if version := Find(g, "config.openshift.io", "ClusterVersion"); version != nil {
		return version.Root.Get("spec.capabilities")
	}
	return Setting(g, "capabilities")
}
