package platform

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func vsphere() *Table {
	pool := func(s Source) Source {
		return s.anyCase().then("a plural is its singular", func(_ *View, text string) string { return strings.TrimSuffix(text, "s") })
	}
	isIPv4 := func(_ *View, address string) bool { return !strings.Contains(address, ":") }
	devices := at("network.devices[]").as("{networkName}").lastSegment().inOrder()
	owned := []string{"workspace", "template", "network"}
	return &Table{
		Name: "VSphere", Key: "vsphere",
		InfraMachine: "VSphereMachine", InfraCluster: "VSphereCluster", ProviderSpec: "VSphereMachineProviderSpec",
		NumbersItsClusters: true, // one for each vCenter
		note: "A machine's zone is the first failure domain of the Infrastructure with its server, datacenter, datastore, resource " +
			"pool and, for host groups, VM group.",

		Zoning:      ZonesByChoice,
		ConfigZones: "zones",
		locate:      locateOnVSphere,
		moveTo:      moveOnVSphere,
		Zonal: Paths{
			CAPI: []string{"failureDomain", "server", "datacenter", "datastore", "resourcePool", "folder", "template", "network"},
			MAPI: owned,
		},

		Domain:          []DomainField{{Path: "name", Owns: owned}},
		NamesItsDomains: true,
		Operator: Operator{
			Defaults:   secretDefaults("vsphere-cloud-credentials"),
			Pinned:     []string{"workspace.server", "workspace.datacenter", "workspace.datastore", "network.devices[].networkName"},
			Overridden: []string{"workspace.folder", "workspace.resourcePool", "template"},
			BareNames:  []string{"template"},
			Ignores:    isStaticAddressing,
			supplied:   suppliedOnVSphere,
		},
		Instance: InstanceLabels{Traits: []Trait{TraitZone}, zoneOf: domainOfZoneTag},

		Rows: []Row{
			alike("CPUs", at("numCPUs"), inPool("cpus")),
			alike("cores per socket", at("numCoresPerSocket"), inPool("coresPerSocket")),
			alike("memory in MiB", at("memoryMiB"), inPool("memoryMB")),
			alike("disk size in GiB", at("diskGiB"), inPool("osDisk.diskSizeGB")),
			alike("data disks", at("dataDisks[]").as("{name}").inOrder(), inPool("dataDisks[]").as("{name}")).each("data disk *",
				alike("size", at("sizeGiB"), inPool("sizeGiB")),
				alike("provisioning mode", at("provisioningMode"), inPool("provisioningMode")),
			),
			alike("tags", at("tagIDs[]")).usually(Usual{Cause: "gives a failure domain's tags to Machine API alone", holds: hasDomainTags}),
			alike("VM template", at("template")),
			row("clone mode", at("cloneMode").or("linkedClone"), at("cloneMode").or("fullClone")),
			alike("snapshot", at("snapshot")),
			row("server", at("server"), at("workspace.server")),
			row("datacenter", at("datacenter"), at("workspace.datacenter")),
			row("datastore", at("datastore").cleanPath(), at("workspace.datastore").cleanPath()),
			row("resource pool", at("resourcePool").cleanPath(), at("workspace.resourcePool").cleanPath()),
			row("folder", at("folder").cleanPath(), at("workspace.folder").cleanPath()),
			row("networks", devices.beside("network.devices[].dhcp4", "true"), devices).each("network device #",
				alike("addresses", at("ipAddrs[]")).except(byKernelArguments, hasKernelArguments),
				row("gateway", at("gateway4").suiting(isIPv4).and(at("gateway6")), at("gateway")).except(byKernelArguments, hasKernelArguments),
				alike("name servers", at("nameservers[]").inOrder()).except(byKernelArguments, hasKernelArguments),
				row("address pools", pool(at("addressesFromPools[]").as("{name} in {apiGroup} {kind}")),
					pool(at("addressesFromPools[]").as("{name} in {group} {resource}"))).except(byKernelArguments, hasKernelArguments),
			),
		},
		Exempt: []Exemption{
			capiOnly(onlyCAPI, slices.Concat(
				[]string{"additionalDisksGiB", "guestSoftPowerOffTimeout", "hardwareVersion", "namingStrategy",
					"network.preferredAPIServerCidr", "network.routes", "os", "pciDevices", "powerOffMode", "storagePolicyName", "thumbprint"},
				below("network.devices[]", []string{"deviceName", "dhcp4", "dhcp4Overrides", "dhcp6", "dhcp6Overrides", "macAddr", "mtu",
					"routes", "searchDomains", "skipIPAllocation"}))...),
			capiOnly("Machine API's provider gives the guest its name and addresses by itself", "customVMXKeys"),
			capiOnly(setLater, "providerID"),
			{Paths{[]string{"failureDomain"}, []string{"workspace.vmGroup"}}, "zone-mismatch compares the failure domains that they stand for"},
			mapiOnly(ownCredentials, "credentialsSecret", "userDataSecret"),
		},
		References: []ReferenceField{
			secretAt("VSphereCluster", "spec.identityRef.name", "username", "password"),
			{From: "VSphereMachine", Path: "spec.failureDomain", To: "VSphereDeploymentZone"},
			{From: "VSphereDeploymentZone", Path: "spec.failureDomain", To: "VSphereFailureDomain"},
		},
		MadeNames: []MadeName{{"template", Pair{at("template").lastSegment(), at("template").lastSegment()}, vSphereTemplates}},

		Essential: Paths{CAPI: []string{"server", "template"}, MAPI: []string{"network", "template", "workspace"}},
	}
}

func locateOnVSphere(m *View) Placement {
	workspace := m.Spec.Key("workspace")
	if m.IsCAPI {
		if named := manifest.ValueOf(m.Spec.Key("failureDomain")); named.IsSet() {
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

const byKernelArguments = "if Cluster API has the addresses as kernel arguments, as the installer writes them"

func hasKernelArguments(capi, _ *View) bool {
	return capi.Spec.Key("customVMXKeys").Key("guestinfo.afterburn.initrd.network-kargs").IsSet()
}

func hasDomainTags(m *View, capi, _ Reading) bool {
	return capi.Omitted && (!m.Config.IsSet() || len(m.Config.All("failureDomains[].topology.tagIDs[]")) > 0)
}

// isStaticAddressing is true of what is a machine's own, so that no template could hold it.
func isStaticAddressing(path string, device *manifest.Node) bool {
	key, isOfDevice := strings.CutPrefix(path, "network.devices[].")
	return isOfDevice && (key == "ipAddrs" || key == "gateway" || key == "nameservers" && !device.Key("addressesFromPools").IsSet())
}

// vSphereDefaults are what the operator takes where a failure domain's topology is blank.
func vSphereDefaults(domain *manifest.Node) (folder, pool, image string) {
	return "/" + domain.Get("topology.datacenter").Text() + "/vm/" + InfraIDMark,
		path.Clean("/" + domain.Get("topology.computeCluster").Text() + "/Resources"),
		InfraIDMark + "-rhcos-" + domain.Key("region").Text() + "-" + domain.Key("zone").Text()
}

func moveOnVSphere(m *View, domain *manifest.Node) (way Edits) {
	set := func(at *manifest.Node, text string) {
		if path.Clean(at.Text()) != path.Clean(text) {
			way = append(way, edit.Set(at, edit.Text(text)))
		}
	}
	topology, workspace := domain.Key("topology"), m.Spec.Key("workspace")
	if m.IsCAPI {
		workspace = m.Spec
	}
	folder, pool, image := vSphereDefaults(domain)
	set(workspace.Key("server"), domain.Key("server").Text())
	set(workspace.Key("datacenter"), topology.Key("datacenter").Text())
	set(workspace.Key("datastore"), topology.Key("datastore").Text())
	set(workspace.Key("folder"), cmp.Or(topology.Key("folder").Text(), m.expand(folder)))
	set(workspace.Key("resourcePool"), path.Clean(cmp.Or(topology.Key("resourcePool").Text(), pool)))
	template := cmp.Or(topology.Key("template").Text(), m.expand(image))
	if !strings.Contains(m.Spec.Key("template").Text(), "/") && strings.HasPrefix(path.Base(template), m.InfraID) {
		template = path.Base(template) // as the installer names the one that it imports
	}
	set(m.Spec.Key("template"), template)
	for i, network := range topology.Key("networks").Items() {
		name := m.Spec.Get(fmt.Sprintf("network.devices[%d].networkName", i))
		if m.IsCAPI {
			set(name, path.Join(topology.Key("computeCluster").Text(), network.Text()))
		} else {
			set(name, network.Text())
		}
	}
	if !m.IsCAPI {
		set(workspace.Key("vmGroup"), domain.Get("zoneAffinity.hostGroup.vmGroup").Text())
	} else if m.Spec.Key("failureDomain").IsSet() {
		set(m.Spec.Key("failureDomain"), domain.Key("name").Text())
	}
	return way
}

func suppliedOnVSphere(m, template *View, domain *manifest.Node) []Match {
	folder, pool, image := vSphereDefaults(domain)
	networks := at("network.devices[].networkName").inOrder()
	matches := []Match{
		suppliedBy(m, domain, at("workspace.datastore"), at("topology.datastore")),
		suppliedBy(m, domain, at("workspace.folder"), at("topology.folder").or(folder)),
		suppliedBy(m, domain, at("workspace.resourcePool"), at("topology.resourcePool").or(pool)),
		suppliedBy(m, domain, at("template").lastSegment(), at("topology.template").lastSegment().or(image)),
		suppliedBy(m, domain, networks, at("topology.networks[]").inOrder()),
	}
	// The template keeps its devices only if the first has an address pool.
	keepsDevices := !template.Spec.Get("network.devices[0].addressesFromPools").IsEmpty()
	for i, device := range m.Spec.Get("network.devices").Items() {
		own, kept := m.within(device), template.within(template.Spec.Get(fmt.Sprintf("network.devices[%d]", i)))
		if !keepsDevices {
			kept = template.within(template.Spec.Get("network.devices[0].addressesFromPools"))
		}
		pools, servers := at("addressesFromPools[]").as("{name} in {group} {resource}").inOrder(), at("nameservers[]").inOrder()
		ofPools := MatchOf("network.devices[].addressesFromPools", pools.Read(own), pools.Read(kept))
		matches = append(matches, ofPools)
		if !ofPools.Differs && !ofPools.Have.Omitted {
			matches = append(matches, MatchOf("network.devices[].nameservers", servers.Read(own), servers.Read(kept)))
		}
	}
	return matches
}
