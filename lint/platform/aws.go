package platform

import (
	"regexp"
	"strings"

	"github.com/manifestlint/manifestlint/lint/release"
)

// aws returns the table of Amazon Web Services.
func aws() *Table {
	const (
		// The root volume has no device name, or that of the RHCOS image's root.
		ebs      = "blockDevices[?deviceName=|/dev/xvda].ebs."
		host     = "placement.host.dedicatedHost."
		rootType = "rootVolume.type"
	)
	market := at("marketType").orElse(ifPresent("spotMarketOptions", "Spot")).or("OnDemand")

	return &Table{
		Name: "AWS", Key: "aws",
		InfraMachine: "AWSMachine", InfraCluster: "AWSCluster", ProviderSpec: "AWSMachineProviderConfig",
		note: "An AWSMachine has no zone field. Its zone is its subnet's, as listed in the AWSCluster. Without an AWSCluster, " +
			"the zone is read from the subnet's name. In `blockDevices`, the root volume is the one with no `deviceName`, or `/dev/xvda`.",

		Zoning:      ZonesRequired,
		Zone:        Pair{CAPI: ownerFailureDomain(), MAPI: at("placement.availabilityZone")},
		Subnet:      Pair{CAPI: at("subnet.id", "subnet.filters"), MAPI: at("subnet.id", "subnet.filters")},
		ConfigZones: "zones",
		locate:      locateOnAWS,
		follow:      followOnAWS,
		Subnets: SubnetList{
			Paths: []string{"spec.network.subnets[]"}, Name: "id", Zone: "availabilityZone", Existing: "spec.network.vpc.id", ByID: true,
		},
		Region: RegionPaths{MAPI: "placement.region", InfraCluster: "spec.region", Infrastructure: "region", Config: "region"},
		Zonal:  Paths{CAPI: []string{"subnet"}, MAPI: []string{"subnet", "placement.availabilityZone"}},

		Domain: []DomainField{
			{Path: "placement.availabilityZone", Owns: []string{"placement.availabilityZone"}},
			{Path: "subnet", Owns: []string{"subnet"}, typeOf: typeOfAWSReference},
		},
		LocateDomain: locateMAPIOnAWS,
		Operator: Operator{
			BootImage: "ami",
			Defaults: []Source{
				at("userDataSecret.name").or("worker-user-data"),
				at("credentialsSecret.name").orComputed(awsCredentialsDefault),
				at("instanceType").or("m5.large"),
				at("placement.region").orComputed(regionOf),
			},
		},
		Instance: InstanceLabels{Traits: allTraits, zoneInID: regexp.MustCompile(`^aws:///([^/]+)/`)},

		BootDiskRow: "root volume size",
		Rows: []Row{
			samePath(InstanceType, at("instanceType"), inPool("type")),
			samePath("AMI", at("ami.id"), inPool("amiID")), // one still to be copied has no id in either layer
			row("root volume size", at("rootVolume.size"), at(ebs+"volumeSize"), inPool("rootVolume.size")),
			row("root volume type", at(rootType), at(ebs+"volumeType"), inPool(rootType)),
			row("root volume IOPS",
				awsIOPS("rootVolume.iops", rootType),
				awsIOPS(ebs+"iops", ebs+"volumeType"),
				inPool("rootVolume.iops")),
			row("root volume throughput",
				awsThroughput("rootVolume.throughput", rootType),
				awsThroughput(ebs+"throughputMib", ebs+"volumeType"),
				inPool("rootVolume.throughput")),
			row("root volume encryption", at("rootVolume.encrypted").or("false"), at(ebs+"encrypted").or("false")),
			row("root volume key", at("rootVolume.encryptionKey"), awsVolumeKey(ebs), inPool("rootVolume.kmsKeyARN")),
			row("other volumes",
				at("nonRootVolumes[]").as("{deviceName}"),
				at("blockDevices[?deviceName!=|/dev/xvda]").as("{deviceName}")).
				withDetails("volume *",
					row("size", at("size"), at("ebs.volumeSize")),
					row("type", at("type"), at("ebs.volumeType")),
					row("IOPS", awsIOPS("iops", "type"), awsIOPS("ebs.iops", "ebs.volumeType")),
					row("throughput", awsThroughput("throughput", "type"), awsThroughput("ebs.throughputMib", "ebs.volumeType")),
					row("encryption", at("encrypted").or("false"), at("ebs.encrypted").or("false")),
					row("key", at("encryptionKey"), awsVolumeKey("ebs.")),
				),
			row("metadata service tokens",
				at("instanceMetadataOptions.httpTokens").anyCase().or("optional"),
				at("metadataServiceOptions.authentication").anyCase().or("optional"),
				inPool("metadataService.authentication").anyCase()),
			row("instance profile", at("iamInstanceProfile"), at("iamInstanceProfile.id"), inPool("iamProfile")),
			row("security group ids",
				at("additionalSecurityGroups[].id"),
				at("securityGroups[].id"),
				inPool("additionalSecurityGroupIDs[]")),
			// For some months of 2024 a Machine also named the old group, which was no longer made.
			row("security group names",
				awsGroupNames("additionalSecurityGroups").plusOnMasters("<infraID>-node", "<infraID>-lb", "<infraID>-controlplane"),
				awsGroupNames("securityGroups").without("<infraID>-master-sg")).
				skipIf("if Cluster API sets `securityGroupOverrides`", overridesGroups),
			row("load balancers",
				onInfraCluster("controlPlaneLoadBalancer.name", "secondaryControlPlaneLoadBalancer.name").ifSet(),
				at("loadBalancers[].name").alsoWrite("loadBalancers[].type", "network")).allowMoreInMAPI(),
			row("tags", at("additionalTags"), at("tags[]").as("{name}={value}").firstPerKey(), inPlatform("userTags")),
			row("SSH key", at("sshKeyName"), at("keyName")),
			samePath("market type", market),
			samePath("highest Spot price", at("spotMarketOptions.maxPrice").quantity("")),
			row("public IP", at("publicIP").or("false"), at("publicIp").or("false")),
			samePath("confidential compute",
				at("cpuOptions.confidentialCompute").or("Disabled"),
				inPool("cpuOptions.confidentialCompute")),
			row("tenancy", at("tenancy").or("default"), at("placement.tenancy").or("default")),
			row("dedicated host", at("hostID"), at(host+"id")),
			row("host affinity",
				ifPresent("dynamicHostAllocation", "host").orElse(at("hostAffinity")).or("default"),
				at("placement.host.affinity").mapValues("DedicatedHost", "host", "AnyAvailable", "default").or("default")),
			row("host allocation",
				ifPresent("dynamicHostAllocation", "Dynamic").or("UserProvided"),
				at(host+"allocationStrategy").orElse(ifPresent(host+"dynamicHostAllocation", "Dynamic")).or("UserProvided")),
			row("allocated host's tags", at("dynamicHostAllocation.tags"), at(host+"dynamicHostAllocation.tags[]").as("{name}={value}")),
			samePath("placement group", at("placementGroupName")),
			samePath("placement group partition", at("placementGroupPartition").or("0")),
			samePath("capacity reservation", at("capacityReservationId")),
			row("network interface type",
				at("networkInterfaceType").mapValues("interface", "ENA", "efa", "EFA").or("ENA"),
				at("networkInterfaceType").or("ENA")),
		},
		Exempt: []Exemption{
			onlyInCAPI("assignPrimaryIPv6", "capacityReservationPreference", "cpuOptions.nestedVirtualization", "elasticIpPool",
				"instanceMetadataOptions.httpEndpoint", "instanceMetadataOptions.httpProtocolIpv6",
				"instanceMetadataOptions.httpPutResponseHopLimit", "instanceMetadataOptions.instanceMetadataTags", "networkInterfaces",
				"privateDnsName", "securityGroupOverrides"),
			exemptCAPI(setByProvider, "instanceID", "providerID", "rootVolume.deviceName"),
			exemptBoth("Each API searches for an image differently",
				[]string{"ami.eksLookupType", "imageLookupBaseOS", "imageLookupFormat", "imageLookupOrg"},
				[]string{"ami.filters"}),
			exemptBoth(ownCredentials,
				[]string{"cloudInit", "ignition", "uncompressedUserData"},
				[]string{"credentialsSecret", "userDataSecret"}),
			onlyInMAPI("deviceIndex", "loadBalancers[].type"),
			exemptMAPI(ignoredByMAPI, "ami.arn", "blockDevices[].ebs.deleteOnTermination", "blockDevices[].ebs.kmsKey.filters",
				"blockDevices[].noDevice", "blockDevices[].virtualName", "iamInstanceProfile.arn", "iamInstanceProfile.filters",
				"securityGroups[].arn", "subnet.arn"),
			exemptMAPI(isRegion, "placement.region"),
		},
		ReplacedInPool: []string{"cpuOptions"},
		InstallerNames: []InstallerName{
			nameOf("instance profile", at("iamInstanceProfile"), at("iamInstanceProfile.id")).
				endingIn("-master-profile", "-worker-profile"),
			nameOf("load balancer", noField, at("loadBalancers[].name")).
				listedAt("controlPlaneLoadBalancer.name", "secondaryControlPlaneLoadBalancer.name"),
			nameOf("security group", awsGroupNames("additionalSecurityGroups"), awsGroupNames("securityGroups")).
				computedBy(awsInstallerGroups),
		},

		BootstrapDiffers: []string{"public IP", "security group names"},
		Essential:        Paths{CAPI: []string{"instanceType", "subnet"}, MAPI: []string{"instanceType", "placement", "subnet"}},
	}
}

// awsIOPS reads a volume's IOPS, for which only gp3 has a default.
func awsIOPS(path, typePath string) Source {
	return at(path).without("0").orWhen(typePath, "gp3", "3000")
}

// awsThroughput reads a volume's throughput, for which only gp3 has a default.
func awsThroughput(path, typePath string) Source {
	return at(path).without("0").orWhen(typePath, "gp3", "125")
}

// awsVolumeKey reads a volume's KMS key, which Machine API takes in one field by id and in another by ARN.
func awsVolumeKey(ebs string) Source {
	return at(ebs + "kmsKey.id").writeIf(isNotARN).orElse(at(ebs + "kmsKey.arn"))
}

func isNotARN(_ *View, text string) bool { return !strings.HasPrefix(text, "arn:") }

// awsGroupNames reads the security groups of a list that are found by their Name tags.
func awsGroupNames(list string) Source {
	filterName := list + "[].filters[].name"
	return at(list+"[].filters[].values[]").alsoReads(filterName).alsoWrite(filterName, "tag:Name")
}

func regionOf(m *View) string { return m.Region }

// awsCredentialsDefault is the webhook's default, which it gives only to a reference that is absent altogether.
func awsCredentialsDefault(m *View) string {
	if m.Spec.Key("credentialsSecret").IsSet() {
		return ""
	}
	return "aws-cloud-credentials"
}

func overridesGroups(capi, _ *View) bool {
	if !capi.Spec.Key("securityGroupOverrides").IsEmpty() {
		return true
	}
	return len(capi.InfraClusters) > 0 && !capi.InfraClusters[0].Get("spec.network.securityGroupOverrides").IsEmpty()
}

// withTerraform has the releases that could still create an AWS cluster with Terraform.
var withTerraform = release.Before("4.18")

// awsInstallerGroups returns the names of the installer's security groups, with Terraform's in the releases that had it.
// The first releases with Cluster API listed both, since a filter that finds nothing is harmless beside one that does.
func awsInstallerGroups(m *View) []string {
	names := m.infraIDWith("-node", "-lb", "-controlplane", "-apiserver-lb")
	listsBoth := firstWith(m.Spec.All("securityGroups[].filters[].values[]"), "", m.InfraID+"-node") != nil
	if m.Target.MayBeIn(withTerraform) && (listsBoth || len(m.InfraClusters) == 0) {
		names = append(names, m.infraIDWith("-master-sg", "-worker-sg")...)
	}
	return names
}
