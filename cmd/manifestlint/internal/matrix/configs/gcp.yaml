plain:
  platform: {gcp: {projectID: example-project, region: us-central1}}
overlays:
  default-pool:
    platform:
      gcp:
        userLabels:
        - {key: team, value: platform}
        - {key: app, value: shop}
        - {key: stage, value: test}
        - {key: owner, value: web}
        - {key: backup, value: daily}
        - {key: tier, value: gold}
        - {key: site, value: east}
        - {key: unit, value: retail}
        - {key: ledger, value: cc1}
        userTags:
        - {parentID: example-project, key: team, value: platform}
        - {parentID: example-project, key: app, value: shop}
        - {parentID: example-project, key: stage, value: test}
        - {parentID: example-project, key: owner, value: web}
        - {parentID: example-project, key: backup, value: daily}
        - {parentID: example-project, key: tier, value: gold}
        - {parentID: example-project, key: site, value: east}
        - {parentID: example-project, key: unit, value: retail}
        - {parentID: example-project, key: ledger, value: cc1}
        defaultMachinePlatform: &settings
          type: n2d-standard-8
          zones: [us-central1-c, us-central1-b]
          tags: [tag-b, tag-a]
          secureBoot: Enabled
          onHostMaintenance: Terminate
          confidentialCompute: AMDEncryptedVirtualization
          serviceAccount: nodes@example-project.iam.gserviceaccount.com
          osImage: {name: custom-rhcos, project: example-images}
          osDisk:
            diskSizeGB: 256
            diskType: pd-balanced
            encryptionKey:
              kmsKey: {name: disk-key, keyRing: demo-ring, location: global, projectID: example-keys}
              kmsKeyServiceAccount: kms@example-project.iam.gserviceaccount.com
  masters: {controlPlane: {name: master, platform: {gcp: *settings}}}
  workers: {compute: [{name: worker, platform: {gcp: *settings}}]}
  default-and-pools:
    platform: {gcp: {defaultMachinePlatform: *settings}}
    controlPlane: {name: master, platform: {gcp: {osDisk: {diskSizeGB: 300}}}}
    compute: [{name: worker, platform: {gcp: {type: n2d-standard-4, zones: [us-central1-f]}}}]
  bare-structures:
    platform: {gcp: {defaultMachinePlatform: {osDisk: {encryptionKey: {kmsKey: {name: disk-key, keyRing: demo-ring, location: global}}}}}}
  secure-boot-disabled: {platform: {gcp: {defaultMachinePlatform: {secureBoot: Disabled}}}}
  existing-network:
    platform: {gcp: &network {network: demo-net, controlPlaneSubnet: demo-masters, computeSubnet: demo-workers}}
  shared-vpc:
    credentialsMode: Passthrough
    platform:
      gcp:
        <<: *network
        networkProjectID: example-host
        firewallRulesManagement: Unmanaged
        dns: {privateZone: {name: demo-zone, projectID: example-dns}}
  arm: {credentialsMode: Manual}
  custom-types:
    controlPlane: {name: master, platform: {gcp: {type: n2-custom-6-20480, zones: [us-central1-b, us-central1-a]}}}
    compute: [{name: worker, platform: {gcp: {type: custom-4-16384, zones: [us-central1-f]}}}]
  internal: {platform: {gcp: *network}}
  internal-mirrors: {platform: {gcp: *network}}
  user-dns: {platform: {gcp: {userProvisionedDNS: Enabled}}}
  proxy: {}
  one-node: {}
before:
  "4.21": {overlays: {user-dns: {featureSet: TechPreviewNoUpgrade}, shared-vpc: {platform: {gcp: {firewallRulesManagement: null, dns: null}}}}}
  "4.19": {pools: {confidentialCompute: Enabled}}
  "4.17":
    pools: {serviceAccount: null}
    overlays: {default-pool: {platform: {gcp: {userLabels: null, userTags: null}}}}
