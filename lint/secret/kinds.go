package secret

import (
	"slices"
	"strings"
)

// anyKind stands for every kind of a group.
const anyKind = "*"

// knownKinds lists, by API group, the kinds whose fields are known well enough to say where a secret can be.
// Before adding one, check that [Place.Below] covers each of its fields that takes arbitrary text.
var knownKinds = map[string][]string{
	"": {
		"LimitRange", "Namespace", "Node", "PersistentVolume", "PersistentVolumeClaim", "Pod", "ResourceQuota",
		"Service", "ServiceAccount",
	},
	"apps":                      {"DaemonSet", "Deployment", "StatefulSet"},
	"batch":                     {"CronJob", "Job"},
	"networking.k8s.io":         {"NetworkPolicy"},
	"policy":                    {"PodDisruptionBudget"},
	"rbac.authorization.k8s.io": {"ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"},
	"scheduling.k8s.io":         {"PriorityClass"},
	"storage.k8s.io":            {"StorageClass"},

	"cluster.x-k8s.io":                {anyKind},
	"infrastructure.cluster.x-k8s.io": {anyKind},
	"ipam.cluster.x-k8s.io":           {anyKind},
	"metal3.io":                       {"BareMetalHost", "Provisioning"},
	"operators.coreos.com":            {"CatalogSource", "OperatorGroup", "Subscription"},
	"ec2.services.k8s.aws":            {anyKind},

	"autoscaling.openshift.io":     {"ClusterAutoscaler", "MachineAutoscaler"},
	"cloudcredential.openshift.io": {"CredentialsRequest"},
	"config.openshift.io": {
		"APIServer", "Authentication", "Build", "ClusterImagePolicy", "ClusterVersion", "Console", "DNS", "FeatureGate", "Image",
		"ImageContentPolicy", "ImageDigestMirrorSet", "ImagePolicy", "ImageTagMirrorSet", "Infrastructure", "Ingress", "Network", "Node",
		"OAuth", "OperatorHub", "PKI", "Project", "Proxy", "Scheduler",
	},
	"hive.openshift.io":                   {"MachinePool"},
	"imageregistry.operator.openshift.io": {"Config", "ImagePruner"},
	"machine.openshift.io":                {"ControlPlaneMachineSet", "Machine", "MachineHealthCheck", "MachineSet"},
	"machineconfiguration.openshift.io":   {"ContainerRuntimeConfig", "KubeletConfig", "MachineConfigPool", "OSImageStream", "PinnedImageSet"},
	"operator.openshift.io": {
		"CloudCredential", "ClusterCSIDriver", "Console", "DNS", "Etcd", "ImageContentSourcePolicy", "IngressController",
		"MachineConfiguration", "Network", "Storage",
	},
	"performance.openshift.io":      {"PerformanceProfile"},
	"samples.operator.openshift.io": {"Config"},
}

// installerConfigMaps hold documents whose format is known, and whose credentials are redacted one by one.
var installerConfigMaps = []string{
	"cloud-provider-config", "cluster-config-v1", "ingress-uid", "machine-config-server-ca",
	"openshift-install-manifests", "root-ca", "user-ca-bundle",
}

// PlaceOfObject returns the place at the top of an object.
func PlaceOfObject(group, kind, name string) Place {
	switch {
	case group == "" && kind == "ConfigMap" && slices.Contains(installerConfigMaps, name):
		return installerConfigMap
	case group == "" && (kind == "ConfigMap" || kind == "Secret"):
		return dataObject
	case group == "" && kind == "InstallConfig":
		return Vetted
	case group == "" && kind == "AgentConfig":
		return agentConfigField
	case kind == "MachineConfig" && strings.HasPrefix(group, "machineconfiguration."):
		return machineConfigField
	case slices.Contains(knownKinds[group], kind), slices.Contains(knownKinds[group], anyKind):
		return knownField
	default:
		return unknownObject
	}
}
