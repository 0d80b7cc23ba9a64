# The faults that docs/installer-faults.md describes. With them set aside, a job is red only for something new.
# Remove an entry when reports say that it no longer matches.
series:
  azure-default-*:
    ignore:
    - {rule: zone-mismatch, reason: "the default pool's zones are sorted in place"}
  azure-data-disks:
    ignore:
    - {rule: field-mismatch, field: ".spec.dataDisks[0].cachingType", reason: the layers' defaults for a data disk's caching differ}
  azure-user-dns:
    ignore:
    - {rule: config-not-applied, subject: DNS, field: .spec, reason: both zones are written with a blank id}
  "*-two-nodes":
    ignore:
    - {rule: credential-exposed, field: '.data["install-config"] | from_yaml | .controlPlane.fencing', reason: the fencing credentials are not blanked}
  gcp-secure-boot-disabled:
    ignore:
    - {rule: field-mismatch, field: .spec.shieldedInstanceConfig.secureBoot, reason: Disabled turns secure boot on in Cluster API}
  ibmcloud-plain:
    ignore: &unsortedZones
    - {rule: zone-mismatch, reason: the zones are used in the order of IBM's reply}
    - {rule: unstable-control-plane, subject: control-plane placement, reason: the zones are used in the order of IBM's reply}
  ibmcloud-workers:
    ignore: *unsortedZones
  nutanix-failure-domains:
    ignore:
    - {rule: dangling-reference, field: .spec.controlPlaneFailureDomains, reason: the failure domains are all written to one file}
  powervs-custom-image:
    ignore:
    - {rule: field-mismatch, field: .spec.imageRef, reason: clusterOSImage reaches Machine API alone}
  powervs-no-s922:
    ignore:
    - {rule: field-mismatch, field: .spec.systemType, reason: &firstType the system type is the first of each reply}
    - {rule: unstable-control-plane, field: .spec.systemType, reason: *firstType}
    - {rule: unstable-control-plane, field: .spec.template.machines_v1beta1_machine_openshift_io.spec.providerSpec.value.systemType, reason: *firstType}
    - {rule: unstable-workers, field: .spec.template.spec.providerSpec.value.systemType, reason: *firstType}
  vsphere-custom-topology:
    ignore:
    - {rule: cpms-template-drift, field: .spec.providerSpec.value.tagIDs, reason: one failure domain's tags go into the template}
    - {rule: field-mismatch, field: .spec.tagIDs, reason: a failure domain's tags reach Machine API alone}
  vsphere-default-and-pools:
    ignore:
    - {rule: install-config-drift, field: .spec.resourcePool, reason: &everyDomain a pool with no zones gets every failure domain}
    - {rule: install-config-drift, field: .spec.template.spec.providerSpec.value.workspace.resourcePool, reason: *everyDomain}
  aws-*:
    ignore:
    - {rule: unstable-workers, subject: worker placement, reason: the workers' zones come from a map}

  # In a hunt, each platform is a series.
  aws:
    ignore:
    - {rule: schema-violation, subject: Network cluster, field: ".spec.clusterNetwork[0].cidr", reason: a cluster network with no cidr is accepted}
  azure:
    ignore:
    - {rule: installer-crash, subject: "compute[].diskSetup[].type", reason: "a swap disk, or a diskSetup with no platform.azure, reads nil"}
    - {rule: installer-crash, subject: "controlPlane.diskSetup[].etcd.platformDiskID", reason: a diskSetup with no platform.azure reads nil}
    - {rule: installer-crash, subject: "dataDisks[].managedDisk.diskEncryptionSet", reason: the set is read from the securityProfile}
    - {rule: setting-not-applied, subject: "dataDisks[].managedDisk.securityProfile.diskEncryptionSet.id", reason: it reaches Cluster API alone}
    - {rule: setting-not-applied, subject: encryptionAtHost, reason: a pool cannot turn it off}
    - {rule: setting-not-applied, subject: osDisk.securityProfile.diskEncryptionSet.subscriptionId, reason: it gets no default}
    - {rule: provider-refusal, field: ".spec.providerSpec.value.dataDisks[0].diskSizeGB", reason: a data disk with no size is accepted}
    - {rule: provider-refusal, field: .spec.providerSpec.value.securityProfile.settings.confidentialVM.uefiSettings, reason: a confidential VM with no virtual TPM is accepted}
    - {rule: field-mismatch, field: ".spec.dataDisks[0].cachingType", reason: the layers' defaults for a data disk's caching differ}
    - {rule: config-not-applied, subject: DNS, field: .spec.privateZone, reason: both zones are written with a blank id}
  gcp:
    ignore:
    - {rule: installer-crash, subject: osDisk.encryptionKey, reason: a key with no kmsKey reads nil}
    - {rule: setting-not-applied, subject: osDisk.encryptionKey.kmsKey.name, reason: a key with no name is accepted}
    - {rule: setting-not-applied, subject: secureBoot, reason: Disabled turns secure boot on in Cluster API}
  nutanix:
    ignore:
    - {rule: setting-not-applied, subject: "dataDisks[].dataSourceImage.referenceName", reason: what is looked up is lost}
    - {rule: dangling-reference, field: .spec.controlPlaneFailureDomains, reason: the failure domains are all written to one file}
  powervs:
    ignore:
    - {rule: installer-crash, subject: clusterOSImage, reason: an image with no slash is out of range}
    - {rule: setting-not-applied, subject: smtLevel, reason: the default pool's is not read}
    - {rule: setting-not-applied, subject: volumeIDs, reason: nothing reads it}
  vsphere:
    ignore:
    - {rule: installer-crash, subject: "compute[].diskSetup[].userDefined.platformDiskID", reason: &noPlatform a diskSetup with no platform.vsphere reads nil}
    - {rule: installer-crash, subject: "controlPlane.diskSetup[].etcd.platformDiskID", reason: *noPlatform}
    - {rule: setting-not-applied, subject: "failureDomains[].topology.tagIDs", reason: a failure domain's tags reach Machine API alone}
    - {rule: schema-violation, field: ".spec.dataDisks[0].name", reason: the default pool is not validated}
