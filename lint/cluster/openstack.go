package cluster

func openstack() *platform {
	const (
		capiSubnet = "ports[0].fixedIPs[].subnet."
		mapiSubnet = "networks[0].subnets[]."
	)
	return &platform{
		name: "OpenStack", key: "openstack",
		infraMachine: "OpenStackMachine", infraCluster: "OpenStackCluster", providerSpec: "OpenstackProviderSpec",
		note: "PowerVC uses the same objects. The id of the first network is not compared, since for a dual-stack cluster " +
			"the installer looks it up for Machine API only.",

		zoning: zonesByChoice,
		zone:   pair{onOwner("failureDomain"), at("availabilityZone")},
		subnet: pair{
			firstOf(capiSubnet+"id", capiSubnet+"filter.tagsAny[]", capiSubnet+"filter.tags[]", capiSubnet+"filter.name"),
			firstOf(mapiSubnet+"uuid", mapiSubnet+"filter.id", mapiSubnet+"filter.tags", mapiSubnet+"filter.name"),
		},
		configZones: "zones",
		zonal: paths{
			capi: []string{"rootVolume.availabilityZone", "rootVolume.type"},
			mapi: []string{"availabilityZone", "rootVolume.availabilityZone", "rootVolume.volumeType"},
		},

		domain: []domainField{
			{"availabilityZone", []string{"availabilityZone"}},
			{"rootVolume.availabilityZone", []string{"rootVolume.availabilityZone"}},
			{"rootVolume.volumeType", []string{"rootVolume.volumeType"}},
		},

		fields: []field{
			alike(instanceType, at("flavor"), inPool("type")),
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
		unpaired: []string{"identityRef.name", "ports[].allowedAddressPairs", "rootVolume.availabilityZone.from"},
		references: []reference{
			{"OpenStackCluster", "spec.identityRef.name", "Secret"},
			{"OpenStackMachine", "spec.identityRef.name", "Secret"},
		},

		essential: paths{capi: []string{"flavor", "image"}, mapi: []string{"flavor", "userDataSecret"}},
		capiShape: openstackCAPIShape, mapiShape: openstackMAPIShape,
	}
}

// hasNetworkID is true where CAPI gets only the network's id, and MAPI its name as well.
func hasNetworkID(c *Cluster) bool {
	return c.Config != nil && !c.Config.Platform().Get("controlPlanePort.network.id").IsEmpty()
}

const openstackShared = `flavor trunk? configDrive? tags[] additionalBlockDevices[]{name sizeGiB# storage*} `

var openstackCAPIShape = shapeOf(openstackShared + `
	providerID flavorID sshKeyName image{id filter{name tags[]} imageRef*} identityRef{name cloudName region type}
	ports[]{network{id filter{}} fixedIPs[]{ipAddress subnet{id filter{}}} allowedAddressPairs*}
	securityGroups[]{id filter{}} serverGroup{id filter{name}} serverMetadata[]{key value}
	rootVolume{sizeGiB# type availabilityZone{from=Name|Machine name}} floatingIPPoolRef* schedulerHintAdditionalProperties*`)

var openstackMAPIShape = shapeOf(providerKeys + openstackShared + `
	cloudName cloudsSecret{name namespace} image keyName sshUserName availabilityZone primarySubnet floatingIP
	networks[]{uuid fixedIp filter{} subnets[]{uuid filter{} portTags[] portSecurity?} noAllowedAddressPairs? portTags[] vnicType profile* portSecurity?}
	ports[]{} securityGroups[]{uuid name filter{}} serverGroupID serverGroupName serverMetadata{}
	rootVolume{sourceUUID sourceType deviceType volumeType diskSize# availabilityZone}`)
