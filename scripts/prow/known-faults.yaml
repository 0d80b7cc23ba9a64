# Known problems, written by manifestlint. With --baseline, only other problems fail a run.
# You can add "bug", "reason" and comments to an entry. --update-baseline keeps them.
baseline: 1
entries:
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
- series: nutanix-failure-domains
  rule: dangling-reference
  severity: warning
  subject: NutanixCluster
  field: .spec.controlPlaneFailureDomains[0].name
  values:
  - fd-a
  knownBug: nutanix-failure-domains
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
