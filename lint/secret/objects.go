package secret

import (
	"slices"
	"strings"
)

// NotShown replaces free text, in which a credential could have any form.
const NotShown = "<not shown>"

// What the installer writes, besides the objects of Cluster API.
var (
	installerKinds = map[string][]string{
		"":                     {"InstallConfig", "Namespace", "Secret"},
		"machine.openshift.io": {"ControlPlaneMachineSet", "Machine", "MachineSet"},
		"config.openshift.io": {
			"ClusterVersion", "DNS", "FeatureGate", "ImageDigestMirrorSet", "Infrastructure",
			"Ingress", "Network", "PKI", "Proxy", "Scheduler",
		},
		"operator.openshift.io": {
			"CloudCredential", "ClusterCSIDriver", "ImageContentSourcePolicy", "IngressController", "MachineConfiguration", "Network",
		},
		"machineconfiguration.openshift.io": {"OSImageStream"},
		"metal3.io":                         {"BareMetalHost", "Provisioning"},
		"rbac.authorization.k8s.io":         {"Role", "RoleBinding"},
	}
	installerConfigMaps = []string{
		"cloud-provider-config", "cluster-config-v1", "ingress-uid", "machine-config-server-ca",
		"openshift-install-manifests", "root-ca", "user-ca-bundle",
	}
	// installerMachineConfigs are names with the pool's role left out.
	installerMachineConfigs = []string{
		"99-chrony", "99-disable-hyperthreading", "99-dual-stack", "99-fips", "99-multipath", "99-powersmt", "99-routes", "99-ssh",
	}
	withoutRole = strings.NewReplacer("-master", "", "-worker", "", "-arbiter", "")
)

// InstallerWrites reports whether the installer writes such an object, so that the places of its credentials are known.
func InstallerWrites(group, kind, name string) bool {
	switch {
	case strings.HasSuffix(group, "cluster.x-k8s.io"):
		return true
	case kind == "ConfigMap":
		return slices.Contains(installerConfigMaps, name)
	case kind == "MachineConfig":
		return slices.Contains(installerMachineConfigs, withoutRole.Replace(name))
	}
	return slices.Contains(installerKinds[group], kind)
}

// HoldsContents reports whether a key of an Ignition config holds a file or a unit, or says where to fetch one.
func HoldsContents(key string) bool {
	return key == "contents" || key == "source" || key == "httpHeaders"
}
