package platform

import (
	"cmp"
	"regexp"
	"strings"
)

// gcp returns the table of Google Cloud.
func gcp() *Table {
	const (
		boot     = "disks[?boot=true]."
		keyAs    = "projects/{projectID}/locations/{location}/keyRings/{keyRing}/cryptoKeys/{name}"
		tagAs    = "{parentID}/{key}={value}"
		ownLabel = "kubernetes-io-cluster-<infraID>=owned"
	)

	return &Table{
		Name: "GCP", Key: "gcp",
		InfraMachine: "GCPMachine", InfraCluster: "GCPCluster", ProviderSpec: "GCPMachineProviderSpec",

		Zoning:      ZonesRequired,
		Zone:        Pair{CAPI: ownerFailureDomain(), MAPI: at("zone")},
		Subnet:      Pair{CAPI: at("subnet").lastSegment(), MAPI: at("networkInterfaces[0].subnetwork").lastSegment()},
		ConfigZones: "zones",
		Subnets:     SubnetList{Paths: []string{"spec.network.subnets[]"}, Name: "name"},
		Region:      RegionPaths{MAPI: "region", InfraCluster: "spec.region", Infrastructure: "region", Config: "region"},
		Zonal:       Paths{MAPI: []string{"zone"}},

		Domain: []DomainField{{Path: "zone", Owns: []string{"zone"}}},
		Operator: Operator{
			BootImage:     "disks[].image",
			FilledIn:      []string{"tags", "disks", "networkInterfaces"},
			AlwaysEncoded: []string{"disks[].labels", "serviceAccounts", "serviceAccounts[].scopes"},
			Defaults: append(secretDefaults("gcp-cloud-credentials"),
				at("machineType").or("n1-standard-4"), at("disks[].type").or("pd-standard"), at("gpus[].count").or("1")),
		},
		Instance: InstanceLabels{Traits: allTraits, zoneInID: regexp.MustCompile(`^gce://[^/]+/([^/]+)/`)},

		BootDiskRow: "boot disk size",
		Rows: []Row{
			row(InstanceType, at("instanceType"), at("machineType"), inPool("type")),
			row("image", at("image"), at(boot+"image"), inPool("osImage").as("projects/{project}/global/images/{name}")),
			row("boot disk size", at("rootDeviceSize").or("30"), at(boot+"sizeGb"), inPool("osDisk.diskSizeGB")),
			row("boot disk type", at("rootDeviceType").or("pd-standard"), at(boot+"type").or("pd-standard"), inPool("osDisk.diskType")),
			row("boot disk key",
				gcpManagedKey("rootDiskEncryptionKey"),
				at(boot+"encryptionKey.kmsKey").as(keyAs).then(inClusterProject),
				inPool("osDisk.encryptionKey.kmsKey").as(keyAs).then(inClusterProject)),
			row("boot disk key's service account",
				at("rootDiskEncryptionKey.kmsKeyServiceAccount"),
				at(boot+"encryptionKey.kmsKeyServiceAccount"),
				inPool("osDisk.encryptionKey.kmsKeyServiceAccount")),
			row("other disks",
				at("additionalDisks[]").as("{size|30} GB").inOrder(),
				at("disks[?boot!=true]").as("{sizeGb} GB").alsoWrite("disks[].autoDelete", "true").inOrder()).
				withDetails("other disk #",
					row("type", at("deviceType").or("pd-standard"), at("type").or("pd-standard")),
					row("key", gcpManagedKey("encryptionKey"), at("encryptionKey.kmsKey").as(keyAs).then(inClusterProject)),
					samePath("key's service account", at("encryptionKey.kmsKeyServiceAccount")),
				),
			row("service account", at("serviceAccounts.email"), at("serviceAccounts[0].email"), inPool("serviceAccount")),
			row("service account scopes", at("serviceAccounts.scopes[]"), at("serviceAccounts[0].scopes[]")),
			// Releases of 2024 also wrote the tag that Terraform's firewall rules had used.
			row("network tags",
				at("additionalNetworkTags[]").without("<infraID>-master").plusOnMasters("<infraID>", "<infraID>-control-plane"),
				at("tags[]").without("<infraID>-master"),
				inPool("tags[]")),
			row("network", onInfraCluster("network.name").lastSegment().or("default"), at("networkInterfaces[0].network").lastSegment()),
			row("project", onInfraCluster("project"), at("projectID").ifSet()),
			row("network's project",
				onInfraCluster("network.hostProject").unlessEqualTo("project"),
				at("networkInterfaces[0].projectID").unlessEqualTo("projectID")),
			row("labels",
				at("additionalLabels").without(ownLabel),
				at("labels").without(ownLabel),
				inPlatform("userLabels[]").as("{key}={value}")),
			samePath("resource manager tags", at("resourceManagerTags[]").as(tagAs), inPlatform("userTags[]").as(tagAs)),
			samePath("on host maintenance", at("onHostMaintenance").or("Migrate"), inPool("onHostMaintenance")),
			samePath("confidential compute",
				gcpConfidential(at("confidentialCompute")).or("Disabled"),
				gcpConfidential(inPool("confidentialCompute"))),
			samePath("secure boot", at("shieldedInstanceConfig.secureBoot").or("Disabled"), inPool("secureBoot")),
			samePath("virtual TPM", at("shieldedInstanceConfig.virtualizedTrustedPlatformModule").or("Enabled")),
			samePath("integrity monitoring", at("shieldedInstanceConfig.integrityMonitoring").or("Enabled")),
			row("IP forwarding",
				at("ipForwarding").or("Enabled"),
				at("canIPForward").mapValues("true", "Enabled", "false", "Disabled").or("Disabled")),
			row("public IP", at("publicIP").or("false"), at("networkInterfaces[0].publicIP").or("false")),
			samePath("preemptible", at("preemptible").or("false")),
			samePath("provisioning model", at("provisioningModel").or("Standard")),
			row("GPUs", at("guestAccelerators[]").as("{type}").lastSegment(), at("gpus[]").as("{type}").lastSegment()).
				withDetails("GPU *",
					row("count", at("count"), at("count").without("0").or("1")),
				),
			row("metadata", at("additionalMetadata[]").as("{key}={value}"), at("gcpMetadata[]").as("{key}={value}")),
		},
		Exempt: []Exemption{
			onlyInCAPI("additionalDisks[].encryptionKey.suppliedKey", "aliasIPRanges", "imageFamily", "rootDiskEncryptionKey.suppliedKey"),
			exemptCAPI(isUnionType, "additionalDisks[].encryptionKey.keyType", "rootDiskEncryptionKey.keyType"),
			exemptCAPI(setByProvider, "providerID"),
			onlyInMAPI("deletionProtection", "disks[].autoDelete", "disks[].labels", "restartPolicy"),
			exemptMAPI("Cluster API attaches a master to a load balancer through its instance group", "targetPools"),
			exemptMAPI(ownCredentials, "credentialsSecret", "userDataSecret"),
			exemptMAPI(isRegion, "region"),
		},
		ReplacedInPool: []string{"osImage"},
		InstallerNames: []InstallerName{
			nameOf("network tag", at("additionalNetworkTags[]"), at("tags[]")).
				endingIn("", "-control-plane", "-master", "-worker", "-bootstrap"),
			nameOf("network", noField, at("networkInterfaces[].network")).endingIn("-network"),
			nameOf("image", noField, at("disks[].image").lastSegment()), // the installer makes none
			nameOf("target pool", noField, at("targetPools[]")).endingIn("-api"),
			workersSubnet(at("networkInterfaces[].subnetwork")).listedAt("network.subnets[].name"),
		},
		// Both are the first 16 hex digits of the infraID's MD5.
		Random: []RandomField{
			{Kind: "ConfigMap", Name: "ingress-uid", Path: "data.uid"},
			{Kind: "ConfigMap", Name: "ingress-uid", Path: "data.provider-uid"},
		},

		BootstrapDiffers: []string{"network tags", "public IP"},
		Essential:        Paths{CAPI: []string{"instanceType", "subnet"}, MAPI: []string{"machineType", "region", "zone"}},
	}
}

// gcpManagedKey reads the name of a disk's KMS key in Cluster API.
func gcpManagedKey(path string) Source {
	return at(path+".managedKey.kmsKeyName").alsoWrite(path+".keyType", "Managed")
}

// gcpConfidential reads Enabled as the technology that it stands for.
func gcpConfidential(s Source) Source { return s.mapValues("Enabled", "AMDEncryptedVirtualization") }

// inClusterProject fills in a blank project or location in a key's name.
func inClusterProject(m *View, key string) string {
	project := cmp.Or(m.Spec.Key("projectID").Text(), m.Config.Key("projectID").Text())
	key = strings.Replace(key, "projects//", "projects/"+project+"/", 1)
	return strings.Replace(key, "/locations//", "/locations/"+m.Region+"/", 1)
}
