package platform

// ibmcloud returns the table of IBM Cloud's VPC.
func ibmcloud() *Table {
	return &Table{
		Name: "IBMCloud", Key: "ibmcloud",
		InfraMachine: "IBMVPCMachine", InfraCluster: "IBMVPCCluster", ProviderSpec: "IBMCloudMachineProviderSpec",
		LacksCPMS: true,
		note:      "There is no ControlPlaneMachineSet on IBM Cloud.",

		Zoning:      ZonesRequired,
		Zone:        Pair{CAPI: at("zone"), MAPI: at("zone")},
		Subnet:      Pair{CAPI: at("primaryNetworkInterface.subnet"), MAPI: at("primaryNetworkInterface.subnet")},
		ConfigZones: "zones",
		Subnets: SubnetList{
			Paths: []string{"spec.network.controlPlaneSubnets[]", "spec.network.workerSubnets[]"}, Name: "name", Zone: "zone",
		},
		Region: RegionPaths{MAPI: "region", InfraCluster: "spec.region", Infrastructure: "location", Config: "region"},
		Zonal: Paths{
			CAPI: []string{"zone", "primaryNetworkInterface.subnet", "placementTarget"},
			MAPI: []string{"zone", "primaryNetworkInterface.subnet", "dedicatedHost"},
		},
		Instance: InstanceLabels{Traits: allTraits},

		Rows: []Row{
			samePath(InstanceType, at("profile"), inPool("type")),
			row("image", idOrName("image"), at("image")),
			row("boot volume key",
				at("bootVolume.encryptionKeyCRN").alsoWriteIfUnset("bootVolume.sizeGiB", "100"),
				at("bootVolume.encryptionKey"),
				inPool("bootVolume.encryptionKey")),
			row("security groups",
				at("primaryNetworkInterface.securityGroups[]").namedBy(id("id").orElse(at("name"))),
				at("primaryNetworkInterface.securityGroups[]")),
			row("dedicated host", idOrName("placementTarget.dedicatedHost"), at("dedicatedHost")),
			row("VPC", idOrName("network.vpc").from(fromInfraCluster).ifSet(), at("vpc")),
			row("resource group", onInfraCluster("resourceGroup"), at("resourceGroup")),
			row("network's resource group",
				onInfraCluster("network.resourceGroup.name").unlessEqualTo("resourceGroup"),
				at("networkResourceGroup").then(unlessClustersGroup)),
		},
		Exempt: []Exemption{
			onlyInCAPI("additionalVolumes", "bootVolume.deleteVolumeOnInstanceDelete", "bootVolume.iops", "bootVolume.name",
				"bootVolume.profile", "bootVolume.sizeGiB", "catalogOffering", "loadBalancerPoolMembers", "name",
				"placementTarget.dedicatedHostGroup", "placementTarget.placementGroup", "sshKeys"),
			exemptCAPI(setByProvider, "providerID"),
			onlyInMAPI("tags"),
			exemptMAPI(ownCredentials, "credentialsSecret", "userDataSecret"),
			exemptMAPI(isRegion, "region"),
		},

		InstallerNames: []InstallerName{
			nameOf("security group", at("primaryNetworkInterface.securityGroups[].name"), at("primaryNetworkInterface.securityGroups[]")).
				listedAt("network.securityGroups[].name"),
			nameOf("image", at("image.name"), at("image")).endingIn("-rhcos"),
			nameOf("network", noField, at("vpc")).endingIn("-vpc"),
			nameOf("load balancer", at("loadBalancerPoolMembers[].loadBalancer.name"), noField).listedAt("network.loadBalancers[].name"),
			nameOf("pool", at("loadBalancerPoolMembers[].pool.name"), noField).listedAt("network.loadBalancers[].backendPools[].name"),
			workersSubnet(at("primaryNetworkInterface.subnet")).
				listedAt("network.workerSubnets[].name", "network.controlPlaneSubnets[].name"),
		},

		BootstrapDiffers: []string{"security groups"},
		Essential:        Paths{CAPI: []string{"profile", "zone"}, MAPI: []string{"profile", "zone"}},
	}
}

// idOrName reads a reference that has an id or a name, as those of IBM's two providers do.
func idOrName(path string) Source { return id(path + ".id").orElse(at(path + ".name")) }

func unlessClustersGroup(m *View, group string) string {
	if len(m.InfraClusters) > 0 && m.InfraClusters[0].Get("spec.resourceGroup").Text() == group {
		return ""
	}
	return group
}
