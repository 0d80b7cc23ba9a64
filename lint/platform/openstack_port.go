package platform

import (
	"cmp"
	"slices"
	"strings"
)

// The conditions by which each layer can search for a network, a subnet or a security group, beside its id and its name.
var (
	capiFilterKeys = []string{"description", "notTags", "notTagsAny", "projectID", "tags", "tagsAny"}
	mapiFilterKeys = []string{"description", "notTags", "notTagsAny", "projectId", "tags", "tagsAny", "tenantId"}
	capiSubnetKeys = []string{"cidr", "description", "gatewayIP", "ipVersion", "ipv6AddressMode", "ipv6RAMode", "notTags", "notTagsAny", "projectID"}
	mapiSubnetKeys = []string{"cidr", "description", "gateway_ip", "ipVersion", "ipv6AddressMode", "ipv6RaMode", "notTags", "notTagsAny", "projectId", "tenantId"}
)

func neutronFilter(path string, keys []string) Source {
	sharedKeys := strings.NewReplacer("gateway_ip=", "gatewayip=", "tenantid=", "projectid=")
	return terms(path, keys...).then("by key", func(_ *View, term string) string { return sharedKeys.Replace(term) })
}

// The installer searches by one tag, as tagsAny in one layer and as tags in the other.
func capiSubnetName() Source {
	return id("id").orElse(at("filter.tagsAny[]", "filter.tags[]", "filter.name"))
}

func mapiSubnetName() Source {
	return id("uuid", "filter.id").orElse(at("filter.tags", "filter.tagsAny", "filter.name"))
}

func capiGroups(list string) Source { return at(list).by(id("id").orElse(at("filter.name"))) }

func addressPairs() Source {
	return at("allowedAddressPairs[]").as("{ipAddress} {macAddress}").then("trimmed", func(_ *View, text string) string { return strings.TrimSpace(text) }).
		undoneBy(func(_ *View, s spelling) string { return cmp.Or(s.theirs, s.text+" ") })
}

// portOptions are the details of one port. Machine API has some only in its ports, and the first port is never one of those.
func portOptions(isOther bool) []Row {
	inPort := func(path string) Source { return Source{places: []place{{path: path, isAbsent: !isOther}}} }
	mapiTags := at("portTags[]", "subnets[].portTags[]").and(inPort("tags[]"))
	ownTrunk := func(m *View) string { return m.Spec.Key("trunk").Text() }
	options := []Row{
		row("network filter", neutronFilter("network.filter", capiFilterKeys), neutronFilter("filter", mapiFilterKeys)),
		row("subnet filter", neutronFilter("fixedIPs[].subnet.filter", capiSubnetKeys), neutronFilter("subnets[].filter", mapiSubnetKeys)),
		row("fixed address", at("fixedIPs[].ipAddress").part(), inPort("fixedIPs[].ipAddress").part()),
		alike("vNIC type", at("vnicType").or("normal")),
		row("port security", at("disablePortSecurity").spelt("true", "false", "false", "true").or("true"), at("portSecurity").or("true")),
		row("tags", at("tags[]"), mapiTags),
		row("trusted function", at("profile.trustedVF").or("false"), at("profile.trusted").or("false")),
		row("hardware offload", at("profile.ovsHWOffload").or("false"),
			at("profile.capabilities").then("true if it holds `switchdev`", hasSwitchdev).undoneBy(asCapabilities).reading("profile").or("false")),
		row("MAC address", at("macAddress").anyCase(), inPort("macAddress").anyCase()),
		row("administrative state", at("adminStateUp").or("true"), inPort("adminStateUp").or("true")),
		row("host", at("hostID"), inPort("hostID")),
		row("description", at("description"), inPort("description")),
		row("name suffix", at("nameSuffix"), inPort("nameSuffix")),
		row("security groups", capiGroups("securityGroups[]"), inPort("securityGroups[]").withPlaces(func(p *place) { p.isID = true })),
		row("trunk", at("trunk").orBy("the machine's", ownTrunk).or("false"), inPort("trunk").orBy("the machine's", ownTrunk).or("false")),
	}
	if !isOther {
		return options
	}
	return slices.Concat([]Row{
		row("subnets", at("fixedIPs[].subnet").by(capiSubnetName()), at("subnets[]").by(mapiSubnetName()).and(id("fixedIPs[].subnetID"))),
		row("address pairs", addressPairs(), addressPairs().reading("noAllowedAddressPairs")),
	}, options)
}

func hasSwitchdev(_ *View, capabilities string) string {
	if strings.Contains(capabilities, "switchdev") {
		return "true"
	}
	return "false"
}

func asCapabilities(_ *View, s spelling) string {
	if s.text == "true" {
		return `["switchdev"]`
	}
	return "[]"
}

// isLookedUpForMAPI is true where the installer finds the network of two subnets, and tells only Machine API.
func isLookedUpForMAPI(capi, _ *View) bool {
	return capi.field("network").IsEmpty() && len(capi.field("fixedIPs").Items()) > 1
}

func lacksInfrastructure(m, _ *View) bool { return !m.Infrastructure.IsSet() }

// virtualAddresses are what Machine API's provider lets a network's port answer for.
func virtualAddresses(m *View) []string {
	status := m.Infrastructure.Get("status.platformStatus.openstack")
	if m.field("noAllowedAddressPairs").Text() == "true" || status.Get("loadBalancer.type").Text() == "UserManaged" {
		return nil
	}
	var addresses []string
	for _, address := range slices.Concat(status.All("apiServerInternalIPs[]"), status.All("ingressIPs[]")) {
		addresses = append(addresses, address.Text())
	}
	return addresses
}
