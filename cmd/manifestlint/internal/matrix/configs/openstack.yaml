plain:
  platform: {openstack: {cloud: example, externalNetwork: public, defaultMachinePlatform: {type: m1.xlarge}}}
overlays:
  default-pool:
    platform:
      openstack:
        clusterOSImage: custom-rhcos
        externalDNS: [192.0.2.53, 192.0.2.54]
        defaultMachinePlatform: &settings
          type: m1.2xlarge
          zones: [az2, az0, az1]
          rootVolume: {size: 100, types: [fast-2, fast-0, fast-1], zones: [cinder2, cinder0, cinder1]}
          additionalNetworkIDs: [22222222-2222-4222-8222-222222222222, 11111111-1111-4111-8111-111111111111]
          additionalSecurityGroupIDs: [44444444-4444-4444-8444-444444444444]
          serverGroupPolicy: anti-affinity
  masters: {controlPlane: {name: master, platform: {openstack: *settings}}}
  workers: {compute: [{name: worker, platform: {openstack: *settings}}]}
  default-and-pools:
    platform: {openstack: {defaultMachinePlatform: *settings}}
    controlPlane: {name: master, platform: {openstack: {type: m1.4xlarge}}}
    compute: [{name: worker, platform: {openstack: {additionalSecurityGroupIDs: [33333333-3333-4333-8333-333333333333]}}}]
  bare-structures:
    platform: {openstack: {apiFloatingIP: 203.0.113.5, ingressFloatingIP: 203.0.113.6, defaultMachinePlatform: {rootVolume: {size: 100, types: [fast]}}}}
  existing-network:
    platform: {openstack: {controlPlanePort: {network: {name: demo-net}, fixedIPs: [{subnet: {name: demo-subnet}}]}}}
  own-load-balancer:
    compute: [{name: worker, replicas: 0, platform: {openstack: {zones: [az0, az1], rootVolume: {size: 100, types: [fast], zones: [cinder0]}}}}]
    platform: {openstack: {loadBalancer: {type: UserManaged}, apiVIPs: [192.168.9.5], ingressVIPs: [192.168.9.5]}}
  dual-stack:
    platform:
      openstack:
        apiVIPs: [10.0.0.5, "fd00:10::5"]
        ingressVIPs: [10.0.0.7, "fd00:10::7"]
        controlPlanePort: {fixedIPs: [{subnet: {id: 66666666-6666-4666-8666-666666666666}}, {subnet: {name: demo-v6}}]}
  mirrors: {}
  proxy: {}
