package platform

import (
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// vsphere returns the table of VMware vSphere.
func vsphere() *Table {
	devices := at("network.devices[]").as("{networkName}").lastSegment().inOrder()
	owned := []string{"workspace", "template", "network"}
	machineOnlyInCAPI := []string{
		"additionalDisksGiB", "guestSoftPowerOffTimeout", "hardwareVersion", "namingStrategy", "network.preferredAPIServerCidr",
		"network.routes", "os", "pciDevices", "powerOffMode", "storagePolicyName", "thumbprint",
	}
	deviceOnlyInCAPI := []string{
		"deviceName", "dhcp4", "dhcp4Overrides", "dhcp6", "dhcp6Overrides", "macAddr", "mtu", "routes", "searchDomains", "skipIPAllocation",
	}

	return &Table{
		Name: "VSphere", Key: "vsphere",
		InfraMachine: "VSphereMachine", InfraCluster: "VSphereCluster", ProviderSpec: "VSphereMachineProviderSpec",
		NumbersItsClusters: true, // one for each vCenter
		note: "A machine's zone is the first failure domain in the Infrastructure that matches its server, datacenter, datastore, resource " +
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
			Defaults:          secretDefaults("vsphere-cloud-credentials"),
			Pinned:            []string{"workspace.server", "workspace.datacenter", "workspace.datastore", "network.devices[].networkName"},
			Overridden:        []string{"workspace.folder", "workspace.resourcePool", "template"},
			AlwaysEncoded:     []string{"network.devices"},
			BareNames:         []string{"template"},
			Ignores:           isStaticAddressing,
			compareWithDomain: compareWithDomainOnVSphere,
		},
		Instance: InstanceLabels{Traits: []Trait{TraitZone}, zoneOf: domainOfZoneTag},

		BootDiskRow: "disk size in GiB",
		Rows: []Row{
			samePath("CPUs", at("numCPUs"), inPool("cpus")),
			samePath("cores per socket", at("numCoresPerSocket"), inPool("coresPerSocket")),
			samePath("memory in MiB", at("memoryMiB"), inPool("memoryMB")),
			samePath("disk size in GiB", at("diskGiB"), inPool("osDisk.diskSizeGB")),
			samePath("data disks", at("dataDisks[]").as("{name}").inOrder(), inPool("dataDisks[]").as("{name}")).
				withDetails("data disk *",
					samePath("size", at("sizeGiB"), inPool("sizeGiB")),
					samePath("provisioning mode", at("provisioningMode"), inPool("provisioningMode")),
				),
			samePath("tags", at("tagIDs[]")).withQuirk(InstallerQuirk{
				Cause: "applies a failure domain's tags only to Machine API", matches: hasDomainTags,
			}),
			samePath("VM template", at("template")),
			row("clone mode", at("cloneMode").or("linkedClone"), at("cloneMode").or("fullClone")),
			samePath("snapshot", at("snapshot")),
			row("server", at("server"), at("workspace.server")),
			row("datacenter", at("datacenter"), at("workspace.datacenter")),
			row("datastore", at("datastore").cleanPath(), at("workspace.datastore").cleanPath()),
			row("resource pool", at("resourcePool").cleanPath(), at("workspace.resourcePool").cleanPath()),
			row("folder", at("folder").cleanPath(), at("workspace.folder").cleanPath()),
			row("networks", devices.alsoWrite("network.devices[].dhcp4", "true"), devices).withDetails("network device #",
				samePath("addresses", at("ipAddrs[]")).skipIf(byKernelArguments, hasKernelArguments),
				row("gateway", at("gateway4").writeIf(isIPv4).and(at("gateway6")), at("gateway")).
					skipIf(byKernelArguments, hasKernelArguments),
				samePath("name servers", at("nameservers[]").inOrder()).skipIf(byKernelArguments, hasKernelArguments),
				row("address pools",
					vSphereAddressPool(at("addressesFromPools[]").as("{name} in {apiGroup} {kind}")),
					vSphereAddressPool(at("addressesFromPools[]").as("{name} in {group} {resource}"))).
					skipIf(byKernelArguments, hasKernelArguments),
			),
		},
		Exempt: []Exemption{
			onlyInCAPI(slices.Concat(machineOnlyInCAPI, below("network.devices[]", deviceOnlyInCAPI))...),
			exemptCAPI("The Machine API provider sets the guest's hostname and addresses itself", "customVMXKeys"),
			exemptCAPI(setByProvider, "providerID"),
			exemptBoth("The rule zone-mismatch checks these instead",
				[]string{"failureDomain"},
				[]string{"workspace.vmGroup"}),
			exemptMAPI(ownCredentials, "credentialsSecret", "userDataSecret"),
		},
		References: []ReferenceField{
			secretAt("VSphereCluster", "spec.identityRef.name", "username", "password"),
			{From: "VSphereMachine", Path: "spec.failureDomain", To: "VSphereDeploymentZone"},
			{From: "VSphereDeploymentZone", Path: "spec.failureDomain", To: "VSphereFailureDomain"},
		},
		InstallerNames: []InstallerName{
			nameOf("template", at("template").lastSegment(), at("template").lastSegment()).computedBy(vSphereTemplates),
		},

		Essential: Paths{CAPI: []string{"server", "template"}, MAPI: []string{"network", "template", "workspace"}},
	}
}

const byKernelArguments = "if Cluster API has the addresses as kernel arguments, as the installer writes them"

func hasKernelArguments(capi, _ *View) bool {
	return capi.Spec.Key("customVMXKeys").Key("guestinfo.afterburn.initrd.network-kargs").IsSet()
}

// hasDomainTags reports whether Machine API's tags may be a failure domain's, which Cluster API lacks.
func hasDomainTags(m *View, capi, _ Reading) bool {
	if !capi.Omitted {
		return false
	}
	return !m.Config.IsSet() || len(m.Config.All("failureDomains[].topology.tagIDs[]")) > 0
}

// isStaticAddressing reports whether a field of a network device is one machine's own, so that no template could have it.
func isStaticAddressing(path string, device *manifest.Node) bool {
	switch path {
	case "network.devices[].ipAddrs", "network.devices[].gateway":
		return true
	case "network.devices[].nameservers":
		return !device.Key("addressesFromPools").IsSet()
	default:
		return false
	}
}

// vSphereAddressPool reads a reference to a pool, which one layer gives by its kind and the other by its resource.
func vSphereAddressPool(s Source) Source {
	return s.anyCase().then(singular)
}

func singular(_ *View, text string) string { return strings.TrimSuffix(text, "s") }

func isIPv4(_ *View, address string) bool { return !strings.Contains(address, ":") }

// vSphereTemplates returns the names of the failure domains' templates. It returns nil if one of them leaves its template to be derived.
func vSphereTemplates(m *View) []string {
	var names []string
	for _, domain := range m.definedDomains() {
		template := domain.Get("topology.template")
		if template.IsEmpty() {
			return nil
		}
		names = append(names, path.Base(template.Text()))
	}
	return names
}
