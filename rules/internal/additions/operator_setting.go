package additions

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/objectcheck"
)

// OperatorSetting is the rule operator-setting.
var OperatorSetting = lint.Rule{
	ID:         "operator-setting",
	Severity:   lint.Warning,
	Summary:    "an operator's configuration is valid for the API server, but the operator will reject it or cannot act on it",
	Why:        "The operator becomes degraded, or the feature stays off. The install can time out waiting for it.",
	Fix:        "Change the object as the message describes.",
	FixInRound: "The installer generated this object, so this is an installer bug. See pkg/asset/manifests.",
	Notes: "It checks monitoring, identity providers, serving certificates, allowed registries, the image registry's storage, " +
		"autoscalers, default storage classes, IngressControllers' domains and PerformanceProfiles.",
	Auxiliary: true,
	On:        input.Manifests,
	Reads: settingChecks.Reads(
		manifest.Filter{Kind: "Secret", Where: isInConfigOrIngress},
		manifest.Filter{Kind: "ConfigMap", Where: isInConfigOrIngress},
		manifest.Filter{Kind: "PersistentVolumeClaim", Where: isForRegistry},
		manifest.Filter{Group: manifest.Any, Kind: manifest.Any, Where: isMirrorSet}),
	Check: settingChecks.Run,
}

var settingChecks = objectcheck.Parts{
	{Filter: manifest.Filter{Kind: "ConfigMap", Where: isForMonitoring}, Check: checkMonitoring},
	objectcheck.OnKind(configGroup, "APIServer", checkAPICertificates),
	objectcheck.OnKind(configGroup, "Image", checkRegistrySources),
	objectcheck.OnKind(configGroup, "Image", checkRegistryCAs),
	objectcheck.OnKind(configGroup, "OAuth", checkIdentityProviders),
	objectcheck.OnKind(operatorGroup, "IngressController", checkIngressController),
	objectcheck.OnKind("autoscaling.openshift.io", "ClusterAutoscaler", checkClusterAutoscaler),
	objectcheck.OnKind("autoscaling.openshift.io", "MachineAutoscaler", checkMachineAutoscaler),
	objectcheck.OnKind("imageregistry.operator.openshift.io", "Config", checkRegistryStorage),
	objectcheck.OnKind(performanceGroup, "PerformanceProfile", checkPerformanceProfile),
	objectcheck.OnKind(storageGroup, "StorageClass", checkDefaultClass),
}

func isInConfigOrIngress(object *manifest.Object) bool {
	return object.Namespace == "openshift-config" || object.Namespace == "openshift-ingress"
}

func isForRegistry(object *manifest.Object) bool {
	return object.Namespace == "openshift-image-registry"
}

func checkMachineAutoscaler(c objectcheck.Subject) {
	checkBounds(c, c.At("spec.minReplicas"), c.At("spec.maxReplicas"))
}

func checkClusterAutoscaler(c objectcheck.Subject) {
	limits := c.At("spec.resourceLimits")
	for _, limit := range slices.Concat([]*manifest.Node{limits.Key("cores"), limits.Key("memory")}, limits.Key("gpus").Items()) {
		checkBounds(c, limit.Key("min"), limit.Key("max"))
	}
	if !c.Generation.Kind.IsGeneration() {
		return
	}
	own := c.Generation.Clusters[0]
	nodes := len(own.Masters)
	for _, m := range own.Workers {
		count, _ := m.Count()
		nodes += count
	}
	if most, _ := limits.Key("maxNodesTotal").Int(); most > 0 && most <= nodes {
		c.WarnField(limits.Key("maxNodesTotal"), "is %d, but the cluster starts with %d nodes, masters included, so it can never grow", most, nodes)
	}
}

func checkBounds(c objectcheck.Subject, lower, upper *manifest.Node) {
	least, _ := lower.Int()
	if most, isNumber := upper.Int(); isNumber && least > most {
		c.WarnField(lower, "is %d, which is more than the %s of %d", least, upper.Name(), most)
	}
}

func checkDefaultClass(c objectcheck.Subject) {
	mark := defaultClassMark(c.Object)
	if !mark.IsTrue() || !c.Generation.Kind.IsOneCluster() {
		return
	}
	for _, other := range c.Generation.Objects {
		if other == c.Object {
			return
		}
		if other.Kind == "StorageClass" && defaultClassMark(other).IsTrue() {
			c.Report(lint.Warning, mark, fmt.Sprintf("is marked as the default, and so is %s", c.Generation.Subject(other)))
			return
		}
	}
}

func defaultClassMark(class *manifest.Object) *manifest.Node {
	return class.Root.Get("metadata.annotations").Key("storageclass.kubernetes.io/is-default-class")
}
