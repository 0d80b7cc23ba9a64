package openstack

import (
	"cmp"
	"net/netip"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
)

const (
	externalNetworkID       = "eeeeeeee-eeee-4eee-8eee-eeeeeeeeeeee"
	defaultMachineNetworkID = "cccccccc-cccc-4ccc-8ccc-cccccccccccc"
)

// machineNetworkID returns the ID of the network that the machines are attached to.
func (a account) machineNetworkID() string {
	return cmp.Or(a.PlatformValue("controlPlanePort.network.id"), defaultMachineNetworkID)
}

func describeNetwork(id, name string) object {
	return object{"id": id, "name": cmp.Or(name, id), "mtu": 1500}
}

func getNetwork(c *mock.Call) mock.Reply {
	return mock.JSON(object{"network": describeNetwork(c.PathValue("id"), "")})
}

// listNetworks finds whichever network is requested by ID or name. With neither, it lists the pools' additional networks.
func (a account) listNetworks(c *mock.Call) mock.Reply {
	id := c.FormValue("id")
	name := c.FormValue("name")
	if id == "" && name == "" {
		return mock.List(c, "networks", a.PoolValues("additionalNetworkIDs[]"), describeResource)
	}
	if id == "" {
		id = a.networkID(name)
	}
	return mock.JSON(object{"networks": []object{describeNetwork(id, name)}})
}

// networkID returns the ID of the network with a name. Every name but the external network's means the machines' network.
func (a account) networkID(name string) string {
	if name == a.PlatformValue("externalNetwork") {
		return externalNetworkID
	}
	return a.machineNetworkID()
}

// listSubnets finds whichever subnet is requested by ID or name.
func (a account) listSubnets(c *mock.Call) mock.Reply {
	id := c.FormValue("id")
	name := c.FormValue("name")
	cidr := a.subnetCIDR(cmp.Or(id, name))
	ipVersion := 4
	if cidr.Addr().Is6() {
		ipVersion = 6
	}
	subnet := object{
		"id":         cmp.Or(id, "id-"+name),
		"name":       name,
		"cidr":       cidr,
		"ip_version": ipVersion,
		"network_id": a.machineNetworkID(),
	}
	return mock.JSON(object{"subnets": []object{subnet}})
}

// subnetCIDR returns the nth machine network for the nth subnet of controlPlanePort, and the first for any other subnet.
func (a account) subnetCIDR(idOrName string) netip.Prefix {
	networks := a.MachineNetworks()
	for i, subnet := range a.Platform().All("controlPlanePort.fixedIPs[].subnet") {
		if idOrName == cmp.Or(subnet.Key("id").Text(), subnet.Key("name").Text()) {
			return networks[i%len(networks)]
		}
	}
	return networks[0]
}
