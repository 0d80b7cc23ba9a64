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
