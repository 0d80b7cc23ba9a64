package schema

import (
	"fmt"
	"net/netip"
	"slices"
	"sync"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// networkRules are those of the network operator's Network.
var networkRules = sync.OnceValue(func() []fieldRule {
	const ovn = "spec.defaultNetwork.ovnKubernetesConfig"
	return []fieldRule{
		rule(ipv4Subnet(30), ovn+".ipv4.internalJoinSubnet", ovn+".ipv4.internalTransitSwitchSubnet"),
		rule(ipv4Subnet(29), ovn+".gatewayConfig.ipv4.internalMasqueradeSubnet"),
		rule(ipv6Subnet, ovn+".ipv6.internalJoinSubnet", ovn+".ipv6.internalTransitSwitchSubnet", ovn+".gatewayConfig.ipv6.internalMasqueradeSubnet"),
		rule(onlyIf("full", "mode", "Full"), ovn+".ipsecConfig"),
		rule(isDistinct, "spec.additionalRoutingCapabilities.providers"),
		rule(advertisesThroughFRR, "spec"),
		rule(exactlyIf("noOverlayConfig", "transport", "NoOverlay"), ovn),
		rule(advertisesWithoutOverlay, ovn),
		rule(requiredIf("bgpManagedConfig", "noOverlayConfig.routing", "Managed"), ovn),
		rule(migratesOneThing, "spec.migration"),
	}
})

func ipv4Subnet(mostBits int) fieldCheck {
	isValid := func(text string) bool {
		prefix, isRange := parseRange(text)
		return isRange && prefix.Addr().Is4() && prefix.Bits() <= mostBits && prefix.Addr().As4()[0] > 0
	}
	return mustSatisfy(isValid, fmt.Sprintf("be an IPv4 range of /%d or larger, such as 100.64.0.0/16, whose first number is not 0", mostBits))
}

var ipv6Subnet = mustSatisfy(func(text string) bool {
	const mostBits = 125
	prefix, isRange := parseRange(text)
	return isRange && prefix.Addr().Is6() && prefix.Bits() <= mostBits
}, "be an IPv6 range of /125 or larger, such as fd98::/64")

// parseRange reads a CIDR as the API server does, which rejects an IPv4 address in IPv6's form.
func parseRange(text string) (netip.Prefix, bool) {
	prefix, err := netip.ParsePrefix(text)
	return prefix, err == nil && !prefix.Addr().Is4In6()
}

func advertisesThroughFRR(spec *manifest.Node) (*manifest.Node, string) {
	advertisements := spec.Get("defaultNetwork.ovnKubernetesConfig.routeAdvertisements")
	providers := spec.Get("additionalRoutingCapabilities.providers")
	hasFRR := slices.ContainsFunc(providers.Items(), func(provider *manifest.Node) bool { return provider.Text() == "FRR" })
	if advertisements.Text() != "Enabled" || hasFRR || providers.IsUnknown() {
		return nil, ""
	}
	return advertisements, "can be Enabled only if spec.additionalRoutingCapabilities.providers has FRR"
}

func advertisesWithoutOverlay(ovn *manifest.Node) (*manifest.Node, string) {
	advertisements := ovn.Key("routeAdvertisements")
	if ovn.Key("transport").Text() != "NoOverlay" || advertisements.Text() == "Enabled" {
		return nil, ""
	}
	return advertisements, "must be Enabled if transport is NoOverlay"
}

func migratesOneThing(migration *manifest.Node) (*manifest.Node, string) {
	if migration.Key("networkType").IsEmpty() {
		return nil, ""
	}
	return onlyIf("mtu", "mode", "Live")(migration)
}
