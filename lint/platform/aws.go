package platform

import (
	"regexp"
	"strings"
)

func aws() *Table {
	const (
		// The root volume has no device name, or that of the RHCOS image's root.
		ebs      = "blockDevices[?deviceName=|/dev/xvda].ebs."
		host     = "placement.host.dedicatedHost."
		rootType = "rootVolume.type"
	)
	iops := func(path, typePath string) Source { return at(path).without("0").orWhen(typePath, "gp3", "3000") }
	throughput := func(path, typePath string) Source { return at(path).without("0").orWhen(typePath, "gp3", "125") }
	key := func(ebs string) Source {
		isNoARN := func(_ *View, text string) bool { return !strings.HasPrefix(text, "arn:") }
		return at(ebs + "kmsKey.id").suiting(isNoARN).orElse(at(ebs + "kmsKey.arn"))
	}
	market := at("marketType").orElse(present("spotMarketOptions", "Spot")).or("OnDemand")
	groupNames := func(list string) Source {
		return at(list+"[].filters[].values[]").reading(list+"[].filters[].name").beside(list+"[].filters[].name", "tag:Name")
	}
	return &Table{
		Name: "AWS", Key: "aws",
		InfraMachine: "AWSMachine", InfraCluster: "AWSCluster", ProviderSpec: "AWSMachineProviderConfig",
		note: "An AWSMachine has no zone field. Its zone is that of its subnet, whose id or Name filter is looked up in the " +
			"AWSCluster; with no AWSCluster, it is what follows the filter's known prefix.",

		Zoning:      ZonesRequired,
		Zone:        Pair{ownersDomain(), at("placement.availabilityZone")},
		Subnet:      Pair{at("subnet.id", "subnet.filters"), at("subnet.id", "subnet.filters")},
		ConfigZones: "zones",
		locate:      locateOnAWS,
		follow:      followOnAWS,
		Subnets:     SubnetList{Paths: []string{"spec.network.subnets[]"}, Name: "id", Zone: "availabilityZone", Existing: "spec.network.vpc.id", ByID: true},
		Region:      RegionPaths{MAPI: "placement.region", InfraCluster: "spec.region", Infrastructure: "region", Config: "region"},
		Zonal:       Paths{CAPI: []string{"subnet"}, MAPI: []string{"subnet", "placement.availabilityZone"}},

		Domain: []DomainField{
			{Path: "placement.availabilityZone", Owns: []string{"placement.availabilityZone"}},
			{Path: "subnet", Owns: []string{"subnet"}, formOf: formOfAWSReference},
		},
		PlaceDomain: placeOnAWS,
		Operator: Operator{
			BootImage: "ami",
			Defaults: append(secretDefaults("aws-cloud-credentials"), at("instanceType").or("m5.large"),
				at("placement.region").orBy("the cluster's", func(m *View) string { return m.Region })),
		},
		Instance: InstanceLabels{Traits: allTraits, zoneInID: regexp.MustCompile(`^aws:///([^/]+)/`)},

		Rows: []Row{
			alike(InstanceType, at("instanceType"), inPool("type")),
			alike("AMI", at("ami.id"), inPool("amiID")), // one still to be copied has no id in either layer
			row("root volume size", at("rootVolume.size"), at(ebs+"volumeSize"), inPool("rootVolume.size")),
			row("root volume type", at(rootType), at(ebs+"volumeType"), inPool(rootType)),
			row("root volume IOPS", iops("rootVolume.iops", rootType), iops(ebs+"iops", ebs+"volumeType"), inPool("rootVolume.iops")),
			row("root volume throughput", throughput("rootVolume.throughput", rootType), throughput(ebs+"throughputMib", ebs+"volumeType"),
				inPool("rootVolume.throughput")),
			row("root volume encryption", at("rootVolume.encrypted").or("false"), at(ebs+"encrypted").or("false")),
			row("root volume key", at("rootVolume.encryptionKey"), key(ebs), inPool("rootVolume.kmsKeyARN")),
			row("other volumes", at("nonRootVolumes[]").as("{deviceName}"), at("blockDevices[?deviceName!=|/dev/xvda]").as("{deviceName}")).each("volume *",
				row("size", at("size"), at("ebs.volumeSize")),
				row("type", at("type"), at("ebs.volumeType")),
				row("IOPS", iops("iops", "type"), iops("ebs.iops", "ebs.volumeType")),
				row("throughput", throughput("throughput", "type"), throughput("ebs.throughputMib", "ebs.volumeType")),
				row("encryption", at("encrypted").or("false"), at("ebs.encrypted").or("false")),
				row("key", at("encryptionKey"), key("ebs.")),
			),
			row("metadata service tokens", at("instanceMetadataOptions.httpTokens").anyCase().or("optional"),
				at("metadataServiceOptions.authentication").anyCase().or("optional"), inPool("metadataService.authentication").anyCase()),
			row("instance profile", at("iamInstanceProfile"), at("iamInstanceProfile.id"), inPool("iamProfile")),
			row("security group ids", at("additionalSecurityGroups[].id"), at("securityGroups[].id"), inPool("additionalSecurityGroupIDs[]")),
			// For some months of 2024 a Machine also named the old group, which was no longer made.
			row("security group names", groupNames("additionalSecurityGroups").plus("<infraID>-node", "<infraID>-lb", "<infraID>-controlplane"),
				groupNames("securityGroups").without("<infraID>-master-sg")).except("if Cluster API's own groups are overridden", overridesGroups),
			row("load balancers", onInfraCluster("controlPlaneLoadBalancer.name", "secondaryControlPlaneLoadBalancer.name").ifSet(),
				at("loadBalancers[].name").beside("loadBalancers[].type", "network")).atLeast(),
			row("tags", at("additionalTags"), at("tags[]").as("{name}={value}").firstPerKey(), inPlatform("userTags")),
			row("SSH key", at("sshKeyName"), at("keyName")),
			alike("market type", market),
			alike("highest Spot price", at("spotMarketOptions.maxPrice").quantity("")),
			row("public IP", at("publicIP").or("false"), at("publicIp").or("false")),
			alike("confidential compute", at("cpuOptions.confidentialCompute").or("Disabled"), inPool("cpuOptions.confidentialCompute")),
			row("tenancy", at("tenancy").or("default"), at("placement.tenancy").or("default")),
			row("dedicated host", at("hostID"), at(host+"id")),
			row("host affinity", present("dynamicHostAllocation", "host").orElse(at("hostAffinity")).or("default"),
				at("placement.host.affinity").spelt("DedicatedHost", "host", "AnyAvailable", "default").or("default")),
			row("host allocation", present("dynamicHostAllocation", "Dynamic").or("UserProvided"),
				at(host+"allocationStrategy").orElse(present(host+"dynamicHostAllocation", "Dynamic")).or("UserProvided")),
			row("allocated host's tags", at("dynamicHostAllocation.tags"), at(host+"dynamicHostAllocation.tags[]").as("{name}={value}")),
			alike("placement group", at("placementGroupName")),
			alike("placement group partition", at("placementGroupPartition").or("0")),
			alike("capacity reservation", at("capacityReservationId")),
			row("network interface type", at("networkInterfaceType").spelt("interface", "ENA", "efa", "EFA").or("ENA"), at("networkInterfaceType").or("ENA")),
		},
		Exempt: []Exemption{
			capiOnly(onlyCAPI, "assignPrimaryIPv6", "capacityReservationPreference", "cpuOptions.nestedVirtualization", "elasticIpPool",
				"instanceMetadataOptions.httpEndpoint", "instanceMetadataOptions.httpProtocolIpv6", "instanceMetadataOptions.httpPutResponseHopLimit",
				"instanceMetadataOptions.instanceMetadataTags", "networkInterfaces", "privateDnsName", "securityGroupOverrides"),
			capiOnly(setLater, "instanceID", "providerID", "rootVolume.deviceName"),
			{Paths{[]string{"ami.eksLookupType", "imageLookupBaseOS", "imageLookupFormat", "imageLookupOrg"}, []string{"ami.filters"}},
				"each layer searches for an image in its own way"},
			{Paths{[]string{"cloudInit", "ignition", "uncompressedUserData"}, []string{"credentialsSecret", "userDataSecret"}}, ownCredentials},
			mapiOnly(onlyMAPI, "deviceIndex", "loadBalancers[].type"),
			mapiOnly(ignoredByMAPI, "ami.arn", "blockDevices[].ebs.deleteOnTermination", "blockDevices[].ebs.kmsKey.filters", "blockDevices[].noDevice",
				"blockDevices[].virtualName", "iamInstanceProfile.arn", "iamInstanceProfile.filters", "securityGroups[].arn", "subnet.arn"),
			mapiOnly(heldAsRegion, "placement.region"),
		},
		WholeInPool: []string{"cpuOptions"},
		MadeNames: []MadeName{
			{"instance profile", Pair{at("iamInstanceProfile"), at("iamInstanceProfile.id")}, endingIn("-master-profile", "-worker-profile")},
			{"load balancer", Pair{MAPI: at("loadBalancers[].name")}, listedAt("controlPlaneLoadBalancer.name", "secondaryControlPlaneLoadBalancer.name")},
			{"security group", Pair{groupNames("additionalSecurityGroups"), groupNames("securityGroups")}, awsGroups},
		},

		BootstrapDiffers: []string{"public IP", "security group names"},
		Essential:        Paths{CAPI: []string{"instanceType", "subnet"}, MAPI: []string{"instanceType", "placement", "subnet"}},
	}
}

func overridesGroups(capi, _ *View) bool {
	return !capi.Spec.Key("securityGroupOverrides").IsEmpty() ||
		len(capi.InfraClusters) > 0 && !capi.InfraClusters[0].Get("spec.network.securityGroupOverrides").IsEmpty()
}
