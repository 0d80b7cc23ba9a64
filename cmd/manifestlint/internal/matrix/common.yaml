# Every platform's file builds on this one. An overlay here is used only if that file has one of the same name, and is applied first.
plain:
  apiVersion: v1
  baseDomain: example.com
  metadata: {name: demo}
overlays:
  proxy:
    proxy: {httpProxy: "http://proxy.example.com:3128", httpsProxy: "http://proxy.example.com:3128", noProxy: "intranet.example.com,192.168.9.0/24"}
    sshKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIHaJZqZ1CkR2JXveuQD/MNftTqAMQIFd1QUOSGcRPtC4 example
  internal: {publish: Internal}
  internal-mirrors:
    publish: Internal
    imageDigestSources: &mirrors
    - {source: registry.example.com/release, mirrors: [mirror.example.com/release], sourcePolicy: NeverContactSource}
  mirrors: {imageDigestSources: *mirrors}
  one-node:
    controlPlane: {name: master, replicas: 1}
    compute: [{name: worker, replicas: 0}]
  two-nodes:
    featureSet: TechPreviewNoUpgrade
    compute: [{name: worker, replicas: 0}]
    controlPlane:
      name: master
      replicas: 2
      fencing:
        credentials:
        - {hostname: master-0, username: fence-user, password: fence-password-0, address: "redfish+https://192.0.2.10:443/redfish/v1/Systems/1"}
        - {hostname: master-1, username: fence-user, password: fence-password-1, address: "redfish+https://192.0.2.11:443/redfish/v1/Systems/1"}
  dual-stack:
    networking:
      machineNetwork: [{cidr: 10.0.0.0/16}, {cidr: "fd00:10::/56"}]
      clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 23}, {cidr: "fd01::/48", hostPrefix: 64}]
      serviceNetwork: [172.30.0.0/16, "fd02::/112"]
  existing-network:
    networking: &severalNetworks
      machineNetwork: [{cidr: 192.168.0.0/20}, {cidr: 172.20.0.0/20}]
  shared-vpc: {networking: *severalNetworks}
  fips:
    fips: true
    controlPlane: {name: master, hyperthreading: Disabled}
env:
  fips: [OPENSHIFT_INSTALL_SKIP_HOSTCRYPT_VALIDATION=true]
since: {two-nodes: "4.19"}
before:
  "4.21":
    overlays:
      mirrors: &olderMirrors {imageDigestSources: [{source: registry.example.com/release, mirrors: [mirror.example.com/release]}]}
      internal-mirrors: *olderMirrors
