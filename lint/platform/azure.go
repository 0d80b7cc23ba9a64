package platform

import (
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func azure() *Table {
	const (
		settings = "securityProfile.settings."
		ownTag   = "kubernetes.io_cluster.<infraID>=owned"
		imageAs  = "/subscriptions/{subscriptionID}/resourceGroups/{resourceGroup}/providers/Microsoft.Compute/galleries/{gallery}/images/{name}/versions/{version}"
		diskType = "managedDisk.storageAccountType"
		keySetAs = "/subscriptions/{subscriptionId}/resourceGroups/{resourceGroup}/providers/Microsoft.Compute/diskEncryptionSets/{name}"
	)
	resource := func(s Source) Source { return s.then("as a resource id", azureResourceID).undoneBy(withSubscription) }
	uefi := func(settings, key string) Source {
		isTrusted := func(m *View, _ string) bool { return m.field(settings+"securityType").Text() != "ConfidentialVM" }
		return at(settings + "trustedLaunch.uefiSettings." + key).suiting(isTrusted).orElse(at(settings + "confidentialVM.uefiSettings." + key)).enabled()
	}
	dataDisks := at("dataDisks[]").as("{nameSuffix}")
	const tpm = "virtualizedTrustedPlatformModule"
	return &Table{
		Name: "Azure", Key: "azure",
		InfraMachine: "AzureMachine", InfraCluster: "AzureCluster", ProviderSpec: "AzureMachineProviderSpec",
		note: "A `failureDomain` on the CAPI Machine overrides the AzureMachine's.",

		Zoning:      ZonesByRegion,
		Zone:        Pair{at("failureDomain"), at("zone")},
		Subnet:      Pair{firstOf("networkInterfaces[0].subnetName", "subnetName"), at("subnet")},
		ConfigZones: "zones",
		locate:      locateOnAzure,
		Subnets:     SubnetList{Paths: []string{"spec.networkSpec.subnets[]"}, Name: "name"},
		Region:      RegionPaths{MAPI: "location", InfraCluster: "spec.location", Config: "region"},
		Zonal:       Paths{CAPI: []string{"failureDomain"}, MAPI: []string{"zone"}},

		Domain: []DomainField{{Path: "zone", Owns: []string{"zone"}}, {Path: "subnet", Owns: []string{"subnet"}}},
		Operator: Operator{
			BootImage: "image",
			Defaults: append(secretDefaults("azure-cloud-credentials"),
				at("credentialsSecret.namespace").or("openshift-machine-api"), at("vmSize").or("Standard_D4s_V3")),
		},
		Instance: InstanceLabels{Traits: allTraits, zoneOf: zoneOnAzure},

		Rows: []Row{
			alike(InstanceType, at("vmSize"), inPool("type")),
			row("image", resource(at("image.id").orElse(at("image.computeGallery", "image.sharedGallery").as(imageAs))), resource(at("image.resourceID")).undoneBy(nil)),
			row("image publisher", at("image.marketplace.publisher").anyCase(), at("image.publisher").anyCase(), inPool("osImage.publisher").anyCase()),
			row("image offer", at("image.marketplace.offer"), at("image.offer"), inPool("osImage.offer")),
			row("image SKU", at("image.marketplace.sku"), at("image.sku"), inPool("osImage.sku")),
			row("image version", at("image.marketplace.version"), at("image.version"), inPool("osImage.version")),
			row("image purchase plan", at("image.marketplace.thirdPartyImage").or("false"),
				at("image.type").spelt("MarketplaceWithPlan", "true", "MarketplaceNoPlan", "false", "ID", "false").or("false")),
			alike("OS type", at("osDisk.osType")),
			alike("OS disk size", at("osDisk.diskSizeGB"), inPool("osDisk.diskSizeGB")),
			alike("OS disk type", at("osDisk.managedDisk.storageAccountType"), inPool("osDisk.diskType")),
			alike("OS disk encryption set", resource(at("osDisk.managedDisk.diskEncryptionSet.id")), resource(inPool("osDisk.diskEncryptionSet").as(keySetAs))),
			alike("OS disk security encryption", at("osDisk.managedDisk.securityProfile.securityEncryptionType"),
				inPool("osDisk.securityProfile.securityEncryptionType")),
			alike("OS disk security encryption set", resource(at("osDisk.managedDisk.securityProfile.diskEncryptionSet.id")),
				resource(inPool("osDisk.securityProfile.diskEncryptionSet").as(keySetAs))),
			alike("OS disk caching", at("osDisk.cachingType").or("None")).usually(Usual{
				Cause: "writes this for every Azure cluster", IsHarmless: true,
				holds: func(_ *View, capi, mapi Reading) bool { return capi.String() == "ReadWrite" && mapi.Omitted },
			}),
			row("ephemeral OS disk", at("osDisk.diffDiskSettings.option"), at("osDisk.diskSettings.ephemeralStorageLocation")),
			row("data disks", dataDisks, dataDisks.beside("dataDisks[].deletionPolicy", "Delete"), inPool("dataDisks[]").as("{nameSuffix}")).each("data disk *",
				alike("size", at("diskSizeGB"), inPool("diskSizeGB")),
				row("LUN", at("lun").orBy("the lowest that is free", lowestFreeLUN), at("lun").or("0"), inPool("lun")),
				alike("type", at(diskType).or("Premium_LRS"), inPool(diskType)),
				row("caching", at("cachingType").orWhen(diskType, "UltraSSD_LRS", "None").or("ReadWrite"), at("cachingType").or("None"), inPool("cachingType")),
				alike("encryption set", resource(at("managedDisk.diskEncryptionSet.id")), resource(inPool("managedDisk.diskEncryptionSet.id"))),
			),
			alike("Spot", present("spotVMOptions", "true").or("false")),
			alike("highest Spot price", at("spotVMOptions.maxPrice").quantity("").without("-1")),
			alike("SSH key", at("sshPublicKey")),
			row("resource group", onInfraCluster("resourceGroup").anyCase().ifSet(), at("resourceGroup").anyCase().ifSet()),
			row("virtual network", onInfraCluster("networkSpec.vnet.name").anyCase().or("<infraID>-vnet"), at("vnet").anyCase()),
			row("network's resource group", onInfraCluster("networkSpec.vnet.resourceGroup").anyCase().orBy("its `resourceGroup`", clustersGroup),
				at("networkResourceGroup").anyCase().orBy("the AzureCluster's `resourceGroup`", clustersGroup)),
			row("internal load balancer", onInfraCluster("networkSpec.apiServerLB.name").ifSet(), at("internalLoadBalancer")),
			row("public load balancer", onInfraCluster("networkSpec.controlPlaneOutboundLB.name").ifSet(), at("publicLoadBalancer")),
			row("accelerated networking", firstOf("networkInterfaces[0].acceleratedNetworking", "acceleratedNetworking").ifSet(),
				at("acceleratedNetworking").or("false"), inPool("vmNetworkingType").spelt("Accelerated", "true", "Basic", "false")),
			row("public IP", at("allocatePublicIP").or("false"), at("publicIP").or("false")),
			row("identity type", at("identity").or("None"),
				at("managedIdentity").then("any is `UserAssigned`", func(*View, string) string { return "UserAssigned" }).or("None").readOnly()),
			row("identity", resource(at("userAssignedIdentities[].providerID")), resource(at("managedIdentity").then("a bare name is in the machine's resource group", azureIdentity))),
			row("tags", at("additionalTags"), at("tags").plus(ownTag), inPlatform("userTags")),
			row("ultra SSD", at("additionalCapabilities.ultraSSDEnabled").or("false"), at("ultraSSDCapability").enabled().or("false"),
				inPool("ultraSSDCapability").enabled()),
			alike("encryption at host", at("securityProfile.encryptionAtHost").or("false"), inPool("encryptionAtHost").without("false")),
			row("security type", at("securityProfile.securityType"), at(settings+"securityType"), inPool("settings.securityType")),
			row("secure boot", at("securityProfile.uefiSettings.secureBootEnabled").or("false"), uefi(settings, "secureBoot").or("false"),
				uefi("settings.", "secureBoot").from(fromPool)),
			row("virtual TPM", at("securityProfile.uefiSettings.vTpmEnabled").or("false"), uefi(settings, tpm).or("false"), uefi("settings.", tpm).from(fromPool)),
			row("boot diagnostics", at("diagnostics.boot.storageAccountType").or("Managed"),
				at("diagnostics.boot.storageAccountType").spelt("AzureManaged", "Managed", "CustomerManaged", "UserManaged").or("Disabled"),
				inPool("bootDiagnostics.type")).except(onAzureStack, isAzureStack).usually(Usual{
				Cause: "of older releases wrote this for every Azure cluster", IsHarmless: true,
				holds: func(_ *View, capi, mapi Reading) bool { return capi.Omitted && mapi.Omitted },
			}),
			row("boot diagnostics account", at("diagnostics.boot.userManaged.storageAccountURI"),
				at("diagnostics.boot.customerManaged.storageAccountURI")).except(onAzureStack, isAzureStack),
			alike("capacity reservation group", resource(at("capacityReservationGroupID"))),
		},
		Exempt: []Exemption{
			capiOnly(onlyCAPI, "dataDisks[].managedDisk.securityProfile", "disableExtensionOperations", "disableVMBootstrapExtension", "dnsServers",
				"enableIPForwarding", "networkInterfaces[].privateIPConfigs", "osDisk.diffDiskSettings.placement", "roleAssignmentName",
				"spotVMOptions.evictionPolicy", "systemAssignedIdentityRole", "vmExtensions"),
			capiOnly("Machine API takes no purchase plan with an image's id",
				"image.computeGallery.plan", "image.sharedGallery.offer", "image.sharedGallery.publisher", "image.sharedGallery.sku"),
			capiOnly(setLater, "providerID"),
			mapiOnly(onlyMAPI, "applicationSecurityGroups", "availabilitySet", "dataDisks[].deletionPolicy", "natRule"),
			mapiOnly("Cluster API gives a security group to a subnet, and not to a machine", "securityGroup"),
			mapiOnly(ownCredentials, "credentialsSecret", "userDataSecret"),
			mapiOnly(heldAsRegion, "location"),
		},
		WholeInPool: []string{"bootDiagnostics", "osDisk.diskEncryptionSet", "osDisk.securityProfile", "osImage", "settings"},
		References: []ReferenceField{
			{From: "AzureCluster", Path: "spec.identityRef.name", To: "AzureClusterIdentity"},
			{From: "AzureClusterIdentity", Path: "spec.clientSecret.name", To: "Secret", Keys: []string{"clientSecret"}, IsNeeded: needsClientSecret},
		},
		MadeNames: []MadeName{
			{"load balancer", Pair{MAPI: at("internalLoadBalancer", "publicLoadBalancer")}, endingIn("", "-internal")},
			{"identity", Pair{MAPI: at("managedIdentity")}, endingIn("-identity")},
			{"network", Pair{MAPI: at("vnet")}, endingIn("-vnet")},
			{"resource group", Pair{MAPI: at("resourceGroup", "networkResourceGroup")}, endingIn("-rg")},
			{"security group", Pair{MAPI: at("securityGroup")}, endingIn("-nsg")},
			{"image", Pair{MAPI: at("image.resourceID")}, azureImages},
			workersSubnet(at("subnet"), "networkSpec.subnets[].name"),
		},
		DerivedNames: azureDerivedNames,

		BootstrapDiffers: []string{"accelerated networking", "data disks", "public IP"},
		Essential:        Paths{CAPI: []string{"vmSize"}, MAPI: []string{"location", "subnet", "vmSize"}},
	}
}

func needsClientSecret(identity *manifest.Node) bool {
	kind := identity.Get("spec.type").Text()
	return kind == "ServicePrincipal" || kind == "ServicePrincipalCertificate" && identity.Get("spec.certPath").IsEmpty()
}

func locateOnAzure(m *View) Placement {
	p := m.statedPlacement()
	if m.OwnerSpec != nil {
		if override := manifest.ValueOf(m.OwnerSpec.Key("failureDomain")); override.IsSet() {
			p.Zone, p.StatedZone = override, override
		}
	}
	return p
}

// azureResourceID drops the cluster's own subscription, which MAPI may leave out. Ids ignore case.
func azureResourceID(m *View, id string) string {
	id = strings.TrimPrefix(strings.ToLower(id), "azure://")
	id = strings.TrimSuffix(id, "/versions/latest")
	id = strings.Replace(id, "/subscriptions//resourcegroups//providers/microsoft.compute/galleries/", "/communitygalleries/", 1)
	rest, found := strings.CutPrefix(id, "/subscriptions/")
	subscription, rest, _ := strings.Cut(rest, "/")
	if !found || isOtherSubscription(m.Environment, subscription) {
		return id
	}
	return "/" + rest
}

func withSubscription(m *View, id spelling) string {
	if len(m.InfraClusters) == 0 || !strings.HasPrefix(strings.ToLower(id.text), "/resourcegroups/") {
		return id.text
	}
	return "/subscriptions/" + m.InfraClusters[0].Get("spec.subscriptionID").Text() + id.text
}

func isOtherSubscription(c *Environment, subscription string) bool {
	if subscription == "" || len(c.InfraClusters) == 0 {
		return false
	}
	return !strings.EqualFold(subscription, c.InfraClusters[0].Get("spec.subscriptionID").Text())
}

func azureIdentity(m *View, name string) string {
	if strings.Contains(name, "/") {
		return name
	}
	return "/resourceGroups/" + m.Spec.Key("resourceGroup").Text() + "/providers/Microsoft.ManagedIdentity/userAssignedIdentities/" + name
}

func clustersGroup(m *View) string {
	if len(m.InfraClusters) == 0 {
		return ""
	}
	return strings.ToLower(m.InfraClusters[0].Get("spec.resourceGroup").Text())
}

// lowestFreeLUN numbers, in order, the data disks that have none.
func lowestFreeLUN(m *View) string {
	disks := m.Spec.Key("dataDisks").Items()
	taken := map[int]bool{}
	for _, disk := range disks {
		if lun, isSet := disk.Key("lun").Int(); isSet {
			taken[lun] = true
		}
	}
	lun := -1
	for _, disk := range disks[:slices.Index(disks, m.item)+1] {
		if !disk.Key("lun").IsSet() {
			for lun++; taken[lun]; {
				lun++
			}
		}
	}
	return strconv.Itoa(lun)
}

const onAzureStack = "on Azure Stack Hub, where the layers have different defaults"

func isAzureStack(c, _ *View) bool {
	return c.Config.Key("cloudName").Text() == "AzureStackCloud" ||
		c.Infrastructure.Get("status.platformStatus.azure.cloudName").Text() == "AzureStackCloud"
}

// azureDerivedNames covers galleries and storage accounts, whose names may hold no dashes.
func azureDerivedNames(infraID string) []Mask {
	account := strings.ReplaceAll(infraID, "-", "")
	return []Mask{
		{"gallery_" + strings.ReplaceAll(infraID, "-", "_"), "gallery_" + InfraIDMark},
		{account[:min(len(account), 22)] + "sa", InfraIDMark + "sa"},
	}
}
