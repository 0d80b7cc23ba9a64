package platform

import "slices"

func openstack() *Table {
	capiNetwork := id("network.id").orElse(at("network.filter.name"))
	mapiNetwork := id("uuid", "filter.id").orElse(at("filter.name"))
	never := func(*View, string) bool { return false }
	hasRootVolume := func(m *View, _ string) bool { return !m.field("rootVolume.sourceUUID").IsEmpty() }
	volumeZone := func(path string) Source {
		return at(path+".name").reading(path+".from").beside(path+".from", "Name").orBy("the machine's zone if `from` is `Machine`", func(m *View) string {
			if m.OwnerSpec == nil || m.field(path+".from").Text() != "Machine" {
				return ""
			}
			return m.OwnerSpec.Key("failureDomain").Text()
		})
	}
	return &Table{
		Name: "OpenStack", Key: "openstack",
		InfraMachine: "OpenStackMachine", InfraCluster: "OpenStackCluster", ProviderSpec: "OpenstackProviderSpec",
		note: "PowerVC uses the same objects. Machine API makes a port for each of its `networks`, and then for each of its `ports`.",

		Zoning:      ZonesByChoice,
		Zone:        Pair{ownersDomain(), at("availabilityZone")},
		Subnet:      Pair{at("ports[0].fixedIPs[].subnet").by(capiSubnetName()), at("networks[0].subnets[]").by(mapiSubnetName())},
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

		Rows: []Row{
			row(InstanceType, at("flavorID").suiting(never).orElse(at("flavor")).unknownIf("not judged if it has only an id", onlyFlavorIDReason, hasOnlyFlavorID),
				at("flavor"), inPool("type")),
			row("image", id("image.id").orElse(at("image.filter.name")), at("rootVolume.sourceUUID").suiting(hasRootVolume).orElse(at("image"))),
			row("root volume size", at("rootVolume.sizeGiB"), at("rootVolume.diskSize"), inPool("rootVolume.size")),
			row("root volume type", at("rootVolume.type"), at("rootVolume.volumeType"), inPool("rootVolume.types[]", "rootVolume.type").choices()),
			row("root volume zone", volumeZone("rootVolume.availabilityZone"), at("rootVolume.availabilityZone"), inPool("rootVolume.zones[]").choices()),
			alike("other block devices", at("additionalBlockDevices[]").as("{name}")).each("block device *",
				alike("size", at("sizeGiB")),
				alike("storage", at("storage.type")),
				alike("volume type", at("storage.volume.type")),
				row("zone", volumeZone("storage.volume.availabilityZone"), at("storage.volume.availabilityZone")),
			),
			row("first port", present("ports[0]", "one"), present("networks[0]", "one")).each("the first port",
				slices.Concat([]Row{
					row("network", capiNetwork, mapiNetwork).except("in a dual-stack cluster, if only Machine API names it", isLookedUpForMAPI),
					row("address pairs", addressPairs(), at("noAllowedAddressPairs").without("true", "false").plusBy(
						"the API and ingress addresses, unless this is true or the load balancer is the user's", virtualAddresses,
					).readOnly()).except("if the input has no Infrastructure", lacksInfrastructure),
				}, portOptions(false))...),
			row("other networks", at("ports[1:]").by(capiNetwork.or("unnamed")).inOrder(),
				at("networks[1:]").by(mapiNetwork.or("unnamed")).and(at("ports[]").by(id("networkID").or("unnamed"))).inOrder(),
				id("additionalNetworkIDs[]").from(fromPool)).each("other port #", portOptions(true)...),
			row("security groups", capiGroups("securityGroups[]"),
				at("securityGroups[]").by(id("uuid", "filter.id").orElse(at("name", "filter.name"))), id("additionalSecurityGroupIDs[]").from(fromPool)),
			row("security groups' filters", neutronFilter("securityGroups[].filter", capiFilterKeys), neutronFilter("securityGroups[].filter", mapiFilterKeys)),
			row("server group", id("serverGroup.id").orElse(at("serverGroup.filter.name")), id("serverGroupID").orElse(at("serverGroupName"))),
			row("server metadata", at("serverMetadata[]").as("{key}={value}"), at("serverMetadata")),
			alike("tags", at("tags[]")),
			alike("config drive", at("configDrive").or("false")),
			alike("trunk", at("trunk").or("false")),
			row("SSH key", at("sshKeyName"), at("keyName")),
			row("cloud name", at("identityRef.cloudName"), at("cloudName")),
		},
		Exempt: openStackExemptions(),
		References: []ReferenceField{
			secretAt("OpenStackCluster", "spec.identityRef.name", "clouds.yaml"),
			secretAt("OpenStackMachine", "spec.identityRef.name"),
		},
		MadeNames: []MadeName{
			{"security group", Pair{at("securityGroups[].filter.name"), at("securityGroups[].name", "securityGroups[].filter.name")}, endingIn("-master", "-worker", "-bootstrap")},
			{"image", Pair{at("image.filter.name"), at("image", "rootVolume.sourceUUID")}, endingIn("-rhcos")},
		},

		BootstrapDiffers: []string{"security groups", "server group", "server metadata"},
		Essential:        Paths{CAPI: []string{"image"}, MAPI: []string{"flavor", "userDataSecret"}},
	}
}

func openStackExemptions() []Exemption {
	paging := []string{"limit", "marker", "sortDir", "sortKey"}
	return []Exemption{
		capiOnly(onlyCAPI, "floatingIPPoolRef", "image.filter.tags", "image.imageRef", "ports[].propagateUplinkStatus", "ports[].valueSpecs",
			"schedulerHintAdditionalProperties", "ports[].securityGroups[].filter"),
		capiOnly(setLater, "providerID"),
		{Paths{[]string{"identityRef.name", "identityRef.region", "identityRef.type"}, []string{"cloudsSecret", "userDataSecret"}}, ownCredentials},
		mapiOnly(onlyMAPI, "floatingIP", "primarySubnet"),
		mapiOnly(ignoredByMAPI, slices.Concat(
			[]string{"networks[].fixedIp", "networks[].subnets[].portSecurity", "ports[].projectID", "ports[].tenantID",
				"rootVolume.deviceType", "rootVolume.sourceType", "sshUserName"},
			below("networks[].filter", append([]string{"adminStateUp", "shared", "status"}, paging...)),
			below("networks[].subnets[].filter", append([]string{"enableDhcp", "networkId", "subnetpoolId"}, paging...)),
			below("securityGroups[].filter", paging))...),
	}
}

const onlyFlavorIDReason = "a machine gives its flavor by id, which cannot be compared with a name"

func hasOnlyFlavorID(m *View) bool {
	return m.Spec.Key("flavor").IsEmpty() && !m.Spec.Key("flavorID").IsEmpty()
}
