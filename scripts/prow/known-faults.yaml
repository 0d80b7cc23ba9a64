# Known problems, written by manifestlint. With --baseline, only other problems fail a run.
# You can add "bug", "reason" and comments to an entry. --update-baseline keeps them.
baseline: 1
entries:
- series: aws
  setting: networking.clusterNetwork
  rule: schema-violation
  severity: error
  subject: Network cluster
  field: .spec.clusterNetwork[0].cidr
  values:
  - <nil>
  knownBug: network-without-cidr
- series: aws-bare-structures
  rule: unstable-workers
  severity: warning
  subject: worker placement
  rate: {failed: 8, runs: 12}
  knownBug: aws-worker-zones
- series: aws-dedicated-host
  rule: unstable-workers
  severity: warning
  subject: worker placement
  rate: {failed: 8, runs: 12}
  knownBug: aws-worker-zones
- series: aws-dual-stack
  rule: unstable-workers
  severity: warning
  subject: worker placement
  rate: {failed: 1, runs: 12}
  knownBug: aws-worker-zones
- series: aws-edge
  rule: unstable-workers
  severity: warning
  subject: worker placement
  rate: {failed: 9, runs: 12}
  knownBug: aws-worker-zones
- series: aws-edge-under-default
  rule: unstable-workers
  severity: warning
  subject: worker placement
  rate: {failed: 7, runs: 12}
  knownBug: aws-worker-zones
- series: aws-existing-network
  rule: unstable-workers
  severity: warning
  subject: worker placement
  rate: {failed: 3, runs: 12}
  knownBug: aws-worker-zones
- series: aws-fips
  rule: unstable-workers
  severity: warning
  subject: worker placement
  rate: {failed: 6, runs: 12}
  knownBug: aws-worker-zones
- series: aws-internal
  rule: unstable-workers
  severity: warning
  subject: worker placement
  rate: {failed: 6, runs: 12}
  knownBug: aws-worker-zones
- series: aws-internal-mirrors
  rule: unstable-workers
  severity: warning
  subject: worker placement
  rate: {failed: 4, runs: 12}
  knownBug: aws-worker-zones
- series: aws-masters
  rule: unstable-workers
  severity: warning
  subject: worker placement
  rate: {failed: 9, runs: 12}
  knownBug: aws-worker-zones
- series: aws-plain
  rule: unstable-workers
  severity: warning
  subject: worker placement
  rate: {failed: 8, runs: 12}
  knownBug: aws-worker-zones
- series: aws-proxy
  rule: unstable-workers
  severity: warning
  subject: worker placement
  rate: {failed: 8, runs: 12}
  knownBug: aws-worker-zones
- series: aws-public-only
  rule: unstable-workers
  severity: warning
  subject: worker placement
  rate: {failed: 6, runs: 12}
  knownBug: aws-worker-zones
- series: aws-subnet-roles
  rule: unstable-workers
  severity: warning
  subject: worker placement
  rate: {failed: 1, runs: 2}
  knownBug: aws-worker-zones
- series: aws-two-zones
  rule: unstable-workers
  severity: warning
  subject: worker placement
  rate: {failed: 3, runs: 12}
  knownBug: aws-worker-zones
- series: aws-user-dns
  rule: unstable-workers
  severity: warning
  subject: worker placement
  rate: {failed: 8, runs: 12}
  knownBug: aws-worker-zones
- series: azure
  setting: bootDiagnostics.type
  rule: setting-not-applied
  severity: error
  subject: bootDiagnostics.type
  values:
  - override
  knownBug: azure-boot-diagnostics
- series: azure
  setting: compute[].diskSetup[].type
  rule: installer-crash
  severity: error
  subject: compute[].diskSetup[].type
  values:
  - pkg/asset/machines.(*Worker).Generate
  knownBug: disk-setup-panic
- series: azure
  setting: controlPlane.diskSetup[].etcd.platformDiskID
  rule: installer-crash
  severity: error
  subject: controlPlane.diskSetup[].etcd.platformDiskID
  values:
  - pkg/asset/machines.(*Master).Generate
  knownBug: disk-setup-panic
- series: azure
  setting: controlPlane.platform.azure.dataDisks
  rule: field-mismatch
  severity: error
  subject: master-0
  field: .spec.dataDisks[0].cachingType
  values:
  - ReadWrite | None
  knownBug: azure-data-disk-caching
- series: azure
  setting: dataDisks
  rule: provider-refusal
  severity: error
  subject: master-0
  field: .spec.dataDisks[0].nameSuffix
  knownBug: azure-data-disk-size
- series: azure
  setting: dataDisks[].managedDisk.diskEncryptionSet
  rule: installer-crash
  severity: error
  subject: dataDisks[].managedDisk.diskEncryptionSet
  values:
  - pkg/asset/machines/azure.provider
  knownBug: azure-data-disk-key-panic
- series: azure
  setting: dataDisks[].managedDisk.securityProfile.diskEncryptionSet.id
  rule: setting-not-applied
  severity: error
  subject: dataDisks[].managedDisk.securityProfile.diskEncryptionSet.id
  values:
  - mapi cpms workers
  knownBug: azure-data-disk-security-key
- series: azure
  setting: encryptionAtHost
  rule: setting-not-applied
  severity: error
  subject: encryptionAtHost
  values:
  - override
  knownBug: azure-encryption-at-host
- series: azure
  setting: identity.userAssignedIdentities
  rule: provider-refusal
  severity: warning
  subject: master-0
  field: .spec.userAssignedIdentities[0].providerID
  values:
  - /subscriptions//resourceGroups//providers/Microsoft.ManagedIdentity/userAssignedIdentities/
  knownBug: azure-unnamed-identity
- series: azure
  setting: osDisk.securityProfile.diskEncryptionSet.subscriptionId
  rule: setting-not-applied
  severity: error
  subject: osDisk.securityProfile.diskEncryptionSet.subscriptionId
  values:
  - hole
  knownBug: azure-security-key-subscription
- series: azure
  setting: settings.confidentialVM.uefiSettings
  rule: provider-refusal
  severity: error
  subject: master-0
  field: .spec.providerSpec.value.securityProfile.settings.confidentialVM.uefiSettings.virtualizedTrustedPlatformModule
  values:
  - Enabled
  knownBug: azure-confidential-vm-tpm
- series: azure
  setting: settings.trustedLaunch
  rule: provider-refusal
  severity: error
  subject: master-0
  field: .spec.providerSpec.value.securityProfile.settings.trustedLaunch
  values:
  - TrustedLaunch
  knownBug: azure-empty-trusted-launch
- series: azure
  setting: userProvisionedDNS
  rule: config-not-applied
  severity: warning
  subject: DNS
  field: .spec.privateZone
  values:
  - privateZone | publicZone | Enabled
  knownBug: azure-blank-dns-zones
- series: azure-data-disks
  rule: field-mismatch
  severity: error
  subject: master-0
  field: .spec.dataDisks[0].cachingType
  values:
  - ReadWrite | None
  knownBug: azure-data-disk-caching
- series: azure-data-disks
  rule: field-mismatch
  severity: error
  subject: master-1
  field: .spec.dataDisks[0].cachingType
  values:
  - ReadWrite | None
  knownBug: azure-data-disk-caching
- series: azure-data-disks
  rule: field-mismatch
  severity: error
  subject: master-2
  field: .spec.dataDisks[0].cachingType
  values:
  - ReadWrite | None
  knownBug: azure-data-disk-caching
- series: azure-default-and-pools
  rule: zone-mismatch
  severity: error
  subject: master-0
  field: .spec.failureDomain
  values:
  - 1 | 3
  knownBug: azure-default-zones
- series: azure-default-and-pools
  rule: zone-mismatch
  severity: error
  subject: master-1
  field: .spec.failureDomain
  values:
  - 3 | 1
  knownBug: azure-default-zones
- series: azure-default-and-pools
  rule: zone-mismatch
  severity: error
  subject: master-2
  field: .spec.failureDomain
  values:
  - 1 | 3
  knownBug: azure-default-zones
- series: azure-default-pool
  rule: zone-mismatch
  severity: error
  subject: master-0
  field: .spec.failureDomain
  values:
  - 1 | 3
  knownBug: azure-default-zones
- series: azure-default-pool
  rule: zone-mismatch
  severity: error
  subject: master-1
  field: .spec.failureDomain
  values:
  - 3 | 1
  knownBug: azure-default-zones
- series: azure-default-pool
  rule: zone-mismatch
  severity: error
  subject: master-2
  field: .spec.failureDomain
  values:
  - 1 | 3
  knownBug: azure-default-zones
- series: azure-user-dns
  rule: config-not-applied
  severity: warning
  subject: DNS
  field: .spec.privateZone
  values:
  - privateZone | publicZone | Enabled
  knownBug: azure-blank-dns-zones
- series: baremetal-two-nodes
  rule: credential-exposed
  severity: error
  subject: ConfigMap cluster-config-v1
  field: .data["install-config"] | from_yaml | .controlPlane.fencing.credentials[0].password
  knownBug: fencing-credentials-kept
- series: baremetal-two-nodes
  rule: credential-exposed
  severity: error
  subject: ConfigMap cluster-config-v1
  field: .data["install-config"] | from_yaml | .controlPlane.fencing.credentials[0].username
  knownBug: fencing-credentials-kept
- series: baremetal-two-nodes
  rule: credential-exposed
  severity: error
  subject: ConfigMap cluster-config-v1
  field: .data["install-config"] | from_yaml | .controlPlane.fencing.credentials[1].password
  knownBug: fencing-credentials-kept
- series: baremetal-two-nodes
  rule: credential-exposed
  severity: error
  subject: ConfigMap cluster-config-v1
  field: .data["install-config"] | from_yaml | .controlPlane.fencing.credentials[1].username
  knownBug: fencing-credentials-kept
- series: gcp
  setting: osDisk.encryptionKey
  rule: installer-crash
  severity: error
  subject: osDisk.encryptionKey
  values:
  - pkg/asset/machines/gcp.provider
  knownBug: gcp-key-panic
- series: gcp
  setting: osDisk.encryptionKey.kmsKey.name
  rule: setting-not-applied
  severity: error
  subject: osDisk.encryptionKey.kmsKey.name
  values:
  - hole
  knownBug: gcp-key-name
- series: gcp
  setting: secureBoot
  rule: setting-not-applied
  severity: error
  subject: secureBoot
  values:
  - capi
  knownBug: gcp-secure-boot
- series: gcp-secure-boot-disabled
  rule: field-mismatch
  severity: error
  subject: master-0
  field: .spec.shieldedInstanceConfig.secureBoot
  values:
  - Enabled | Disabled
  knownBug: gcp-secure-boot
- series: gcp-secure-boot-disabled
  rule: field-mismatch
  severity: error
  subject: master-1
  field: .spec.shieldedInstanceConfig.secureBoot
  values:
  - Enabled | Disabled
  knownBug: gcp-secure-boot
- series: gcp-secure-boot-disabled
  rule: field-mismatch
  severity: error
  subject: master-2
  field: .spec.shieldedInstanceConfig.secureBoot
  values:
  - Enabled | Disabled
  knownBug: gcp-secure-boot
- series: ibmcloud-plain
  rule: unstable-control-plane
  severity: error
  subject: control-plane placement
  rate: {failed: 10, runs: 12}
  knownBug: ibmcloud-master-zones
- series: ibmcloud-plain
  rule: zone-mismatch
  severity: error
  subject: master-*
  field: .spec.zone
  rate: {failed: 11, runs: 12, alike: 2}
  knownBug: ibmcloud-master-zones
- series: ibmcloud-workers
  rule: unstable-control-plane
  severity: error
  subject: control-plane placement
  rate: {failed: 8, runs: 12}
  knownBug: ibmcloud-master-zones
- series: ibmcloud-workers
  rule: zone-mismatch
  severity: error
  subject: master-*
  field: .spec.zone
  rate: {failed: 5, runs: 12, alike: 1}
  knownBug: ibmcloud-master-zones
- series: none-newest-two-nodes
  rule: credential-exposed
  severity: error
  subject: ConfigMap cluster-config-v1
  field: .data["install-config"] | from_yaml | .controlPlane.fencing.credentials[0].password
  knownBug: fencing-credentials-kept
- series: none-newest-two-nodes
  rule: credential-exposed
  severity: error
  subject: ConfigMap cluster-config-v1
  field: .data["install-config"] | from_yaml | .controlPlane.fencing.credentials[0].username
  knownBug: fencing-credentials-kept
- series: none-newest-two-nodes
  rule: credential-exposed
  severity: error
  subject: ConfigMap cluster-config-v1
  field: .data["install-config"] | from_yaml | .controlPlane.fencing.credentials[1].password
  knownBug: fencing-credentials-kept
- series: none-newest-two-nodes
  rule: credential-exposed
  severity: error
  subject: ConfigMap cluster-config-v1
  field: .data["install-config"] | from_yaml | .controlPlane.fencing.credentials[1].username
  knownBug: fencing-credentials-kept
- series: none-two-nodes
  rule: credential-exposed
  severity: error
  subject: ConfigMap cluster-config-v1
  field: .data["install-config"] | from_yaml | .controlPlane.fencing.credentials[0].password
  knownBug: fencing-credentials-kept
- series: none-two-nodes
  rule: credential-exposed
  severity: error
  subject: ConfigMap cluster-config-v1
  field: .data["install-config"] | from_yaml | .controlPlane.fencing.credentials[0].username
  knownBug: fencing-credentials-kept
- series: none-two-nodes
  rule: credential-exposed
  severity: error
  subject: ConfigMap cluster-config-v1
  field: .data["install-config"] | from_yaml | .controlPlane.fencing.credentials[1].password
  knownBug: fencing-credentials-kept
- series: none-two-nodes
  rule: credential-exposed
  severity: error
  subject: ConfigMap cluster-config-v1
  field: .data["install-config"] | from_yaml | .controlPlane.fencing.credentials[1].username
  knownBug: fencing-credentials-kept
- series: nutanix
  setting: dataDisks[].dataSourceImage.referenceName
  rule: setting-not-applied
  severity: error
  subject: dataDisks[].dataSourceImage.referenceName
  values:
  - no-effect
  knownBug: nutanix-reference-name
- series: nutanix
  setting: platform.nutanix.failureDomains
  rule: dangling-reference
  severity: warning
  subject: NutanixCluster
  field: .spec.controlPlaneFailureDomains[0].name
  values:
  - fd-a
  knownBug: nutanix-failure-domains
- series: nutanix-failure-domains
  rule: dangling-reference
  severity: warning
  subject: NutanixCluster
  field: .spec.controlPlaneFailureDomains[0].name
  values:
  - fd-a
  knownBug: nutanix-failure-domains
- series: powervs
  setting: clusterOSImage
  rule: installer-crash
  severity: error
  subject: clusterOSImage
  values:
  - pkg/asset/manifests/clusterapi.(*Cluster).Generate
  knownBug: powervs-image-panic
- series: powervs
  setting: smtLevel
  rule: setting-not-applied
  severity: error
  subject: smtLevel
  values:
  - default
  knownBug: powervs-default-smt-level
- series: powervs
  setting: volumeIDs
  rule: setting-not-applied
  severity: error
  subject: volumeIDs
  values:
  - no-effect
  knownBug: powervs-volume-ids
- series: powervs-custom-image
  rule: field-mismatch
  severity: warning
  subject: master-0
  field: .spec.imageRef.name
  values:
  - rhcos-<infraID> | images/custom-rhcos
  knownBug: powervs-custom-image
- series: powervs-custom-image
  rule: field-mismatch
  severity: warning
  subject: master-1
  field: .spec.imageRef.name
  values:
  - rhcos-<infraID> | images/custom-rhcos
  knownBug: powervs-custom-image
- series: powervs-custom-image
  rule: field-mismatch
  severity: warning
  subject: master-2
  field: .spec.imageRef.name
  values:
  - rhcos-<infraID> | images/custom-rhcos
  knownBug: powervs-custom-image
- series: powervs-no-s922
  rule: field-mismatch
  severity: error
  subject: master-*
  field: .spec.systemType
  rate: {failed: 10, runs: 12, alike: 3}
  knownBug: powervs-system-type
- series: powervs-no-s922
  rule: unstable-control-plane
  severity: error
  subject: ControlPlaneMachineSet cluster
  field: .spec.template.machines_v1beta1_machine_openshift_io.spec.providerSpec.value.systemType
  rate: {failed: 7, runs: 12}
  knownBug: powervs-system-type
- series: powervs-no-s922
  rule: unstable-control-plane
  severity: error
  subject: IBMPowerVSMachine master-*
  field: .spec.systemType
  rate: {failed: 6, runs: 12}
  knownBug: powervs-system-type
- series: powervs-no-s922
  rule: unstable-workers
  severity: warning
  subject: MachineSet worker
  field: .spec.template.spec.providerSpec.value.systemType
  rate: {failed: 6, runs: 12}
  knownBug: powervs-system-type
- series: vsphere
  setting: compute[].diskSetup[].userDefined.platformDiskID
  rule: installer-crash
  severity: error
  subject: compute[].diskSetup[].userDefined.platformDiskID
  values:
  - pkg/asset/machines.(*Worker).Generate
  knownBug: disk-setup-panic
- series: vsphere
  setting: controlPlane.diskSetup[].etcd.platformDiskID
  rule: installer-crash
  severity: error
  subject: controlPlane.diskSetup[].etcd.platformDiskID
  values:
  - pkg/asset/machines.(*Master).Generate
  knownBug: disk-setup-panic
- series: vsphere
  setting: dataDisks
  rule: provider-refusal
  severity: error
  subject: master-0
  field: .spec.providerSpec.value.dataDisks[0].name
  knownBug: vsphere-default-pool-unchecked
- series: vsphere
  setting: failureDomains[].topology.tagIDs
  rule: setting-not-applied
  severity: error
  subject: failureDomains[].topology.tagIDs
  values:
  - capi
  knownBug: vsphere-domain-tags
- series: vsphere-custom-topology
  rule: cpms-template-drift
  severity: error
  subject: master-1
  field: .spec.providerSpec.value.tagIDs
  values:
  - '[urn:vmomi:InventoryServiceTag:11111111-1111-4111-8111-111111111111:GLOBAL]'
  knownBug: vsphere-domain-tags
- series: vsphere-custom-topology
  rule: field-mismatch
  severity: warning
  subject: master-0
  field: .spec.tagIDs
  values:
  - urn:vmomi:InventoryServiceTag:11111111-1111-4111-8111-111111111111:GLOBAL
  knownBug: vsphere-domain-tags
- series: vsphere-custom-topology
  rule: field-mismatch
  severity: warning
  subject: master-2
  field: .spec.tagIDs
  values:
  - urn:vmomi:InventoryServiceTag:11111111-1111-4111-8111-111111111111:GLOBAL
  knownBug: vsphere-domain-tags
- series: vsphere-default-and-pools
  rule: install-config-drift
  severity: error
  subject: master-0
  field: .spec.resourcePool
  values:
  - fd-a | fd-b
  knownBug: vsphere-default-zones
- series: vsphere-default-and-pools
  rule: install-config-drift
  severity: error
  subject: master-2
  field: .spec.resourcePool
  values:
  - fd-a | fd-b
  knownBug: vsphere-default-zones
- series: vsphere-default-and-pools
  rule: install-config-drift
  severity: error
  subject: worker-0
  field: .spec.template.spec.providerSpec.value.workspace.resourcePool
  values:
  - fd-a | fd-b
  knownBug: vsphere-default-zones
