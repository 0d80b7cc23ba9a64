plain:
  platform: {azure: {region: eastus, baseDomainResourceGroupName: dns-rg}}
overlays:
  default-pool:
    platform:
      azure:
        userTags: {team: platform, cost-centre: "0042", app: shop, stage: test, owner: web, backup: daily, tier: gold, site: east, unit: retail}
        defaultMachinePlatform: &settings
          type: Standard_D16s_v5
          zones: ["3", "1"]
          encryptionAtHost: true
          ultraSSDCapability: Enabled
          vmNetworkingType: Basic
          osDisk: {diskSizeGB: 512, diskType: StandardSSD_LRS, diskEncryptionSet: {subscriptionId: 00000000-0000-4000-8000-000000000009, resourceGroup: keys-rg, name: demo-des}}
          osImage: {plan: WithPurchasePlan, publisher: RedHat, offer: rh-ocp-worker, sku: rh-ocp-worker, version: 4.18.2025031114}
          bootDiagnostics: {type: UserManaged, resourceGroup: diag-rg, storageAccountName: demodiag}
          settings: {securityType: TrustedLaunch, trustedLaunch: {uefiSettings: {secureBoot: Enabled, virtualizedTrustedPlatformModule: Enabled}}}
          identity:
            type: UserAssigned
            userAssignedIdentities: [{name: demo-nodes, subscription: 00000000-0000-4000-8000-000000000001, resourceGroup: identity-rg}]
  masters: {controlPlane: {name: master, platform: {azure: *settings}}}
  workers: {compute: [{name: worker, platform: {azure: *settings}}]}
  default-and-pools:
    platform: {azure: {defaultMachinePlatform: *settings}}
    controlPlane: {name: master, platform: {azure: {osDisk: {diskSizeGB: 1024}}}}
    compute: [{name: worker, platform: {azure: {type: Standard_D8s_v5}}}]
  bare-structures:
    platform:
      azure:
        defaultMachinePlatform: {osDisk: {diskEncryptionSet: {resourceGroup: keys-rg, name: demo-des}}, bootDiagnostics: {type: Disabled}, identity: {type: None}}
  confidential:
    platform:
      azure:
        defaultMachinePlatform:
          type: Standard_DC8ads_v5
          osDisk:
            securityProfile:
              securityEncryptionType: DiskWithVMGuestState
              diskEncryptionSet: {subscriptionId: 00000000-0000-4000-8000-000000000009, resourceGroup: Keys_RG, name: Guest-State}
          settings: {securityType: ConfidentialVM, confidentialVM: {uefiSettings: {secureBoot: Enabled, virtualizedTrustedPlatformModule: Enabled}}}
  data-disks:
    featureSet: TechPreviewNoUpgrade
    controlPlane:
      name: master
      diskSetup: [{type: etcd, etcd: {platformDiskID: etcd}}]
      platform: {azure: {dataDisks: [{nameSuffix: etcd, diskSizeGB: 64, lun: 0}]}}
    compute:
    - name: worker
      diskSetup: [{type: user-defined, userDefined: {platformDiskID: data, mountPath: /var/lib/containers}}]
      platform: {azure: {dataDisks: [{nameSuffix: data, diskSizeGB: 64, lun: 1, cachingType: ReadOnly, managedDisk: {storageAccountType: Premium_LRS}}]}}
  zoneless: {platform: {azure: {region: northcentralus, resourceGroupName: own-rg}}}
  nat-per-zone: {platform: {azure: {outboundType: NATGatewayMultiZone}}}
  existing-network:
    platform:
      azure: &network
        networkResourceGroupName: net-rg
        virtualNetwork: demo-vnet
        subnets: [{name: demo-masters, role: control-plane}, {name: demo-workers, role: node}]
  existing-network-nat:
    compute: [{name: worker, replicas: 5}]
    platform:
      azure:
        <<: *network
        outboundType: NATGatewayMultiZone
        subnets: [{name: demo-masters, role: control-plane}, {name: demo-workers, role: node}, {name: More_Workers, role: node}]
  other-network:
    networking: {machineNetwork: [{cidr: 192.168.0.0/20}, {cidr: 172.20.0.0/20}, {cidr: 172.21.0.0/20}]}
    platform: {azure: {outboundType: NATGatewaySingleZone}}
  government-arm:
    proxy: {httpProxy: "http://proxy.example.com:3128"}
    platform: {azure: {cloudName: AzureUSGovernmentCloud, region: usgovvirginia}}
  internal: {platform: {azure: {<<: *network, outboundType: UserDefinedRouting}}}
  internal-mirrors: {platform: {azure: *network}}
  private-ingress: {publish: Mixed, operatorPublishingStrategy: {apiserver: External, ingress: Internal}}
  private-api: {publish: Mixed, operatorPublishingStrategy: {apiserver: Internal, ingress: External}}
  user-dns: {platform: {azure: {userProvisionedDNS: Enabled}}, featureSet: TechPreviewNoUpgrade}
  dual-stack: {platform: {azure: {ipFamily: DualStackIPv4Primary}}, featureSet: TechPreviewNoUpgrade}
  private-dual-stack: {platform: {azure: {<<: *network, ipFamily: DualStackIPv6Primary}}, featureSet: TechPreviewNoUpgrade}
  proxy: {}
  one-node: {}
since: {data-disks: "4.20", nat-per-zone: "4.21", user-dns: "4.21", dual-stack: "4.22", private-dual-stack: "4.22", existing-network-nat: "4.21"}
before:
  "4.22":
    overlays:
      bare-structures:
        platform: {azure: {defaultMachinePlatform: {osDisk: {diskEncryptionSet: {subscriptionId: 00000000-0000-4000-8000-000000000001}}}}}
  "4.21":
    overlays:
      existing-network: &olderSubnets {platform: {azure: {subnets: null, controlPlaneSubnet: demo-masters, computeSubnet: demo-workers}}}
      internal: *olderSubnets
      internal-mirrors: *olderSubnets
      other-network: {platform: {azure: {outboundType: null}}}
  "4.19": {pools: {bootDiagnostics: null, identity: null}}
