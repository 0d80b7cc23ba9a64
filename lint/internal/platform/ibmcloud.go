package platform

func ibmcloud() *Table {
	return &Table{
		Name: "IBMCloud", Key: "ibmcloud",
		InfraMachine: "IBMVPCMachine", InfraCluster: "IBMVPCCluster", ProviderSpec: "IBMCloudMachineProviderSpec",
		LacksCPMS: true,
		note:      "There is no ControlPlaneMachineSet on IBM Cloud.",

		Zoning:      ZonesRequired,
		Zone:        Pair{at("zone"), at("zone")},
		Subnet:      Pair{at("primaryNetworkInterface.subnet"), at("primaryNetworkInterface.subnet")},
		ConfigZones: "zones",
		Subnets:     SubnetList{Paths: []string{"spec.network.controlPlaneSubnets[]", "spec.network.workerSubnets[]"}, Name: "name", Zone: "zone"},
		Region:      RegionPaths{MAPI: "region", InfraCluster: "spec.region", Infrastructure: "location", Config: "region"},
		Zonal: Paths{
			CAPI: []string{"zone", "primaryNetworkInterface.subnet", "placementTarget"},
			MAPI: []string{"zone", "primaryNetworkInterface.subnet", "dedicatedHost"},
		},

		Rows: []Row{
			alike(InstanceType, at("profile"), inPool("type")),
			row("image", firstOf("image.name", "image.id"), at("image")),
			row("boot volume key", at("bootVolume.encryptionKeyCRN"), at("bootVolume.encryptionKey"), inPool("bootVolume.encryptionKey")),
			row("security groups", at("primaryNetworkInterface.securityGroups[].name"), at("primaryNetworkInterface.securityGroups[]")),
			row("dedicated host", at("placementTarget.dedicatedHost.name"), at("dedicatedHost")),
		},
		Unpaired: []string{"name", "bootVolume.sizeGiB", "loadBalancerPoolMembers"},

		Essential: Paths{CAPI: []string{"profile", "zone"}, MAPI: []string{"profile", "zone"}},
	}
}
