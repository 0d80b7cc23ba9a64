package addresses

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// The sources in an install-config.
var (
	configPodNetworks     = inConfig("cluster network", (*cluster.InstallConfig).ClusterNetworks)
	configServiceNetworks = inConfig("service network", (*cluster.InstallConfig).ServiceNetworks)
	configJoinSubnet      = at("OVN internal subnet", "networking.ovnKubernetesConfig.ipv4.internalJoinSubnet")
	defaultOVNSubnets     = source{name: "default OVN internal subnet", compute: readDefaultOVNSubnets}
	bareMetalVIPs         = source{name: "bare metal VIP", compute: readBareMetalVIPs}
)

// inConfig returns a source for one kind of network in the cluster's install-config.
func inConfig(name string, networksOf func(*cluster.InstallConfig) []cluster.Network) source {
	read := func(s scope) []span {
		config := s.generation.Clusters[0].Config
		if config == nil {
			return nil
		}
		var spans []span
		for _, network := range networksOf(config) {
			parsed := parseSpan(network.Text, network.Node)
			parsed.isDefault = network.IsDefault()
			// The installer's copy has its defaults written out, so there the network was removed.
			if !parsed.isDefault || !config.IsEmbedded() {
				spans = append(spans, parsed)
			}
		}
		return spans
	}
	return source{name: name, compute: read}
}

// ovnSubnets are the ranges that OVN-Kubernetes uses inside each node, and the field of its config that moves each.
var ovnSubnets = []struct {
	cidr, field string
	releases    release.Range
}{
	{cidr: "100.64.0.0/16", field: "ipv4.internalJoinSubnet"},
	{cidr: "100.88.0.0/16", field: "ipv4.internalTransitSwitchSubnet", releases: release.Since("4.14")},
	{cidr: "fd98::/64", field: "ipv6.internalJoinSubnet"},
	{cidr: "fd97::/64", field: "ipv6.internalTransitSwitchSubnet", releases: release.Since("4.14")},
}

// readDefaultOVNSubnets returns those that neither the install-config nor an extra manifest moves.
func readDefaultOVNSubnets(s scope) []span {
	if !s.generation.Clusters[0].Config.UsesOVN() {
		return nil
	}
	sections := []*manifest.Node{s.get("networking.ovnKubernetesConfig")}
	if network := lookup.Find(s.generation, "operator.openshift.io", "Network"); network != nil {
		sections = append(sections, network.Root.Get("spec.defaultNetwork.ovnKubernetesConfig"))
	}
	var spans []span
	for _, subnet := range ovnSubnets {
		isMoved := slices.ContainsFunc(sections, func(section *manifest.Node) bool { return !section.Get(subnet.field).IsEmpty() })
		if !isMoved && s.generation.Target.IsIn(subnet.releases) {
			spans = append(spans, parseSpan(subnet.cidr, sections[0].Get(subnet.field)))
		}
	}
	return spans
}

// readBareMetalVIPs leaves out the other platforms, where the installer allows a VIP outside the machine network.
func readBareMetalVIPs(s scope) []span {
	config := s.generation.Clusters[0].Config
	if config.PlatformName() != "baremetal" || config.HasUsersLoadBalancer() {
		return nil
	}
	var spans []span
	for _, vip := range config.VIPs() {
		spans = append(spans, parseSpan(vip.Text(), vip))
	}
	return spans
}
