package knownbug

import (
	"testing"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// configsByBug has, for each bug, the settings of a config that meets it, and those of a similar one that does not.
var configsByBug = map[string][2]string{
	"network-without-cidr": {
		"networking: {clusterNetwork: [{hostPrefix: 23}]}",
		"networking: {clusterNetwork: [{cidr: 10.128.0.0/14}]}",
	},
	"fencing-credentials-kept": {
		"controlPlane: {fencing: {credentials: [{hostName: a}]}}",
		"controlPlane: {replicas: 3}",
	},
	"aws-master-zones": {
		"platform: {aws: {defaultMachinePlatform: {type: m5.large}}}",
		"platform: {aws: {defaultMachinePlatform: {zones: [a]}}}",
	},
	"aws-node-port-networks": {
		"networking: {machineNetwork: [{cidr: a}, {cidr: b}]}",
		"networking: {machineNetwork: [{cidr: a}]}",
	},
	"gcp-secure-boot": {
		"platform: {gcp: {defaultMachinePlatform: {secureBoot: Disabled}}}",
		"platform: {gcp: {defaultMachinePlatform: {secureBoot: Enabled}}}",
	},
	"gcp-key-project": {
		"platform: {gcp: {defaultMachinePlatform: {osDisk: {encryptionKey: {kmsKey: {name: a}}}}}}",
		"platform: {gcp: {defaultMachinePlatform: {osDisk: {encryptionKey: {kmsKey: {projectID: a}}}}}}",
	},
	"gcp-key-name": {
		"platform: {gcp: {}}, compute: [{platform: {gcp: {osDisk: {encryptionKey: {kmsKey: {keyRing: a}}}}}}]",
		"platform: {gcp: {}}, compute: [{platform: {gcp: {osDisk: {encryptionKey: {kmsKey: {name: a}}}}}}]",
	},
	"gcp-preview-cluster-api": {
		"featureSet: TechPreviewNoUpgrade",
		"featureSet: CustomNoUpgrade",
	},
	"azure-default-zones": {
		"platform: {azure: {defaultMachinePlatform: {zones: [3, 1]}}}",
		"platform: {azure: {defaultMachinePlatform: {zones: [1, 3]}}}",
	},
	"azure-private-api-open": {
		"operatorPublishingStrategy: {apiserver: Internal}",
		"operatorPublishingStrategy: {ingress: Internal}",
	},
	"azure-blank-dns-zones": {
		"platform: {azure: {userProvisionedDNS: Enabled}}",
		"platform: {azure: {userProvisionedDNS: Disabled}}",
	},
	"azure-data-disk-caching": {
		"platform: {azure: {}}, controlPlane: {platform: {azure: {dataDisks: [{lun: 0}]}}}",
		"platform: {azure: {}}, controlPlane: {platform: {azure: {dataDisks: [{cachingType: None}]}}}",
	},
	"azure-data-disk-size": {
		"platform: {azure: {}}, compute: [{platform: {azure: {dataDisks: [{lun: 9}]}}}]",
		"platform: {azure: {}}, compute: [{platform: {azure: {dataDisks: [{diskSizeGB: 9}]}}}]",
	},
	"azure-empty-trusted-launch": {
		"platform: {azure: {}}, controlPlane: {platform: {azure: {settings: {trustedLaunch: {}}}}}",
		"platform: {azure: {}}, controlPlane: {platform: {azure: {settings: {trustedLaunch: {uefiSettings: {secureBoot: Enabled}}}}}}",
	},
	"azure-unnamed-identity": {
		"platform: {azure: {}}, controlPlane: {platform: {azure: {identity: {userAssignedIdentities: [{name: a}]}}}}",
		"platform: {azure: {}}, controlPlane: {platform: {azure: {identity: {userAssignedIdentities: [{name: a, subscription: b}]}}}}",
	},
	"azure-data-disk-security-key": {
		"platform: {azure: {defaultMachinePlatform: {dataDisks: [{managedDisk: {securityProfile: {diskEncryptionSet: {id: a}}}}]}}}",
		"platform: {azure: {defaultMachinePlatform: {dataDisks: [{managedDisk: {diskEncryptionSet: {id: a}}}]}}}",
	},
	"azure-security-key-subscription": {
		"platform: {azure: {defaultMachinePlatform: {osDisk: {securityProfile: {diskEncryptionSet: {name: a, resourceGroup: b}}}}}}",
		"platform: {azure: {defaultMachinePlatform: {osDisk: {securityProfile: {diskEncryptionSet: {name: a, resourceGroup: b, subscriptionId: c}}}}}}",
	},
	"azure-encryption-at-host": {
		"platform: {azure: {defaultMachinePlatform: {encryptionAtHost: true}}}, controlPlane: {platform: {azure: {encryptionAtHost: false}}}",
		"platform: {azure: {defaultMachinePlatform: {encryptionAtHost: false}}}, controlPlane: {platform: {azure: {encryptionAtHost: false}}}",
	},
	"azure-boot-diagnostics": {
		"platform: {azure: {defaultMachinePlatform: {bootDiagnostics: {type: Managed}}}}, compute: [{platform: {azure: {bootDiagnostics: {type: Disabled}}}}]",
		"platform: {azure: {defaultMachinePlatform: {bootDiagnostics: {type: Disabled}}}}, compute: [{platform: {azure: {bootDiagnostics: {type: Disabled}}}}]",
	},
	"azure-confidential-vm-tpm": {
		"platform: {azure: {defaultMachinePlatform: {settings: {securityType: ConfidentialVM, confidentialVM: {uefiSettings: {secureBoot: Enabled}}}}}}",
		"platform: {azure: {defaultMachinePlatform: {settings: {securityType: ConfidentialVM, confidentialVM: {uefiSettings: {virtualizedTrustedPlatformModule: Enabled}}}}}}",
	},
	"powervs-custom-image": {
		"platform: {powervs: {clusterOSImage: a/b}}",
		"platform: {powervs: {zone: a/b}}",
	},
	"powervs-default-smt-level": {
		"platform: {powervs: {defaultMachinePlatform: {smtLevel: 4}}}, compute: [{platform: {powervs: {processors: 4}}}]",
		"platform: {powervs: {defaultMachinePlatform: {smtLevel: 4}}}, compute: [{platform: {powervs: {smtLevel: 4}}}]",
	},
	"powervs-volume-ids": {
		"platform: {powervs: {defaultMachinePlatform: {volumeIDs: [a]}}}",
		"platform: {powervs: {defaultMachinePlatform: {volumeIDs: []}}}",
	},
	"baremetal-credentials-kept": {
		"platform: {baremetal: {hosts: [{bmc: {username: a}}]}}",
		"platform: {baremetal: {hosts: [{name: a}]}}",
	},
	"nutanix-credentials-kept": {
		"platform: {nutanix: {prismCentral: {username: a}}}",
		"platform: {nutanix: {}}",
	},
	"nutanix-failure-domains": {
		"platform: {nutanix: {failureDomains: [{name: a}, {name: b}]}}",
		"platform: {nutanix: {failureDomains: [{name: a}]}}",
	},
	"nutanix-reference-name": {
		"platform: {nutanix: {defaultMachinePlatform: {dataDisks: [{dataSourceImage: {referenceName: a}}]}}}",
		"platform: {nutanix: {defaultMachinePlatform: {dataDisks: [{dataSourceImage: {uuid: a}}]}}}",
	},
	"openstack-vips-in-pool": {
		"platform: {openstack: {externalNetwork: a}}",
		"platform: {openstack: {machinesSubnet: a}}",
	},
	"vsphere-domain-tags": {
		"platform: {vsphere: {failureDomains: [{topology: {tagIDs: [a]}}]}}",
		"platform: {vsphere: {failureDomains: [{topology: {networks: [a]}}]}}",
	},
	"vsphere-default-zones": {
		"platform: {vsphere: {failureDomains: [{name: a}, {name: b}], defaultMachinePlatform: {zones: [a]}}}, controlPlane: {platform: {vsphere: {cpus: 8}}}",
		"platform: {vsphere: {failureDomains: [{name: a}, {name: b}], defaultMachinePlatform: {zones: [a]}}}, controlPlane: {platform: {vsphere: {zones: [a]}}}",
	},
	"vsphere-default-pool-unchecked": {
		"platform: {vsphere: {defaultMachinePlatform: {dataDisks: [{sizeGiB: 1}]}}}",
		"platform: {vsphere: {defaultMachinePlatform: {dataDisks: [{name: 1}]}}}",
	},
	"vsphere-no-cluster": {
		"platform: {vsphere: {vCenter: a, datacenter: b}}",
		"platform: {vsphere: {vCenter: a, cluster: b}}",
	},
	"vsphere-vips-outside": {
		"platform: {vsphere: {apiVIPs: [10.1.0.5]}}",
		"platform: {vsphere: {apiVIPs: [10.0.0.5]}}",
	},
}

func TestEachBugIsToldFromANearNeighbour(t *testing.T) {
	for _, bug := range All() {
		configs, isListed := configsByBug[bug.ID]
		if isListed != (bug.showsAt != nil) {
			t.Errorf("%s needs both showsAt and an entry in configsByBug, or neither", bug.ID)
		}
		if !isListed {
			continue
		}
		for i, settings := range configs {
			objects, err := manifest.Parse("install-config.yaml", []byte("{"+settings+"}"))
			if err != nil {
				t.Fatal(err)
			}
			isFound := bug.SettingIn(&cluster.InstallConfig{Root: objects[0].Root}) != nil
			if want := i == 0; isFound != want {
				t.Errorf("%s: found %t, want %t, in %s", bug.ID, isFound, want, settings)
			}
		}
	}
}
