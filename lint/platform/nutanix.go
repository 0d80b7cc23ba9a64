package platform

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// nutanix returns the table of Nutanix.
func nutanix() *Table {
	const (
		ownCategory = "kubernetes-io-cluster-<infraID>=owned"
		categoryAs  = "{key}={value}"
		idAs        = "{type} {uuid}{name}"
	)
	owned := []string{"failureDomain", "cluster", "subnets"}
	types := []string{"dataDisks[].dataSource.type", "dataDisks[].storageConfig.storageContainer.type", "gpus[].type", "project.type"}

	return &Table{
		Name: "Nutanix", Key: "nutanix",
		InfraMachine: "NutanixMachine", InfraCluster: "NutanixCluster", ProviderSpec: "NutanixMachineProviderConfig",
		note: "A NutanixMachine's zone is the failure domain in the Infrastructure that matches its Prism Element and subnets. " +
			"Cluster API has no secure boot type, so the installer writes `uefi` for it on purpose.",

		Zoning:      ZonesByChoice,
		Zone:        Pair{MAPI: at("failureDomain.name")},
		Subnet:      Pair{CAPI: at("subnet[]").as(idAs), MAPI: at("subnets[]").as(idAs)},
		ConfigZones: "failureDomains",
		locate:      locateOnNutanix,
		moveTo:      moveOnNutanix,
		Zonal:       Paths{CAPI: []string{"cluster", "subnet"}, MAPI: owned},

		Domain:          []DomainField{{Path: "name", Owns: owned}},
		NamesItsDomains: true,
		Operator: Operator{
			Defaults:          secretDefaults("nutanix-credentials"),
			AlwaysEncoded:     []string{"subnets", "categories", "gpus", "dataDisks"},
			compareWithDomain: compareWithDomainOnNutanix,
		},

		Rows: []Row{
			samePath("CPU sockets", at("vcpuSockets"), inPool("cpus")),
			samePath("cores per socket", at("vcpusPerSocket"), inPool("coresPerSocket")),
			samePath("memory", at("memorySize").quantity(""), inPool("memoryMiB").quantity("Mi")),
			samePath("system disk size", at("systemDiskSize").quantity(""), inPool("osDisk.diskSizeGiB").quantity("Gi")),
			samePath("data disks",
				at("dataDisks[]").as("{diskSize}").quantity("").inOrder(),
				inPool("dataDisks[]").as("{diskSize}").quantity("")).
				withDetails("data disk #",
					samePath("device type", at("deviceProperties.deviceType").or("Disk"), inPool("deviceProperties.deviceType")),
					samePath("adapter",
						at("deviceProperties.adapterType").orWhen("deviceProperties.deviceType", "CDRom", "IDE").or("SCSI"),
						inPool("deviceProperties.adapterType")),
					samePath("device index", at("deviceProperties.deviceIndex").or("0"), inPool("deviceProperties.deviceIndex")),
					samePath("mode", at("storageConfig.diskMode").or("Standard"), inPool("storageConfig.diskMode")),
					row("storage container",
						nutanixIdentifier("storageConfig.storageContainer"),
						id("storageConfig.storageContainer.uuid").alsoWrite("storageConfig.storageContainer.type", "uuid")),
					samePath("source image", nutanixIdentifier("dataSource")),
				),
			samePath("GPUs", at("gpus[]").as("{name}{deviceID}").alsoWrite("gpus[].type", "").inOrder()),
			samePath("image", at("image").as(idAs)),
			samePath("Prism Element", at("cluster").as(idAs)),
			samePath("project", nutanixIdentifier("project"), nutanixIdentifier("project").from(fromPool)),
			samePath("boot type", nutanixBootType(at("bootType")).or("legacy"), nutanixBootType(inPool("bootType"))),
			row("categories",
				at("additionalCategories[]").as(categoryAs),
				at("categories[]").as(categoryAs).plusOnMasters(ownCategory),
				inPool("categories[]").as(categoryAs)),
		},
		Exempt: []Exemption{
			onlyInCAPI("imageLookup"),
			exemptCAPI(setByProvider, "bootstrapRef", "providerID"),
			exemptBoth(isUnionType, types, types),
			exemptMAPI(ownCredentials, "credentialsSecret", "userDataSecret"),
		},
		ReplacedInPool: []string{"project"},
		References: []ReferenceField{
			{From: "NutanixCluster", Path: "spec.controlPlaneFailureDomains[].name", To: "NutanixFailureDomain", MayWork: true},
			secretAt("NutanixCluster", "spec.prismCentral.credentialRef.name", "credentials"),
		},
		InstallerNames: []InstallerName{
			nameOf("image", at("image.name"), at("image.name")).endingIn("-rhcos"),
		},
		NumbersSetsAtRandom: true,

		BootstrapDiffers: []string{"CPU sockets", "cores per socket"},
		Essential:        Paths{CAPI: []string{"cluster", "subnet", "vcpuSockets"}, MAPI: []string{"cluster", "subnets", "vcpuSockets"}},
	}
}

func nutanixBootType(s Source) Source { return s.anyCase().mapValues("secureboot", "uefi") }

// nutanixIdentifier reads a reference whose type says whether it has a UUID or a name.
func nutanixIdentifier(path string) Source {
	byUUID := id(path+".uuid").alsoWrite(path+".type", "uuid")
	byName := at(path+".name").alsoWrite(path+".type", "name")
	return byUUID.orElse(byName)
}

// locateOnNutanix finds a CAPI machine's failure domain by its Prism Element and, among several, by its subnets. A MAPI one names its own.
func locateOnNutanix(m *View) Placement {
	p := m.statedPlacement()
	if !m.IsCAPI {
		return p
	}
	// A pool need not use the failure domains that exist, and the default Prism Element may be in one of them.
	p.Zone.Node = m.Spec.Key("cluster")
	poolUsesNone := m.MAPIZone != nil && !m.MAPIZone.IsGiven() && !m.CPMSHasDomains
	noneExist := m.Infrastructure.IsSet() && len(m.definedDomains()) == 0
	if poolUsesNone || noneExist {
		return p
	}
	fitting := domainsWithIdentifiers(m.definedDomains(), "cluster", identifiersAt(m.Spec, "cluster"))
	if closer := domainsWithIdentifiers(fitting, "subnets[]", identifiersAt(m.Spec, "subnet[]")); len(closer) > 0 {
		fitting = closer
	}
	p.Zone = chooseDomain(m, fitting, m.Spec.Get("cluster.uuid"))
	return p
}

// identifiersAt returns the UUIDs and the names at a path, sorted.
func identifiersAt(root *manifest.Node, path string) []string {
	var texts []string
	for _, node := range slices.Concat(root.All(path+".uuid"), root.All(path+".name")) {
		texts = append(texts, node.Text())
	}
	slices.Sort(texts)
	return texts
}

func domainsWithIdentifiers(domains []*manifest.Node, path string, identifiers []string) []*manifest.Node {
	var found []*manifest.Node
	for _, domain := range domains {
		if slices.Equal(identifiersAt(domain, path), identifiers) {
			found = append(found, domain)
		}
	}
	return found
}

func compareWithDomainOnNutanix(m, _ *View, domain *manifest.Node) []Match {
	const idAs = "{uuid}{name}"
	element := at("cluster").as(idAs)
	subnets := at("subnets[]").as(idAs).inOrder()
	return []Match{compareDomainField(m, domain, element, element), compareDomainField(m, domain, subnets, subnets)}
}

func moveOnNutanix(m *View, domain *manifest.Node) Edits {
	var edits Edits
	subnets := m.Spec.Key("subnet")
	if !m.IsCAPI {
		subnets = m.Spec.Key("subnets")
		edits = append(edits, edit.Set(m.Spec.Get("failureDomain.name"), edit.Copy(domain.Key("name"))))
	}
	edits = append(edits, copyIdentifier(m.Spec.Key("cluster"), domain.Key("cluster"))...)
	edits = append(edits, edit.Set(subnets, edit.Texts(nil)))
	for i, subnet := range domain.Key("subnets").Items() {
		edits = append(edits, copyIdentifier(subnets.Item(i), subnet)...)
	}
	return edits
}

// copyIdentifier replaces a machine's reference with a failure domain's.
func copyIdentifier(to, from *manifest.Node) Edits {
	key := "uuid"
	if from.Key(key).IsEmpty() {
		key = "name"
	}
	return Edits{
		edit.Set(to, edit.EmptyMap()),
		edit.Set(to.Key("type"), edit.Text(key)),
		edit.Set(to.Key(key), edit.Copy(from.Key(key))),
	}
}
