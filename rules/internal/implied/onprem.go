package implied

import (
	"cmp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
	"github.com/manifestlint/manifestlint/lint/selector"
)

const usesAddresses = "the nodes use the VIPs in the manifest, but DNS and certificates follow the install-config"

// noZones expects no DNS zones, on the platforms whose DNS the cluster does not manage.
func noZones() []row {
	return withEffect(writesRecords,
		expect(dns, zone("privateZone"), nothing),
		expect(dns, zone("publicZone"), nothing))
}

// vips returns the rows of every platform that has virtual IP addresses.
func (s section) vips() []row {
	return slices.Concat(
		noZones(),
		withEffect(usesAddresses,
			expect(infrastructure, s.status("apiServerInternalIPs[]"), s.config("apiVIPs[]")),
			expect(infrastructure, s.status("ingressIPs[]"), s.config("ingressVIPs[]"))),
		withEffect("this decides whether the nodes run their own load balancer and DNS",
			expect(infrastructure, s.status("loadBalancer.type").Only("UserManaged"), s.ifCopied("loadBalancer.type", "UserManaged")),
			expect(infrastructure, s.status("dnsRecordsType").Only("External"), s.ifCopied("dnsRecordsType", "External"))))
}

// ifCopied expects a setting's value if it is the given one, and otherwise nothing. Before 4.22, the installer rebuilt its copy of
// the vSphere and Nutanix sections field by field, to drop the passwords, and lost newer settings. Their absence then says nothing.
func (s section) ifCopied(path, value string) expectation {
	setting := s.config(path).Only(value)
	if s != "vsphere" && (s != "nutanix" || path != "dnsRecordsType") {
		return setting
	}
	return orElse(setting, when(fact(hasWholeConfig), nothing, anything))
}

func hasWholeConfig(s *scope) bool {
	return s.givenConfig != nil || s.generation.Target.IsIn(release.Since("4.22"))
}

// firstVIPs returns the rows for the older fields, which hold one address.
func (s section) firstVIPs() []row {
	return withEffect(usesAddresses,
		expect(infrastructure, s.status("apiServerInternalIP"), inInstallersCopy(s.config("apiVIPs[0]"))),
		expect(infrastructure, s.status("ingressIP"), inInstallersCopy(s.config("ingressVIPs[0]"))))
}

// vipsInSpec returns the rows for the fields that can be changed after the install.
func (s section) vipsInSpec(networks expectation) []row {
	return slices.Concat(
		withEffect(usesAddresses,
			expect(infrastructure, s.spec("apiServerInternalIPs[]"), s.config("apiVIPs[]")).since("4.16"),
			expect(infrastructure, s.spec("ingressIPs[]"), s.config("ingressVIPs[]")).since("4.16")),
		withEffect("node IP addresses are chosen from these networks",
			expect(infrastructure, s.spec("machineNetworks[]"), networks).allowsExtraValues().since("4.16"),
			expect(infrastructure, s.status("machineNetworks[]"), networks).allowsExtraValues().since("4.16")))
}

var machineNetworks = at("networking.machineNetwork[].cidr")

func openStackRows(s section) [][]row {
	cluster := infraCluster("OpenStackCluster")
	hasNetwork := has(s.path("controlPlanePort"), s.path("machinesSubnet"))
	return [][]row{
		s.vips(), s.firstVIPs(), s.vipsInSpec(machineNetworks), dualStack("4.15"),
		bypassesProxy(texts(metadataAddress)),
		withEffect(findsResources,
			expect(cloudConfig, cloudKey("secret-name"), texts("openstack-credentials")).onlyInRounds(),
			expect(cloudConfig, cloudKey("secret-namespace"), texts("kube-system")).onlyInRounds()),
		withEffect(usesAddresses, expect(cluster, at("spec.apiServerFixedIP"), inInstallersCopy(s.config("apiVIPs[0]")))),
		withEffect(buildsNetwork,
			expect(cluster, at("spec.managedSubnets[].cidr"), when(hasNetwork, nothing, at("networking.machineNetwork[0].cidr"))),
			expect(cluster, at("spec.managedSubnets[].dnsNameservers[]"), when(hasNetwork, anything, s.config("externalDNS[]"))),
			expect(cluster, at("spec.externalNetwork.filter.name"), s.config("externalNetwork")),
			expect(cluster,
				at("spec.subnets[].id", "spec.subnets[].filter.name"),
				when(hasNetwork,
					oneOf(at(s.path("controlPlanePort.fixedIPs[].subnet.id"),
						s.path("controlPlanePort.fixedIPs[].subnet.name"),
						s.path("machinesSubnet"))),
					nothing))),
	}
}

func nutanixRows(s section) [][]row {
	const address = "{address}:{port}"
	return [][]row{
		s.vips(), s.firstVIPs(), dualStack("4.20"),
		withEffect(findsResources,
			expect(infrastructure, s.spec("prismCentral").As(address), s.config("prismCentral.endpoint").As(address)),
			expect(infraCluster("NutanixCluster"), at("spec.prismCentral").As(address), s.config("prismCentral.endpoint").As(address)),
			expect(cloudConfig, cloudKey("prismCentral.address"), s.config("prismCentral.endpoint.address")),
			expect(cloudConfig, cloudKey("prismCentral.port"), s.config("prismCentral.endpoint.port"))),
		apiEndpoint(infraCluster("NutanixCluster")),
		withEffect("failure domains decide where replacement masters are created",
			expect(infrastructure,
				s.spec("failureDomains[]").As("{name}: {cluster.uuid}"),
				s.config("failureDomains[]").As("{name}: {prismElement.uuid}")).allowsExtraValues(),
			expect(infrastructure,
				s.spec("failureDomains[]").As("{name}: {subnets[].uuid}"),
				s.config("failureDomains[]").As("{name}: {subnetUUIDs[]}")).allowsExtraValues()),
	}
}

func bareMetalRows(s section) [][]row {
	hosts := pooled(byKind("metal3.io", "BareMetalHost")).optional()
	provisioning := byKind("metal3.io", "Provisioning").optional()
	var network []row
	for _, field := range []string{
		"provisioningNetwork", "provisioningNetworkCIDR", "provisioningDHCPRange", "provisioningNetworkGateway", "additionalNTPServers[]",
	} {
		network = append(network, expect(provisioning, at("spec."+field), s.config(field)))
	}
	network = append(network,
		expect(provisioning, at("spec.provisioningInterface"), s.config("provisioningNetworkInterface")),
		expect(provisioning, at("spec.provisioningIP"), s.config("clusterProvisioningIP")))
	var details []row
	for _, field := range []string{"bootMACAddress", "bmc.address", "bootMode"} {
		actual := at("").As(selector.Template("{metadata.name}: {spec." + field + "}"))
		configured := s.config("hosts[]").As(selector.Template("{name}: {" + field + "}"))
		details = append(details, expect(hosts, actual, including(configured)))
	}
	return [][]row{
		s.vips(), s.firstVIPs(), s.vipsInSpec(machineNetworks), dualStack("4.20"),
		withEffect("hosts are provisioned over this network", network...),
		withEffect("this is used to find and boot the host", details...),
		withEffect("the host gets an image for this architecture",
			expect(hosts, at("").As("{metadata.name}: {spec.architecture}"), hostArchitectures).since("4.21")),
	}
}

var hostArchitectures = computed{
	settings: []string{"controlPlane.architecture", "compute[].architecture", "arbiter.architecture"},
	compute:  expectedHostArchitectures,
}

var kernelArchitectures = map[string]string{"amd64": "x86_64", "arm64": "aarch64"}

// expectedHostArchitectures returns "name: architecture" for each BareMetalHost that the install-config lists.
func expectedHostArchitectures(s *scope) expectedValues {
	isListed := map[string]bool{}
	for _, name := range s.setting("platform.baremetal.hosts[].name") {
		isListed[name.Text()] = true
	}
	all := expectedValues{mode: atLeast}
	for _, host := range s.objectsByKind["BareMetalHost"] {
		if !isListed[host.Name] {
			continue
		}
		for _, architecture := range s.readConfig(at(poolOfHost(host) + ".architecture")).items {
			name := cmp.Or(kernelArchitectures[architecture.String()], architecture.String())
			all.items = append(all.items, selector.NewItem(host.Name+": "+name, architecture.Node))
			all.cause = cause{setting: "architecture", node: architecture.Node}
		}
	}
	return all
}

// poolOfHost returns the path of a host's pool in the install-config, going by the name of the Machine that it is for.
func poolOfHost(host *manifest.Object) string {
	machine := host.Root.Get("spec.consumerRef.name").Text()
	switch {
	case strings.Contains(machine, "-arbiter-"):
		return arbiterRole.pools
	case strings.Contains(machine, "-master-"):
		return masterRole.pools
	default:
		return "compute[0]"
	}
}

func externalRows(s section) [][]row {
	return [][]row{noZones(), dualStack("4.20"), withEffect("this decides whether nodes wait for an external cloud controller",
		expect(infrastructure, s.spec("platformName").Or("Unknown"), s.config("platformName").Or("Unknown")),
		expect(infrastructure,
			s.status("cloudControllerManager.state").Only("External"),
			s.config("cloudControllerManager").Only("External")))}
}

func noneRows(section) [][]row { return [][]row{noZones(), dualStack("4.20")} }
