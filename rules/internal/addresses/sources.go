package addresses

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

const (
	configGroup = "config.openshift.io"
	ovn         = "spec.defaultNetwork.ovnKubernetesConfig."
)

// The sources of every platform.
var (
	machineNetworks = inConfig("machine network", (*cluster.InstallConfig).MachineNetworks)
	podNetworks     = at("cluster network", "spec.clusterNetwork[].cidr").in(ifConfigObject)
	serviceNetworks = at("service network", "spec.serviceNetwork[]").in(ifConfigObject)
	everyNetwork    = source{name: "machine, cluster or service network", compute: readEveryNetwork}
	joinSubnets     = at("OVN internal subnet",
		ovn+"ipv4.internalJoinSubnet", ovn+"ipv4.internalTransitSwitchSubnet", ovn+"gatewayConfig.ipv4.internalMasqueradeSubnet",
		ovn+"ipv6.internalJoinSubnet", ovn+"ipv6.internalTransitSwitchSubnet", ovn+"gatewayConfig.ipv6.internalMasqueradeSubnet")
	// That is the older name of the join subnets, which may be given under both.
	olderJoinSubnets = at("OVN join subnet", ovn+"v4InternalSubnet", ovn+"v6InternalSubnet")
	hybridNetworks   = at("hybrid overlay network", ovn+"hybridOverlayConfig.hybridClusterNetwork[].cidr")
)

// ifConfigObject tells the two kinds called Network apart.
func ifConfigObject(s scope) []*manifest.Node {
	if s.object.Group != configGroup {
		return nil
	}
	return []*manifest.Node{s.object.Root}
}

func readEveryNetwork(s scope) []span {
	network := lookup.Find(s.generation, configGroup, "Network")
	if network == nil {
		return slices.Concat(machineNetworks.read(s), configPodNetworks.read(s), configServiceNetworks.read(s))
	}
	inNetwork := scope{generation: s.generation, object: network}
	return slices.Concat(machineNetworks.read(s), podNetworks.read(inNetwork), serviceNetworks.read(inNetwork))
}

func (s scope) hasPrivateAPI() bool {
	config := s.generation.Clusters[0].Config
	if config == nil {
		return false
	}
	publish := config.Root.Key("publish").Text()
	if publish == "Mixed" {
		publish = config.Root.Get("operatorPublishingStrategy.apiserver").Text()
	}
	return publish == "Internal"
}

// The sources of the platforms that have virtual IP addresses. A VIP is compared with the machineNetworks next to it,
// and not with the install-config's, outside which vSphere allows one.
var (
	specVIPs       = vips("spec VIP").in(specUnlessUserManaged)
	statusVIPs     = vips("status VIP").in(statusUnlessUserManaged)
	specNetworks   = at("machineNetworks range", "machineNetworks[]").in(platformSpec)
	statusNetworks = at("machineNetworks range", "machineNetworks[]").in(platformStatus)

	managedVIPs     = vips("VIP").in(statusIfSubnetsAreManaged)
	managedSubnets  = at("subnet", "spec.managedSubnets[].cidr")
	allocationPools = source{name: "allocation pool", compute: readAllocationPools}

	provisioningAddress = at("provisioning IP", "spec.provisioningIP")
	provisioningNetwork = at("provisioning network", "spec.provisioningNetworkCIDR").
				then(unlessProvisioningIsDisabled)
)

func vips(name string) source { return at(name, "apiServerInternalIPs[]", "ingressIPs[]") }

func platformSpec(s scope) []*manifest.Node { return s.get("spec.platformSpec").Children() }

func platformStatus(s scope) []*manifest.Node { return s.get("status.platformStatus").Children() }

// hasUsersLoadBalancer reports whether the VIPs are on the user's load balancer, which may be in any network.
func hasUsersLoadBalancer(s scope) bool {
	for _, status := range platformStatus(s) {
		if status.Get("loadBalancer.type").Text() == "UserManaged" {
			return true
		}
	}
	return false
}

func specUnlessUserManaged(s scope) []*manifest.Node {
	if hasUsersLoadBalancer(s) {
		return nil
	}
	return platformSpec(s)
}

func statusUnlessUserManaged(s scope) []*manifest.Node {
	if hasUsersLoadBalancer(s) {
		return nil
	}
	return platformStatus(s)
}

// statusIfSubnetsAreManaged returns the Infrastructure's platform status, if the OpenStackCluster makes its own subnets.
func statusIfSubnetsAreManaged(s scope) []*manifest.Node {
	infrastructure := lookup.Find(s.generation, configGroup, "Infrastructure")
	if infrastructure == nil || s.get("spec.managedSubnets").IsEmpty() {
		return nil
	}
	return statusUnlessUserManaged(scope{generation: s.generation, object: infrastructure})
}

// readAllocationPools returns the ranges from which OpenStack gives out addresses. A subnet with no pool is one such range.
func readAllocationPools(s scope) []span {
	var spans []span
	for _, subnet := range s.all("spec.managedSubnets[]") {
		pools := subnet.Key("allocationPools").Items()
		if len(pools) == 0 {
			spans = append(spans, parseSpan(subnet.Key("cidr").Text(), subnet.Key("cidr")))
		}
		for _, pool := range pools {
			start := parseSpan(pool.Key("start").Text(), pool)
			end := parseSpan(pool.Key("end").Text(), pool)
			spans = append(spans, span{first: start.first, last: end.last, text: start.text + " to " + end.text, node: pool})
		}
	}
	return spans
}

func unlessProvisioningIsDisabled(s scope, text string) string {
	if s.get("spec.provisioningNetwork").Text() == "Disabled" {
		return ""
	}
	return text
}
