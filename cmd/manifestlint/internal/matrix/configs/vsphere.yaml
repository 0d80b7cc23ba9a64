plain:
  platform:
    vsphere:
      apiVIPs: [10.0.0.5]
      ingressVIPs: [10.0.0.6]
      vcenters: [&vcenter {server: 192.0.2.1, user: example@vsphere.local, password: vcenter-password, datacenters: [dc1]}]
      failureDomains:
      - &first
        {name: fd-a, region: region-1, zone: zone-a, server: 192.0.2.1,
         topology: &topology {datacenter: dc1, computeCluster: /dc1/host/cluster-a, datastore: /dc1/datastore/ds-a, networks: [net-a]}}
      - &second
        {name: fd-b, region: region-1, zone: zone-b, server: 192.0.2.1,
         topology: &otherTopology {datacenter: dc1, computeCluster: /dc1/host/cluster-b, datastore: /dc1/datastore/ds-b, networks: [net-b]}}
overlays:
  default-pool:
    platform:
      vsphere:
        defaultMachinePlatform: &settings
          {cpus: 8, coresPerSocket: 2, memoryMB: 32768, osDisk: {diskSizeGB: 200}, zones: [fd-b], dataDisks: [{name: data, sizeGiB: 50, provisioningMode: Thin}]}
  masters: {controlPlane: {name: master, platform: {vsphere: *settings}}}
  workers: {compute: [{name: worker, platform: {vsphere: *settings}}]}
  default-and-pools:
    platform: {vsphere: {defaultMachinePlatform: *settings}}
    controlPlane: {name: master, platform: {vsphere: {memoryMB: 65536}}}
    compute: [{name: worker, platform: {vsphere: {dataDisks: [{name: bare, sizeGiB: 10}]}}}]
  custom-topology:
    platform:
      vsphere:
        failureDomains:
        - <<: *first
          topology:
            <<: *topology
            networks: [net-a, net-storage]
            resourcePool: /dc1/host/cluster-a/Resources/pool-a
            folder: /dc1/vm/demo-folder
            template: /dc1/vm/rhcos-a
            tagIDs: ["urn:vmomi:InventoryServiceTag:11111111-1111-4111-8111-111111111111:GLOBAL"]
        - *second
  data-disks:
    featureSet: TechPreviewNoUpgrade
    controlPlane:
      name: master
      diskSetup: [{type: etcd, etcd: {platformDiskID: Etcd_1}}]
      platform: {vsphere: {dataDisks: [{name: spare, sizeGiB: 10}, {name: Etcd_1, sizeGiB: 20}]}}
    compute:
    - name: worker
      diskSetup: [{type: user-defined, userDefined: {platformDiskID: Images, mountPath: /var/lib/containers}}]
      platform: {vsphere: {dataDisks: [{name: Images, sizeGiB: 100}]}}
  two-vcenters:
    platform:
      vsphere:
        clusterOSImage: https://images.example.com/rhcos.ova
        vcenters: [*vcenter, {<<: *vcenter, server: 192.0.2.2}]
        failureDomains: [*first, {<<: *second, server: 192.0.2.2}]
  host-groups:
    platform:
      vsphere:
        failureDomains:
        - {<<: *first, regionType: ComputeCluster, zoneType: HostGroup, topology: {<<: *topology, hostGroup: hosts-a}}
        - {<<: *second, regionType: ComputeCluster, zoneType: HostGroup, topology: {<<: *topology, hostGroup: hosts-b}}
  older-form:
    platform:
      vsphere:
        {vcenters: null, failureDomains: null, vCenter: 192.0.2.1, username: example@vsphere.local, password: vcenter-password,
         datacenter: dc1, cluster: cluster-a, defaultDatastore: ds-a, network: net-a}
  static-addresses:
    compute: [{name: worker, replicas: 1}]
    platform:
      vsphere:
        hosts:
        - {role: bootstrap, networkDevice: {ipAddrs: [10.0.0.10/16], gateway: 10.0.0.1, nameservers: [10.0.0.2]}}
        - {role: control-plane, failureDomain: fd-a, networkDevice: {ipAddrs: [10.0.0.11/16], gateway: 10.0.0.1, nameservers: [10.0.0.2]}}
        - {role: control-plane, failureDomain: fd-b, networkDevice: {ipAddrs: [10.0.0.12/16], gateway: 10.0.0.1, nameservers: [10.0.0.2]}}
        - {role: control-plane, failureDomain: fd-a, networkDevice: {ipAddrs: [10.0.0.13/16], gateway: 10.0.0.1, nameservers: [10.0.0.2]}}
        - {role: compute, networkDevice: {ipAddrs: [10.0.0.14/16], gateway: 10.0.0.1, nameservers: [10.0.0.2]}}
  existing-network: {platform: {vsphere: {apiVIPs: [192.168.0.5], ingressVIPs: [192.168.0.6]}}}
  vips-outside:
    platform:
      vsphere:
        apiVIPs: [192.168.9.5]
        ingressVIPs: [192.168.9.6]
        nodeNetworking: {external: {networkSubnetCidr: [10.0.0.0/16]}, internal: {networkSubnetCidr: [10.0.0.0/16], excludeNetworkSubnetCidr: [10.0.9.0/24]}}
  own-load-balancer: {platform: {vsphere: {loadBalancer: {type: UserManaged}, ingressVIPs: [10.0.0.5]}}}
  dual-stack: {platform: {vsphere: {apiVIPs: [10.0.0.5, "fd00:10::5"], ingressVIPs: [10.0.0.6, "fd00:10::6"]}}}
  mirrors: {}
  proxy: {}
since: {two-vcenters: "4.17", custom-topology: "4.18", host-groups: "4.19", data-disks: "4.21"}
before:
  "4.22": {overlays: {host-groups: &techPreview {featureSet: TechPreviewNoUpgrade}}}
  "4.20": {pools: {dataDisks: null}, overlays: {custom-topology: *techPreview}}
  "4.19": {overlays: {vips-outside: {platform: {vsphere: {nodeNetworking: null}}}}}
  "4.18": {overlays: {two-vcenters: *techPreview}}
