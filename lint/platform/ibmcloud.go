package platform

func ibmcloud() *Table {
	reference := func(path string) Source { return id(path + ".id").orElse(at(path + ".name")) }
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
		Instance: InstanceLabels{Traits: allTraits},

		Rows: []Row{
			alike(InstanceType, at("profile"), inPool("type")),
			row("image", reference("image"), at("image")),
			row("boot volume key", at("bootVolume.encryptionKeyCRN").needing("bootVolume.sizeGiB", "100"),
				at("bootVolume.encryptionKey"), inPool("bootVolume.encryptionKey")),
			row("security groups", at("primaryNetworkInterface.securityGroups[]").by(id("id").orElse(at("name"))), at("primaryNetworkInterface.securityGroups[]")),
			row("dedicated host", reference("placementTarget.dedicatedHost"), at("dedicatedHost")),
			row("VPC", reference("network.vpc").from(fromInfraCluster).ifSet(), at("vpc")),
			row("resource group", onInfraCluster("resourceGroup"), at("resourceGroup")),
			row("network's resource group", onInfraCluster("network.resourceGroup.name").apartFrom("resourceGroup"),
				at("networkResourceGroup").then("blank if it is the IBMVPCCluster's `resourceGroup`", apartFromClustersGroup)),
		},
		Exempt: []Exemption{
			capiOnly(onlyCAPI, "additionalVolumes", "bootVolume.deleteVolumeOnInstanceDelete", "bootVolume.iops", "bootVolume.name", "bootVolume.profile",
				"bootVolume.sizeGiB", "catalogOffering", "loadBalancerPoolMembers", "name", "placementTarget.dedicatedHostGroup",
				"placementTarget.placementGroup", "sshKeys"),
			capiOnly(setLater, "providerID"),
			mapiOnly(onlyMAPI, "tags"),
			mapiOnly(ownCredentials, "credentialsSecret", "userDataSecret"),
			mapiOnly(heldAsRegion, "region"),
		},

		MadeNames: []MadeName{
			{
				"security group", Pair{at("primaryNetworkInterface.securityGroups[].name"), at("primaryNetworkInterface.securityGroups[]")},
				listedAt("network.securityGroups[].name"),
			},
			{"image", Pair{at("image.name"), at("image")}, endingIn("-rhcos")},
			{"network", Pair{MAPI: at("vpc")}, endingIn("-vpc")},
			{"load balancer", Pair{CAPI: at("loadBalancerPoolMembers[].loadBalancer.name")}, listedAt("network.loadBalancers[].name")},
			{"pool", Pair{CAPI: at("loadBalancerPoolMembers[].pool.name")}, listedAt("network.loadBalancers[].backendPools[].name")},
			workersSubnet(at("primaryNetworkInterface.subnet"), "network.workerSubnets[].name", "network.controlPlaneSubnets[].name"),
		},

		BootstrapDiffers: []string{"security groups"},
		Essential:        Paths{CAPI: []string{"profile", "zone"}, MAPI: []string{"profile", "zone"}},
	}
}

func apartFromClustersGroup(m *View, group string) string {
	if len(m.InfraClusters) > 0 && m.InfraClusters[0].Get("spec.resourceGroup").Text() == group {
		return ""
	}
	return group
}
