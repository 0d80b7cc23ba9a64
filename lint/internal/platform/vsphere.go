package platform

import (
	"cmp"
	"path"
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func vsphere() *Table {
	const diskAs = "{name}: {sizeGiB} GiB {provisioningMode}"
	owned := []string{"workspace", "template", "network"}
	return &Table{
		Name: "VSphere", Key: "vsphere",
		InfraMachine: "VSphereMachine", InfraCluster: "VSphereCluster", ProviderSpec: "VSphereMachineProviderSpec",
		NumbersItsClusters: true, // one for each vCenter
		note: "A machine's zone is the first failure domain of the Infrastructure with its server, datacenter, datastore, resource " +
			"pool and, for host groups, VM group. `tagIDs` exists only in Machine API, and no failure domain supplies it.",

		Zoning:      ZonesByChoice,
		ConfigZones: "zones",
		locate:      locateOnVSphere,
		Zonal: Paths{
			CAPI: []string{"failureDomain", "server", "datacenter", "datastore", "resourcePool", "folder", "template", "network"},
			MAPI: owned,
		},

		Domain:          []DomainField{{"name", owned}},
		NamesItsDomains: true,
		Pinned:          []string{"workspace.server", "workspace.datacenter", "workspace.datastore", "network.devices[].networkName"},
		Overridden:      []string{"workspace.folder", "workspace.resourcePool", "template"},
		BareNames:       []string{"template"},

		Rows: []Row{
			alike("CPUs", at("numCPUs"), inPool("cpus")),
			alike("cores per socket", at("numCoresPerSocket"), inPool("coresPerSocket")),
			alike("memory in MiB", at("memoryMiB"), inPool("memoryMB")),
			alike("disk size in GiB", at("diskGiB"), inPool("osDisk.diskSizeGB")),
			alike("data disks", at("dataDisks[]").as(diskAs).inOrder(), inPool("dataDisks[]").as(diskAs)),
			alike("VM template", at("template")),
			row("clone mode", at("cloneMode").or("linkedClone"), at("cloneMode").or("fullClone")),
			alike("snapshot", at("snapshot")),
			row("server", at("server"), at("workspace.server")),
			row("datacenter", at("datacenter"), at("workspace.datacenter")),
			row("datastore", at("datastore").cleanPath(), at("workspace.datastore").cleanPath()),
			row("resource pool", at("resourcePool").cleanPath(), at("workspace.resourcePool").cleanPath()),
			row("folder", at("folder").cleanPath(), at("workspace.folder").cleanPath()),
			alike("networks", at("network.devices[].networkName").lastSegment().inOrder()),
		},
		Unpaired:   []string{"customVMXKeys", "network.devices[].dhcp4"},
		References: []Reference{{"VSphereCluster", "spec.identityRef.name", "Secret"}},

		Essential: Paths{CAPI: []string{"server", "template"}, MAPI: []string{"network", "template", "workspace"}},
	}
}

func locateOnVSphere(m *Machine) Placement {
	workspace := m.Spec.Key("workspace")
	if m.IsCAPI {
		if named := ValueOf(m.Spec.Key("failureDomain")); named.IsSet() {
			return Placement{Zone: named}
		}
		workspace = m.Spec
	}
	at := workspace.Key("resourcePool")
	if unknown := slices.IndexFunc(workspace.Children(), (*manifest.Node).IsUnknown); unknown >= 0 {
		at = workspace.Children()[unknown]
	}
	fitting := slices.DeleteFunc(slices.Clone(m.definedDomains()), func(domain *manifest.Node) bool {
		differs := func(key, want string) bool { return path.Clean(workspace.Key(key).Text()) != path.Clean(want) }
		topology := func(key string) string { return domain.Key("topology").Key(key).Text() }
		return differs("server", domain.Key("server").Text()) ||
			differs("datacenter", topology("datacenter")) || differs("datastore", topology("datastore")) ||
			differs("resourcePool", cmp.Or(topology("resourcePool"), topology("computeCluster")+"/Resources")) ||
			!m.IsCAPI && differs("vmGroup", domain.Get("zoneAffinity.hostGroup.vmGroup").Text())
	})
	return Placement{Zone: domainAmong(m, fitting, at)}
}
