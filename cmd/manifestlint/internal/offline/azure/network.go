package azure

import (
	"net/netip"
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
)

func (a *account) subnetNames() []string {
	return a.Settings("controlPlaneSubnet", "computeSubnet", "subnets[].name")
}

func networkID(c *standin.Call) string {
	return "/subscriptions/" + subscription + "/resourceGroups/" + c.PathValue("group") + "/providers/Microsoft.Network/virtualNetworks/" + c.PathValue("network")
}

func (a *account) virtualNetwork(c *standin.Call) standin.Reply {
	return standin.JSON(object{"id": networkID(c), "name": c.PathValue("network"), "location": a.region, "properties": object{
		"addressSpace": object{"addressPrefixes": a.Networks()},
		"subnets":      standin.Each(c, a.subnetNames(), func(name string) object { return a.subnet(c, name) }),
	}})
}

// subnet gives one range under one key, and two under another, as Azure does.
func (a *account) subnet(c *standin.Call, name string) object {
	names := standin.Union(a.subnetNames(), []string{name})
	index := max(0, slices.Index(names, name))
	v4, v6 := a.Blocks(len(names)+1, false)[index], a.Blocks(len(names)+1, true)[index]
	properties := object{"addressPrefix": v4}
	if v6.IsValid() {
		properties = object{"addressPrefixes": []netip.Prefix{v4, v6}}
	}
	return object{"id": networkID(c) + "/subnets/" + name, "name": name, "properties": properties}
}

// freeAddresses also offers the first address of each subnet that Azure does not keep for itself.
func (a *account) freeAddresses(c *standin.Call) standin.Reply {
	count := len(a.subnetNames()) + 1
	var offered []netip.Addr
	for _, block := range slices.Concat(a.Blocks(count, false), a.Blocks(count, true)) {
		if block.IsValid() {
			offered = append(offered, block.Addr().Next().Next().Next().Next())
		}
	}
	return standin.JSON(object{"available": true, "availableIPAddresses": standin.Shuffled(c, c.Pattern, offered)})
}
