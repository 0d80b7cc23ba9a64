package configs

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// Network is the rule config-network.
var Network = lint.Rule{
	ID:       "config-network",
	Severity: lint.Error,
	Summary:  "the install-config has network settings with which the cluster cannot work",
	Why: "The installer accepts most of them. The install then times out, because some nodes never become ready or cannot " +
		"reach each other.",
	Fix: "Correct the setting. The networks cannot be replaced once the cluster is installed.",
	Notes: "This rule checks that the cluster network has room for every node, that networkType is not a misspelling or a " +
		"plugin that was removed, and that a cluster behind a proxy names its machine network. address-range reports overlaps.",
	Auxiliary: true,
	On:        onConfigs,
	Check:     checkNetwork,
}

func checkNetwork(p *lint.Pass, g *cluster.Generation) {
	config := g.Clusters[0].Config
	if config == nil {
		return
	}
	p.Checked()
	checkNetworkType(p, config, g.Target)
	checkProxy(p, config)
	// Other plugins need not give each node a subnet of its own.
	if config.UsesOVN() {
		checkRoomForNodes(p, config, netip.Addr.Is4)
		checkRoomForNodes(p, config, netip.Addr.Is6)
		checkRoomForPods(p, config)
	}
}

// checkNetworkType looks for near misses. The installer takes any unknown name for a third-party plugin, and then deploys none.
func checkNetworkType(p *lint.Pass, config *cluster.InstallConfig, target release.Target) {
	const mostEdits = 3
	name := config.NetworkType()
	if !isGiven(name) || config.UsesOVN() {
		return
	}
	text := strings.ToLower(name.Text())
	_, edits := manifest.Nearest(text, []string{"OVNKubernetes", "OpenShiftSDN"})
	switch {
	case text == "openshiftsdn" || text == "kuryr":
		if !target.IsOld() {
			finding := findingAt(name, "is %q, with which no cluster can be installed since OpenShift 4.15", name.Text())
			finding.Fix = "Use OVNKubernetes. If the config is for an older release, give that with --release."
			p.Report(finding)
		}
	case edits <= mostEdits || slices.Contains([]string{"ovn", "ovnk", "ovnkube", "ovn-kube", "ovn-k8s", "openshiftovn", "sdn"}, text):
		p.Report(findingAt(name, `is %.80q, which is taken for a third-party plugin, so none is deployed; did you mean "OVNKubernetes"?`, name.Text()))
	}
}

// checkRoomForNodes compares the number of nodes with the subnets that the cluster networks of one IP family have for them.
func checkRoomForNodes(p *lint.Pass, config *cluster.InstallConfig, isOfFamily func(netip.Addr) bool) {
	const plenty = 20 // bits, so that the count cannot overflow
	var first *manifest.Node
	subnets := 0
	for _, network := range config.ClusterNetworks() {
		prefix, isValid := network.Prefix()
		hostPrefix, hasHostPrefix := hostPrefixOf(network).Int()
		if !isValid || !hasHostPrefix || hostPrefix == 0 {
			return
		}
		if !isOfFamily(prefix.Addr()) {
			continue
		}
		first = cmp.Or(first, network.Node)
		if hostPrefix >= prefix.Bits() {
			subnets += 1 << min(hostPrefix-prefix.Bits(), plenty)
		}
	}
	nodes := countNodes(config)
	if first == nil || subnets >= nodes {
		return
	}
	finding := findingAt(first, "is %s, which with this hostPrefix has subnets for %d of the cluster's %d nodes; the others never become ready",
		first.Text(), subnets, nodes)
	finding.Fix = "Use a larger cluster network, such as 10.128.0.0/14 with hostPrefix 23. Leave room for the nodes that you add or replace later."
	p.Report(withRelated(finding, first.Parent().Key("hostPrefix"), "the size of each node's subnet"))
}

func hostPrefixOf(network cluster.Network) *manifest.Node {
	return network.Node.Parent().Key("hostPrefix")
}

// countNodes adds up the pools whose size is known.
func countNodes(config *cluster.InstallConfig) int {
	nodes, _ := config.Root.Get("arbiter.replicas").Int()
	for _, pool := range config.Pools() {
		if replicas, known := pool.Replicas(); known {
			nodes += replicas
		}
	}
	return nodes
}

// checkRoomForPods reports a subnet that OpenShift's own pods would fill.
func checkRoomForPods(p *lint.Pass, config *cluster.InstallConfig) {
	const tooSmall, addressBits = 27, 32
	for _, network := range config.ClusterNetworks() {
		prefix, isValid := network.Prefix()
		hostPrefix, _ := hostPrefixOf(network).Int()
		if isValid && prefix.Addr().Is4() && hostPrefix >= tooSmall && hostPrefix <= addressBits {
			p.Report(warningAt(hostPrefixOf(network), "is %d, which leaves each node only %d addresses for its pods; the usual value is 23",
				hostPrefix, 1<<(addressBits-hostPrefix)))
		}
	}
}

// checkProxy reports a proxy through which the nodes would have to reach each other. Only the machine network bypasses it.
// In a cloud, the installer creates the nodes in the default machine network, or rejects subnets outside it.
func checkProxy(p *lint.Pass, config *cluster.InstallConfig) {
	proxy := config.Root.Key("proxy")
	hasProxy := !proxy.Key("httpProxy").IsEmpty() || !proxy.Key("httpsProxy").IsEmpty()
	usesOwnNetwork := slices.Contains([]string{"baremetal", "external", "none", "nutanix", "vsphere"}, config.PlatformName())
	networks := config.MachineNetworks()
	if !hasProxy || !usesOwnNetwork || len(networks) != 1 || !networks[0].IsDefault() {
		return
	}
	noProxy := proxy.Key("noProxy")
	if noProxy.IsUnknown() || strings.ContainsAny(noProxy.Text(), "/*") || hasVIPIn(config, networks) {
		return
	}
	finding := warningAt(proxy, "is set, but networking.machineNetwork is not, so traffic between the nodes goes to the proxy unless they are in %s",
		networks[0].Text)
	finding.Fix = "Set networking.machineNetwork to the network that the nodes are in."
	p.Report(finding)
}

func hasVIPIn(config *cluster.InstallConfig, networks []cluster.Network) bool {
	for _, vip := range config.VIPs() {
		if address, err := netip.ParseAddr(vip.Text()); err == nil && cluster.AnyContains(networks, address) {
			return true
		}
	}
	return false
}
