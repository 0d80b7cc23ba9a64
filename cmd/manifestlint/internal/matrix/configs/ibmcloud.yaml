plain:
  credentialsMode: Manual
  platform: {ibmcloud: {region: us-south}}
overlays:
  default-pool:
    platform:
      ibmcloud:
        resourceGroupName: demo-rg
        defaultMachinePlatform: &settings
          {type: mx2-8x64, zones: [us-south-3, us-south-1], dedicatedHosts: [{name: host-3}, {profile: mx2-host-152x1216}]}
  masters: {controlPlane: {name: master, platform: {ibmcloud: *settings}}}
  workers: {compute: [{name: worker, platform: {ibmcloud: *settings}}]}
  default-and-pools:
    platform: {ibmcloud: {defaultMachinePlatform: {type: mx2-8x64, zones: [us-south-3, us-south-1]}}}
    controlPlane: {name: master, platform: {ibmcloud: {type: bx2-8x32}}}
    compute: [{name: worker, platform: {ibmcloud: {zones: [us-south-2]}}}]
  existing-network:
    platform:
      ibmcloud: &network
        networkResourceGroupName: net-rg
        vpcName: demo-vpc
        defaultMachinePlatform: &zones {zones: [us-south-1, us-south-2, us-south-3]}
        controlPlaneSubnets: [masters-1, masters-2, masters-3]
        computeSubnets: [workers-1, workers-2, workers-3]
  internal: {platform: {ibmcloud: *network}}
  internal-mirrors: {platform: {ibmcloud: *network}}
  proxy: {platform: {ibmcloud: {defaultMachinePlatform: *zones}}}
  one-node: {platform: {ibmcloud: {defaultMachinePlatform: *zones}}}
