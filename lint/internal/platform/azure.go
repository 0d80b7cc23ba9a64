package platform

import (
	"strings"
)

func azure() *Table {
	const (
		settings = "securityProfile.settings."
		ownTag   = "kubernetes.io_cluster.<infraID>=owned"
		diskAs   = "{nameSuffix}: LUN {lun|0} {diskSizeGB} GB {managedDisk.storageAccountType} {cachingType} {managedDisk.diskEncryptionSet.id}"
		keySetAs = "/subscriptions/{subscriptionId}/resourceGroups/{resourceGroup}/providers/Microsoft.Compute/diskEncryptionSets/{name}"
	)
	id := func(s Source) Source { return s.then("as a resource id", azureResourceID) }
	uefi := func(key string) Source {
		return firstOf(settings+"trustedLaunch.uefiSettings."+key, settings+"confidentialVM.uefiSettings."+key).enabled().or("false")
	}
	return &Table{
		Name: "Azure", Key: "azure",
		InfraMachine: "AzureMachine", InfraCluster: "AzureCluster", ProviderSpec: "AzureMachineProviderSpec",
		note: "A `failureDomain` on the CAPI Machine overrides the AzureMachine's. Boot diagnostics are not compared on Azure " +
			"Stack Hub, where the two layers have different defaults.",

		Zoning:      ZonesByRegion,
		Zone:        Pair{at("failureDomain"), at("zone")},
		Subnet:      Pair{firstOf("networkInterfaces[0].subnetName", "subnetName"), at("subnet")},
		ConfigZones: "zones",
		locate:      locateOnAzure,
		Region:      RegionPaths{MAPI: "location", InfraCluster: "spec.location", Config: "region"},
		Zonal:       Paths{CAPI: []string{"failureDomain"}, MAPI: []string{"zone"}},

		Domain:    []DomainField{{"zone", []string{"zone"}}, {"subnet", []string{"subnet"}}},
		BootImage: "image",

		Rows: []Row{
			alike(InstanceType, at("vmSize"), inPool("type")),
			row("image", id(at("image.id")), id(at("image.resourceID"))),
			row("image publisher", at("image.marketplace.publisher"), at("image.publisher"), inPool("osImage.publisher")),
			row("image offer", at("image.marketplace.offer"), at("image.offer"), inPool("osImage.offer")),
			row("image SKU", at("image.marketplace.sku"), at("image.sku"), inPool("osImage.sku")),
			row("image version", at("image.marketplace.version"), at("image.version"), inPool("osImage.version")),
			row("image purchase plan", at("image.marketplace.thirdPartyImage").or("false"),
				at("image.type").spelt("MarketplaceWithPlan", "true", "MarketplaceNoPlan", "false", "ID", "false").or("false")),
			alike("OS type", at("osDisk.osType")),
			alike("OS disk size", at("osDisk.diskSizeGB"), inPool("osDisk.diskSizeGB")),
			alike("OS disk type", at("osDisk.managedDisk.storageAccountType"), inPool("osDisk.diskType")),
			alike("OS disk encryption set", id(at("osDisk.managedDisk.diskEncryptionSet.id")), id(inPool("osDisk.diskEncryptionSet").as(keySetAs))),
			alike("OS disk security encryption", at("osDisk.managedDisk.securityProfile.securityEncryptionType"),
				inPool("osDisk.securityProfile.securityEncryptionType")),
			alike("OS disk security encryption set", id(at("osDisk.managedDisk.securityProfile.diskEncryptionSet.id")),
				id(inPool("osDisk.securityProfile.diskEncryptionSet").as(keySetAs))),
			alike("data disks", at("dataDisks[]").as(diskAs), inPool("dataDisks[]").as(diskAs)),
			row("accelerated networking", firstOf("networkInterfaces[0].acceleratedNetworking", "acceleratedNetworking").or("false"),
				at("acceleratedNetworking").or("false"), inPool("vmNetworkingType").spelt("Accelerated", "true", "Basic", "false")),
			row("public IP", at("allocatePublicIP").or("false"), at("publicIP").or("false")),
			row("identity type", at("identity").or("None"),
				at("managedIdentity").then("any is `UserAssigned`", func(*Machine, string) string { return "UserAssigned" }).or("None")),
			row("identity", id(at("userAssignedIdentities[].providerID")), id(at("managedIdentity").then("a bare name is in the machine's resource group", azureIdentity))),
			row("tags", at("additionalTags").without(ownTag), at("tags").without(ownTag), inPlatform("userTags")),
			row("ultra SSD", at("additionalCapabilities.ultraSSDEnabled").or("false"), at("ultraSSDCapability").enabled().or("false"),
				inPool("ultraSSDCapability").enabled()),
			alike("encryption at host", at("securityProfile.encryptionAtHost").or("false"), inPool("encryptionAtHost").without("false")),
			row("security type", at("securityProfile.securityType"), at(settings+"securityType"), inPool("settings.securityType")),
			row("secure boot", at("securityProfile.uefiSettings.secureBootEnabled").or("false"), uefi("secureBoot"),
				inPool("settings.trustedLaunch.uefiSettings.secureBoot").enabled()),
			row("virtual TPM", at("securityProfile.uefiSettings.vTpmEnabled").or("false"), uefi("virtualizedTrustedPlatformModule"),
				inPool("settings.trustedLaunch.uefiSettings.virtualizedTrustedPlatformModule").enabled()),
			row("boot diagnostics", at("diagnostics.boot.storageAccountType").or("Managed"),
				at("diagnostics.boot.storageAccountType").spelt("AzureManaged", "Managed", "CustomerManaged", "UserManaged").or("Disabled"),
				inPool("bootDiagnostics.type")).except(isAzureStack),
			row("boot diagnostics account", at("diagnostics.boot.userManaged.storageAccountURI"),
				at("diagnostics.boot.customerManaged.storageAccountURI")).except(isAzureStack),
			alike("capacity reservation group", id(at("capacityReservationGroupID"))),
		},
		Unpaired: []string{"osDisk.cachingType", "disableExtensionOperations", "enableIPForwarding"},
		References: []Reference{
			{"AzureCluster", "spec.identityRef.name", "AzureClusterIdentity"},
			{"AzureClusterIdentity", "spec.clientSecret.name", "Secret"},
		},
		DerivedNames: azureDerivedNames,

		Essential: Paths{CAPI: []string{"vmSize"}, MAPI: []string{"location", "subnet", "vmSize"}},
	}
}

func locateOnAzure(m *Machine) Placement {
	p := m.statedPlacement()
	if m.OwnerSpec != nil {
		if override := ValueOf(m.OwnerSpec.Key("failureDomain")); override.IsSet() {
			p.Zone, p.StatedZone = override, override
		}
	}
	return p
}

// azureResourceID drops the cluster's own subscription, which MAPI may leave out. Ids ignore case.
func azureResourceID(m *Machine, id string) string {
	id = strings.TrimPrefix(strings.ToLower(id), "azure://")
	rest, found := strings.CutPrefix(id, "/subscriptions/")
	subscription, rest, _ := strings.Cut(rest, "/")
	if !found || isOtherSubscription(m.Cluster, subscription) {
		return id
	}
	return "/" + rest
}

func isOtherSubscription(c *Cluster, subscription string) bool {
	if subscription == "" || len(c.InfraClusters) == 0 {
		return false
	}
	return !strings.EqualFold(subscription, c.InfraClusters[0].Get("spec.subscriptionID").Text())
}

func azureIdentity(m *Machine, name string) string {
	if strings.Contains(name, "/") {
		return name
	}
	return "/resourceGroups/" + m.Spec.Key("resourceGroup").Text() + "/providers/Microsoft.ManagedIdentity/userAssignedIdentities/" + name
}

func isAzureStack(c *Cluster) bool {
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
