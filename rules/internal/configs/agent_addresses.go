package configs

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// This file is the part of agent-config-invalid that checks IP addresses.

// A hostAddresses is what a host's networkConfig says about its addresses.
type hostAddresses struct {
	host *manifest.Node
	// static has the valid addresses, and nodes the place of each.
	static []netip.Addr
	nodes  []*manifest.Node
	// mayHaveOthers is set if the host also gets an address in another way, or one is not known.
	mayHaveOthers bool
}

// checkAddresses checks the static and rendezvous addresses. The install-config may be nil.
func checkAddresses(p *lint.Pass, agentConfig *manifest.Node, config *cluster.InstallConfig) {
	var networks []cluster.Network
	if config != nil {
		networks = slices.DeleteFunc(config.MachineNetworks(), cluster.Network.IsDefault)
	}
	var hosts []hostAddresses
	var all []*manifest.Node
	for _, host := range agentConfig.Key("hosts").Items() {
		addresses := readAddresses(p, host)
		hosts = append(hosts, addresses)
		all = append(all, addresses.inMachineNetwork(networks)...)
		if len(addresses.static) > 0 && !addresses.mayHaveOthers && len(addresses.inMachineNetwork(networks)) == 0 {
			p.Report(outsideFinding(addresses.nodes[0], networks))
		}
	}
	if config != nil && !config.HasUsersLoadBalancer() {
		reportVIPsInUse(p, all, config)
	}
	reportRepeats(p, all, strings.ToLower)
	checkRendezvousIP(p, agentConfig.Key("rendezvousIP"), hosts, networks, config)
}

// readAddresses also reports each address that is not valid.
func readAddresses(p *lint.Pass, host *manifest.Node) hostAddresses {
	addresses := hostAddresses{host: host}
	for _, family := range slices.Concat(host.All("networkConfig.interfaces[].ipv4"), host.All("networkConfig.interfaces[].ipv6")) {
		nodes := family.All("address[].ip")
		isDynamic := family.Key("dhcp").IsTrue() || family.Key("autoconf").IsTrue()
		if isDynamic || family.IsUnknown() || lookup.AnyUnknown(nodes) {
			addresses.mayHaveOthers = true
		}
		for _, node := range nodes {
			if address, isValid := parseAddress(p, node); isValid {
				addresses.static = append(addresses.static, address)
				addresses.nodes = append(addresses.nodes, node)
			} else {
				addresses.mayHaveOthers = true
			}
		}
	}
	return addresses
}

// parseAddress reports a value that is neither an IP address nor a placeholder.
func parseAddress(p *lint.Pass, node *manifest.Node) (netip.Addr, bool) {
	address, err := netip.ParseAddr(node.Text())
	if err != nil && isGiven(node) {
		p.Report(findingAt(node, "is %.80q, which is not an IP address", node.Text()))
	}
	return address, err == nil
}

// inMachineNetwork returns the host's addresses that are in one of the networks, or all of them if there is none.
// Those of other networks, as for storage, are not our concern.
func (h hostAddresses) inMachineNetwork(networks []cluster.Network) []*manifest.Node {
	var nodes []*manifest.Node
	for i, address := range h.static {
		if len(networks) == 0 || cluster.AnyContains(networks, address) {
			nodes = append(nodes, h.nodes[i])
		}
	}
	return nodes
}

// outsideFinding is a warning: the installer accepts such an address, and whether the hosts do depends on the platform.
func outsideFinding(address *manifest.Node, networks []cluster.Network) lint.Finding {
	var texts []string
	for _, network := range networks {
		texts = append(texts, network.Text)
	}
	finding := warningAt(address, "is %s, which is outside the machine network %s", address.Text(), strings.Join(texts, " and "))
	return withRelated(finding, networks[0].Node, "the machine network")
}

func reportVIPsInUse(p *lint.Pass, addresses []*manifest.Node, config *cluster.InstallConfig) {
	vips := config.VIPs()
	for _, address := range addresses {
		index := slices.IndexFunc(vips, func(vip *manifest.Node) bool { return vip.Text() == address.Text() })
		if index >= 0 {
			finding := warningAt(address, "is %s, which is also a VIP; no host may have a VIP as its own address", address.Text())
			p.Report(withRelated(finding, vips[index], "the VIP"))
		}
	}
}

func checkRendezvousIP(p *lint.Pass, node *manifest.Node, hosts []hostAddresses, networks []cluster.Network, config *cluster.InstallConfig) {
	if node.IsEmpty() && config != nil && !canChooseRendezvousIP(hosts, config) {
		p.Report(findingAt(node, "is required, since no control plane host has a static address"))
	}
	address, isValid := parseAddress(p, node)
	if !isValid {
		return
	}
	if len(networks) > 0 && !cluster.AnyContains(networks, address) {
		p.Report(outsideFinding(node, networks))
	}
	areAllStatic := len(hosts) > 0
	for _, host := range hosts {
		if slices.Contains(host.static, address) {
			if role := host.host.Key("role"); role.Text() == "worker" {
				finding := findingAt(node, "is %s, which is the address of a worker; it must be that of a control plane host", address)
				p.Report(withRelated(finding, role, "the host's role"))
			}
			return
		}
		if host.mayHaveOthers || len(host.static) == 0 {
			areAllStatic = false
		}
	}
	// A host that is not listed may get the address by DHCP.
	if areAllStatic && config != nil && len(hosts) >= countNodes(config) {
		p.Report(warningAt(node, "is %s, but no host has that address, so none will start the install", address))
	}
}

// canChooseRendezvousIP reports whether the installer may find a static address to use. With no hosts in the agent-config,
// it takes those of a bare metal install-config.
func canChooseRendezvousIP(hosts []hostAddresses, config *cluster.InstallConfig) bool {
	if len(hosts) == 0 {
		return len(config.Platform().All("hosts[].networkConfig")) > 0
	}
	for _, host := range hosts {
		addresses := host.host.Key("networkConfig").FindBelow(func(node *manifest.Node) bool { return node.Name() == "ip" || node.IsUnknown() })
		mayHaveAddress := len(addresses) > 0 || host.host.Key("networkConfig").IsScalar()
		if mayHaveAddress && host.host.Key("role").Text() != "worker" {
			return true
		}
	}
	return false
}
