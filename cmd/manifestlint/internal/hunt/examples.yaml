# Example values and prerequisites that the installer's schema does not provide. docs/hunt.md describes the format.
# A setting that is not listed here is still tried, with its enum values or with generated ones.
any:
  config:
    additionalTrustBundle: &certificate {skip: requires a certificate; repeat --matrix covers it}
    additionalTrustBundlePolicy: *certificate
    apiVersion: &notASetting {skip: not a setting}
    kind: *notASetting
    metadata: *notASetting
    controlPlane.name: *notASetting
    compute[].name: *notASetting
    pullSecret: {skip: written to a Secret and so not compared}
    baseDomain: {values: [example.org]}
    arbiter: &topology {skip: requires another number of machines; repeat --matrix covers it}
    controlPlane.fencing: *topology
    compute[].fencing: *topology
    controlPlane.replicas: *topology
    compute[].replicas: {values: [120]}
    controlPlane.architecture: &architecture {skip: requires instance types of that architecture; repeat --matrix covers it}
    compute[].architecture: *architecture
    controlPlane.diskSetup: &disks {skip: requires a platform's data disks}
    compute[].diskSetup: *disks
    bootstrapInPlace: {skip: used only by "create single-node-ignition-config"}
    capabilities.additionalEnabledCapabilities: {values: [[Console]], with: {capabilities.baselineCapabilitySet: v4.18}}
    credentialsMode: &ofPlatform {skip: its effect depends on the platform; repeat --matrix covers it}
    publish: *ofPlatform
    operatorPublishingStrategy: *ofPlatform
    featureSet: {values: [TechPreviewNoUpgrade], expected: &changesAnything {capi: &anything a feature may change any layer, mapi: *anything, cpms: *anything}}
    featureGates: {skip: covered by the settings that need a gate}
    fips: {skip: requires a FIPS host; repeat --matrix covers it}
    imageContentSources: &old {skip: deprecated}
    imageDigestSources[].mirrors: {values: [[mirror.example.com/release]], with: {"imageDigestSources[].source": registry.example.com/release}}
    imageDigestSources[].sourcePolicy:
      with: {"imageDigestSources[].source": registry.example.com/release, "imageDigestSources[].mirrors": [mirror.example.com/release]}
    networking.clusterNetwork[].cidr: {values: [10.132.0.0/14], with: {"networking.clusterNetwork[].hostPrefix": 23}}
    networking.clusterNetworkMTU: *ofPlatform
    networking.clusterNetworks: *old
    networking.machineCIDR: *old
    networking.machineNetwork: {skip: other settings depend on it; repeat --matrix covers it}
    networking.networkType: {values: [Calico]}
    networking.serviceCIDR: *old
    networking.type: *old
    pki.signerCertificates.key.algorithm:
      when: {RSA: {pki.signerCertificates.key.rsa.keySize: 3072}, ECDSA: {pki.signerCertificates.key.ecdsa.curve: P384}}
    pki.signerCertificates.key.ecdsa: {with: {pki.signerCertificates.key.algorithm: ECDSA}}
    pki.signerCertificates.key.rsa.keySize: {values: [2048, 3072], with: {pki.signerCertificates.key.algorithm: RSA}}
    proxy.httpsProxy: {values: ["http://proxy.example.com:3128"]}
    capabilities.baselineCapabilitySet: {values: [v4.18]}
    controlPlane.hyperthreading: {values: [Enabled, Disabled]}
    compute[].hyperthreading: {values: [Enabled, Disabled]}
    cpuPartitioningMode: {values: [None, AllNodes]}
    imageDigestSources[].source:
      values: [registry.example.com/release, registry.example.com/content]
      with: {"imageDigestSources[].mirrors": [mirror.example.com/release]}
    networking.clusterNetwork[].hostPrefix: {values: [23, 24], with: {"networking.clusterNetwork[].cidr": 10.128.0.0/14}}
    networking.ovnKubernetesConfig.ipv4.internalJoinSubnet: {values: [100.66.0.0/16]}
    networking.serviceNetwork: {values: [[172.31.0.0/16]]}
    osImageStream: {values: [rhel-9, rhel-10]}
    proxy.httpProxy: {values: ["http://proxy.example.com:3128"]}
    proxy.noProxy: {values: [intranet.example.com], with: {proxy.httpProxy: "http://proxy.example.com:3128"}}
    sshKey: {values: [ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIHaJZqZ1CkR2JXveuQD/MNftTqAMQIFd1QUOSGcRPtC4 example]}

aws:
  pool:
    additionalSecurityGroupIDs:
      values: [[sg-0aaaaaaaaaaaaaa01], [sg-0aaaaaaaaaaaaaa02]]
      with: &subnets {/platform.aws.subnets: [subnet-0a000000000000001, subnet-0a000000000000002]} # the form that every release takes
    amiID: &ami {values: [ami-0123456789abcdef0, ami-0123456789abcdef1]}
    cpuOptions: {with: {type: m6a.2xlarge}}
    hostPlacement.affinity: {when: {DedicatedHost: {"hostPlacement.dedicatedHost[].id": h-0123456789abcdef0}}}
    hostPlacement.dedicatedHost[].id: {values: [h-0123456789abcdef0, h-0123456789abcdef1]}
    iamRole: &unread {expected: {no-effect: used only by "create cluster"}}
    rootVolume.iops: {values: [4000, 5000]}
    rootVolume.kmsKeyARN:
      values: ["arn:aws:kms:us-east-1:111122223333:key/11111111-2222-3333-4444-555555555555", "arn:aws:kms:us-east-1:111122223333:key/11111111-2222-3333-4444-666666666666"]
    rootVolume.type: {values: [gp3, gp2]}
    type: {values: [m6a.2xlarge, m6a.4xlarge]}
    zones: {values: [[us-east-1b, us-east-1c], [us-east-1a, us-east-1d]]}
  edge:
    additionalSecurityGroupIDs: {skip: requires subnets in edge zones}
    rootVolume.iops: {values: [4000, 5000], with: &gp3 {rootVolume.type: gp3}}
    rootVolume.throughput: {with: *gp3}
    zones: {values: [[us-east-1-wl1-bos-wlz-1]]}
  platform:
    amiID: *ami
    hostedZone: {values: [Z0123456789ABCDEFGHIJ], with: *subnets}
    hostedZoneRole:
      values: ["arn:aws:iam::444455556666:role/dns"]
      with: {<<: *subnets, hostedZone: Z0123456789ABCDEFGHIJ, /credentialsMode: Passthrough}
    ipFamily: &otherNetworks {skip: requires different networks; repeat --matrix covers it}
    lbType: {values: [Classic, NLB]}
    preserveBootstrapIgnition: &deprecated {skip: deprecated}
    experimentalPropagateUserTags: *deprecated
    propagateUserTags: {with: {userTags: {team: platform}}}
    publicIpv4Pool: {values: [ipv4pool-ec2-0123456789abcdef0]}
    region: &plain {skip: fixed in the minimal install-config because other settings depend on it}
    serviceEndpoints: &endpoints {skip: a custom endpoint could bypass the mock cloud API}
    subnets: *deprecated
    vpc: &network {skip: requires an existing network; repeat --matrix covers it}
  config:
    controlPlane.architecture: {values: [amd64, arm64], when: {arm64: {"compute[].architecture": arm64}}}
    networking.clusterNetworkMTU: {values: [8000]}

azure:
  pool:
    bootDiagnostics.type:
      values: [UserManaged, Managed, Disabled]
      when: {Managed: &noAccount {bootDiagnostics.resourceGroup: null, bootDiagnostics.storageAccountName: null}, Disabled: *noAccount}
    bootDiagnostics.resourceGroup: *unread
    dataDisks: {with: {"dataDisks[].lun": 1}}
    dataDisks[].lun: {values: [1, 2]}
    dataDisks[].managedDisk.storageAccountType: {values: [Standard_LRS, Premium_LRS]}
    dataDisks[].managedDisk.diskEncryptionSet.id: &encryptionSet
      values:
      - /subscriptions/00000000-0000-4000-8000-000000000009/resourceGroups/keys/providers/Microsoft.Compute/diskEncryptionSets/first
      - /subscriptions/00000000-0000-4000-8000-000000000009/resourceGroups/keys/providers/Microsoft.Compute/diskEncryptionSets/second
    dataDisks[].managedDisk.securityProfile.diskEncryptionSet.id: *encryptionSet
    dataDisks[].managedDisk: {with: {"dataDisks[].managedDisk.storageAccountType": Premium_LRS}}
    identity.type:
      when:
        UserAssigned: {identity.userAssignedIdentities: [{name: nodes, resourceGroup: identities, subscription: 00000000-0000-4000-8000-000000000001}]}
        None: {identity.userAssignedIdentities: null}
    identity.userAssignedIdentities:
      with: {identity.type: UserAssigned}
      expected: {hole: '"create cluster" looks up the identity and rejects an incomplete one'}
    osDisk.securityProfile:
      with:
        type: Standard_DC8as_v5
        osDisk.securityProfile.securityEncryptionType: DiskWithVMGuestState
        settings.securityType: ConfidentialVM
        settings.confidentialVM.uefiSettings.secureBoot: Enabled
        settings.confidentialVM.uefiSettings.virtualizedTrustedPlatformModule: Enabled
    osImage.version: {values: [4.18.1, 4.18.2]}
    settings.confidentialVM:
      with:
        type: Standard_DC8as_v5
        osDisk.securityProfile.securityEncryptionType: VMGuestStateOnly
        settings.securityType: ConfidentialVM
        settings.confidentialVM.uefiSettings.secureBoot: Enabled
        settings.confidentialVM.uefiSettings.virtualizedTrustedPlatformModule: Enabled
    settings.trustedLaunch:
      with: &trustedLaunch
        settings.securityType: TrustedLaunch
        settings.trustedLaunch.uefiSettings.secureBoot: Enabled
        settings.trustedLaunch.uefiSettings.virtualizedTrustedPlatformModule: Enabled
    settings.securityType:
      when:
        TrustedLaunch: *trustedLaunch
        ConfidentialVM:
          type: Standard_DC8as_v5
          osDisk.securityProfile.securityEncryptionType: VMGuestStateOnly
          settings.confidentialVM.uefiSettings.secureBoot: Enabled
          settings.confidentialVM.uefiSettings.virtualizedTrustedPlatformModule: Enabled
    type: {values: [Standard_D16s_v5, Standard_D32s_v5]}
    zones: {values: [["1", "3"], ["2", "3"]]}
  platform:
    allowSharedKeyAccess: *unread
    armEndpoint: *endpoints
    cloudName: &otherCloud {skip: the mock cloud API supports only the Azure public cloud}
    clusterOSImage: *otherCloud
    computeSubnet: *deprecated
    controlPlaneSubnet: *deprecated
    customerManagedKey: {skip: used only by "create cluster"}
    ipFamily: *otherNetworks
    networkResourceGroupName: *network
    region: *plain
    subnets: *network
    virtualNetwork: *network
  config:
    compute[].diskSetup[].type:
      values: [user-defined, swap]
      with: {"compute[].platform.azure.dataDisks": [{nameSuffix: disk, diskSizeGB: 64, lun: 1}]}
      when:
        user-defined: {"compute[].diskSetup[].userDefined.platformDiskID": disk, "compute[].diskSetup[].userDefined.mountPath": /var/lib/data}
        swap: {"compute[].diskSetup[].swap.platformDiskID": disk}
    controlPlane.diskSetup[].etcd.platformDiskID:
      values: [disk]
      with: {"controlPlane.diskSetup[].type": etcd, controlPlane.platform.azure.dataDisks: [{nameSuffix: disk, diskSizeGB: 64, lun: 1}]}

baremetal:
  platform:
    apiVIP: *deprecated
    apiVIPs: &apiVIPs {values: [[10.0.0.4]]}
    bmcVerifyCA: {skip: requires a certificate}
    bootstrapExternalStaticDNS: &bootstrapOnly {skip: affects only the bootstrap machine}
    bootstrapExternalStaticGateway: *bootstrapOnly
    bootstrapExternalStaticIP: *bootstrapOnly
    bootstrapOSImage: &fetched {skip: the installer would download the image}
    bootstrapProvisioningIP: *bootstrapOnly
    clusterOSImage: *fetched
    clusterProvisioningIP: {values: [10.0.0.23]}
    dnsRecordsType: &dnsRecords {with: {loadBalancer.type: UserManaged}}
    externalBridge: *bootstrapOnly
    externalMACAddress: *bootstrapOnly
    hosts[].bmc: &credentials {skip: requires credentials}
    hosts[].bootMACAddress: {values: ["52:54:00:00:02:00"]}
    hosts[].hardwareProfile: *deprecated
    hosts[].networkConfig: {skip: written to a Secret and so not compared}
    hosts[].role: *plain
    hosts[].rootDeviceHints.deviceName: {values: [/dev/sdb]}
    ingressVIP: *deprecated
    ingressVIPs: &ingressVIPs {values: [[10.0.0.8]]}
    libvirtURI: *bootstrapOnly
    provisioningBridge: *bootstrapOnly
    provisioningDHCPExternal: *deprecated
    provisioningDHCPRange: {values: ["172.22.0.20,172.22.0.40"], with: &managed {provisioningNetwork: Managed}}
    provisioningHostIP: *deprecated
    provisioningMACAddress: *bootstrapOnly
    provisioningNetworkCIDR: {values: [172.23.0.0/24], with: *managed}
    provisioningNetworkGateway: {values: [172.22.0.254], with: *managed}

gcp:
  pool:
    confidentialCompute:
      with: {onHostMaintenance: Terminate, type: n2d-standard-8}
      when: {IntelTrustedDomainExtensions: {type: c3-standard-8}}
    osDisk.diskType: {when: {hyperdisk-balanced: {type: n4-standard-8}}}
    osDisk.encryptionKey.kmsKey.location: {values: [global, us-central1]}
    osDisk.encryptionKey.kmsKeyServiceAccount:
      values: &accounts [first@example-project.iam.gserviceaccount.com, second@example-project.iam.gserviceaccount.com]
      with: {osDisk.encryptionKey.kmsKey.keyRing: huntkeyring1, osDisk.encryptionKey.kmsKey.location: global, osDisk.encryptionKey.kmsKey.name: huntname1}
    serviceAccount: {values: *accounts}
    type: {values: [n2-standard-8, n2-standard-16]}
    zones: {values: [[us-central1-b, us-central1-c], [us-central1-a, us-central1-c]]}
  platform:
    computeSubnet: {with: &gcpNetwork {network: demo-net, controlPlaneSubnet: demo-masters, computeSubnet: demo-workers}, values: [demo-workers, other-workers]}
    controlPlaneSubnet: {with: *gcpNetwork, values: [demo-masters, other-masters]}
    dns: *network
    endpoint: *endpoints
    firewallRulesManagement: {with: *gcpNetwork}
    network: {with: *gcpNetwork, values: [demo-net, other-net]}
    networkProjectID: {with: {<<: *gcpNetwork, /credentialsMode: Passthrough}, values: [example-host]}
    projectID: *plain
    region: *plain
    userTags[].parentID: {values: [example-project, "123456789012"]}

ibmcloud:
  pool:
    bootVolume.encryptionKey: {skip: "the Key Protect client ignores the proxy and would contact IBM Cloud"}
    dedicatedHosts: {with: {type: mx2-8x64, zones: [us-south-1]}}
    dedicatedHosts[].profile: {values: [mx2-host-152x1216, mx2d-host-152x1216]}
    type: {values: [mx2-8x64, bx2-8x32]}
    zones: {values: [[us-south-1, us-south-3], [us-south-2, us-south-3]]}
  platform:
    computeSubnets: *network
    controlPlaneSubnets: *network
    networkResourceGroupName: *network
    region: *plain
    serviceEndpoints: *endpoints
    vpcName: *network

nutanix:
  pool:
    bootType: {expected: {capi: Cluster API uses the same boot type for UEFI and secure boot}}
    coresPerSocket: {values: [2, 4]}
    cpus: {values: [6, 8]}
    dataDisks[].dataSourceImage.uuid: {values: [eeeeeeee-eeee-4eee-8eee-eeeeeeeeeeee, eeeeeeee-eeee-4eee-8eee-eeeeeeeeeee2]}
    dataDisks[].dataSourceImage.referenceName:
      values: [first, second]
      with: &references
        failureDomains: [fd-a]
        /platform.nutanix.failureDomains:
        - name: fd-a
          prismElement: {name: pe-a, uuid: aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa}
          subnetUUIDs: [11111111-1111-4111-8111-111111111111]
          dataSourceImages: &referred
          - {referenceName: first, uuid: 77777777-7777-4777-8777-777777777771}
          - {referenceName: second, uuid: 77777777-7777-4777-8777-777777777772}
          storageContainers: *referred
    dataDisks[].storageConfig.storageContainer.referenceName: {values: [first, second], with: *references}
    dataDisks[].storageConfig.storageContainer.name: {expected: {no-effect: the uuid selects the container and the name is only a label}}
    dataDisks[].dataSourceImage.name: {with: {"dataDisks[].dataSourceImage.uuid": null}}
    dataDisks[].deviceProperties.adapterType: {values: [SATA, SCSI, IDE]}
    dataDisks[].deviceProperties.deviceIndex: {values: [1, 2]}
    dataDisks[].diskSize: {values: [50Gi, 60Gi]}
    dataDisks[].storageConfig.diskMode: {values: [Standard, Flash]}
    dataDisks[].storageConfig.storageContainer.uuid: {values: [55555555-5555-4555-8555-555555555551, 55555555-5555-4555-8555-555555555552]}
    failureDomains:
      values: [[fd-a], [fd-b]]
      with:
        /platform.nutanix.failureDomains:
        - {name: fd-a, prismElement: {name: pe-a, uuid: aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa}, subnetUUIDs: [11111111-1111-4111-8111-111111111111]}
        - {name: fd-b, prismElement: {name: pe-b, uuid: bbbbbbbb-bbbb-4bbb-8bbb-bbbbbbbbbbbb}, subnetUUIDs: [22222222-2222-4222-8222-222222222222]}
    gpus[].deviceID: {with: {"gpus[].type": DeviceID}}
    gpus[].type: {when: {Name: {"gpus[].name": huntname1}, DeviceID: {"gpus[].deviceID": 256}}}
    memoryMiB: &memory {values: [32768, 65536]}
    project.name: {with: {project.type: name}}
    project.type: {when: {name: {project.name: huntname1}, uuid: {project.uuid: 66666666-6666-4666-8666-666666666661}}}
    project.uuid: {values: [66666666-6666-4666-8666-666666666661, 66666666-6666-4666-8666-666666666662]}
  platform:
    apiVIP: *deprecated
    apiVIPs: *apiVIPs
    clusterOSImage: {values: ["https://images.example.com/rhcos.qcow2"], <<: *unread}
    dnsRecordsType: *dnsRecords
    failureDomains: {skip: covered by the machine pool setting failureDomains}
    ingressVIP: *deprecated
    ingressVIPs: *ingressVIPs
    prismAPICallTimeout: {expected: {no-effect: affects only the installer's own API calls}}
    prismCentral: *credentials
    prismElements[].endpoint: *plain
    prismElements[].uuid: {values: [bbbbbbbb-bbbb-4bbb-8bbb-bbbbbbbbbbbb]}
    subnetUUIDs: {values: [[22222222-2222-4222-8222-222222222222]]}

openstack:
  pool:
    rootVolume.type: {with: {rootVolume.types: null}}
    rootVolume.zones: {with: {zones: [az0]}}
    serverGroupPolicy: *unread
    zones: {values: [[az0, az1], [az1, az2]]}
  platform:
    apiFloatingIP: {values: [203.0.113.5], <<: *unread}
    apiVIP: *deprecated
    apiVIPs: *apiVIPs
    cloud: *credentials
    clusterOSImageProperties: *unread
    computeFlavor: *deprecated
    controlPlanePort: *network
    dnsRecordsType: {with: {loadBalancer.type: UserManaged, apiVIPs: [10.0.0.4], ingressVIPs: [10.0.0.8]}}
    externalDNS: {values: [[192.0.2.53]]}
    ingressFloatingIP: {values: [203.0.113.6], <<: *unread}
    ingressVIP: *deprecated
    ingressVIPs: *ingressVIPs
    lbFloatingIP: *deprecated
    loadBalancer: {with: {apiVIPs: [10.0.0.4], ingressVIPs: [10.0.0.8]}}
    machinesSubnet: *deprecated
    octaviaSupport: *deprecated
    region: *deprecated
    trunkSupport: *deprecated

powervs:
  pool:
    memoryGiB: {values: [48, 64]}
    sysType: {values: [e980, s922]}
  platform:
    region: *plain
    serviceEndpoints: *endpoints
    userID: *unread
    vpcName: *network
    vpcRegion: {values: [us-east]}
    vpcSubnets: *network
    zone: *plain

vsphere:
  pool:
    coresPerSocket: {values: [2, 4]}
    cpus: {values: [8, 16]}
    memoryMB: *memory
    zones: {values: [[fd-a], [fd-b]]}
  platform:
    apiVIP: *deprecated
    apiVIPs: *apiVIPs
    cluster: *deprecated
    clusterOSImage: {values: ["https://images.example.com/rhcos.ova"], <<: *unread}
    datacenter: *deprecated
    defaultDatastore: *deprecated
    diskType: *unread
    dnsRecordsType: *dnsRecords
    failureDomains: *plain
    failureDomains[].topology.datastore: {values: [/dc1/datastore/ds-c]}
    failureDomains[].topology.folder: {values: [/dc1/vm/demo-folder]}
    failureDomains[].topology.networks: {values: [[net-c]]}
    failureDomains[].topology.resourcePool: {values: [/dc1/host/cluster-a/Resources/pool-a]}
    failureDomains[].topology.tagIDs: {values: [["urn:vmomi:InventoryServiceTag:11111111-1111-4111-8111-111111111111:GLOBAL"]]}
    failureDomains[].topology.template: {values: [/dc1/vm/rhcos-a]}
    folder: *deprecated
    hosts: {skip: requires a static IP for each machine; repeat --matrix covers it}
    ingressVIP: *deprecated
    ingressVIPs: *ingressVIPs
    network: *deprecated
    nodeNetworking.external.excludeNetworkSubnetCidr: &cidr {values: [[10.0.64.0/24]]}
    nodeNetworking.external.network: &ownNetwork {values: [net-a]}
    nodeNetworking.internal.network: *ownNetwork
    nodeNetworking.external.networkSubnetCidr: *cidr
    nodeNetworking.internal.excludeNetworkSubnetCidr: *cidr
    nodeNetworking.internal.networkSubnetCidr: *cidr
    password: *deprecated
    resourcePool: *deprecated
    username: *deprecated
    vCenter: *deprecated
    vcenters: *credentials
  config:
    controlPlane.diskSetup[].etcd.platformDiskID:
      values: [disk]
      with: {"controlPlane.diskSetup[].type": etcd, controlPlane.platform.vsphere.dataDisks: [{name: disk, sizeGiB: 64}]}
    compute[].diskSetup[].userDefined.platformDiskID:
      values: [disk]
      with: {"compute[].diskSetup[].type": user-defined, "compute[].diskSetup[].userDefined.mountPath": /var/lib/data, "compute[].platform.vsphere.dataDisks": [{name: disk, sizeGiB: 64}]}
# With no MachineSets, the number of workers changes the manifests only if it is 0.
none:
  config:
    compute[].replicas: &noWorkers {values: [0]}
external:
  config:
    compute[].replicas: *noWorkers
