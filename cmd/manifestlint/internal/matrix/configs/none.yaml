plain:
  platform: {none: {}}
overlays:
  tuned:
    cpuPartitioningMode: AllNodes
    capabilities: {baselineCapabilitySet: None, additionalEnabledCapabilities: [Ingress, Console]}
    imageContentSources: [{source: registry.example.com/release, mirrors: [mirror.example.com/release, mirror.example.org/release]}]
    proxy: {httpProxy: "http://proxy.example.com:3128", noProxy: "*"}
    compute: [{name: worker, hyperthreading: Disabled}]
  dual-stack: {}
  mirrors: {}
  one-node: {}
  two-nodes: {}
  newest-two-nodes:
    featureSet: TechPreviewNoUpgrade
    osImageStream: rhel-9
    pki: {signerCertificates: {key: {algorithm: ECDSA, ecdsa: {curve: P384}}}}
    compute: [{name: worker, replicas: 0}]
    controlPlane:
      name: master
      replicas: 2
      fencing:
        credentials:
        - {macAddress: "52:54:00:00:00:0A", username: fence-user, password: fence-password-0, address: "redfish+https://192.0.2.10:443/redfish/v1/Systems/1"}
        - {macAddress: "52:54:00:00:00:0B", username: fence-user, password: fence-password-1, address: "redfish+https://192.0.2.11:443/redfish/v1/Systems/1"}
since: {newest-two-nodes: "5.0"}
