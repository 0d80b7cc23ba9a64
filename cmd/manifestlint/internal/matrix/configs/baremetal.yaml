plain:
  compute: [{name: worker, replicas: 2}]
  platform:
    baremetal:
      apiVIPs: [10.0.0.5]
      ingressVIPs: [10.0.0.6]
      provisioningNetwork: Disabled
      hosts:
      - &master0 {name: master-0, role: master, bootMACAddress: "52:54:00:00:00:00", bmc: &bmc {address: "redfish-virtualmedia://192.0.2.10/redfish/v1/Systems/1", username: example, password: bmc-password}}
      - &master1 {name: master-1, role: master, bootMACAddress: "52:54:00:00:00:01", bmc: {<<: *bmc, address: "redfish-virtualmedia://192.0.2.11/redfish/v1/Systems/1"}}
      - &master2 {name: master-2, role: master, bootMACAddress: "52:54:00:00:00:02", bmc: {<<: *bmc, address: "redfish-virtualmedia://192.0.2.12/redfish/v1/Systems/1"}}
      - {name: worker-0, role: worker, bootMACAddress: "52:54:00:00:01:00", bmc: {<<: *bmc, address: "redfish-virtualmedia://192.0.2.20/redfish/v1/Systems/1"}}
      - {name: worker-1, role: worker, bootMACAddress: "52:54:00:00:01:01", bmc: {<<: *bmc, address: "redfish-virtualmedia://192.0.2.21/redfish/v1/Systems/1"}}
overlays:
  provisioning-network:
    platform: {baremetal: {provisioningNetwork: Managed, provisioningNetworkCIDR: 172.22.0.0/24, provisioningNetworkInterface: enp1s0}}
  arm: {compute: [{name: worker, replicas: 2, architecture: arm64}]}
  existing-network: {platform: {baremetal: {apiVIPs: [192.168.0.5], ingressVIPs: [192.168.0.6]}}}
  own-load-balancer: {platform: {baremetal: {loadBalancer: {type: UserManaged}, apiVIPs: [192.168.9.5], ingressVIPs: [192.168.9.5]}}}
  dual-stack: {platform: {baremetal: {apiVIPs: [10.0.0.5, "fd00:10::5"], ingressVIPs: [10.0.0.6, "fd00:10::6"]}}}
  two-nodes: {platform: {baremetal: {hosts: [*master0, *master1]}}}
  arbiter:
    controlPlane: {name: master, replicas: 2}
    arbiter: {name: arbiter, replicas: 1, hyperthreading: Disabled}
    compute: [{name: worker, replicas: 0}]
    platform:
      baremetal:
        apiVIPs: [10.0.0.5, "fd00:10::5"]
        ingressVIPs: [10.0.0.6, "fd00:10::6"]
        hosts:
        - {<<: *master0, networkConfig: &nmstate {interfaces: [{name: eth0, type: ethernet, state: up, ipv4: {enabled: true, dhcp: true}}]}}
        - {<<: *master1, role: ""}
        - {<<: *master2, name: arbiter-0, role: arbiter, networkConfig: *nmstate}
  proxy: {}
since: {arbiter: "4.19"}
before:
  "4.20": {overlays: {arbiter: {featureSet: TechPreviewNoUpgrade}}}
