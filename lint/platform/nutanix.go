package platform

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func nutanix() *Table {
	const (
		ownCategory = "kubernetes-io-cluster-<infraID>=owned"
		categoryAs  = "{key}={value}"
		idAs        = "{type} {uuid}{name}"
	)
	bootType := func(s Source) Source { return s.anyCase().spelt("secureboot", "uefi") }
	identifier := func(path string) Source {
		return id(path+".uuid").beside(path+".type", "uuid").orElse(at(path+".name").beside(path+".type", "name"))
	}
	owned := []string{"failureDomain", "cluster", "subnets"}
	types := []string{"dataDisks[].dataSource.type", "dataDisks[].storageConfig.storageContainer.type", "gpus[].type", "project.type"}
	return &Table{
		Name: "Nutanix", Key: "nutanix",
		InfraMachine: "NutanixMachine", InfraCluster: "NutanixCluster", ProviderSpec: "NutanixMachineProviderConfig",
		note: "A NutanixMachine's zone is the failure domain of the Infrastructure with its Prism Element and subnets. " +
			"Cluster API has no secure boot type, so the installer writes `uefi` for it on purpose.",

		Zoning:      ZonesByChoice,
		Zone:        Pair{MAPI: at("failureDomain.name")},
		Subnet:      Pair{at("subnet[]").as(idAs), at("subnets[]").as(idAs)},
		ConfigZones: "failureDomains",
		locate:      locateOnNutanix,
		moveTo:      moveOnNutanix,
		Zonal:       Paths{CAPI: []string{"cluster", "subnet"}, MAPI: owned},

		Domain:          []DomainField{{Path: "name", Owns: owned}},
		NamesItsDomains: true,
		Operator:        Operator{Defaults: secretDefaults("nutanix-credentials"), supplied: suppliedOnNutanix},

		Rows: []Row{
			alike("CPU sockets", at("vcpuSockets"), inPool("cpus")),
			alike("cores per socket", at("vcpusPerSocket"), inPool("coresPerSocket")),
			alike("memory", at("memorySize").quantity(""), inPool("memoryMiB").quantity("Mi")),
			alike("system disk size", at("systemDiskSize").quantity(""), inPool("osDisk.diskSizeGiB").quantity("Gi")),
			alike("data disks", at("dataDisks[]").as("{diskSize}").quantity("").inOrder(), inPool("dataDisks[]").as("{diskSize}").quantity("")).each("data disk #",
				alike("device type", at("deviceProperties.deviceType").or("Disk"), inPool("deviceProperties.deviceType")),
				alike("adapter", at("deviceProperties.adapterType").orWhen("deviceProperties.deviceType", "CDRom", "IDE").or("SCSI"),
					inPool("deviceProperties.adapterType")),
				alike("device index", at("deviceProperties.deviceIndex").or("0"), inPool("deviceProperties.deviceIndex")),
				alike("mode", at("storageConfig.diskMode").or("Standard"), inPool("storageConfig.diskMode")),
				row("storage container", identifier("storageConfig.storageContainer"),
					id("storageConfig.storageContainer.uuid").beside("storageConfig.storageContainer.type", "uuid")),
				alike("source image", identifier("dataSource")),
			),
			alike("GPUs", at("gpus[]").as("{name}{deviceID}").beside("gpus[].type", "").inOrder()),
			alike("image", at("image").as(idAs)),
			alike("Prism Element", at("cluster").as(idAs)),
			alike("project", identifier("project"), identifier("project").from(fromPool)),
			alike("boot type", bootType(at("bootType")).or("legacy"), bootType(inPool("bootType"))),
			row("categories", at("additionalCategories[]").as(categoryAs), at("categories[]").as(categoryAs).plus(ownCategory),
				inPool("categories[]").as(categoryAs)),
		},
		Exempt: []Exemption{
			capiOnly(onlyCAPI, "imageLookup"),
			capiOnly(setLater, "bootstrapRef", "providerID"),
			{Paths{types, types}, namesAKey},
			mapiOnly(ownCredentials, "credentialsSecret", "userDataSecret"),
		},
		WholeInPool: []string{"project"},
		References: []ReferenceField{
			{From: "NutanixCluster", Path: "spec.controlPlaneFailureDomains[].name", To: "NutanixFailureDomain", IsOftenLost: true},
			secretAt("NutanixCluster", "spec.prismCentral.credentialRef.name", "credentials"),
		},
		MadeNames:           []MadeName{{"image", Pair{at("image.name"), at("image.name")}, endingIn("-rhcos")}},
		NumbersSetsAtRandom: true,

		BootstrapDiffers: []string{"CPU sockets", "cores per socket"},
		Essential:        Paths{CAPI: []string{"cluster", "subnet", "vcpuSockets"}, MAPI: []string{"cluster", "subnets", "vcpuSockets"}},
	}
}

func locateOnNutanix(m *View) Placement {
	p := m.statedPlacement()
	if !m.IsCAPI {
		return p
	}
	// A pool need not use the failure domains that exist, and the default Prism Element may be in one of them.
	p.Zone.Node = m.Spec.Key("cluster")
	poolUsesNone := m.TwinZone != nil && !m.TwinZone.IsGiven() && !m.SetHasDomains
	noneExist := m.Infrastructure.IsSet() && len(m.definedDomains()) == 0
	if poolUsesNone || noneExist {
		return p
	}
	ids := func(holder *manifest.Node, path string) []string {
		var texts []string
		for _, id := range slices.Concat(holder.All(path+".uuid"), holder.All(path+".name")) {
			texts = append(texts, id.Text())
		}
		return slices.Sorted(slices.Values(texts))
	}
	differing := func(inDomain, inMachine string) func(*manifest.Node) bool {
		return func(domain *manifest.Node) bool { return !slices.Equal(ids(domain, inDomain), ids(m.Spec, inMachine)) }
	}
	fitting := slices.DeleteFunc(slices.Clone(m.definedDomains()), differing("cluster", "cluster"))
	if closer := slices.DeleteFunc(slices.Clone(fitting), differing("subnets[]", "subnet[]")); len(closer) > 0 {
		fitting = closer
	}
	p.Zone = domainAmong(m, fitting, m.Spec.Get("cluster.uuid"))
	return p
}

func suppliedOnNutanix(m, _ *View, domain *manifest.Node) []Match {
	const idAs = "{uuid}{name}"
	element, subnets := at("cluster").as(idAs), at("subnets[]").as(idAs).inOrder()
	return []Match{suppliedBy(m, domain, element, element), suppliedBy(m, domain, subnets, subnets)}
}

func moveOnNutanix(m *View, domain *manifest.Node) (way Edits) {
	identify := func(at, identifier *manifest.Node) {
		form := "uuid"
		if identifier.Key(form).IsEmpty() {
			form = "name"
		}
		way = append(way, edit.Set(at, edit.EmptyMap()), edit.Set(at.Key("type"), edit.Text(form)), edit.Set(at.Key(form), edit.Copy(identifier.Key(form))))
	}
	subnets := m.Spec.Key("subnet")
	if !m.IsCAPI {
		subnets = m.Spec.Key("subnets")
		way = append(way, edit.Set(m.Spec.Get("failureDomain.name"), edit.Copy(domain.Key("name"))))
	}
	identify(m.Spec.Key("cluster"), domain.Key("cluster"))
	way = append(way, edit.Set(subnets, edit.Texts(nil)))
	for i, subnet := range domain.Key("subnets").Items() {
		identify(subnets.Get(fmt.Sprintf("[%d]", i)), subnet)
	}
	return way
}
