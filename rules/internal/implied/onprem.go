package implied

import (
	"cmp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

const holdsAddresses = "the nodes hold the addresses that are listed here, while DNS and the certificates follow the config"

// noZones is for the platforms whose DNS the cluster does not manage.
func noZones() []row {
	return so(writesRecords, expect(dns, zone("privateZone"), nothing), expect(dns, zone("publicZone"), nothing))
}

func (s section) vips() []row {
	return slices.Concat(noZones(), so(holdsAddresses,
		expect(infrastructure, s.status("apiServerInternalIPs[]"), s.config("apiVIPs[]")),
		expect(infrastructure, s.status("ingressIPs[]"), s.config("ingressVIPs[]"))),
		so("it decides whether the nodes balance the load and answer for the names themselves",
			expect(infrastructure, s.status("loadBalancer.type").only("UserManaged"), s.config("loadBalancer.type").only("UserManaged")),
			expect(infrastructure, s.status("dnsRecordsType").only("External"), s.config("dnsRecordsType").only("External"))))
}

// firstVIPs are the older fields, which hold one address.
func (s section) firstVIPs() []row {
	return so(holdsAddresses,
		expect(infrastructure, s.status("apiServerInternalIP"), s.config("apiVIPs[0]").defaulted()),
		expect(infrastructure, s.status("ingressIP"), s.config("ingressVIPs[0]").defaulted()))
}

// vipsInSpec are the fields that can be changed after the install.
func (s section) vipsInSpec(networks want) []row {
	return slices.Concat(so(holdsAddresses,
		expect(infrastructure, s.spec("apiServerInternalIPs[]"), s.config("apiVIPs[]")).since(16),
		expect(infrastructure, s.spec("ingressIPs[]"), s.config("ingressVIPs[]")).since(16)),
		so("a node's address is chosen from these networks",
			expect(infrastructure, s.spec("machineNetworks[]"), networks).addable().since(16),
			expect(infrastructure, s.status("machineNetworks[]"), networks).addable().since(16)))
}

var machineNetworks = at("networking.machineNetwork[].cidr")

func vSphereRows(s section) [][]row {
	var domains []row
	for _, field := range []string{
		"region", "zone", "server", "topology.datacenter", "topology.computeCluster", "topology.datastore", "topology.networks[]",
		"topology.resourcePool", "topology.folder",
	} {
		form := "{name}: {" + field + "}"
		domains = append(domains, expect(infrastructure, s.spec("failureDomains[]").as(form), including(s.config("failureDomains[]").as(form).defaulted())))
	}
	const datacenters = "{server}: {datacenters[]}"
	return [][]row{
		// The installer adds a host route for each VIP.
		s.vips(), s.vipsInSpec(including(machineNetworks)), dualStack(15),
		customImage(22, s.path("clusterOSImage"), s.path("failureDomains[].topology.template")),
		so("a replaced master, and each volume, is placed by it", domains...),
		so(findsResources, expect(infrastructure, s.spec("vcenters[]").as(datacenters), ifSet(s.config("vcenters[]").as(datacenters).defaulted()))),
	}
}

func openStackRows(s section) [][]row {
	cluster := infraCluster("OpenStackCluster")
	hasNetwork := has(s.path("controlPlanePort"), s.path("machinesSubnet"))
	return [][]row{
		s.vips(), s.firstVIPs(), s.vipsInSpec(machineNetworks), dualStack(15),
		so(holdsAddresses, expect(cluster, at("spec.apiServerFixedIP"), s.config("apiVIPs[0]").defaulted())),
		so(buildsNetwork,
			expect(cluster, at("spec.managedSubnets[].cidr"), when(hasNetwork, nothing, at("networking.machineNetwork[0].cidr"))),
			expect(cluster, at("spec.managedSubnets[].dnsNameservers[]"), when(hasNetwork, anything, s.config("externalDNS[]"))),
			expect(cluster, at("spec.externalNetwork.filter.name"), s.config("externalNetwork")),
			expect(cluster, at("spec.subnets[].id", "spec.subnets[].filter.name"),
				when(hasNetwork, oneOf(at(s.path("controlPlanePort.fixedIPs[].subnet.id"), s.path("controlPlanePort.fixedIPs[].subnet.name"), s.path("machinesSubnet"))), nothing))),
	}
}

func nutanixRows(s section) [][]row {
	const address = "{address}:{port}"
	return [][]row{
		s.vips(), s.firstVIPs(), dualStack(20),
		so(findsResources,
			expect(infrastructure, s.spec("prismCentral").as(address), s.config("prismCentral.endpoint").as(address)),
			expect(infraCluster("NutanixCluster"), at("spec.prismCentral").as(address), s.config("prismCentral.endpoint").as(address))),
		so("a replaced master is placed by it",
			expect(infrastructure, s.spec("failureDomains[]").as("{name}: {cluster.uuid}"), s.config("failureDomains[]").as("{name}: {prismElement.uuid}")).addable(),
			expect(infrastructure, s.spec("failureDomains[]").as("{name}: {subnets[].uuid}"), s.config("failureDomains[]").as("{name}: {subnetUUIDs[]}")).addable()),
	}
}

func bareMetalRows(s section) [][]row {
	hosts, provisioning := pooled(single("metal3.io", "BareMetalHost")).optional(), single("metal3.io", "Provisioning").optional()
	var network []row
	for _, field := range []string{"provisioningNetwork", "provisioningNetworkCIDR", "provisioningDHCPRange", "provisioningNetworkGateway", "additionalNTPServers[]"} {
		network = append(network, expect(provisioning, at("spec."+field), s.config(field)))
	}
	network = append(network,
		expect(provisioning, at("spec.provisioningInterface"), s.config("provisioningNetworkInterface")),
		expect(provisioning, at("spec.provisioningIP"), s.config("clusterProvisioningIP")))
	var details []row
	for _, field := range []string{"bootMACAddress", "bmc.address", "bootMode"} {
		details = append(details, expect(hosts, at("").as("{metadata.name}: {spec."+field+"}"), including(s.config("hosts[]").as("{name}: {"+field+"}"))))
	}
	return [][]row{
		s.vips(), s.firstVIPs(), s.vipsInSpec(machineNetworks), dualStack(20),
		so("the hosts are provisioned over this network", network...),
		so("the host is found and started by it", details...),
		so("the host gets an image for this architecture", expect(hosts, at("").as("{metadata.name}: {spec.architecture}"), hostArchitectures).since(21)),
	}
}

var hostArchitectures = derivation{phrase{"the architecture of each host's pool, as the kernel spells it"}, func(f *facts) implication {
	spelling := map[string]string{"amd64": "x86_64", "arm64": "aarch64"}
	all := implication{mode: atLeast}
	for _, host := range f.byKind["BareMetalHost"] {
		if !slices.ContainsFunc(f.setting("platform.baremetal.hosts[].name"), func(name *manifest.Node) bool { return name.Text() == host.Name }) {
			continue
		}
		pool := "compute[0]"
		for _, r := range roles {
			if r.name != "worker" && strings.Contains(host.Root.Get("spec.consumerRef.name").Text(), "-"+r.name+"-") {
				pool = r.pools
			}
		}
		stated := at(pool + ".architecture").derive(f)
		for _, name := range stated.items {
			all.items = append(all.items, item{text: host.Name + ": " + cmp.Or(spelling[name.text], name.text), node: name.node})
			all.cause = cause{"architecture", name.node}
		}
	}
	return all
}}

func externalRows(s section) [][]row {
	return [][]row{noZones(), dualStack(20), so("it decides whether nodes wait for a cloud controller of the provider's",
		expect(infrastructure, s.spec("platformName").or("Unknown"), s.config("platformName").or("Unknown")),
		expect(infrastructure, s.status("cloudControllerManager.state").only("External"), s.config("cloudControllerManager").only("External")))}
}

func noneRows(section) [][]row { return [][]row{noZones(), dualStack(20)} }
