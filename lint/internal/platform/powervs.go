package platform

func powervs() *Table {
	return &Table{
		Name: "PowerVS", Key: "powervs",
		InfraMachine: "IBMPowerVSMachine", InfraCluster: "IBMPowerVSCluster", ProviderSpec: "PowerVSMachineProviderConfig",
		note: "A cluster has one zone, so there are no failure domains.",

		Region: RegionPaths{Infrastructure: "region", Config: "region"},

		Rows: []Row{
			alike(InstanceType, at("systemType"), inPool("sysType")),
			alike("processor type", at("processorType").or("Shared"), inPool("procType")),
			alike("processors", at("processors").quantity(""), inPool("processors").quantity("")),
			alike("memory in GiB", at("memoryGiB"), inPool("memoryGiB")),
		},
		// imageRef is always the installer's own image, while MAPI follows clusterOSImage.
		Unpaired: []string{"imageRef", "image", "sshKey", "serviceInstance", "serviceInstanceID", "network"},

		Essential: Paths{CAPI: []string{"systemType"}, MAPI: []string{"systemType"}},
	}
}
