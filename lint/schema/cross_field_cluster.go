package schema

import (
	"net/netip"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file has the rules of the kinds that the installer writes, and of the cluster's Image config.

var imageRules = sync.OnceValue(func() []fieldRule {
	const sources = "spec.registrySources"
	return []fieldRule{
		rule(atMostOneOf("allowedRegistries", "blockedRegistries"), sources).since("4.18"),
		rule(mustSatisfy(isRegistryScope, "be a registry or a repository, with no scheme, tag or digest"),
			sources+".allowedRegistries[]", sources+".blockedRegistries[]", sources+".insecureRegistries[]").since("5.0"),
	}
})

func isRegistryScope(text string) bool {
	_, repository, _ := strings.Cut(text, "/")
	return text != "" && !strings.ContainsAny(repository, ":@") && !strings.Contains(text, "//") && !strings.Contains(text, " ")
}

var infrastructureRules = sync.OnceValue(func() []fieldRule {
	isRange := func(text string) bool {
		_, isValid := parseRange(text)
		return isValid
	}
	rules := []fieldRule{
		rule(all(exactlyIf("uuid", "type", "UUID"), exactlyIf("name", "type", "Name")),
			"spec.platformSpec.nutanix.failureDomains[].cluster", "spec.platformSpec.nutanix.failureDomains[].subnets[]"),
		rule(exactlyIf("hostGroup", "type", "HostGroup"), "spec.platformSpec.vsphere.failureDomains[].zoneAffinity"),
	}
	for _, platform := range []string{"baremetal", "openstack", "vsphere"} {
		spec := "spec.platformSpec." + platform
		rules = append(rules,
			rule(hasOneAddressOfEachFamily, spec+".apiServerInternalIPs", spec+".ingressIPs"),
			rule(mustSatisfy(isAddress, "be an IP address"), spec+".apiServerInternalIPs[]", spec+".ingressIPs[]"),
			rule(mustSatisfy(isRange, "be a range such as 10.0.0.0/16"), spec+".machineNetworks[]"),
			rule(isDistinct, spec+".machineNetworks"),
		)
	}
	return rules
})

func hasOneAddressOfEachFamily(list *manifest.Node) (*manifest.Node, string) {
	first, _ := netip.ParseAddr(list.Item(0).Text()) // one that is not valid is of no family
	second, _ := netip.ParseAddr(list.Item(1).Text())
	if !first.IsValid() || first.BitLen() != second.BitLen() {
		return nil, ""
	}
	return list, "may have only one IPv4 address and one IPv6 address"
}

// infraRules returns those of a kind of Cluster API's providers.
func infraRules(kind string) []fieldRule {
	idOrName := oneOf("id", "name")
	switch kind {
	case "OpenStackMachine":
		return []fieldRule{rule(oneOf("flavor", "flavorID"), "spec")}
	case "NutanixMachine":
		return []fieldRule{rule(all(oneOf("image", "imageLookup"), atMostOneOf("image", "imageLookup")), "spec")}
	case "IBMVPCMachine":
		return []fieldRule{rule(idOrName, "spec.loadBalancerPoolMembers[].loadBalancer", "spec.loadBalancerPoolMembers[].pool",
			"spec.primaryNetworkInterface.securityGroups[]", "spec.placementTarget.dedicatedHost")}
	case "IBMVPCCluster":
		return append(ibmSecurityRules("spec.network.securityGroups[]"),
			rule(idOrName, "spec.network.vpc", "spec.network.loadBalancers[].securityGroups[]", "spec.network.loadBalancers[].subnets[]"),
			rule(all(namesAWholeObject, oneOf("name", "crn", "cosObject")), "spec.image"))
	case "IBMPowerVSCluster":
		return append(ibmSecurityRules("spec.vpcSecurityGroups[]"), rule(idOrName, "spec.loadBalancers[].securityGroups[]", "spec.loadBalancers[].subnets[]"))
	default:
		return nil
	}
}

// ibmSecurityRules returns the rules for a list of IBM Cloud's security groups.
func ibmSecurityRules(group string) []fieldRule {
	source := group + ".rules[].source"
	destination := group + ".rules[].destination"
	remote := all(exactlyIf("cidrSubnetName", "remoteType", "cidr"), exactlyIf("address", "remoteType", "address"), exactlyIf("securityGroupName", "remoteType", "sg"))
	protocol := all(onlyIf("icmpCode", "protocol", "icmp"), onlyIf("icmpType", "protocol", "icmp"), onlyIf("portRange", "protocol", "tcp", "udp"))
	return []fieldRule{
		rule(oneOf("id", "name"), group),
		rule(all(exactlyIf("source", "direction", "inbound"), exactlyIf("destination", "direction", "outbound")), group+".rules[]"),
		rule(protocol, source, destination),
		rule(isPortRange, source+".portRange", destination+".portRange"),
		rule(remote, source+".remotes[]", destination+".remotes[]"),
	}
}

func isPortRange(ports *manifest.Node) (*manifest.Node, string) {
	least, hasLeast := ports.Key("minimumPort").Int()
	most, hasMost := ports.Key("maximumPort").Int()
	if hasLeast && hasMost && least <= most || ports.Key("minimumPort").IsUnknown() || ports.Key("maximumPort").IsUnknown() {
		return nil, ""
	}
	return ports, "must have a minimumPort, and a maximumPort that is not below it"
}

func namesAWholeObject(image *manifest.Node) (*manifest.Node, string) {
	keys := []string{"cosInstance", "cosBucket", "cosObject"}
	if count := countKeys(image, keys); count == 0 || count == len(keys) {
		return nil, ""
	}
	return image, "must have all of cosInstance, cosBucket and cosObject, or none"
}
