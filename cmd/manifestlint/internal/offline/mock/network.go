package mock

import (
	"math/bits"
	"net/netip"
	"slices"
	"strings"
)

// IsLoopback reports whether a host is a loopback name or address. Go's HTTP clients never use a proxy for one.
func IsLoopback(host string) bool {
	if strings.EqualFold(host, "localhost") {
		return true
	}
	address, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return err == nil && address.Unmap().IsLoopback()
}

// MachineNetworks returns the config's machine networks, or the installer's default if it has none.
// It skips a network that does not parse, which the installer will reject.
func (c Config) MachineNetworks() []netip.Prefix {
	nodes := slices.Concat(c.Root.All("networking.machineNetwork[].cidr"), c.Root.All("networking.machineCIDR"))
	var networks []netip.Prefix
	for _, cidr := range Values(nodes) {
		network, err := netip.ParsePrefix(cidr)
		if err == nil {
			networks = append(networks, network.Masked())
		}
	}
	if len(networks) == 0 {
		return []netip.Prefix{netip.MustParsePrefix("10.0.0.0/16")}
	}
	return networks
}

// IPv4Blocks returns CIDR blocks for count subnets, taken from each IPv4 machine network in turn.
// A block is the zero Prefix if there is no such network, or if the network is too small.
func (c Config) IPv4Blocks(count int) []netip.Prefix {
	var networks []netip.Prefix
	for _, network := range c.MachineNetworks() {
		if network.Addr().Is4() {
			networks = append(networks, network)
		}
	}
	return splitNetworks(networks, count, 0)
}

// IPv6Blocks is like [Config.IPv4Blocks], for IPv6. No block is larger than a /64.
func (c Config) IPv6Blocks(count int) []netip.Prefix {
	var networks []netip.Prefix
	for _, network := range c.MachineNetworks() {
		if network.Addr().Is6() {
			networks = append(networks, network)
		}
	}
	return splitNetworks(networks, count, 64)
}

// splitNetworks returns count blocks, taken from each network in turn.
func splitNetworks(networks []netip.Prefix, count, minPrefixLength int) []netip.Prefix {
	blocks := make([]netip.Prefix, count)
	if len(networks) == 0 {
		return blocks
	}
	subnetBits := bits.Len(uint(count))
	for i := range blocks {
		network := networks[i%len(networks)]
		prefixLength := max(network.Bits()+subnetBits, minPrefixLength)
		blocks[i] = nthBlock(network, prefixLength, i/len(networks))
	}
	return blocks
}

// nthBlock divides a network into blocks of the given prefix length, and returns the one at index.
// It returns the zero Prefix if the prefix is longer than an address.
func nthBlock(network netip.Prefix, prefixLength, index int) netip.Prefix {
	address := network.Addr().AsSlice()
	if prefixLength > len(address)*8 {
		return netip.Prefix{}
	}
	// Write the index into the last bits of the prefix, lowest bit first.
	for bit := prefixLength - 1; index > 0; bit-- {
		address[bit/8] |= byte(index&1) << (7 - bit%8)
		index >>= 1
	}
	start, _ := netip.AddrFromSlice(address)
	return netip.PrefixFrom(start, prefixLength)
}
