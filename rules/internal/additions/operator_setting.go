package additions

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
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
	Reads: settingChecks.reads(
		manifest.Filter{Kind: "Secret", Where: isInConfigOrIngress},
		manifest.Filter{Kind: "ConfigMap", Where: isInConfigOrIngress},
		manifest.Filter{Kind: "PersistentVolumeClaim", Where: isForRegistry},
		manifest.Filter{Group: manifest.Any, Kind: manifest.Any, Where: isMirrorSet}),
	Check: settingChecks.run,
}

var settingChecks = kindChecks{
	{Filter: manifest.Filter{Kind: "ConfigMap", Where: isForMonitoring}, check: checkMonitoring},
	onKind(clusterGroup, "APIServer", checkAPICertificates),
	onKind(clusterGroup, "Image", checkRegistrySources),
	onKind(clusterGroup, "Image", checkRegistryCAs),
	onKind(clusterGroup, "OAuth", checkIdentityProviders),
	onKind(operatorGroup, "IngressController", checkIngressController),
	onKind("autoscaling.openshift.io", "ClusterAutoscaler", checkClusterAutoscaler),
	onKind("autoscaling.openshift.io", "MachineAutoscaler", checkMachineAutoscaler),
	onKind("imageregistry.operator.openshift.io", "Config", checkRegistryStorage),
	onKind(performanceGroup, "PerformanceProfile", checkPerformanceProfile),
	onKind(storageGroup, "StorageClass", checkDefaultClass),
}

func isInConfigOrIngress(object *manifest.Object) bool {
	return object.Namespace == "openshift-config" || object.Namespace == "openshift-ingress"
}

func isForRegistry(object *manifest.Object) bool {
	return object.Namespace == "openshift-image-registry"
}

func checkMachineAutoscaler(c objectCheck) {
	checkBounds(c, c.at("spec.minReplicas"), c.at("spec.maxReplicas"))
}

func checkClusterAutoscaler(c objectCheck) {
	limits := c.at("spec.resourceLimits")
	for _, limit := range slices.Concat([]*manifest.Node{limits.Key("cores"), limits.Key("memory")}, limits.Key("gpus").Items()) {
		checkBounds(c, limit.Key("min"), limit.Key("max"))
	}
	if !c.generation.Kind.IsGeneration() {
		return
	}
	own := c.generation.Clusters[0]
	nodes := len(own.Masters)
	for _, m := range own.Workers {
		count, _ := m.Count()
		nodes += count
	}
	if most, _ := limits.Key("maxNodesTotal").Int(); most > 0 && most <= nodes {
		c.warn(limits.Key("maxNodesTotal"), "is %d, but the cluster starts with %d nodes, masters included, so it can never grow", most, nodes)
	}
}

func checkBounds(c objectCheck, lower, upper *manifest.Node) {
	least, _ := lower.Int()
	if most, isNumber := upper.Int(); isNumber && least > most {
		c.warn(lower, "is %d, which is more than the %s of %d", least, upper.Name(), most)
	}
}

func checkDefaultClass(c objectCheck) {
	mark := defaultClassMark(c.object)
	if !isTrue(mark) || !c.generation.Kind.IsOneCluster() {
		return
	}
	for _, other := range c.generation.Objects {
		if other == c.object {
			return
		}
		if other.Kind == "StorageClass" && isTrue(defaultClassMark(other)) {
			c.say(lint.Warning, mark, fmt.Sprintf("is marked as the default, and so is %s", c.generation.Subject(other)))
			return
		}
	}
}

func defaultClassMark(class *manifest.Object) *manifest.Node {
	return class.Root.Get("metadata.annotations").Key("storageclass.kubernetes.io/is-default-class")
}
