package platform

// azure returns the table of Microsoft Azure.
func azure() *Table {
	const (
		settings = "securityProfile.settings."
		ownTag   = "kubernetes.io_cluster.<infraID>=owned"
		diskType = "managedDisk.storageAccountType"
		tpm      = "virtualizedTrustedPlatformModule"
		imageAs  = "/subscriptions/{subscriptionID}/resourceGroups/{resourceGroup}/providers/Microsoft.Compute" +
			"/galleries/{gallery}/images/{name}/versions/{version}"
		keySetAs = "/subscriptions/{subscriptionId}/resourceGroups/{resourceGroup}/providers/Microsoft.Compute/diskEncryptionSets/{name}"
	)
	dataDisks := at("dataDisks[]").as("{nameSuffix}")

	return &Table{
		Name: "Azure", Key: "azure",
		InfraMachine: "AzureMachine", InfraCluster: "AzureCluster", ProviderSpec: "AzureMachineProviderSpec",
		note: "A `failureDomain` on the Cluster API Machine overrides the AzureMachine's. " +
			"An AzureMachine with no subnet is in the AzureCluster's subnet for its role.",

		Zoning:      ZonesByRegion,
		Zone:        Pair{CAPI: at("failureDomain"), MAPI: at("zone")},
		Subnet:      Pair{CAPI: firstOf("networkInterfaces[0].subnetName", "subnetName").orComputed(azureSubnetByRole), MAPI: at("subnet")},
		ConfigZones: "zones",
		locate:      locateOnAzure,
		Subnets:     SubnetList{Paths: []string{"spec.networkSpec.subnets[]"}, Name: "name"},
		Region:      RegionPaths{MAPI: "location", InfraCluster: "spec.location", Config: "region"},
		Zonal:       Paths{CAPI: []string{"failureDomain"}, MAPI: []string{"zone"}},

		Domain: []DomainField{{Path: "zone", Owns: []string{"zone"}}, {Path: "subnet", Owns: []string{"subnet"}}},
		Operator: Operator{
			BootImage: "image",
			FilledIn:  []string{"vnet"},
			Defaults: append(secretDefaults("azure-cloud-credentials"),
				at("credentialsSecret.namespace").or("openshift-machine-api"), at("vmSize").or("Standard_D4s_V3")),
		},
		Instance: InstanceLabels{Traits: allTraits, zoneOf: zoneOnAzure},

		BootDiskRow: "OS disk size",
		Rows: []Row{
			samePath(InstanceType, at("vmSize"), inPool("type")),
			row("image",
				azureResource(at("image.id").orElse(at("image.computeGallery", "image.sharedGallery").as(imageAs))),
				at("image.resourceID").then(normalizeResourceID)),
			row("image publisher",
				at("image.marketplace.publisher").anyCase(),
				at("image.publisher").anyCase(),
				inPool("osImage.publisher").anyCase()),
			row("image offer", at("image.marketplace.offer"), at("image.offer"), inPool("osImage.offer")),
			row("image SKU", at("image.marketplace.sku"), at("image.sku"), inPool("osImage.sku")),
			row("image version", at("image.marketplace.version"), at("image.version"), inPool("osImage.version")),
			row("image purchase plan",
				at("image.marketplace.thirdPartyImage").or("false"),
				at("image.type").mapValues("MarketplaceWithPlan", "true", "MarketplaceNoPlan", "false", "ID", "false").or("false")),
			samePath("OS type", at("osDisk.osType")),
			samePath("OS disk size", at("osDisk.diskSizeGB"), inPool("osDisk.diskSizeGB")),
			samePath("OS disk type", at("osDisk.managedDisk.storageAccountType"), inPool("osDisk.diskType")),
			samePath("OS disk encryption set",
				azureResource(at("osDisk.managedDisk.diskEncryptionSet.id")),
				azureResource(inPool("osDisk.diskEncryptionSet").as(keySetAs))),
			samePath("OS disk security encryption",
				at("osDisk.managedDisk.securityProfile.securityEncryptionType"),
				inPool("osDisk.securityProfile.securityEncryptionType")),
			samePath("OS disk security encryption set",
				azureResource(at("osDisk.managedDisk.securityProfile.diskEncryptionSet.id")),
				azureResource(inPool("osDisk.securityProfile.diskEncryptionSet").as(keySetAs))),
			samePath("OS disk caching", at("osDisk.cachingType").or("None")).withQuirk(InstallerQuirk{
				Cause: "generates this difference for every Azure cluster", IsHarmless: true,
				matches: isInstallersCaching,
			}),
			row("ephemeral OS disk", at("osDisk.diffDiskSettings.option"), at("osDisk.diskSettings.ephemeralStorageLocation")),
			row("data disks",
				dataDisks,
				dataDisks.alsoWrite("dataDisks[].deletionPolicy", "Delete"),
				inPool("dataDisks[]").as("{nameSuffix}")).
				withDetails("data disk *",
					samePath("size", at("diskSizeGB"), inPool("diskSizeGB")),
					row("LUN", at("lun").orComputed(lowestFreeLUN), at("lun").or("0"), inPool("lun")),
					samePath("type", at(diskType).or("Premium_LRS"), inPool(diskType)),
					row("caching",
						at("cachingType").orWhen(diskType, "UltraSSD_LRS", "None").or("ReadWrite"),
						at("cachingType").or("None"),
						inPool("cachingType")),
					samePath("encryption set",
						azureResource(at("managedDisk.diskEncryptionSet.id")),
						azureResource(inPool("managedDisk.diskEncryptionSet.id"))),
				),
			samePath("Spot", ifPresent("spotVMOptions", "true").or("false")),
			samePath("highest Spot price", at("spotVMOptions.maxPrice").quantity("").without("-1")),
			samePath("SSH key", at("sshPublicKey")),
			row("resource group", onInfraCluster("resourceGroup").anyCase().ifSet(), at("resourceGroup").anyCase().ifSet()),
			row("virtual network", onInfraCluster("networkSpec.vnet.name").anyCase().or("<infraID>-vnet"), at("vnet").anyCase()),
			row("network's resource group",
				onInfraCluster("networkSpec.vnet.resourceGroup").anyCase().orComputed(clustersGroup),
				at("networkResourceGroup").anyCase().orComputed(clustersGroup)),
			row("internal load balancer", onInfraCluster("networkSpec.apiServerLB.name").ifSet(), at("internalLoadBalancer")),
			row("public load balancer", onInfraCluster("networkSpec.controlPlaneOutboundLB.name").ifSet(), at("publicLoadBalancer")),
			row("accelerated networking",
				firstOf("networkInterfaces[0].acceleratedNetworking", "acceleratedNetworking").ifSet(),
				at("acceleratedNetworking").or("false"),
				inPool("vmNetworkingType").mapValues("Accelerated", "true", "Basic", "false")),
			row("public IP", at("allocatePublicIP").or("false"), at("publicIP").or("false")),
			row("identity type",
				at("identity").or("None"),
				at("managedIdentity").then(userAssigned).or("None").readOnly()),
			row("identity",
				azureResource(at("userAssignedIdentities[].providerID")),
				azureResource(at("managedIdentity").then(azureIdentity))),
			row("tags", at("additionalTags"), at("tags").plusOnMasters(ownTag), inPlatform("userTags")),
			row("ultra SSD",
				at("additionalCapabilities.ultraSSDEnabled").or("false"),
				at("ultraSSDCapability").enabledAsBool().or("false"),
				inPool("ultraSSDCapability").enabledAsBool()),
			samePath("encryption at host",
				at("securityProfile.encryptionAtHost").or("false"),
				inPool("encryptionAtHost").without("false")),
			row("security type", at("securityProfile.securityType"), at(settings+"securityType"), inPool("settings.securityType")),
			row("secure boot",
				at("securityProfile.uefiSettings.secureBootEnabled").or("false"),
				azureUEFI(settings, "secureBoot").or("false"),
				azureUEFI("settings.", "secureBoot").from(fromPool)),
			row("virtual TPM",
				at("securityProfile.uefiSettings.vTpmEnabled").or("false"),
				azureUEFI(settings, tpm).or("false"),
				azureUEFI("settings.", tpm).from(fromPool)),
			row("boot diagnostics",
				at("diagnostics.boot.storageAccountType").or("Managed"),
				at("diagnostics.boot.storageAccountType").
					mapValues("AzureManaged", "Managed", "CustomerManaged", "UserManaged").or("Disabled"),
				inPool("bootDiagnostics.type")).
				skipIf(onAzureStack, isAzureStack).
				withQuirk(InstallerQuirk{
					Cause: "generated this difference for every Azure cluster in older releases", IsHarmless: true,
					matches: bothAreOmitted,
				}),
			row("boot diagnostics account",
				at("diagnostics.boot.userManaged.storageAccountURI"),
				at("diagnostics.boot.customerManaged.storageAccountURI")).
				skipIf(onAzureStack, isAzureStack),
			samePath("capacity reservation group", azureResource(at("capacityReservationGroupID"))),
		},
		Exempt: []Exemption{
			onlyInCAPI("dataDisks[].managedDisk.securityProfile", "disableExtensionOperations", "disableVMBootstrapExtension",
				"dnsServers", "enableIPForwarding", "networkInterfaces[].privateIPConfigs", "osDisk.diffDiskSettings.placement",
				"roleAssignmentName", "spotVMOptions.evictionPolicy", "systemAssignedIdentityRole", "vmExtensions"),
			exemptCAPI("Machine API has no purchase plan for an image that is given by ID", "image.computeGallery.plan", "image.sharedGallery.offer",
				"image.sharedGallery.publisher", "image.sharedGallery.sku"),
			exemptCAPI(setByProvider, "providerID"),
			onlyInMAPI("applicationSecurityGroups", "availabilitySet", "dataDisks[].deletionPolicy", "natRule"),
			exemptMAPI("Cluster API attaches a security group to a subnet, not to a machine", "securityGroup"),
			exemptMAPI(ownCredentials, "credentialsSecret", "userDataSecret"),
			exemptMAPI(isRegion, "location"),
		},
		ReplacedInPool: []string{"bootDiagnostics", "osDisk.diskEncryptionSet", "osDisk.securityProfile", "osImage", "settings"},
		References: []ReferenceField{
			{From: "AzureCluster", Path: "spec.identityRef.name", To: "AzureClusterIdentity"},
			{
				From: "AzureClusterIdentity", Path: "spec.clientSecret.name", To: "Secret", Keys: []string{"clientSecret"},
				IsNeeded: needsClientSecret,
			},
		},
		InstallerNames: []InstallerName{
			nameOf("load balancer", noField, at("internalLoadBalancer", "publicLoadBalancer")).endingIn("", "-internal"),
			nameOf("identity", noField, at("managedIdentity")).endingIn("-identity"),
			nameOf("network", noField, at("vnet")).endingIn("-vnet"),
			nameOf("resource group", noField, at("resourceGroup", "networkResourceGroup")).endingIn("-rg"),
			nameOf("security group", noField, at("securityGroup")).endingIn("-nsg"),
			nameOf("image", noField, at("image.resourceID")).computedBy(azureInstallerImages),
			workersSubnet(at("subnet")).listedAt("networkSpec.subnets[].name"),
		},
		DerivedNames: azureDerivedNames,

		BootstrapDiffers: []string{"accelerated networking", "data disks", "public IP"},
		Essential:        Paths{CAPI: []string{"vmSize"}, MAPI: []string{"location", "subnet", "vmSize"}},
	}
}

const onAzureStack = "on Azure Stack Hub, where the two APIs have different defaults"
