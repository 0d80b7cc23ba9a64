package schema

import (
	"fmt"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

func TestWhatEachReleaseAccepts(t *testing.T) {
	const (
		config        = "{apiVersion: config.openshift.io/v1, metadata: {name: cluster}, kind: %s, spec: %s}"
		machineConfig = "{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfig, metadata: {name: a}, spec: {config: {ignition: {version: %s}}}}"
	)
	cgroupV1 := fmt.Sprintf(config, "Node", "{cgroupMode: v1}")
	kms := fmt.Sprintf(config, "APIServer", "{encryption: {type: KMS}}")
	novelCipher := fmt.Sprintf(config, "APIServer", "{encryption: {type: chacha}}")
	adherence := fmt.Sprintf(config, "APIServer", "{tlsAdherence: StrictAllComponents}")
	pinnedImages := "{apiVersion: machineconfiguration.openshift.io/v1, kind: PinnedImageSet, metadata: {name: a}, spec: {pinnedImages: [{name: a}]}}"
	betaRole := "{apiVersion: rbac.authorization.k8s.io/v1beta1, kind: Role, metadata: {name: a, namespace: b}}"
	nutanixCluster := "{apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: NutanixCluster, metadata: {name: a}, spec: " +
		"{failureDomains: [{name: a, cluster: {type: name, name: a}, subnets: [{type: name, name: a}]}]}}"
	cpuOptions := "{apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: a}, spec: {providerSpec: {value: " +
		"{kind: AWSMachineProviderConfig, cpuOptions: {confidentialCompute: Disabled}}}}}"

	// A release that ends in "?" is a development build's. A verdict that starts with "?" is uncertain.
	for _, c := range []struct{ release, featureSet, object, want string }{
		{"4.18", "Default", cgroupV1, ""},
		{"4.19", "Default", cgroupV1, `the value "v1" of spec.cgroupMode is not available in OpenShift 4.19; it needs OpenShift 4.16 to 4.18`},
		{"4.18?", "Default", cgroupV1, ""},
		{"", "", cgroupV1, ""},
		{"", "", fmt.Sprintf(config, "Node", "{cgroupMode: v3}"), "must be one of"},

		{"5.0?", "Default", kms, "not available in OpenShift 5.0 with the Default feature set; it needs the feature set TechPreviewNoUpgrade"},
		{"5.0?", "TechPreviewNoUpgrade", kms, ""},
		{"5.0?", "CustomNoUpgrade", kms, ""},
		{"5.0?", "", kms, ""},
		{"", "Default", kms, "not available in the Default feature set"},
		{"4.16", "Default", kms, "it needs the feature set TechPreviewNoUpgrade and OpenShift 4.1"},
		{"5.0", "Default", kms, "?it needs the feature set TechPreviewNoUpgrade"},

		{"4.22", "Default", novelCipher, "must be one of"},
		{"5.1", "Default", novelCipher, "?must be one of"},
		{"4.12", "Default", novelCipher, "?must be one of"},
		{"5.1", "Default", fmt.Sprintf(config, "APIServer", "{encryption: {type: AESCBC}}"), "must be one of"},

		{"5.0?", "Default", adherence, "spec.tlsAdherence is ignored by OpenShift 5.0 with the Default feature set"},
		{"5.0?", "TechPreviewNoUpgrade", adherence, ""},
		{"5.0?", "Default", fmt.Sprintf(config, "APIServer", `{tlsAdherence: ""}`), ""},
		{"5.0?", "Default", fmt.Sprintf(config, "APIServer", "{tlsAdherance: StrictAllComponents}"), `did you mean "tlsAdherence"`},
		{"4.18", "Default", cpuOptions, "cpuOptions is ignored by OpenShift 4.18; it needs OpenShift 4.21 or later"},
		{"4.20?", "Default", cpuOptions, ""},

		{"4.16", "Default", pinnedImages, "PinnedImageSet of machineconfiguration.openshift.io/v1 is not available in OpenShift 4.16"},
		{"4.6", "Default", betaRole, ""},
		{"4.16", "Default", betaRole, "is not served"},
		{"4.18", "Default", nutanixCluster, ""},
		{"5.0?", "Default", nutanixCluster, "spec.failureDomains[0].controlPlane is required"},

		{"4.18", "Default", fmt.Sprintf(machineConfig, "3.5.0"), "Ignition 3.5.0 is not available in OpenShift 4.18; use 3.4.0 or lower"},
		{"4.18", "Default", fmt.Sprintf(machineConfig, "3.4.0"), ""},
		{"4.18?", "Default", fmt.Sprintf(machineConfig, "3.5.0"), ""},
		{"4.12", "Default", fmt.Sprintf(machineConfig, "3.4.0"), "use 3.2.0 or lower"},
		{"", "", fmt.Sprintf(machineConfig, "3.5.0"), ""},
	} {
		var target release.Target
		if version, ok := release.Parse(strings.TrimSuffix(c.release, "?")); ok {
			target = release.Exactly(version)
			if strings.HasSuffix(c.release, "?") {
				target = release.OfDevelopmentBuild(version)
			}
		}
		target.FeatureSet = release.FeatureSet(c.featureSet)

		object := must(manifest.Parse("a.yaml", []byte(c.object)))[0]
		validation := Builtin().Check(object, Options{Target: target, IsDefined: func(*manifest.Object) bool { return false }})
		validation.CheckConstraints()
		var got Violation
		if len(validation.Violations) > 0 {
			got = validation.Violations[0]
		}
		want, isUncertain := strings.CutPrefix(c.want, "?")
		if !strings.Contains(got.Message, want) || (want == "") != (got.Message == "") || got.IsUncertain != isUncertain {
			t.Errorf("%s %s, %s:\ngot  %q (uncertain: %t)\nwant %q", c.release, c.featureSet, c.object, got.Message, got.IsUncertain, c.want)
		}
	}
}
