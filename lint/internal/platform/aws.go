package platform

func aws() *Table {
	const ebs = "blockDevices[?deviceName=].ebs." // the root volume is the one with no device name
	ownGroups := []string{"<infraID>-node", "<infraID>-lb", "<infraID>-controlplane", "<infraID>-master-sg"}
	return &Table{
		Name: "AWS", Key: "aws",
		InfraMachine: "AWSMachine", InfraCluster: "AWSCluster", ProviderSpec: "AWSMachineProviderConfig",
		note: "An AWSMachine has no zone field. Its zone is that of its subnet, whose id or Name filter is looked up in the " +
			"AWSCluster; with no AWSCluster, it is what follows the filter's known prefix.",

		Zoning:      ZonesRequired,
		Zone:        Pair{onOwner("failureDomain"), at("placement.availabilityZone")},
		Subnet:      Pair{at("subnet"), at("subnet")},
		ConfigZones: "zones",
		locate:      locateOnAWS,
		Subnets:     SubnetList{Paths: []string{"spec.network.subnets[]"}, Name: "id", Zone: "availabilityZone", Existing: "spec.network.vpc.id"},
		Region:      RegionPaths{MAPI: "placement.region", InfraCluster: "spec.region", Infrastructure: "region", Config: "region"},
		Zonal:       Paths{CAPI: []string{"subnet"}, MAPI: []string{"subnet", "placement.availabilityZone"}},

		Domain: []DomainField{
			{"placement.availabilityZone", []string{"placement.availabilityZone"}},
			{"subnet", []string{"subnet"}},
		},
		PlaceDomain: placeOnAWS,
		BootImage:   "ami",

		Rows: []Row{
			alike(InstanceType, at("instanceType"), inPool("type")),
			alike("AMI", at("ami.id"), inPool("amiID")), // one still to be copied has no id in either layer
			row("root volume size", at("rootVolume.size"), at(ebs+"volumeSize"), inPool("rootVolume.size")),
			row("root volume type", at("rootVolume.type"), at(ebs+"volumeType"), inPool("rootVolume.type")),
			row("root volume IOPS", at("rootVolume.iops").or("0"), at(ebs+"iops").or("0"), inPool("rootVolume.iops")),
			row("root volume throughput", at("rootVolume.throughput").or("0"), at(ebs+"throughputMib").or("0"), inPool("rootVolume.throughput")),
			row("root volume encryption", at("rootVolume.encrypted").or("false"), at(ebs+"encrypted").or("false")),
			row("root volume key", at("rootVolume.encryptionKey"), firstOf(ebs+"kmsKey.arn", ebs+"kmsKey.id"), inPool("rootVolume.kmsKeyARN")),
			row("other volumes", at("nonRootVolumes[]").as("{deviceName}: {size} GiB {type}"),
				at("blockDevices[?deviceName!=]").as("{deviceName}: {ebs.volumeSize} GiB {ebs.volumeType}")),
			row("metadata service tokens", at("instanceMetadataOptions.httpTokens").anyCase().or("optional"),
				at("metadataServiceOptions.authentication").anyCase().or("optional"), inPool("metadataService.authentication").anyCase()),
			row("instance profile", at("iamInstanceProfile"), at("iamInstanceProfile.id"), inPool("iamProfile")),
			row("security group ids", at("additionalSecurityGroups[].id"), at("securityGroups[].id"), inPool("additionalSecurityGroupIDs[]")),
			row("security group names", at("additionalSecurityGroups[].filters[].values[]").without(ownGroups...),
				at("securityGroups[].filters[].values[]").without(ownGroups...)),
			row("tags", at("additionalTags"), at("tags[]").as("{name}={value}"), inPlatform("userTags")),
			row("public IP", at("publicIP").or("false"), at("publicIp").or("false")),
			alike("confidential compute", at("cpuOptions.confidentialCompute").or("Disabled"), inPool("cpuOptions.confidentialCompute")),
			row("tenancy", at("tenancy").or("default"), at("placement.tenancy").or("default")),
			row("dedicated host", at("hostID"), at("placement.host.dedicatedHost.id")),
			alike("placement group", at("placementGroupName")),
			alike("placement group partition", at("placementGroupPartition").or("0")),
			alike("capacity reservation", at("capacityReservationId")),
			row("network interface type", at("networkInterfaceType").spelt("interface", "ENA", "efa", "EFA").or("ENA"), at("networkInterfaceType").or("ENA")),
		},
		Unpaired: []string{
			"ignition", "cloudInit", "sshKeyName", "uncompressedUserData", "instanceMetadataOptions.httpEndpoint",
			"instanceMetadataOptions.httpProtocolIpv6", "privateDnsName", "assignPrimaryIPv6", "elasticIpPool",
		},
		MadeNames: []MadeName{
			{"instance profile", Pair{at("iamInstanceProfile"), at("iamInstanceProfile.id")}, awsProfiles},
			{"load balancer", Pair{MAPI: at("loadBalancers[].name")}, awsLoadBalancers},
		},

		Essential: Paths{CAPI: []string{"instanceType", "subnet"}, MAPI: []string{"instanceType", "placement", "subnet"}},
	}
}

func awsProfiles(c *Cluster) []string {
	return []string{c.InfraID + "-master-profile", c.InfraID + "-worker-profile"}
}

func awsLoadBalancers(c *Cluster) (names []string) {
	for _, infraCluster := range c.InfraClusters {
		for _, path := range []string{"spec.controlPlaneLoadBalancer.name", "spec.secondaryControlPlaneLoadBalancer.name"} {
			for _, name := range infraCluster.All(path) {
				names = append(names, name.Text())
			}
		}
	}
	return names
}
