package addresses

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/whole"
)

// A source reads some addresses or ranges.
type source struct {
	name string
	read func(*scene) []span
}

func all(root *manifest.Node, paths ...string) (nodes []*manifest.Node) {
	for _, path := range paths {
		nodes = append(nodes, root.All(path)...)
	}
	return nodes
}

func at(name string, paths ...string) source {
	return source{name, func(s *scene) []span { return spansOf(all(s.root, paths...)) }}
}

func (src source) changed(change func(*scene, []span) []span) source {
	return source{src.name, func(s *scene) []span { return change(s, src.read(s)) }}
}

// of tells apart two kinds of one name.
func (src source) of(group string) source {
	return src.changed(func(s *scene, spans []span) []span {
		if manifest.IdentityOf(s.root).Group != group {
			return nil
		}
		return spans
	})
}

// startsOnly keeps the first address of each range, which is all that the installer asks of an existing subnet.
func (src source) startsOnly() source {
	return src.changed(func(_ *scene, spans []span) []span {
		for i := range spans {
			spans[i].last = spans[i].first
		}
		return spans
	})
}

// config is the install-config, or else a node that is not set.
func (s *scene) config() *manifest.Node {
	if config := s.Clusters[0].Config; config != nil {
		return config.Root
	}
	return &manifest.Node{}
}

func (s *scene) hasPrivateAPI() bool {
	publish := s.config().Key("publish").Text()
	return publish == "Internal" || publish == "Mixed" && s.config().Get("operatorPublishingStrategy.apiserver").Text() == "Internal"
}

var machineNetworks = source{"the machine network", func(s *scene) []span {
	return spansOf(s.config().All("networking.machineNetwork[].cidr"))
}}

var everyNetwork = source{"a network of the cluster's", func(s *scene) []span {
	spans := machineNetworks.read(s)
	if network := whole.Find(s.Generation, "config.openshift.io", "Network"); network != nil {
		spans = append(spans, spansOf(all(network.Root, "spec.clusterNetwork[].cidr", "spec.serviceNetwork[]"))...)
	}
	return spans
}}

func inEachPlatform(platforms *manifest.Node, paths ...string) (nodes []*manifest.Node) {
	for _, platform := range platforms.Children() {
		nodes = append(nodes, all(platform, paths...)...)
	}
	return nodes
}

// ownVIPs are none if the user's load balancer holds them.
func ownVIPs(infrastructure *manifest.Node, under string) []span {
	for _, kind := range inEachPlatform(infrastructure.Get("status.platformStatus"), "loadBalancer.type") {
		if kind.Text() == "UserManaged" {
			return nil
		}
	}
	return spansOf(inEachPlatform(infrastructure.Get(under), "apiServerInternalIPs[]", "ingressIPs[]"))
}

func vips(under string) source {
	part, _, _ := strings.Cut(under, ".")
	return source{"a VIP of the " + part, func(s *scene) []span { return ownVIPs(s.root, under) }}
}

// networksBeside is not the install-config's list, outside which vSphere allows a VIP.
func networksBeside(under string) source {
	return source{"its machineNetworks", func(s *scene) []span { return spansOf(inEachPlatform(s.root.Get(under), "machineNetworks[]")) }}
}

var managedVIPs = source{"a VIP", func(s *scene) []span {
	infrastructure := whole.Find(s.Generation, "config.openshift.io", "Infrastructure")
	if infrastructure == nil || s.root.Get("spec.managedSubnets").IsEmpty() {
		return nil
	}
	return ownVIPs(infrastructure.Root, "status.platformStatus")
}}

var allocationPools = source{"the allocation pool", func(s *scene) (spans []span) {
	for _, subnet := range s.root.All("spec.managedSubnets[]") {
		pools := subnet.Key("allocationPools").Items()
		if len(pools) == 0 {
			spans = append(spans, spansOf(subnet.All("cidr"))...)
		}
		for _, pool := range pools {
			start, end := spanOf(pool.Key("start").Text(), pool), spanOf(pool.Key("end").Text(), pool)
			spans = append(spans, span{start.first, end.last, start.text + " to " + end.text, pool})
		}
	}
	return spans
}}

// rulesFor lists the AWS ingress rules at a path that cover a port.
func rulesFor(root *manifest.Node, path string, port int) []*manifest.Node {
	return slices.DeleteFunc(root.All(path), func(rule *manifest.Node) bool {
		from, _ := rule.Key("fromPort").Int()
		to, _ := rule.Key("toPort").Int()
		return port < from || port > to
	})
}

var awsSSHSources = source{"the source of SSH", func(s *scene) (spans []span) {
	if s.hasPrivateAPI() {
		for _, rule := range rulesFor(s.root, "spec.network.additionalControlPlaneIngressRules[]", 22) {
			spans = append(spans, spansOf(all(rule, "cidrBlocks[]", "ipv6CidrBlocks[]"))...)
		}
	}
	return spans
}}

// awsIgnitionSources are none if a rule names the machines' security groups, which covers them all.
var awsIgnitionSources = source{"the sources of port 22623", func(s *scene) (spans []span) {
	for _, rule := range rulesFor(s.root, "spec.controlPlaneLoadBalancer.ingressRules[]", 22623) {
		if !rule.Key("sourceSecurityGroupRoles").IsEmpty() || !rule.Key("sourceSecurityGroupIds").IsEmpty() {
			return nil
		}
		spans = append(spans, spansOf(rule.All("cidrBlocks[]"))...)
	}
	return spans
}}

var awsMachineSubnets = source{"a subnet with machines", func(s *scene) (spans []span) {
	if awsIgnitionSources.read(s) == nil {
		return nil
	}
	machines := s.Clusters[0].Machines()
	for _, subnet := range s.root.All("spec.network.subnets[]") {
		isUsed := slices.ContainsFunc(machines, func(m *cluster.Machine) bool { return m.Subnet.String() == subnet.Key("id").Text() })
		if isUsed && subnet.Key("isPublic").Text() != "true" {
			spans = append(spans, spansOf(subnet.All("cidrBlock"))...)
		}
	}
	return spans
}}

var azureAPIAddress = source{"the internal load balancer's address", func(s *scene) []span {
	const providersDefault = "10.0.0.100"
	balancer := s.root.Get("spec.networkSpec.apiServerLB")
	stated := spansOf(balancer.All("frontendIPs[].privateIP"))
	if len(stated) > 0 || balancer.Key("type").Text() != "Internal" {
		return stated
	}
	implied := spanOf(providersDefault, balancer.Key("frontendIPs"))
	implied.text = "by default " + providersDefault
	return []span{implied}
}}

var azureControlPlaneSubnet = source{"the control plane's subnet", func(s *scene) (spans []span) {
	for _, subnet := range s.root.All("spec.networkSpec.subnets[]") {
		if subnet.Key("role").Text() == "control-plane" {
			spans = append(spans, spansOf(subnet.All("cidrBlocks[]"))...)
		}
	}
	return spans
}}

// azureSources reads the first subnet's rules, since all subnets share one security group.
var azureSources = source{"the source of SSH or of the API", func(s *scene) (spans []span) {
	if !s.hasPrivateAPI() {
		return nil
	}
	for _, rule := range s.root.All("spec.networkSpec.subnets[0].securityGroup.securityRules[]") {
		from := rule.Key("source")
		switch {
		case !slices.Contains([]string{"22", "6443", "*"}, rule.Key("destinationPorts").Text()):
		case rule.Key("action").Text() == "Deny" || rule.Key("direction").Text() == "Outbound":
		case from.Text() == "*" || from.Text() == "Internet":
			spans = append(spans, spanOf("0.0.0.0/0", from))
		case strings.Contains(from.Text(), "/"):
			spans = append(spans, spanOf(from.Text(), from))
		}
	}
	return spans
}}

// gcpSubnets lists each once, since the masters and the workers may share an existing one.
var gcpSubnets = source{"a subnet", func(s *scene) []span {
	subnets := slices.CompactFunc(s.root.All("spec.network.subnets[]"), func(a, b *manifest.Node) bool { return a.Key("name").Text() == b.Key("name").Text() })
	var blocks []*manifest.Node
	for _, subnet := range subnets {
		blocks = append(blocks, subnet.Key("cidrBlock"))
	}
	return spansOf(blocks)
}}

var provisioningNetwork = source{"the provisioning network", func(s *scene) []span {
	if s.root.Get("spec.provisioningNetwork").Text() == "Disabled" {
		return nil
	}
	return spansOf(s.root.All("spec.provisioningNetworkCIDR"))
}}
