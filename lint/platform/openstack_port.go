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
	capiSubnetKeys = []string{
		"cidr", "description", "gatewayIP", "ipVersion", "ipv6AddressMode", "ipv6RAMode", "notTags", "notTagsAny", "projectID",
	}
	mapiSubnetKeys = []string{
		"cidr", "description", "gateway_ip", "ipVersion", "ipv6AddressMode", "ipv6RaMode", "notTags", "notTagsAny", "projectId", "tenantId",
	}
)

// neutronFilter reads the conditions of a search.
func neutronFilter(path string, keys []string) Source {
	return searchTerms(path, keys...).then(withSharedKey)
}

// withSharedKey renames the two conditions for which only Machine API has these keys.
func withSharedKey(_ *View, term string) string {
	term = strings.ReplaceAll(term, "gateway_ip=", "gatewayip=")
	return strings.ReplaceAll(term, "tenantid=", "projectid=")
}

// capiSubnetName reads what identifies a subnet. The installer searches by one tag, as tagsAny in one layer and as tags in the other.
func capiSubnetName() Source {
	return id("id").orElse(at("filter.tagsAny[]", "filter.tags[]", "filter.name"))
}

func mapiSubnetName() Source {
	return id("uuid", "filter.id").orElse(at("filter.tags", "filter.tagsAny", "filter.name"))
}

func capiGroups(list string) Source { return at(list).namedBy(id("id").orElse(at("filter.name"))) }

// addressPairs reads each allowed address, followed by its MAC address if it has one.
func addressPairs() Source {
	return at("allowedAddressPairs[]").as("{ipAddress} {macAddress}").then(trimmed).undoneBy(untrimmed)
}

func trimmed(_ *View, text string) string { return strings.TrimSpace(text) }

func untrimmed(_ *View, value newValue) string { return cmp.Or(value.inOtherLayer, value.text+" ") }

// firstPortRows returns the details of the first port.
func firstPortRows(capiNetwork, mapiNetwork Source) []Row {
	mapiPairs := at("noAllowedAddressPairs").without("true", "false").readOnly().
		plusComputed(virtualAddresses)
	rows := []Row{
		row("network", capiNetwork, mapiNetwork).skipIf("in a dual-stack cluster, if only Machine API sets it", isLookedUpForMAPI),
		row("address pairs", addressPairs(), mapiPairs).skipIf("if the input has no Infrastructure", lacksInfrastructure),
	}
	return append(rows, portRows(missingField)...)
}

// otherPortRows returns the details of each port after the first.
func otherPortRows() []Row {
	rows := []Row{
		row("subnets",
			at("fixedIPs[].subnet").namedBy(capiSubnetName()),
			at("subnets[]").namedBy(mapiSubnetName()).and(id("fixedIPs[].subnetID"))),
		row("address pairs", addressPairs(), addressPairs().alsoReads("noAllowedAddressPairs")),
	}
	return append(rows, portRows(at)...)
}

// missingField is like at, for fields that the API does not have in this place, so that only a default can apply.
func missingField(paths ...string) Source {
	s := at(paths...)
	for i := range s.hints {
		s.hints[i].isMissing = true
	}
	return s
}

func machinesTrunk(m *View) string { return m.Spec.Key("trunk").Text() }

// portRows returns the details that every port has. Machine API has some of them only in its "ports", and not in its "networks",
// from which the first port always comes. Those are read with inPort.
func portRows(inPort func(paths ...string) Source) []Row {
	mapiTags := at("portTags[]", "subnets[].portTags[]").and(inPort("tags[]"))
	return []Row{
		row("network filter", neutronFilter("network.filter", capiFilterKeys), neutronFilter("filter", mapiFilterKeys)),
		row("subnet filter", neutronFilter("fixedIPs[].subnet.filter", capiSubnetKeys), neutronFilter("subnets[].filter", mapiSubnetKeys)),
		row("fixed address", at("fixedIPs[].ipAddress").partOfItem(), inPort("fixedIPs[].ipAddress").partOfItem()),
		samePath("vNIC type", at("vnicType").or("normal")),
		row("port security",
			at("disablePortSecurity").mapValues("true", "false", "false", "true").or("true"),
			at("portSecurity").or("true")),
		row("tags", at("tags[]"), mapiTags),
		row("trusted function", at("profile.trustedVF").or("false"), at("profile.trusted").or("false")),
		row("hardware offload",
			at("profile.ovsHWOffload").or("false"),
			at("profile.capabilities").then(hasSwitchdev).undoneBy(asCapabilities).alsoReads("profile").
				or("false")),
		row("MAC address", at("macAddress").anyCase(), inPort("macAddress").anyCase()),
		row("administrative state", at("adminStateUp").or("true"), inPort("adminStateUp").or("true")),
		row("host", at("hostID"), inPort("hostID")),
		row("description", at("description"), inPort("description")),
		row("name suffix", at("nameSuffix"), inPort("nameSuffix")),
		row("security groups", capiGroups("securityGroups[]"), inPort("securityGroups[]").asID()),
		row("trunk",
			at("trunk").orComputed(machinesTrunk).or("false"),
			inPort("trunk").orComputed(machinesTrunk).or("false")),
	}
}

func hasSwitchdev(_ *View, capabilities string) string {
	if strings.Contains(capabilities, "switchdev") {
		return "true"
	}
	return "false"
}

func asCapabilities(_ *View, value newValue) string {
	if value.text == "true" {
		return `["switchdev"]`
	}
	return "[]"
}

// isLookedUpForMAPI reports whether the installer finds the network of two subnets, and tells only Machine API.
func isLookedUpForMAPI(capi, _ *View) bool {
	return capi.field("network").IsEmpty() && len(capi.field("fixedIPs").Items()) > 1
}

func lacksInfrastructure(m, _ *View) bool { return !m.Infrastructure.IsSet() }

// virtualAddresses returns the addresses that Machine API's provider lets a network's port answer for.
func virtualAddresses(m *View) []string {
	status := m.Infrastructure.Get("status.platformStatus.openstack")
	if m.field("noAllowedAddressPairs").IsTrue() || status.Get("loadBalancer.type").Text() == "UserManaged" {
		return nil
	}
	var addresses []string
	for _, address := range slices.Concat(status.All("apiServerInternalIPs[]"), status.All("ingressIPs[]")) {
		addresses = append(addresses, address.Text())
	}
	return addresses
}
