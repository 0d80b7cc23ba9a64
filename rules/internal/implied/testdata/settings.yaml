# Settings that no fixture has. Each entry is laid over the config of its platform's fixtures, whose objects then lack it.
any:
- fips: true
  sshKey: ssh-ed25519 AAAA example
  featureSet: CustomNoUpgrade
  featureGates: [One=true, Other=false]
  cpuPartitioningMode: AllNodes
  additionalTrustBundle: a certificate
  proxy: {httpProxy: "http://proxy.example.com", httpsProxy: "http://proxy.example.com", noProxy: example.org}
  imageDigestSources: [{source: a.example.com, mirrors: [b.example.com], sourcePolicy: NeverContactSource}]
  imageContentSources: [{source: a.example.com, mirrors: [b.example.com]}]
  publish: Internal
  controlPlane: {architecture: arm64, hyperthreading: Disabled, platform: {powervs: {smtLevel: "4"}}}
  arbiter: {hyperthreading: Disabled, replicas: 1}
  compute: [{hyperthreading: Disabled, platform: {powervs: {smtLevel: "4"}, aws: {amiID: a}, gcp: {osImage: {name: a}}, azure: {osImage: {sku: a}}}}]
  networking: {serviceNetwork: [172.30.0.0/16, "fd02::/112"], ovnKubernetesConfig: {ipv4: {internalJoinSubnet: 100.65.0.0/16}}}
- networking: {clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 24}]}
aws:
- vpc: {subnets: [{id: a, roles: [{type: IngressControllerLB}, {type: ControlPlaneInternalLB}, {type: ControlPlaneExternalLB}]}]}
  defaultMachinePlatform: {rootVolume: {kmsKeyARN: a}}
azure:
- outboundType: NATGatewaySingleZone
  baseDomainResourceGroupName: a
  virtualNetwork: a
  subnets: [{name: a, role: node}, {name: b, role: control-plane}]
  defaultMachinePlatform: {osDisk: {diskEncryptionSet: {resourceGroup: a, name: a}}}
gcp:
- defaultMachinePlatform: {osDisk: {encryptionKey: {kmsKey: {keyRing: a, name: a, projectID: a, location: a}}}}
ibmcloud:
- defaultMachinePlatform: {bootVolume: {encryptionKey: a}}
  controlPlaneSubnets: [a]
  computeSubnets: [b]
powervs:
- {tgName: a, vpcRegion: a}
vsphere:
- clusterOSImage: a
  failureDomains: [{name: fd-a, topology: {folder: /a, hostGroup: a}}]
