# What a row takes, beyond any value of its type, for TestFixPropagatesEachRowFromEachLayer. A row that is not here takes nothing.
#
#   rows        their names. One that ends in a colon stands for a row's details
#   layers      those that are edited, if not all
#   from        the fixture, if not the platform's default one
#   capi, mapi  what the edited layer is given first; with "everywhere", every layer is
#   at, values  the path to edit in each layer, and the values to try first
#   isOwn       the value is each machine's own, and never goes into the template
#   left        fix must leave it, with these words
#   skip        why there is nothing to try
aws:
- {rows: [root volume type], values: [gp2]}
- rows: [other volumes, "other volumes:"]
  capi: {nonRootVolumes: [{deviceName: /dev/sdb, size: 100, type: gp3}]}
  mapi: {"blockDevices[1]": {deviceName: /dev/sdb, ebs: {volumeSize: 100, volumeType: gp3}}}
  values: [gp2]
- rows: [security group names]
  capi: {additionalSecurityGroups: [{filters: [{name: "tag:Name"}]}]}
  mapi: {"securityGroups[3]": {filters: [{name: "tag:Name"}]}}
  at: {mapi: "securityGroups[3].filters[0].values[0]"}
- &ofTheCluster {rows: [load balancers], layers: [mapi, cpms], left: for the whole cluster}
- {rows: [dedicated host, host affinity, host allocation, allocated host's tags], skip: Machine API refuses a master on a dedicated host}
- {rows: [placement group partition], capi: &group {placementGroupName: one}, mapi: *group}

gcp:
- {rows: [boot disk type, "other disks: type"], values: [pd-balanced]}
- rows: [boot disk key, boot disk key's service account]
  capi: {rootDiskEncryptionKey: &key {keyType: Managed, managedKey: {kmsKeyName: projects/a/locations/b/keyRings/c/cryptoKeys/d}}}
  mapi: {"disks[0].encryptionKey": &kmsKey {kmsKey: {projectID: a, location: b, keyRing: c, name: d}}}
  values: [projects/a/locations/b/keyRings/c/cryptoKeys/e, a@b.iam.gserviceaccount.com]
- rows: ["other disks:"]
  capi: {additionalDisks: [{size: 100, encryptionKey: *key}]}
  mapi: {"disks[1]": {sizeGb: 100, encryptionKey: *kmsKey}}
  values: [projects/a/locations/b/keyRings/c/cryptoKeys/e, a@b.iam.gserviceaccount.com]
- {rows: [resource manager tags], capi: &tags {resourceManagerTags: [{parentID: one, key: a, value: b}]}, mapi: *tags}
- {rows: [confidential compute], capi: {onHostMaintenance: Terminate, instanceType: n2d-standard-4}, mapi: {onHostMaintenance: Terminate, machineType: n2d-standard-4}}
- rows: [GPUs, "GPUs:"]
  capi: {onHostMaintenance: Terminate, guestAccelerators: [{type: nvidia-tesla-t4, count: 1}]}
  mapi: {onHostMaintenance: Terminate, gpus: [{type: nvidia-tesla-t4, count: 1}]}
- {rows: [network tags], at: {mapi: "tags[2]"}}
- {<<: *ofTheCluster, rows: [network, project, network's project]}

azure:
- {rows: [image], from: azure-customised, values: [/subscriptions/00000000-0000-4000-8000-000000000001/resourceGroups/Images/providers/Microsoft.Compute/images/Mine]}
- {rows: [ephemeral OS disk], capi: &readOnly {osDisk.cachingType: ReadOnly}, mapi: *readOnly}
- rows: [data disks, "data disks:"]
  capi: {dataDisks: [{nameSuffix: data, diskSizeGB: 64}]}
  mapi: {dataDisks: [{nameSuffix: data, diskSizeGB: 64, deletionPolicy: Delete}]}
  values: [Standard_LRS]
- {rows: [identity type], layers: [capi], capi: {userAssignedIdentities: null}}
- {rows: [identity], values: [/subscriptions/00000000-0000-4000-8000-000000000002/resourceGroups/a/providers/Microsoft.ManagedIdentity/userAssignedIdentities/b]}
- {rows: [tags], at: {capi: additionalTags.other}}
- {<<: *ofTheCluster, rows: [resource group, virtual network, network's resource group, internal load balancer, public load balancer]}

vsphere:
- {rows: [data disks, "data disks:"], capi: &disks {dataDisks: [{name: data, sizeGiB: 10}]}, mapi: *disks}
- {rows: [tags], values: ["urn:vmomi:InventoryServiceTag:11111111-1111-4111-8111-111111111111:GLOBAL"]}
- {rows: [clone mode], values: [linkedClone]}
- {rows: &byDomain [VM template, server, datacenter, datastore, resource pool, folder, networks], layers: [capi, mapi], left: comes from the master's failure domain}
- {rows: *byDomain, layers: [cpms], skip: the template must leave it blank}
- {rows: ["networks: addresses", "networks: gateway", "networks: name servers"], isOwn: true}
- {rows: ["networks:"], layers: [cpms], skip: the failure domain supplies the devices}
- rows: ["networks: address pools"]
  layers: [capi, mapi]
  capi: {"network.devices[0].addressesFromPools": [{name: a, apiGroup: b, kind: IPPool}]}
  mapi: {"network.devices[0].addressesFromPools": [{name: a, group: b, resource: IPPool}]}
  left: the ControlPlaneMachineSet does not set it

openstack:
- {rows: [root volume type, root volume zone], capi: {rootVolume.sizeGiB: 100}, mapi: {rootVolume.diskSize: 100}}
- rows: [other block devices, "other block devices:"]
  capi: &devices {additionalBlockDevices: [{name: etcd, sizeGiB: 10, storage: {type: Volume}}]}
  mapi: *devices
- {rows: [first port], skip: every machine has one}
- {rows: ["first port: address pairs"], layers: [capi], left: derives this from other fields}
- rows: ["first port: fixed address", "first port: MAC address", "first port: administrative state", "first port: host", "first port: description",
    "first port: name suffix", "first port: security groups", "first port: trunk"]
  left: no counterpart
- rows: ["other networks: address pairs", "other networks: fixed address", "other networks: MAC address", "other networks: host",
    "other networks: description", "other networks: name suffix", "other networks: security groups", "other networks: administrative state", "other networks: trunk"]
  everywhere: true
  capi: {"ports[1]": {network: {id: &uuid 11111111-1111-4111-8111-111111111112}}}
  mapi: {ports: [{networkID: *uuid}]}
  values: [*uuid]
- {rows: ["first port: trusted function", "other networks: trusted function"], values: ["true"]}
- {rows: ["first port: hardware offload"], values: ['["switchdev"]']}

nutanix:
- rows: ["data disks:"]
  capi: {dataDisks: [&disk {diskSize: 50Gi, deviceProperties: {deviceType: Disk, adapterType: SATA, deviceIndex: 1}}]}
  mapi: {dataDisks: [*disk]}
- rows: ["data disks: storage container"]
  capi: &container {"dataDisks[0].storageConfig": {diskMode: Standard, storageContainer: {type: uuid}}}
  mapi: *container
  values: [*uuid]
- {rows: ["data disks: source image"], capi: &source {"dataDisks[0].dataSource.type": uuid}, mapi: *source}
- {rows: [GPUs], capi: {"gpus[0].type": name}, mapi: {"gpus[0].type": Name}}
- {rows: [Prism Element], from: nutanix-zoneless}
- {rows: [project], capi: &project {project.type: uuid}, mapi: *project}
- {rows: [categories], capi: {"additionalCategories[1].value": b}, at: {capi: "additionalCategories[1].key"}}

ibmcloud:
- {rows: [boot volume key], capi: {bootVolume.sizeGiB: 100}}
- {<<: *ofTheCluster, rows: [VPC, resource group, network's resource group]}

powervs:
- {rows: [instance type], values: [e980]}
- {rows: [cluster's workspace], layers: [capi], capi: {serviceInstance: null, serviceInstanceID: "", /serviceInstance: {}}, at: {capi: /serviceInstance.name}}
- {rows: [image], layers: [capi], capi: {imageRef: null}, at: {capi: image.name}}
- {rows: [network], everywhere: true, capi: {network: {name: one}}, mapi: {network: {type: Name, name: one}}}
- {rows: [SSH key], everywhere: true, capi: {sshKey: one}, mapi: {keyPairName: one}}
- {<<: *ofTheCluster, rows: [private load balancer]}
