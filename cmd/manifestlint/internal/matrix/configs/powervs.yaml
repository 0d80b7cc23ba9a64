plain:
  credentialsMode: Manual
  sshKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIHaJZqZ1CkR2JXveuQD/MNftTqAMQIFd1QUOSGcRPtC4 example
  controlPlane: {name: master, architecture: ppc64le}
  compute: [&worker {name: worker, architecture: ppc64le}]
  networking: {machineNetwork: [{cidr: 192.168.18.0/24}]}
  platform: {powervs: {userID: example@example.com, powervsResourceGroup: demo-rg, region: dal, zone: dal10}}
overlays:
  default-pool:
    platform:
      powervs:
        defaultMachinePlatform: &settings
          {memoryGiB: 64, processors: 2, procType: Dedicated, sysType: e980, smtLevel: "4", volumeIDs: [11111111-1111-4111-8111-111111111111]}
  masters: {controlPlane: {platform: {powervs: *settings}}}
  workers: {compute: [{<<: *worker, platform: {powervs: *settings}}]}
  default-and-pools:
    platform: {powervs: {defaultMachinePlatform: *settings}}
    controlPlane: {platform: {powervs: {memoryGiB: 128}}}
    compute: [{<<: *worker, platform: {powervs: {processors: "0.75", procType: Capped}}}]
  custom-image: {platform: {powervs: {clusterOSImage: images/custom-rhcos}}}
  no-s922: {platform: {powervs: {zone: dal14}}}
  existing-network:
    networking: {machineNetwork: [{cidr: 192.168.40.0/24}]}
    controlPlane: {platform: {powervs: *settings}}
    platform:
      powervs: &network
        {vpcRegion: us-south, vpcName: demo-vpc, vpcSubnets: [demo-subnet-1, demo-subnet-2], serviceInstanceGUID: 22222222-2222-4222-8222-222222222222, tgName: demo-tg}
  internal: {platform: {powervs: *network}}
  internal-mirrors: {platform: {powervs: *network}}
  proxy: {}
  one-node: {compute: [{<<: *worker, replicas: 0}]}
since: {internal-mirrors: "4.19", no-s922: "5.0"}
before:
  "4.18":
    overlays:
      existing-network: &noGateway {platform: {powervs: {tgName: null}}}
      internal: *noGateway
      internal-mirrors: *noGateway
