package platform

func openstack() *Table {
	const (
		capiSubnet = "ports[0].fixedIPs[].subnet."
		mapiSubnet = "networks[0].subnets[]."
	)
	return &Table{
		Name: "OpenStack", Key: "openstack",
		InfraMachine: "OpenStackMachine", InfraCluster: "OpenStackCluster", ProviderSpec: "OpenstackProviderSpec",
		note: "PowerVC uses the same objects. The id of the first network is not compared, since for a dual-stack cluster " +
			"the installer looks it up for Machine API only.",

		Zoning: ZonesByChoice,
		Zone:   Pair{onOwner("failureDomain"), at("availabilityZone")},
		Subnet: Pair{
			firstOf(capiSubnet+"id", capiSubnet+"filter.tagsAny[]", capiSubnet+"filter.tags[]", capiSubnet+"filter.name"),
			firstOf(mapiSubnet+"uuid", mapiSubnet+"filter.id", mapiSubnet+"filter.tags", mapiSubnet+"filter.name"),
		},
		ConfigZones: "zones",
		Zonal: Paths{
			CAPI: []string{"rootVolume.availabilityZone", "rootVolume.type"},
			MAPI: []string{"availabilityZone", "rootVolume.availabilityZone", "rootVolume.volumeType"},
		},

		Domain: []DomainField{
			{"availabilityZone", []string{"availabilityZone"}},
			{"rootVolume.availabilityZone", []string{"rootVolume.availabilityZone"}},
			{"rootVolume.volumeType", []string{"rootVolume.volumeType"}},
		},

		Rows: []Row{
			alike(InstanceType, at("flavor"), inPool("type")),
			row("image", firstOf("image.filter.name", "image.id"), firstOf("rootVolume.sourceUUID", "image")),
			row("root volume size", at("rootVolume.sizeGiB"), at("rootVolume.diskSize"), inPool("rootVolume.size")),
			row("root volume type", at("rootVolume.type"), at("rootVolume.volumeType"), inPool("rootVolume.types[]").choices()),
			row("root volume zone", at("rootVolume.availabilityZone.name"), at("rootVolume.availabilityZone"), inPool("rootVolume.zones[]").choices()),
			alike("other block devices", at("additionalBlockDevices[]").as("{name}: {sizeGiB} GiB {storage.type}")),
			row("first network's name", at("ports[0].network.filter.name"), at("networks[0].filter.name")).except(hasNetworkID),
			row("other networks", at("ports[1:].network.id").inOrder(), at("networks[1:].uuid", "ports[].networkID").inOrder(), inPool("additionalNetworkIDs[]")),
			row("security groups", at("securityGroups[].filter.name", "securityGroups[].id"),
				at("securityGroups[].name", "securityGroups[].uuid", "securityGroups[].filter.name", "securityGroups[].filter.id"),
				inPool("additionalSecurityGroupIDs[]")),
			row("server group", firstOf("serverGroup.id", "serverGroup.filter.name"), firstOf("serverGroupID", "serverGroupName")),
			row("server metadata", at("serverMetadata[]").as("{key}={value}"), at("serverMetadata")),
			alike("tags", at("tags[]")),
			alike("config drive", at("configDrive").or("false")),
			alike("trunk", at("trunk").or("false")),
			row("SSH key", at("sshKeyName"), at("keyName")),
			row("cloud name", at("identityRef.cloudName"), at("cloudName")),
		},
		Unpaired: []string{"identityRef.name", "ports[].allowedAddressPairs", "rootVolume.availabilityZone.from"},
		References: []Reference{
			{"OpenStackCluster", "spec.identityRef.name", "Secret"},
			{"OpenStackMachine", "spec.identityRef.name", "Secret"},
		},

		Essential: Paths{CAPI: []string{"flavor", "image"}, MAPI: []string{"flavor", "userDataSecret"}},
	}
}

// hasNetworkID is true where CAPI gets only the network's id, and MAPI its name as well.
func hasNetworkID(c *Cluster) bool {
	return !c.Config.Get("controlPlanePort.network.id").IsEmpty()
}
