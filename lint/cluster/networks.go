package cluster

import (
	"net/netip"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file reads the networks of an install-config, with their old key names and the installer's defaults.

// A Network is one address range of an install-config.
type Network struct {
	// Text is the CIDR as it was typed, which may not be valid.
	Text string
	// Node is the empty or absent key, for a default.
	Node *manifest.Node
}

// Prefix parses the range. It reports false for a placeholder, or any other text that is not a CIDR.
func (n Network) Prefix() (netip.Prefix, bool) {
	prefix, err := netip.ParsePrefix(n.Text)
	return prefix, err == nil
}

// IsDefault reports whether the config leaves the range to the installer.
func (n Network) IsDefault() bool { return !n.Node.IsScalar() || n.Node.IsEmpty() }

// AnyContains reports whether an address may be in one of the networks. It may be in one that is not a valid range.
func AnyContains(networks []Network, address netip.Addr) bool {
	for _, network := range networks {
		if prefix, isValid := network.Prefix(); !isValid || prefix.Contains(address) {
			return true
		}
	}
	return false
}

// MachineNetworks lists the nodes' networks. It is empty if the default applies, on PowerVS, where that is random.
func (c *InstallConfig) MachineNetworks() []Network {
	fallback := "10.0.0.0/16"
	if c.Root.Key("platform").Has("powervs") {
		fallback = ""
	}
	return c.networks("machineNetwork", "machineNetwork[].cidr", "machineCIDR", fallback)
}

// ClusterNetworks lists the pods' networks.
func (c *InstallConfig) ClusterNetworks() []Network {
	return c.networks("clusterNetwork", "clusterNetwork[].cidr", "clusterNetworks[].cidr", "10.128.0.0/14")
}

// ServiceNetworks lists the services' networks.
func (c *InstallConfig) ServiceNetworks() []Network {
	return c.networks("serviceNetwork", "serviceNetwork[]", "serviceCIDR", "172.30.0.0/16")
}

func (c *InstallConfig) networks(key, path, oldPath, fallback string) []Network {
	section := c.Root.Key("networking")
	nodes := section.All(path)
	if len(nodes) == 0 {
		nodes = section.All(oldPath)
	}
	var networks []Network
	for _, node := range nodes {
		if node.IsScalar() && !node.IsEmpty() {
			networks = append(networks, Network{Text: node.Text(), Node: node})
		}
	}
	// With a placeholder or a wrong type in its place, it is not known what was meant.
	own := section.Key(key)
	isOmitted := own.IsEmpty() && !own.IsUnknown() && (section.IsMap() || !section.IsSet())
	if len(nodes) == 0 && isOmitted && fallback != "" {
		return []Network{{Text: fallback, Node: own}}
	}
	return networks
}

// NetworkType returns the node that names the network plugin. It is empty if the default applies, which is OVNKubernetes.
func (c *InstallConfig) NetworkType() *manifest.Node {
	if old := c.Root.Get("networking.type"); !old.IsEmpty() && c.Root.Get("networking.networkType").IsEmpty() {
		return old
	}
	return c.Root.Get("networking.networkType")
}

// UsesOVN reports whether the network plugin is OVN-Kubernetes. The installer takes that name in any letter case.
func (c *InstallConfig) UsesOVN() bool {
	name := c.NetworkType()
	return name.IsEmpty() && !name.IsUnknown() || strings.EqualFold(name.Text(), "OVNKubernetes")
}

// VIPs lists the virtual IP addresses of the API and of ingress, under their new keys or their old.
func (c *InstallConfig) VIPs() []*manifest.Node {
	var vips []*manifest.Node
	for _, path := range []string{"apiVIPs[]", "apiVIP", "ingressVIPs[]", "ingressVIP"} {
		for _, vip := range c.Platform().All(path) {
			if vip.IsScalar() && !vip.IsEmpty() {
				vips = append(vips, vip)
			}
		}
	}
	return vips
}

// HasUsersLoadBalancer reports whether the VIPs are on a load balancer of the user's, which may be in any network.
func (c *InstallConfig) HasUsersLoadBalancer() bool {
	return c.Platform().Get("loadBalancer.type").Text() == "UserManaged"
}
