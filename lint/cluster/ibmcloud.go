package cluster

func ibmcloud() *platform {
	return &platform{
		name: "IBMCloud", key: "ibmcloud",
		infraMachine: "IBMVPCMachine", infraCluster: "IBMVPCCluster", providerSpec: "IBMCloudMachineProviderSpec",
		note: "There is no ControlPlaneMachineSet on IBM Cloud.",

		zoning:      zonesRequired,
		zone:        pair{at("zone"), at("zone")},
		subnet:      pair{at("primaryNetworkInterface.subnet"), at("primaryNetworkInterface.subnet")},
		configZones: "zones",
		subnets:     subnetList{paths: []string{"spec.network.controlPlaneSubnets[]", "spec.network.workerSubnets[]"}, name: "name", zone: "zone"},
		region:      regionPaths{mapi: "region", infraCluster: "spec.region", infrastructure: "location", config: "region"},
		zonal: paths{
			capi: []string{"zone", "primaryNetworkInterface.subnet", "placementTarget"},
			mapi: []string{"zone", "primaryNetworkInterface.subnet", "dedicatedHost"},
		},

		fields: []field{
			alike(instanceType, at("profile"), inPool("type")),
			row("image", firstOf("image.name", "image.id"), at("image")),
			row("boot volume key", at("bootVolume.encryptionKeyCRN"), at("bootVolume.encryptionKey"), inPool("bootVolume.encryptionKey")),
			row("security groups", at("primaryNetworkInterface.securityGroups[].name"), at("primaryNetworkInterface.securityGroups[]")),
			row("dedicated host", at("placementTarget.dedicatedHost.name"), at("dedicatedHost")),
		},
		unpaired: []string{"name", "bootVolume.sizeGiB", "loadBalancerPoolMembers"},

		essential: paths{capi: []string{"profile", "zone"}, mapi: []string{"profile", "zone"}},
		capiShape: ibmcloudCAPIShape, mapiShape: ibmcloudMAPIShape,
	}
}

var ibmcloudCAPIShape = shapeOf(`
	providerID name zone profile image{id name} catalogOffering* sshKeys* loadBalancerPoolMembers* additionalVolumes*
	bootVolume{name sizeGiB# profile iops# encryptionKeyCRN deleteVolumeOnInstanceDelete?}
	primaryNetworkInterface{subnet securityGroups[]{id name}} placementTarget{dedicatedHost{id name} dedicatedHostGroup* placementGroup*}`)

var ibmcloudMAPIShape = shapeOf(providerKeys + `
	region zone profile image vpc resourceGroup networkResourceGroup dedicatedHost tags* bootVolume{encryptionKey}
	primaryNetworkInterface{subnet securityGroups[]}`)
