# Valid optional settings, by the kind of the provider spec. Each is merged into a fixture's.
AWSMachineProviderConfig:
- {spotMarketOptions: {maxPrice: "0.5"}}
- {marketType: CapacityBlock, capacityReservationId: cr-0123456789abcdef0}
- {placementGroupName: group, placementGroupPartition: 2}
- {placement: {tenancy: host, host: {affinity: DedicatedHost, dedicatedHost: {id: h-0123456789abcdef0}}}}
- {placement: {tenancy: host, host: {affinity: AnyAvailable}}}
- {cpuOptions: {confidentialCompute: Disabled}}
- {networkInterfaceType: EFA, metadataServiceOptions: {authentication: Required}}
- {blockDevices: [{ebs: {volumeSize: 120, volumeType: gp3, throughputMib: 250}}]}
AzureMachineProviderSpec:
- securityProfile: {settings: {securityType: TrustedLaunch, trustedLaunch: {uefiSettings: {secureBoot: Enabled, virtualizedTrustedPlatformModule: Enabled}}}}
- securityProfile: {settings: {securityType: ConfidentialVM, confidentialVM: {uefiSettings: {secureBoot: Enabled, virtualizedTrustedPlatformModule: Enabled}}}}
  osDisk: {managedDisk: {securityProfile: {securityEncryptionType: DiskWithVMGuestState}}}
- {securityProfile: {encryptionAtHost: true}}
- {dataDisks: [{nameSuffix: data, diskSizeGB: 100, lun: 1, deletionPolicy: Delete, cachingType: None, managedDisk: {storageAccountType: UltraSSD_LRS}}]}
- {diagnostics: {boot: {storageAccountType: CustomerManaged, customerManaged: {storageAccountURI: "https://store.blob.core.windows.net/"}}}}
- {diagnostics: {boot: {storageAccountType: AzureManaged}}}
- {capacityReservationGroupID: /subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/capacityReservationGroups/r}
- {osDisk: {cachingType: ReadOnly, diskSettings: {ephemeralStorageLocation: Local}}}
GCPMachineProviderSpec:
- {gpus: [{type: nvidia-tesla-t4, count: 1}], onHostMaintenance: Terminate}
- {machineType: a2-highgpu-1g, onHostMaintenance: Terminate}
- {machineType: n2d-standard-8, confidentialCompute: AMDEncryptedVirtualization, onHostMaintenance: Terminate}
- {shieldedInstanceConfig: {secureBoot: Enabled, integrityMonitoring: Disabled, virtualizedTrustedPlatformModule: Disabled}}
- {provisioningModel: Spot}
- {preemptible: true, restartPolicy: Never}
NutanixMachineProviderConfig:
- {project: {type: name, name: project}, bootType: UEFI}
- {categories: [{key: team, value: a}]}
- {gpus: [{type: Name, name: card}]}
- {gpus: [{type: DeviceID, deviceID: 7}]}
- dataDisks:
  - diskSize: 10Gi
    deviceProperties: {deviceType: Disk, adapterType: SCSI, deviceIndex: 1}
    storageConfig: {diskMode: Standard, storageContainer: {type: uuid, uuid: 00000000-0000-4000-8000-000000000001}}
    dataSource: {type: name, name: image}
- {dataDisks: [{diskSize: 1Gi, deviceProperties: {deviceType: CDRom, adapterType: IDE}}]}
OpenstackProviderSpec:
- {additionalBlockDevices: [{name: etcd, sizeGiB: 10, storage: {type: Local}}]}
- {ports: [{networkID: 00000000-0000-4000-8000-000000000002, nameSuffix: extra, tags: [a]}]}
- {serverMetadata: {team: a}, configDrive: true}
PowerVSMachineProviderConfig:
- {network: {type: RegEx, regex: ^DHCP}}
- {systemType: e980, processorType: Dedicated, processors: 2, memoryGiB: 64}
- {loadBalancers: [{name: api, type: Application}]}
VSphereMachineProviderSpec:
- {dataDisks: [{name: data, sizeGiB: 100, provisioningMode: Thin}]}
- {tagIDs: ["urn:vmomi:InventoryServiceTag:00000000-0000-4000-8000-000000000003:GLOBAL"]}
- {cloneMode: linkedClone, snapshot: base}
