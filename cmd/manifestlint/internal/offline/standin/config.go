package standin

import (
	"fmt"
	"math/bits"
	"net/netip"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Config is an install-config, from which an account is derived.
type Config struct{ *cluster.InstallConfig }

// Setting gives a text of the platform's section.
func (c Config) Setting(path string) string { return c.Platform().Get(path).Text() }

// Settings gives the texts at some paths of the platform's section, in order, without blanks and repeats.
func (c Config) Settings(paths ...string) []string {
	var nodes []*manifest.Node
	for _, path := range paths {
		nodes = append(nodes, c.Platform().All(path)...)
	}
	return Texts(nodes)
}

// InPools gives what the pools, and the default one, have at a path.
func (c Config) InPools(path string) []*manifest.Node {
	nodes := c.Platform().Key("defaultMachinePlatform").All(path)
	for _, pool := range c.Pools() {
		nodes = append(nodes, pool.Node.Key("platform").Key(c.Platform().Name()).All(path)...)
	}
	return nodes
}

// PoolTexts is InPools for texts.
func (c Config) PoolTexts(path string) []string { return Texts(c.InPools(path)) }

// BaseDomain has no final dot.
func (c Config) BaseDomain() string { return strings.TrimSuffix(c.Root.Key("baseDomain").Text(), ".") }

// Texts reads some values, in order, without blanks and repeats.
func Texts(nodes []*manifest.Node) []string {
	texts := make([]string, len(nodes))
	for i, node := range nodes {
		texts[i] = node.Text()
	}
	return Union(texts)
}

// Union joins lists, in order, without blanks and repeats.
func Union(lists ...[]string) []string {
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(slices.Concat(lists...), func(text string) bool {
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
}

// Refusal says why a config cannot be run offline.
func Refusal(at *manifest.Node, format string, args ...any) error {
	return &manifest.Problem{Kind: "invalid", Position: at.Position(), Message: "--offline " + fmt.Sprintf(format, args...)}
}

// RefuseEndpoints refuses a config that names endpoints of its own, which may lie round the proxy.
func (c Config) RefuseEndpoints(key string) error {
	if endpoints := c.Platform().Key(key); !endpoints.IsEmpty() {
		return Refusal(endpoints, "cannot answer for a config with its own %s; remove that key", key)
	}
	return nil
}

// IsLoopback is true of a host that Go's clients reach with no proxy.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return strings.EqualFold(host, "localhost") || err == nil && address.Unmap().IsLoopback()
}

// Networks are the machine networks, or the installer's default. One that does not parse is left for the installer to refuse.
func (c Config) Networks() []netip.Prefix {
	var networks []netip.Prefix
	for _, cidr := range Texts(slices.Concat(c.Root.All("networking.machineNetwork[].cidr"), c.Root.All("networking.machineCIDR"))) {
		if network, err := netip.ParsePrefix(cidr); err == nil {
			networks = append(networks, network.Masked())
		}
	}
	if networks == nil {
		return []netip.Prefix{netip.MustParsePrefix("10.0.0.0/16")}
	}
	return networks
}

// Blocks cuts address ranges for some subnets out of the machine networks of one family, taking them
// in turn. A range is not valid if the config has no such network, or it is too small.
func (c Config) Blocks(count int, ipv6 bool) []netip.Prefix {
	networks := slices.DeleteFunc(c.Networks(), func(network netip.Prefix) bool { return network.Addr().Is6() != ipv6 })
	blocks := make([]netip.Prefix, count)
	if len(networks) == 0 {
		return blocks
	}
	for i := range blocks {
		network := networks[i%len(networks)]
		size := network.Bits() + bits.Len(uint(count))
		if ipv6 {
			size = max(size, 64)
		}
		blocks[i] = nthBlock(network, size, i/len(networks))
	}
	return blocks
}

func nthBlock(network netip.Prefix, size, index int) netip.Prefix {
	address := network.Addr().AsSlice()
	if size > len(address)*8 {
		return netip.Prefix{}
	}
	for bit := size - 1; index > 0; bit, index = bit-1, index>>1 {
		address[bit/8] |= byte(index&1) << (7 - bit%8)
	}
	start, _ := netip.AddrFromSlice(address)
	return netip.PrefixFrom(start, size)
}
