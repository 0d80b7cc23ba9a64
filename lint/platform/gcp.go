package platform

import (
	"cmp"
	"regexp"
	"strings"
)

func gcp() *Table {
	const (
		boot   = "disks[?boot=true]."
		keyAs  = "projects/{projectID}/locations/{location}/keyRings/{keyRing}/cryptoKeys/{name}"
		tagAs  = "{parentID}/{key}={value}"
		ownKey = "a blank project or location is the cluster's"
	)
	const ownLabel = "kubernetes-io-cluster-<infraID>=owned"
	managedKey := func(path string) Source { return at(path+".managedKey.kmsKeyName").beside(path+".keyType", "Managed") }
	confidential := func(s Source) Source { return s.spelt("Enabled", "AMDEncryptedVirtualization") }
	return &Table{
		Name: "GCP", Key: "gcp",
		InfraMachine: "GCPMachine", InfraCluster: "GCPCluster", ProviderSpec: "GCPMachineProviderSpec",

		Zoning:      ZonesRequired,
		Zone:        Pair{ownersDomain(), at("zone")},
		Subnet:      Pair{at("subnet").lastSegment(), at("networkInterfaces[0].subnetwork").lastSegment()},
		ConfigZones: "zones",
		Subnets:     SubnetList{Paths: []string{"spec.network.subnets[]"}, Name: "name"},
		Region:      RegionPaths{MAPI: "region", InfraCluster: "spec.region", Infrastructure: "region", Config: "region"},
		Zonal:       Paths{MAPI: []string{"zone"}},

		Domain: []DomainField{{Path: "zone", Owns: []string{"zone"}}},
		Operator: Operator{
			BootImage: "disks[].image",
			Defaults: append(secretDefaults("gcp-cloud-credentials"),
				at("machineType").or("n1-standard-4"), at("disks[].type").or("pd-standard"), at("gpus[].count").or("1")),
		},
		Instance: InstanceLabels{Traits: allTraits, zoneInID: regexp.MustCompile(`^gce://[^/]+/([^/]+)/`)},

		Rows: []Row{
			row(InstanceType, at("instanceType"), at("machineType"), inPool("type")),
			row("image", at("image"), at(boot+"image"), inPool("osImage").as("projects/{project}/global/images/{name}")),
			row("boot disk size", at("rootDeviceSize").or("30"), at(boot+"sizeGb"), inPool("osDisk.diskSizeGB")),
			row("boot disk type", at("rootDeviceType").or("pd-standard"), at(boot+"type").or("pd-standard"), inPool("osDisk.diskType")),
			row("boot disk key", managedKey("rootDiskEncryptionKey"),
				at(boot+"encryptionKey.kmsKey").as(keyAs).then(ownKey, inClusterProject),
				inPool("osDisk.encryptionKey.kmsKey").as(keyAs).then(ownKey, inClusterProject)),
			row("boot disk key's service account", at("rootDiskEncryptionKey.kmsKeyServiceAccount"),
				at(boot+"encryptionKey.kmsKeyServiceAccount"), inPool("osDisk.encryptionKey.kmsKeyServiceAccount")),
			row("other disks", at("additionalDisks[]").as("{size|30} GB").inOrder(), at("disks[?boot!=true]").as("{sizeGb} GB").beside("disks[].autoDelete", "true").inOrder()).each("other disk #",
				row("type", at("deviceType").or("pd-standard"), at("type").or("pd-standard")),
				row("key", managedKey("encryptionKey"), at("encryptionKey.kmsKey").as(keyAs).then(ownKey, inClusterProject)),
				alike("key's service account", at("encryptionKey.kmsKeyServiceAccount")),
			),
			row("service account", at("serviceAccounts.email"), at("serviceAccounts[0].email"), inPool("serviceAccount")),
			row("service account scopes", at("serviceAccounts.scopes[]"), at("serviceAccounts[0].scopes[]")),
			// Releases of 2024 also wrote the tag that Terraform's firewall rules had used.
			row("network tags", at("additionalNetworkTags[]").without("<infraID>-master").plus("<infraID>", "<infraID>-control-plane"),
				at("tags[]").without("<infraID>-master"), inPool("tags[]")),
			row("network", onInfraCluster("network.name").lastSegment().or("default"), at("networkInterfaces[0].network").lastSegment()),
			row("project", onInfraCluster("project"), at("projectID").ifSet()),
			row("network's project", onInfraCluster("network.hostProject").apartFrom("project"), at("networkInterfaces[0].projectID").apartFrom("projectID")),
			row("labels", at("additionalLabels").without(ownLabel), at("labels").without(ownLabel), inPlatform("userLabels[]").as("{key}={value}")),
			alike("resource manager tags", at("resourceManagerTags[]").as(tagAs), inPlatform("userTags[]").as(tagAs)),
			alike("on host maintenance", at("onHostMaintenance").or("Migrate"), inPool("onHostMaintenance")),
			alike("confidential compute", confidential(at("confidentialCompute")).or("Disabled"), confidential(inPool("confidentialCompute"))),
			alike("secure boot", at("shieldedInstanceConfig.secureBoot").or("Disabled"), inPool("secureBoot")),
			alike("virtual TPM", at("shieldedInstanceConfig.virtualizedTrustedPlatformModule").or("Enabled")),
			alike("integrity monitoring", at("shieldedInstanceConfig.integrityMonitoring").or("Enabled")),
			row("IP forwarding", at("ipForwarding").or("Enabled"), at("canIPForward").spelt("true", "Enabled", "false", "Disabled").or("Disabled")),
			row("public IP", at("publicIP").or("false"), at("networkInterfaces[0].publicIP").or("false")),
			alike("preemptible", at("preemptible").or("false")),
			alike("provisioning model", at("provisioningModel").or("Standard")),
			row("GPUs", at("guestAccelerators[]").as("{type}").lastSegment(), at("gpus[]").as("{type}").lastSegment()).each("GPU *",
				row("count", at("count"), at("count").without("0").or("1")),
			),
			row("metadata", at("additionalMetadata[]").as("{key}={value}"), at("gcpMetadata[]").as("{key}={value}")),
		},
		Exempt: []Exemption{
			capiOnly(onlyCAPI, "additionalDisks[].encryptionKey.suppliedKey", "aliasIPRanges", "imageFamily", "rootDiskEncryptionKey.suppliedKey"),
			capiOnly(namesAKey, "additionalDisks[].encryptionKey.keyType", "rootDiskEncryptionKey.keyType"),
			capiOnly(setLater, "providerID"),
			mapiOnly(onlyMAPI, "deletionProtection", "disks[].autoDelete", "disks[].labels", "restartPolicy"),
			mapiOnly("Cluster API puts a master behind a load balancer by its instance group", "targetPools"),
			mapiOnly(ownCredentials, "credentialsSecret", "userDataSecret"),
			mapiOnly(heldAsRegion, "region"),
		},
		WholeInPool: []string{"osImage"},
		// Both are the first 16 hex digits of the infraID's MD5.
		MadeNames: []MadeName{
			{"network tag", Pair{at("additionalNetworkTags[]"), at("tags[]")}, endingIn("", "-control-plane", "-master", "-worker", "-bootstrap")},
			{"network", Pair{MAPI: at("networkInterfaces[].network")}, endingIn("-network")},
			{"image", Pair{MAPI: at("disks[].image").lastSegment()}, endingIn()},
			{"target pool", Pair{MAPI: at("targetPools[]")}, endingIn("-api")},
			workersSubnet(at("networkInterfaces[].subnetwork"), "network.subnets[].name"),
		},
		Random: []RandomField{{"ConfigMap", "ingress-uid", "data.uid"}, {"ConfigMap", "ingress-uid", "data.provider-uid"}},

		BootstrapDiffers: []string{"network tags", "public IP"},
		Essential:        Paths{CAPI: []string{"instanceType", "subnet"}, MAPI: []string{"machineType", "region", "zone"}},
	}
}

func inClusterProject(m *View, key string) string {
	project := cmp.Or(m.Spec.Key("projectID").Text(), m.Config.Key("projectID").Text())
	key = strings.Replace(key, "projects//", "projects/"+project+"/", 1)
	return strings.Replace(key, "/locations//", "/locations/"+m.Region+"/", 1)
}
