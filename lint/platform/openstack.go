package platform

import "slices"

// openstack returns the table of OpenStack.
func openstack() *Table {
	capiNetwork := id("network.id").orElse(at("network.filter.name"))
	mapiNetwork := id("uuid", "filter.id").orElse(at("filter.name"))
	flavor := at("flavorID").writeIf(never).orElse(at("flavor")).
		unknownIf("if Cluster API has only `flavorID`", onlyFlavorIDReason, hasOnlyFlavorID)

	return &Table{
		Name: "OpenStack", Key: "openstack",
		InfraMachine: "OpenStackMachine", InfraCluster: "OpenStackCluster", ProviderSpec: "OpenstackProviderSpec",
		note: "PowerVC uses the same objects. Machine API creates a port for each of its `networks`, and then for each of its `ports`.",

		Zoning: ZonesByChoice,
		Zone:   Pair{CAPI: ownerFailureDomain(), MAPI: at("availabilityZone")},
		Subnet: Pair{
			CAPI: at("ports[0].fixedIPs[].subnet").namedBy(capiSubnetName()),
			MAPI: at("networks[0].subnets[]").namedBy(mapiSubnetName()),
		},
		ConfigZones: "zones",
		Zonal: Paths{
			CAPI: []string{"rootVolume.availabilityZone", "rootVolume.type"},
			MAPI: []string{"availabilityZone", "rootVolume.availabilityZone", "rootVolume.volumeType"},
		},

		Domain: []DomainField{
			{Path: "availabilityZone", Owns: []string{"availabilityZone"}},
			{Path: "rootVolume.availabilityZone", Owns: []string{"rootVolume.availabilityZone"}},
			{Path: "rootVolume.volumeType", Owns: []string{"rootVolume.volumeType"}},
		},
		Instance: InstanceLabels{Traits: []Trait{TraitZone, TraitType}, zoneOf: zoneIfStated},

		BootDiskRow: "root volume size",
		Rows: []Row{
			row(InstanceType, flavor, at("flavor"), inPool("type")),
			row("image",
				id("image.id").orElse(at("image.filter.name")),
				at("rootVolume.sourceUUID").writeIf(hasRootVolume).orElse(at("image"))),
			row("root volume size", at("rootVolume.sizeGiB"), at("rootVolume.diskSize"), inPool("rootVolume.size")),
			row("root volume type",
				at("rootVolume.type"),
				at("rootVolume.volumeType"),
				inPool("rootVolume.types[]", "rootVolume.type").anyOne()),
			row("root volume zone",
				capiVolumeZone("rootVolume.availabilityZone"),
				at("rootVolume.availabilityZone"),
				inPool("rootVolume.zones[]").anyOne()),
			samePath("other block devices", at("additionalBlockDevices[]").as("{name}")).withDetails("block device *",
				samePath("size", at("sizeGiB")),
				samePath("storage", at("storage.type")),
				samePath("volume type", at("storage.volume.type")),
				row("zone", capiVolumeZone("storage.volume.availabilityZone"), at("storage.volume.availabilityZone")),
			),
			row("first port", ifPresent("ports[0]", "one"), ifPresent("networks[0]", "one")).
				withDetails("the first port", firstPortRows(capiNetwork, mapiNetwork)...),
			row("other networks",
				at("ports[1:]").namedBy(capiNetwork.or("unnamed")).inOrder(),
				at("networks[1:]").namedBy(mapiNetwork.or("unnamed")).and(at("ports[]").namedBy(id("networkID").or("unnamed"))).inOrder(),
				id("additionalNetworkIDs[]").from(fromPool)).
				withDetails("other port #", otherPortRows()...),
			row("security groups",
				capiGroups("securityGroups[]"),
				at("securityGroups[]").namedBy(id("uuid", "filter.id").orElse(at("name", "filter.name"))),
				id("additionalSecurityGroupIDs[]").from(fromPool)),
			row("security groups' filters",
				neutronFilter("securityGroups[].filter", capiFilterKeys),
				neutronFilter("securityGroups[].filter", mapiFilterKeys)),
			row("server group",
				id("serverGroup.id").orElse(at("serverGroup.filter.name")),
				id("serverGroupID").orElse(at("serverGroupName"))),
			row("server metadata", at("serverMetadata[]").as("{key}={value}"), at("serverMetadata")),
			samePath("tags", at("tags[]")),
			samePath("config drive", at("configDrive").or("false")),
			samePath("trunk", at("trunk").or("false")),
			row("SSH key", at("sshKeyName"), at("keyName")),
			row("cloud name", at("identityRef.cloudName"), at("cloudName")),
		},
		Exempt: openStackExemptions(),
		References: []ReferenceField{
			secretAt("OpenStackCluster", "spec.identityRef.name", "clouds.yaml"),
			secretAt("OpenStackMachine", "spec.identityRef.name"),
		},
		InstallerNames: []InstallerName{
			nameOf("security group", at("securityGroups[].filter.name"), at("securityGroups[].name", "securityGroups[].filter.name")).
				endingIn("-master", "-worker", "-bootstrap"),
			nameOf("image", at("image.filter.name"), at("image", "rootVolume.sourceUUID")).endingIn("-rhcos"),
		},

		BootstrapDiffers: []string{"security groups", "server group", "server metadata"},
		Essential:        Paths{CAPI: []string{"image"}, MAPI: []string{"flavor", "userDataSecret"}},
	}
}

func openStackExemptions() []Exemption {
	paging := []string{"limit", "marker", "sortDir", "sortKey"}
	ignored := slices.Concat(
		[]string{"networks[].fixedIp", "networks[].subnets[].portSecurity", "ports[].projectID", "ports[].tenantID"},
		[]string{"rootVolume.deviceType", "rootVolume.sourceType", "sshUserName"},
		below("networks[].filter", append([]string{"adminStateUp", "shared", "status"}, paging...)),
		below("networks[].subnets[].filter", append([]string{"enableDhcp", "networkId", "subnetpoolId"}, paging...)),
		below("securityGroups[].filter", paging),
	)
	return []Exemption{
		onlyInCAPI("floatingIPPoolRef", "image.filter.tags", "image.imageRef", "ports[].propagateUplinkStatus", "ports[].valueSpecs",
			"schedulerHintAdditionalProperties", "ports[].securityGroups[].filter"),
		exemptCAPI(setByProvider, "providerID"),
		exemptBoth(ownCredentials,
			[]string{"identityRef.name", "identityRef.region", "identityRef.type"},
			[]string{"cloudsSecret", "userDataSecret"}),
		onlyInMAPI("floatingIP", "primarySubnet"),
		exemptMAPI(ignoredByMAPI, ignored...),
	}
}

const onlyFlavorIDReason = "a machine refers to its flavor by ID, which cannot be compared with a name"

func hasOnlyFlavorID(m *View) bool {
	return m.Spec.Key("flavor").IsEmpty() && !m.Spec.Key("flavorID").IsEmpty()
}

func never(*View, string) bool { return false }

func hasRootVolume(m *View, _ string) bool { return !m.field("rootVolume.sourceUUID").IsEmpty() }

// capiVolumeZone reads a volume's zone, which Cluster API either names or takes from the machine.
func capiVolumeZone(path string) Source {
	from := path + ".from"
	machinesZone := func(m *View) string {
		if m.OwnerSpec == nil || m.field(from).Text() != "Machine" {
			return ""
		}
		return m.OwnerSpec.Key("failureDomain").Text()
	}
	return at(path+".name").alsoReads(from).alsoWrite(from, "Name").orComputed(machinesZone)
}
