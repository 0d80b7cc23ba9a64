package platform

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func nutanix() *Table {
	const (
		ownCategory = "kubernetes-io-cluster-<infraID>=owned"
		categoryAs  = "{key}={value}"
		idAs        = "{type} {uuid}{name}"
	)
	bootType := func(s Source) Source { return s.anyCase().spelt("secureboot", "uefi") }
	owned := []string{"failureDomain", "cluster", "subnets"}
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
		Zonal:       Paths{CAPI: []string{"cluster", "subnet"}, MAPI: owned},

		Domain:          []DomainField{{"name", owned}},
		NamesItsDomains: true,

		Rows: []Row{
			alike("CPU sockets", at("vcpuSockets"), inPool("cpus")),
			alike("cores per socket", at("vcpusPerSocket"), inPool("coresPerSocket")),
			alike("memory", at("memorySize").quantity(""), inPool("memoryMiB").quantity("Mi")),
			alike("system disk size", at("systemDiskSize").quantity(""), inPool("osDisk.diskSizeGiB").quantity("Gi")),
			alike("data disks", at("dataDisks[].diskSize").quantity("").inOrder(), inPool("dataDisks[].diskSize").quantity("")),
			alike("GPUs", at("gpus[]").as("{name}{deviceID}").inOrder()),
			alike("image", at("image").as(idAs)),
			alike("Prism Element", at("cluster").as(idAs)),
			alike("project", at("project").as(idAs), inPool("project").as(idAs)),
			alike("boot type", bootType(at("bootType")).or("legacy"), bootType(inPool("bootType"))),
			row("categories", at("additionalCategories[]").as(categoryAs).without(ownCategory), at("categories[]").as(categoryAs).without(ownCategory),
				inPool("categories[]").as(categoryAs)),
		},
		References: []Reference{
			{"NutanixCluster", "spec.controlPlaneFailureDomains[].name", "NutanixFailureDomain"},
			{"NutanixCluster", "spec.prismCentral.credentialRef.name", "Secret"},
		},
		NumbersSetsAtRandom: true,

		Essential: Paths{CAPI: []string{"cluster", "subnet", "vcpuSockets"}, MAPI: []string{"cluster", "subnets", "vcpuSockets"}},
	}
}

func locateOnNutanix(m *Machine) Placement {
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
