# The configs for the agent-based installer. Each overlay has an agent-config of the same name.
plain:
  controlPlane: {name: master, replicas: 3}
  compute: [{name: worker, replicas: 0}]
  networking:
    networkType: OVNKubernetes
    machineNetwork: [{cidr: 192.168.111.0/24}]
    clusterNetwork: [{cidr: 10.132.0.0/14, hostPrefix: 24}]
    serviceNetwork: [172.31.0.0/16]
  platform: {none: {}}
  sshKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIHaJZqZ1CkR2JXveuQD/MNftTqAMQIFd1QUOSGcRPtC4 example
overlays:
  one-node: {}
  static-addresses:
    platform:
      none: null
      baremetal: {apiVIPs: [192.168.111.5], ingressVIPs: [192.168.111.4]}
  mirrors:
    compute: [{name: worker, replicas: 2}]
    proxy: {httpProxy: "http://proxy.example.com:3128", httpsProxy: "http://proxy.example.com:3128", noProxy: intranet.example.com}
agentConfigs:
  one-node: &dhcp
    apiVersion: v1beta1
    kind: AgentConfig
    metadata: {name: demo}
    rendezvousIP: 192.168.111.80
  mirrors: *dhcp
  static-addresses:
    apiVersion: v1beta1
    kind: AgentConfig
    metadata: {name: demo}
    rendezvousIP: 192.168.111.80
    additionalNTPSources: [ntp.example.com]
    hosts:
    - hostname: master-0
      role: master
      rootDeviceHints: {deviceName: /dev/sda}
      interfaces: [{name: eth0, macAddress: "02:00:00:00:00:10"}]
      networkConfig:
        interfaces:
        - name: eth0
          type: ethernet
          state: up
          mac-address: "02:00:00:00:00:10"
          ipv4: {enabled: true, dhcp: false, address: [{ip: 192.168.111.80, prefix-length: 24}]}
    - hostname: master-1
      role: master
      rootDeviceHints: {deviceName: /dev/sda}
      interfaces: [{name: eth0, macAddress: "02:00:00:00:00:11"}]
      networkConfig:
        interfaces:
        - name: eth0
          type: ethernet
          state: up
          mac-address: "02:00:00:00:00:11"
          ipv4: {enabled: true, dhcp: false, address: [{ip: 192.168.111.81, prefix-length: 24}]}
    - hostname: master-2
      role: master
      rootDeviceHints: {deviceName: /dev/sda}
      interfaces: [{name: eth0, macAddress: "02:00:00:00:00:12"}]
      networkConfig:
        interfaces:
        - name: eth0
          type: ethernet
          state: up
          mac-address: "02:00:00:00:00:12"
          ipv4: {enabled: true, dhcp: false, address: [{ip: 192.168.111.82, prefix-length: 24}]}
