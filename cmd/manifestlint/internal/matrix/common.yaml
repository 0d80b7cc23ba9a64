# Every platform's file builds on this one. An overlay here is used only if that file has one of the same name, and is applied first.
# Go iterates a small map in nearly the same order each time. So every map of tags or labels has nine keys, which shows a bug in their order at once.
plain:
  apiVersion: v1
  baseDomain: example.com
  metadata: {name: demo}
overlays:
  proxy:
    proxy: {httpProxy: "http://proxy.example.com:3128", httpsProxy: "http://proxy.example.com:3128", noProxy: "intranet.example.com,192.168.9.0/24"}
    sshKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIHaJZqZ1CkR2JXveuQD/MNftTqAMQIFd1QUOSGcRPtC4 example
    additionalTrustBundlePolicy: Always
    # A self-signed certificate that is valid for a century. Its key was not kept.
    additionalTrustBundle: &certificate |
      -----BEGIN CERTIFICATE-----
      MIIBgTCCASegAwIBAgIUPSPtRntf+At35GMy38Jp8AixhkEwCgYIKoZIzj0EAwIw
      FTETMBEGA1UEAwwKRXhhbXBsZSBDQTAgFw0yNjEyMzAwMDE2MzJaGA8yMTI2MTIw
      NjAwMTYzMlowFTETMBEGA1UEAwwKRXhhbXBsZSBDQTBZMBMGByqGSM49AgEGCCqG
      SM49AwEHA0IABKGfl6XmwT1+vJtzkC5wxs0+4R9X43owfQR9a7oiCQkabsCirHc8
      i3c9J0TnxoADIXm/bRP7oaKP4xA3cNHpBtujUzBRMB0GA1UdDgQWBBSED1uc46uO
      OiGx744BGj2hlc9mejAfBgNVHSMEGDAWgBSED1uc46uOOiGx744BGj2hlc9mejAP
      BgNVHRMBAf8EBTADAQH/MAoGCCqGSM49BAMCA0gAMEUCIH2F4KR7ol2XNkol+7LL
      SLkW94Sd1xHCRpsqTAqWEQ8hAiEAruOXJZtPEM71QouV4gtSvhup+RawL6LWxb6E
      shESeWo=
      -----END CERTIFICATE-----
  internal: {publish: Internal}
  internal-mirrors:
    publish: Internal
    imageDigestSources: &mirrors
    - {source: registry.example.com/release, mirrors: [mirror.example.com/release], sourcePolicy: NeverContactSource}
  mirrors: {imageDigestSources: *mirrors, additionalTrustBundle: *certificate}
  provisioning-network: {platform: {baremetal: {bmcVerifyCA: *certificate}}}
  arm: &arm
    controlPlane: {name: master, architecture: arm64}
    compute: [{name: worker, architecture: arm64}]
  government-arm: {<<: *arm, credentialsMode: Manual}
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
    networking: &dualStack
      machineNetwork: [{cidr: 10.0.0.0/16}, {cidr: "fd00:10::/56"}]
      clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 23}, {cidr: "fd01::/48", hostPrefix: 64}]
      serviceNetwork: [172.30.0.0/16, "fd02::/112"]
  private-dual-stack: {publish: Internal, networking: *dualStack}
  arbiter:
    networking: *dualStack
    fips: true
    sshKey: ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBFuwxEiBL1pgF07DbLD1dFQdAYWvesWodGeuC8ZPU1Bw+wBwlNsz3Q68SMxPHFzt8HY+auHGK94uHxlm1izNS3M=
  existing-network:
    networking: &severalNetworks
      machineNetwork: [{cidr: 192.168.0.0/20}, {cidr: 172.20.0.0/20}]
  shared-vpc: {networking: *severalNetworks}
  fips:
    fips: true
    controlPlane: {name: master, hyperthreading: Disabled}
env:
  fips: &anyHost [OPENSHIFT_INSTALL_SKIP_HOSTCRYPT_VALIDATION=true]
  arbiter: *anyHost
since: {two-nodes: "4.19"}
before:
  "4.22": {overlays: {provisioning-network: {platform: {baremetal: {bmcVerifyCA: null}}}}}
  "4.21":
    overlays:
      mirrors: &olderMirrors {imageDigestSources: [{source: registry.example.com/release, mirrors: [mirror.example.com/release]}]}
      internal-mirrors: *olderMirrors
