plain:
  platform: {aws: {region: us-east-1}}
overlays:
  default-pool:
    platform:
      aws:
        userTags: &tags {team: platform, cost-centre: "0042", app: shop, stage: test, owner: web, backup: daily, tier: gold, site: east, unit: retail}
        propagateUserTags: true
        defaultMachinePlatform: &settings
          type: m6a.2xlarge
          zones: [us-east-1c, us-east-1a]
          amiID: ami-0123456789abcdef0
          iamProfile: shared-profile
          metadataService: {authentication: Required}
          cpuOptions: {confidentialCompute: AMDEncryptedVirtualizationNestedPaging}
          rootVolume: {size: 200, type: gp3, iops: 6000, throughput: 500, kmsKeyARN: "arn:aws:kms:us-east-1:111122223333:key/11111111-2222-3333-4444-555555555555"}
  masters: {controlPlane: {name: master, platform: {aws: *settings}}}
  workers: {compute: [{name: worker, platform: {aws: *settings}}]}
  default-and-pools:
    platform: {aws: {defaultMachinePlatform: *settings}}
    controlPlane: {name: master, platform: {aws: {rootVolume: {size: 300}}}}
    compute: [{name: worker, platform: {aws: {type: m6a.xlarge}}}]
  edge:
    compute:
    - {name: worker}
    - name: edge
      platform: {aws: {zones: [us-east-1-nyc-1a, us-east-1-wl1-bos-wlz-1], type: r5.2xlarge, amiID: ami-0123456789abcdef0, rootVolume: {size: 150}}}
  edge-under-default:
    platform: {aws: {defaultMachinePlatform: {rootVolume: {size: 180, type: gp3}, metadataService: {authentication: Required}}}}
    compute: [{name: worker}, {name: edge, platform: {aws: {zones: [us-east-1-nyc-1a]}}}]
  bare-structures:
    platform: {aws: {defaultMachinePlatform: {rootVolume: {type: io1, iops: 4000}, metadataService: {}}, publicIpv4Pool: ipv4pool-ec2-0123456789abcdef0}}
  dedicated-host:
    featureSet: TechPreviewNoUpgrade
    compute: [{name: worker, platform: {aws: {hostPlacement: {affinity: DedicatedHost, dedicatedHost: [{id: h-0123456789abcdef0}]}}}}]
  cluster-api-workers:
    featureSet: CustomNoUpgrade
    featureGates: [ClusterAPIComputeInstall=true, ClusterAPIMachineManagement=true, ClusterAPIMachineManagementAWS=true]
    platform: {aws: {userTags: *tags}}
    compute:
    - {name: worker, management: ClusterAPI, hyperthreading: Disabled, platform: {aws: *settings}}
    - {name: edge, management: ClusterAPI, platform: {aws: {zones: [us-east-1-nyc-1a]}}}
  government-arm:
    networking: {clusterNetworkMTU: 8000, ovnKubernetesConfig: {ipv4: {internalJoinSubnet: 100.66.0.0/16}}}
    platform: {aws: {region: us-gov-west-1}}
  two-zones: {platform: {aws: {region: us-west-1}}}
  existing-network:
    platform:
      aws:
        defaultMachinePlatform: {additionalSecurityGroupIDs: [sg-0ffffffffffffff02, sg-0aaaaaaaaaaaaaa01]}
        vpc: &fourSubnets
          subnets: [{id: subnet-0a000000000000001}, {id: subnet-0a000000000000002}, {id: subnet-0a000000000000003}, {id: subnet-0a000000000000004}]
  subnet-roles:
    platform:
      aws:
        lbType: NLB
        vpc:
          subnets:
          - {id: subnet-0a000000000000001, roles: [{type: ClusterNode}, {type: ControlPlaneInternalLB}]}
          - {id: subnet-0a000000000000002, roles: [{type: ClusterNode}, {type: ControlPlaneInternalLB}]}
          - {id: subnet-0a000000000000003, roles: [{type: ControlPlaneExternalLB}, {type: IngressControllerLB}, {type: BootstrapNode}]}
          - {id: subnet-0a000000000000004, roles: [{type: ControlPlaneExternalLB}, {type: IngressControllerLB}]}
  internal: {platform: {aws: {vpc: *fourSubnets}}}
  internal-mirrors:
    credentialsMode: Passthrough
    platform: {aws: {vpc: *fourSubnets, hostedZone: Z0123456789ABCDEFGHIJ, hostedZoneRole: "arn:aws:iam::444455556666:role/dns"}}
  user-dns: {platform: {aws: {userProvisionedDNS: Enabled}}, featureSet: TechPreviewNoUpgrade}
  dual-stack: {platform: {aws: {ipFamily: DualStackIPv4Primary, vpc: *fourSubnets}}, featureSet: TechPreviewNoUpgrade}
  public-only: {}
  proxy: {}
  fips: {}
  one-node: {}
env:
  public-only: [OPENSHIFT_INSTALL_AWS_PUBLIC_ONLY=true]
since: {user-dns: "4.18", public-only: "4.19", subnet-roles: "4.19", dedicated-host: "4.22", dual-stack: "4.22", cluster-api-workers: "5.0"}
before:
  "4.21":
    pools: {cpuOptions: null, rootVolume: {throughput: null}}
    overlays: {bare-structures: {platform: {aws: {defaultMachinePlatform: {rootVolume: {size: 120}}}}}}
  "4.19":
    overlays:
      existing-network: &olderSubnets
        platform: {aws: {vpc: null, subnets: [subnet-0a000000000000001, subnet-0a000000000000002, subnet-0a000000000000003, subnet-0a000000000000004]}}
      internal: *olderSubnets
      internal-mirrors: *olderSubnets
  "4.18": {overlays: {government-arm: {networking: {ovnKubernetesConfig: null}}}}
  "4.17": {pools: {iamProfile: null}}
