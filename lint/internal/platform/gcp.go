package platform

import (
	"cmp"
	"strings"
)

func gcp() *Table {
	const (
		boot   = "disks[?boot=true]."
		keyAs  = "projects/{projectID}/locations/{location}/keyRings/{keyRing}/cryptoKeys/{name}"
		tagAs  = "{parentID}/{key}={value}"
		ownKey = "a blank project is the cluster's"
	)
	const ownLabel = "kubernetes-io-cluster-<infraID>=owned"
	ownTags := []string{"<infraID>", "<infraID>-control-plane", "<infraID>-master"}
	return &Table{
		Name: "GCP", Key: "gcp",
		InfraMachine: "GCPMachine", InfraCluster: "GCPCluster", ProviderSpec: "GCPMachineProviderSpec",

		Zoning:      ZonesRequired,
		Zone:        Pair{onOwner("failureDomain"), at("zone")},
		Subnet:      Pair{at("subnet").lastSegment(), at("networkInterfaces[0].subnetwork").lastSegment()},
		ConfigZones: "zones",
		Region:      RegionPaths{MAPI: "region", InfraCluster: "spec.region", Infrastructure: "region", Config: "region"},
		Zonal:       Paths{MAPI: []string{"zone"}},

		Domain:    []DomainField{{"zone", []string{"zone"}}},
		BootImage: "disks[].image",

		Rows: []Row{
			row(InstanceType, at("instanceType"), at("machineType"), inPool("type")),
			row("image", at("image"), at(boot+"image"), inPool("osImage").as("projects/{project}/global/images/{name}")),
			row("boot disk size", at("rootDeviceSize").or("30"), at(boot+"sizeGb"), inPool("osDisk.DiskSizeGB")),
			row("boot disk type", at("rootDeviceType").or("pd-standard"), at(boot+"type").or("pd-standard"), inPool("osDisk.diskType")),
			row("boot disk key", at("rootDiskEncryptionKey.managedKey.kmsKeyName"),
				at(boot+"encryptionKey.kmsKey").as(keyAs).then(ownKey, inClusterProject),
				inPool("osDisk.encryptionKey.kmsKey").as(keyAs).then(ownKey, inClusterProject)),
			row("boot disk key's service account", at("rootDiskEncryptionKey.kmsKeyServiceAccount"),
				at(boot+"encryptionKey.kmsKeyServiceAccount"), inPool("osDisk.encryptionKey.kmsKeyServiceAccount")),
			row("other disks", at("additionalDisks[]").as("{size|30} GB {deviceType|pd-standard}").inOrder(),
				at("disks[?boot!=true]").as("{sizeGb} GB {type|pd-standard}").inOrder()),
			row("service account", at("serviceAccounts.email"), at("serviceAccounts[0].email"), inPool("serviceAccount")),
			row("service account scopes", at("serviceAccounts.scopes[]"), at("serviceAccounts[0].scopes[]")),
			row("network tags", at("additionalNetworkTags[]").without(ownTags...), at("tags[]").without(ownTags...), inPool("tags[]")),
			row("labels", at("additionalLabels").without(ownLabel), at("labels").without(ownLabel), inPlatform("userLabels[]").as("{key}={value}")),
			alike("resource manager tags", at("resourceManagerTags[]").as(tagAs), inPlatform("userTags[]").as(tagAs)),
			alike("on host maintenance", at("onHostMaintenance").or("Migrate"), inPool("onHostMaintenance")),
			alike("confidential compute", at("confidentialCompute").or("Disabled"), inPool("confidentialCompute")),
			alike("secure boot", at("shieldedInstanceConfig.secureBoot").or("Disabled"), inPool("secureBoot")),
			alike("virtual TPM", at("shieldedInstanceConfig.virtualizedTrustedPlatformModule").or("Enabled")),
			alike("integrity monitoring", at("shieldedInstanceConfig.integrityMonitoring").or("Enabled")),
			row("IP forwarding", at("ipForwarding").or("Enabled"), at("canIPForward").spelt("true", "Enabled", "false", "Disabled").or("Disabled")),
			row("public IP", at("publicIP").or("false"), at("networkInterfaces[0].publicIP").or("false")),
			alike("preemptible", at("preemptible").or("false")),
		},
		Unpaired: []string{"rootDiskEncryptionKey.keyType"},
		// Both are the first 16 hex digits of the infraID's MD5.
		Random: []RandomField{{"ConfigMap", "ingress-uid", "data.uid"}, {"ConfigMap", "ingress-uid", "data.provider-uid"}},

		Essential: Paths{CAPI: []string{"instanceType", "subnet"}, MAPI: []string{"machineType", "region", "zone"}},
	}
}

func inClusterProject(m *Machine, key string) string {
	project := cmp.Or(m.Spec.Key("projectID").Text(), m.Config.Key("projectID").Text())
	return strings.Replace(key, "projects//", "projects/"+project+"/", 1)
}
