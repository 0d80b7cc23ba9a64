# The known installer bugs, described in docs/installer-faults.md. Ignoring them makes a job fail only on new problems.
# Remove an entry when the report lists it as unused.
series:
  azure-default-*:
    ignore:
    - {rule: zone-mismatch, reason: "the installer sorts the zones of defaultMachinePlatform in place"}
  azure-data-disks:
    ignore:
    - {rule: field-mismatch, field: ".spec.dataDisks[0].cachingType", reason: Cluster API and Machine API have different defaults for cachingType}
  azure-user-dns:
    ignore:
    - {rule: config-not-applied, subject: DNS, field: .spec, reason: with userProvisionedDNS the DNS zones are written with an empty id}
  "*-two-nodes":
    ignore:
    - {rule: credential-exposed, field: '.data["install-config"] | from_yaml | .controlPlane.fencing', reason: the installer does not remove the fencing credentials}
  gcp-secure-boot-disabled:
    ignore:
    - {rule: field-mismatch, field: .spec.shieldedInstanceConfig.secureBoot, reason: setting secureBoot to Disabled enables it in Cluster API}
  ibmcloud-plain:
    ignore: &unsortedZones
    - {rule: zone-mismatch, reason: the installer does not sort the zones that IBM Cloud returns}
    - {rule: unstable-control-plane, subject: control-plane placement, reason: the installer does not sort the zones that IBM Cloud returns}
  ibmcloud-workers:
    ignore: *unsortedZones
  nutanix-failure-domains:
    ignore:
    - {rule: dangling-reference, field: .spec.controlPlaneFailureDomains, reason: all failure domains are written to the same file and only the last survives}
  powervs-custom-image:
    ignore:
    - {rule: field-mismatch, field: .spec.imageRef, reason: clusterOSImage is applied only to Machine API}
  powervs-no-s922:
    ignore:
    - {rule: field-mismatch, field: .spec.systemType, reason: &firstType the installer picks whichever system type the API lists first}
    - {rule: unstable-control-plane, field: .spec.systemType, reason: *firstType}
    - {rule: unstable-control-plane, field: .spec.template.machines_v1beta1_machine_openshift_io.spec.providerSpec.value.systemType, reason: *firstType}
    - {rule: unstable-workers, field: .spec.template.spec.providerSpec.value.systemType, reason: *firstType}
  vsphere-custom-topology:
    ignore:
    - {rule: cpms-template-drift, field: .spec.providerSpec.value.tagIDs, reason: one failure domain's tagIDs are copied into the ControlPlaneMachineSet template}
    - {rule: field-mismatch, field: .spec.tagIDs, reason: a failure domain's tagIDs are applied only to Machine API}
  vsphere-default-and-pools:
    ignore:
    - {rule: install-config-drift, field: .spec.resourcePool, reason: &everyDomain a pool without zones gets every failure domain instead of the default zones}
    - {rule: install-config-drift, field: .spec.template.spec.providerSpec.value.workspace.resourcePool, reason: *everyDomain}
  aws-*:
    ignore:
    - {rule: unstable-workers, subject: worker placement, reason: the worker zones depend on Go map iteration order}

  # For hunt, the series name is the platform's name.
  aws:
    ignore:
    - {rule: schema-violation, subject: Network cluster, field: ".spec.clusterNetwork[0].cidr", reason: the installer accepts a clusterNetwork without a cidr}
  azure:
    ignore:
    - {rule: installer-crash, subject: "compute[].diskSetup[].type", reason: nil pointer dereference for a swap disk or a diskSetup without platform.azure}
    - {rule: installer-crash, subject: "controlPlane.diskSetup[].etcd.platformDiskID", reason: nil pointer dereference for a diskSetup without platform.azure}
    - {rule: installer-crash, subject: "dataDisks[].managedDisk.diskEncryptionSet", reason: nil pointer dereference for a diskEncryptionSet without a securityProfile}
    - {rule: setting-not-applied, subject: "dataDisks[].managedDisk.securityProfile.diskEncryptionSet.id", reason: the setting is applied only to Cluster API}
    - {rule: setting-not-applied, subject: bootDiagnostics.type, reason: Disabled in a pool does not override the type in defaultMachinePlatform}
    - {rule: setting-not-applied, subject: encryptionAtHost, reason: false in a pool does not override true in defaultMachinePlatform}
    - {rule: setting-not-applied, subject: osDisk.securityProfile.diskEncryptionSet.subscriptionId, reason: subscriptionId has no default and is left empty in the resource ID}
    - {rule: provider-refusal, field: ".spec.providerSpec.value.dataDisks[0].diskSizeGB", reason: the installer accepts a data disk without a size}
    - {rule: provider-refusal, field: .spec.providerSpec.value.securityProfile.settings.confidentialVM.uefiSettings, reason: the installer accepts a confidential VM without a virtual TPM}
    - {rule: field-mismatch, field: ".spec.dataDisks[0].cachingType", reason: Cluster API and Machine API have different defaults for cachingType}
    - {rule: config-not-applied, subject: DNS, field: .spec.privateZone, reason: with userProvisionedDNS the DNS zones are written with an empty id}
  gcp:
    ignore:
    - {rule: installer-crash, subject: osDisk.encryptionKey, reason: nil pointer dereference for an encryptionKey without a kmsKey}
    - {rule: setting-not-applied, subject: osDisk.encryptionKey.kmsKey.name, reason: the installer accepts a kmsKey without a name}
    - {rule: setting-not-applied, subject: secureBoot, reason: setting secureBoot to Disabled enables it in Cluster API}
  nutanix:
    ignore:
    - {rule: setting-not-applied, subject: "dataDisks[].dataSourceImage.referenceName", reason: the installer looks up referenceName and discards the result}
    - {rule: dangling-reference, field: .spec.controlPlaneFailureDomains, reason: all failure domains are written to the same file and only the last survives}
  powervs:
    ignore:
    - {rule: installer-crash, subject: clusterOSImage, reason: index out of range for a clusterOSImage without a slash}
    - {rule: setting-not-applied, subject: smtLevel, reason: smtLevel in defaultMachinePlatform is ignored}
    - {rule: setting-not-applied, subject: volumeIDs, reason: the installer never reads volumeIDs}
  vsphere:
    ignore:
    - {rule: installer-crash, subject: "compute[].diskSetup[].userDefined.platformDiskID", reason: &noPlatform nil pointer dereference for a diskSetup without platform.vsphere}
    - {rule: installer-crash, subject: "controlPlane.diskSetup[].etcd.platformDiskID", reason: *noPlatform}
    - {rule: setting-not-applied, subject: "failureDomains[].topology.tagIDs", reason: a failure domain's tagIDs are applied only to Machine API}
    - {rule: schema-violation, field: ".spec.dataDisks[0].name", reason: the installer does not validate defaultMachinePlatform}
