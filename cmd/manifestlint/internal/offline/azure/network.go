package azure

import (
	"fmt"
	"net/netip"
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
)

// subnetNames returns the names of the existing subnets in the config.
func (a *account) subnetNames() []string {
	return a.PlatformValues("controlPlaneSubnet", "computeSubnet", "subnets[].name")
}

// networkID returns the resource ID of the virtual network in a call's path.
func networkID(c *mock.Call) string {
	return fmt.Sprintf("/subscriptions/%s/resourceGroups/%s/providers/Microsoft.Network/virtualNetworks/%s",
		subscriptionID, c.PathValue("group"), c.PathValue("network"))
}

func (a *account) getVirtualNetwork(c *mock.Call) mock.Reply {
	var subnets []object
	for _, name := range a.subnetNames() {
		subnets = append(subnets, a.describeSubnet(networkID(c), name))
	}
	return mock.JSON(object{
		"id":       networkID(c),
		"name":     c.PathValue("network"),
		"location": a.region,
		"properties": object{
			"addressSpace": object{"addressPrefixes": a.MachineNetworks()},
			"subnets":      mock.Shuffled(c, c.Pattern, subnets),
		},
	})
}

func (a *account) getSubnet(c *mock.Call) mock.Reply {
	return mock.JSON(a.describeSubnet(networkID(c), c.PathValue("name")))
}

// describeSubnet returns a subnet, whether or not the config names it.
// Like Azure, it uses the key addressPrefix for one block, and addressPrefixes for several.
func (a *account) describeSubnet(networkID, name string) object {
	names := mock.Union(a.subnetNames(), []string{name})
	index := max(0, slices.Index(names, name))
	ipv4 := a.IPv4Blocks(len(names) + 1)
	ipv6 := a.IPv6Blocks(len(names) + 1)[index]
	properties := object{"addressPrefix": ipv4[index]}
	if ipv6.IsValid() {
		properties = object{"addressPrefixes": []netip.Prefix{ipv4[index], ipv6}}
	} else if index == 0 && len(names) > 2 {
		// In a network with more than the usual two subnets, the first has been extended by the spare block.
		properties = object{"addressPrefixes": []netip.Prefix{ipv4[index], ipv4[len(ipv4)-1]}}
	}
	return object{"id": networkID + "/subnets/" + name, "name": name, "properties": properties}
}

// checkAddressAvailability replies that any address is available. It also suggests the first usable address of each subnet.
func (a *account) checkAddressAvailability(c *mock.Call) mock.Reply {
	count := len(a.subnetNames()) + 1
	var addresses []netip.Addr
	for _, block := range slices.Concat(a.IPv4Blocks(count), a.IPv6Blocks(count)) {
		if block.IsValid() {
			addresses = append(addresses, firstUsableAddress(block))
		}
	}
	return mock.JSON(object{"available": true, "availableIPAddresses": mock.Shuffled(c, c.Pattern, addresses)})
}

// firstUsableAddress returns the first address of a subnet that Azure does not reserve for itself.
func firstUsableAddress(block netip.Prefix) netip.Addr {
	const reserved = 4
	address := block.Addr()
	for range reserved {
		address = address.Next()
	}
	return address
}
