package addresses

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// The sources of AWS.
var (
	awsVPC             = at("VPC", "spec.network.vpc.cidrBlock", "spec.network.vpc.secondaryCidrBlocks[].ipv4CidrBlock")
	awsSubnets         = at("subnet", "spec.network.subnets[].cidrBlock")
	awsMachineSubnets  = at("machine subnet", "cidrBlock").in(awsSubnetsWithMachines)
	awsIgnitionSources = at("allowed source range for port 22623", "cidrBlocks[]").in(awsIgnitionRules)
	awsSSHSources      = at("SSH source range", "cidrBlocks[]", "ipv6CidrBlocks[]").in(awsSSHRules)
)

// awsRulesFor returns those of some ingress rules that cover a port.
func awsRulesFor(port int, rules []*manifest.Node) []*manifest.Node {
	var covering []*manifest.Node
	for _, rule := range rules {
		from, _ := rule.Key("fromPort").Int()
		to, _ := rule.Key("toPort").Int()
		if from <= port && port <= to {
			covering = append(covering, rule)
		}
	}
	return covering
}

func awsSSHRules(s scope) []*manifest.Node {
	if !s.hasPrivateAPI() {
		return nil
	}
	return awsRulesFor(22, s.all("spec.network.additionalControlPlaneIngressRules[]"))
}

// awsIgnitionRules returns the rules for the machine config server. It returns none if one refers to security groups,
// since that lets in all the machines.
func awsIgnitionRules(s scope) []*manifest.Node {
	rules := awsRulesFor(22623, s.all("spec.controlPlaneLoadBalancer.ingressRules[]"))
	for _, rule := range rules {
		if !rule.Key("sourceSecurityGroupRoles").IsEmpty() || !rule.Key("sourceSecurityGroupIds").IsEmpty() {
			return nil
		}
	}
	return rules
}

// awsSubnetsWithMachines returns the private subnets that machines refer to, if access to Ignition goes by address.
func awsSubnetsWithMachines(s scope) []*manifest.Node {
	if len(awsIgnitionSources.read(s)) == 0 {
		return nil
	}
	isUsed := map[string]bool{}
	for _, m := range s.generation.Clusters[0].Machines() {
		isUsed[m.Subnet.String()] = true
	}
	var subnets []*manifest.Node
	for _, subnet := range s.all("spec.network.subnets[]") {
		if isUsed[subnet.Key("id").Text()] && subnet.Key("isPublic").Text() != "true" {
			subnets = append(subnets, subnet)
		}
	}
	return subnets
}

// The sources of Azure.
var (
	azureNetwork            = at("virtual network", "spec.networkSpec.vnet.cidrBlocks[]")
	azureSubnets            = at("subnet", "spec.networkSpec.subnets[].cidrBlocks[]")
	azureControlPlaneSubnet = at("control plane subnet", "spec.networkSpec.subnets[?role=control-plane].cidrBlocks[]")
	azureSources            = at("SSH or API source range", "source").
				then(azureSourceRange).
				in(azureInboundRules)

	azureStatedAPIAddress = at("internal load balancer address", "spec.networkSpec.apiServerLB.frontendIPs[].privateIP")
	azureAPIAddress       = source{name: azureStatedAPIAddress.name, values: azureStatedAPIAddress.values, compute: readAzureAPIAddress}
)

// readAzureAPIAddress returns the address that the AzureCluster states, or else the provider's default for an internal load balancer.
func readAzureAPIAddress(s scope) []span {
	const providersDefault = "10.0.0.100"
	balancer := s.get("spec.networkSpec.apiServerLB")
	stated := azureStatedAPIAddress.read(s)
	if len(stated) > 0 || balancer.Key("type").Text() != "Internal" {
		return stated
	}
	byDefault := parseSpan(providersDefault, balancer.Key("frontendIPs"))
	byDefault.text = providersDefault + " (the default)"
	return []span{byDefault}
}

// azureInboundRules returns the rules that let SSH or the API in on a private cluster.
// It reads the first subnet's, since all subnets share one security group.
func azureInboundRules(s scope) []*manifest.Node {
	if !s.hasPrivateAPI() {
		return nil
	}
	var rules []*manifest.Node
	for _, rule := range s.all("spec.networkSpec.subnets[0].securityGroup.securityRules[?destinationPorts=22|6443|*]") {
		if rule.Key("action").Text() != "Deny" && rule.Key("direction").Text() != "Outbound" {
			rules = append(rules, rule)
		}
	}
	return rules
}

// azureSourceRange returns a rule's source as a range. It drops a single address, and any other service tag.
func azureSourceRange(_ scope, source string) string {
	switch {
	case source == "*" || source == "Internet":
		return "0.0.0.0/0"
	case strings.Contains(source, "/"):
		return source
	default:
		return ""
	}
}

var gcpSubnets = at("subnet", "cidrBlock").in(gcpDistinctSubnets)

// gcpDistinctSubnets returns each subnet once, since the masters and the workers may share an existing one.
func gcpDistinctSubnets(s scope) []*manifest.Node {
	listed := s.all("spec.network.subnets[]")
	var subnets []*manifest.Node
	for i, subnet := range listed {
		if i == 0 || subnet.Key("name").Text() != listed[i-1].Key("name").Text() {
			subnets = append(subnets, subnet)
		}
	}
	return subnets
}
