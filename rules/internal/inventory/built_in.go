package inventory

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// This file lists what the release itself creates, so that a reference to it needs no manifest.

// releaseNamespaces are those of any supported release, without their "openshift-".
var releaseNamespaces = strings.Fields(`
	apiserver apiserver-operator authentication authentication-operator catalogd cloud-controller-manager
	cloud-controller-manager-operator cloud-credential-operator cloud-network-config-controller cloud-platform-infra cluster-api
	cluster-api-operator cluster-csi-drivers cluster-machine-approver cluster-node-tuning-operator cluster-olm-operator
	cluster-samples-operator cluster-storage-operator cluster-version compatibility-requirements-operator config config-managed
	config-operator console console-operator console-user-settings controller-manager controller-manager-operator dns dns-operator etcd
	etcd-operator frr-k8s host-network image-registry infra ingress ingress-canary ingress-operator insights kni-infra kube-apiserver
	kube-apiserver-operator kube-controller-manager kube-controller-manager-operator kube-scheduler kube-scheduler-operator
	kube-storage-version-migrator kube-storage-version-migrator-operator machine-api machine-config-operator manila-csi-driver
	marketplace monitoring multus network-console network-diagnostics network-node-identity network-operator node nutanix-infra
	oauth-apiserver openstack-infra operator-controller operator-lifecycle-manager operators ovirt-infra ovn-kubernetes
	route-controller-manager sdn service-ca service-ca-operator user-workload-monitoring vsphere-infra`)

func isReleaseNamespace(name string) bool {
	if rest, isOpenShifts := strings.CutPrefix(name, "openshift-"); isOpenShifts {
		return slices.Contains(releaseNamespaces, rest)
	}
	return slices.Contains([]string{"default", "kube-node-lease", "kube-public", "kube-system", "openshift"}, name)
}

// releaseGroups are the API groups that a release serves, besides Kubernetes' own and those with a built-in schema.
var releaseGroups = strings.Fields(`
	apps apps.openshift.io authorization.openshift.io autoscaling batch build.openshift.io cloudcredential.openshift.io
	frrk8s.metallb.io image.openshift.io k8s.cni.cncf.io k8s.ovn.org metal3.io monitoring.coreos.com oauth.openshift.io olm.operatorframework.io policy
	project.openshift.io template.openshift.io tuned.openshift.io user.openshift.io whereabouts.cni.cncf.io`)

// releaseStorageClasses are the StorageClasses of each platform's CSI drivers. A name that ends in a dash is a prefix.
var releaseStorageClasses = map[string][]string{
	"AWS":       {"gp2-csi", "gp3-csi"},
	"Azure":     {"azurefile-csi", "managed-csi"},
	"GCP":       {"hyperdisk-", "ssd-csi", "standard-csi"},
	"IBMCloud":  {"ibmc-vpc-block-"},
	"OpenStack": {"csi-manila-", "standard-csi"},
	"PowerVS":   {"ibm-powervs-"},
	"VSphere":   {"thin-csi"},
}

func isReleaseStorageClass(g *cluster.Generation, name string) bool {
	for _, class := range releaseStorageClasses[lookup.Platform(g)] {
		if name == class || strings.HasSuffix(class, "-") && strings.HasPrefix(name, class) {
			return lookup.DisabledBy(g, lookup.Storage) == nil
		}
	}
	return false
}

// catalogNamespace holds the catalogs that every namespace can subscribe to.
const catalogNamespace = "openshift-marketplace"

var (
	// defaultCatalogs are those of the marketplace operator.
	defaultCatalogs = []string{"certified-operators", "community-operators", "redhat-marketplace", "redhat-operators"}
	// namespacesWithOperatorGroup get one from the release.
	namespacesWithOperatorGroup = []string{"openshift-monitoring", "openshift-operator-lifecycle-manager", "openshift-operators"}
)
