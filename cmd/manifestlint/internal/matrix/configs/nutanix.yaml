plain:
  platform:
    nutanix:
      apiVIPs: [10.0.0.5]
      ingressVIPs: [10.0.0.6]
      prismCentral: {endpoint: {address: prism.example.com, port: 9440}, username: example, password: prism-password}
      prismElements: [&first {name: pe-a, uuid: aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa, endpoint: {address: pe-a.example.com, port: 9440}}]
      subnetUUIDs: [11111111-1111-4111-8111-111111111111]
overlays:
  default-pool:
    platform:
      nutanix:
        clusterOSImage: https://images.example.com/rhcos.qcow2
        defaultMachinePlatform: &settings
          cpus: 6
          coresPerSocket: 2
          memoryMiB: 32768
          osDisk: {diskSizeGiB: 200}
          bootType: SecureBoot
          project: {type: name, name: demo}
          categories: [{key: Team, value: platform}]
  masters: {controlPlane: {name: master, platform: {nutanix: *settings}}}
  workers:
    compute:
    - name: worker
      platform:
        nutanix:
          <<: *settings
          gpus: [{type: Name, name: Tesla T4}]
          dataDisks:
          - {diskSize: 10Gi}
          - diskSize: 50Gi
            deviceProperties: {deviceType: Disk, adapterType: SATA, deviceIndex: 1}
            storageConfig: {diskMode: Flash, storageContainer: {uuid: 55555555-5555-4555-8555-555555555555}}
            dataSourceImage: {name: seed}
  default-and-pools:
    platform: {nutanix: {defaultMachinePlatform: *settings}}
    controlPlane: {name: master, platform: {nutanix: {bootType: UEFI}}}
    compute: [{name: worker, platform: {nutanix: {project: {type: uuid, uuid: 66666666-6666-4666-8666-666666666666}}}}]
  failure-domains:
    platform:
      nutanix:
        defaultMachinePlatform: {failureDomains: [fd-b, fd-a]}
        failureDomains:
        - {name: fd-a, prismElement: *first, subnetUUIDs: [11111111-1111-4111-8111-111111111111]}
        - {name: fd-b, prismElement: {uuid: bbbbbbbb-bbbb-4bbb-8bbb-bbbbbbbbbbbb}, subnetUUIDs: [22222222-2222-4222-8222-222222222222]}
  existing-network:
    platform:
      nutanix:
        apiVIPs: [192.168.0.5]
        ingressVIPs: [192.168.0.6]
        prismElements: [{uuid: aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa, endpoint: {address: pe-a.example.com, port: 9440}}]
  own-load-balancer: {compute: [{name: worker, replicas: 0}], platform: {nutanix: {loadBalancer: {type: UserManaged}, apiVIPs: [192.168.9.5], ingressVIPs: [192.168.9.5]}}}
  dual-stack: {platform: {nutanix: {apiVIPs: [10.0.0.5, "fd00:10::5"], ingressVIPs: [10.0.0.6, "fd00:10::6"]}}}
  proxy: {}
before:
  "4.17": {pools: {gpus: null, dataDisks: null}}
