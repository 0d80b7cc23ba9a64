package schema

import (
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// ingressRules are those of an IngressController. The operator of an older release cannot use what a later API rejects, so they hold for all.
var ingressRules = sync.OnceValue(func() []fieldRule {
	const (
		balancer = "spec.endpointPublishingStrategy.loadBalancer"
		classic  = balancer + ".providerParameters.aws.classicLoadBalancer"
		network  = balancer + ".providerParameters.aws.networkLoadBalancer"
		request  = "spec.httpHeaders.actions.request[]"
		response = "spec.httpHeaders.actions.response[]"
	)
	allocationID := regexp.MustCompile(`^eipalloc-[[:xdigit:]]{17}$`)
	return []fieldRule{
		rule(mustSatisfy(isDomain, "be a DNS name in lower case, with at most 63 characters between two dots"), "spec.domain"),
		rule(leavesRoomForRouter, "spec.domain"),

		rule(notIf("providerParameters.aws.networkLoadBalancer.eipAllocations", "scope", "Internal"), balancer),
		rule(notIf("providerParameters.openstack.floatingIP", "scope", "Internal"), balancer),
		rule(onlyIf("openstack", "type", "OpenStack"), balancer+".providerParameters"),
		rule(mustSatisfy(isAddress, "be an IP address"), balancer+".providerParameters.openstack.floatingIP"),
		rule(hasSomeSubnets, classic+".subnets", network+".subnets"),
		rule(isDistinct, classic+".subnets.ids", classic+".subnets.names", network+".subnets.ids", network+".subnets.names", network+".eipAllocations"),
		rule(mustSatisfy(isSubnetName, `be a subnet's name, which has no comma and does not start with "subnet-"`), classic+".subnets.names[]", network+".subnets.names[]"),
		rule(mustSatisfy(allocationID.MatchString, `be "eipalloc-" and 17 hexadecimal digits`), network+".eipAllocations[]"),
		rule(hasAnAddressForEachSubnet, network),

		rule(exactlyIf("set", "type", "Set"), request+".action", response+".action"),
		rule(mustSatisfy(isChangeableHeader, "not be Strict-Transport-Security, Proxy, Host, Cookie or Set-Cookie"), request+".name", response+".name"),
		rule(headerValue("req"), request+".action.set"),
		rule(headerValue("res"), response+".action.set"),

		rule(mustSatisfy(isKeepAliveTimeout, "be a duration in ms, s or m, from 1ms to 15m"), "spec.tuningOptions.httpKeepAliveTimeout"),
		rule(mustSatisfy(isConnectionLimit, "be 0, -1, or from 2000 to 2000000"), "spec.tuningOptions.maxConnections"),
	}
})

func isDomain(text string) bool {
	isTooLong := func(label string) bool { return len(label) > validation.DNS1123LabelMaxLength }
	return len(validation.IsDNS1123Subdomain(text)) == 0 && !slices.ContainsFunc(strings.Split(text, "."), isTooLong)
}

// leavesRoomForRouter checks the name that the operator gives the router, below the domain.
func leavesRoomForRouter(domain *manifest.Node) (*manifest.Node, string) {
	host := "router-" + manifest.IdentityOf(domain).Name + "." + domain.Text()
	if len(host) <= validation.DNS1123SubdomainMaxLength {
		return nil, ""
	}
	return domain, fmt.Sprintf("is too long: with \"router-\" and the controller's name before it, it has %d characters, and may have 253", len(host))
}

func isAddress(text string) bool {
	address, err := netip.ParseAddr(text)
	return err == nil && address.Zone() == "" && !address.Is4In6()
}

func isSubnetName(text string) bool {
	return !strings.Contains(text, ",") && !strings.HasPrefix(text, "subnet-")
}

func countSubnets(subnets *manifest.Node) int {
	return len(subnets.Key("ids").Items()) + len(subnets.Key("names").Items())
}

func hasSomeSubnets(subnets *manifest.Node) (*manifest.Node, string) {
	const most = 10
	count := countSubnets(subnets)
	if count >= 1 && count <= most || subnets.Key("ids").IsUnknown() || subnets.Key("names").IsUnknown() {
		return nil, ""
	}
	return subnets, fmt.Sprintf("must list from 1 to %d subnets under ids and names together, but lists %d", most, count)
}

func hasAnAddressForEachSubnet(balancer *manifest.Node) (*manifest.Node, string) {
	allocations := balancer.Key("eipAllocations")
	subnets := countSubnets(balancer.Key("subnets"))
	isUnknown := balancer.Get("subnets.ids").IsUnknown() || balancer.Get("subnets.names").IsUnknown()
	if !allocations.IsList() || isUnknown || subnets == 0 || len(allocations.Items()) == subnets {
		return nil, ""
	}
	return allocations, fmt.Sprintf("must have one item for each of the %d subnets, but has %d", subnets, len(allocations.Items()))
}

func isChangeableHeader(name string) bool {
	return !slices.Contains([]string{"strict-transport-security", "proxy", "host", "cookie", "set-cookie"}, strings.ToLower(name))
}

// headerValue checks the HAProxy expressions in a header's value. The side is "req" or "res".
func headerValue(side string) fieldCheck {
	const flags = `(?:\{[-+]?[QXE](?:,[-+]?[QXE])*\})?`
	sample := `(?:ssl_c_der|` + side + `\.hdr\([-[:alnum:]]+\))`
	expressions := regexp.MustCompile(`%%|%` + flags + `\[` + sample + `(?:,lower|,base64)*\]`)
	isValid := func(text string) bool {
		plain := expressions.ReplaceAllString(text, "")
		return !strings.ContainsFunc(plain, func(char rune) bool { return char == '%' || char < ' ' || char == '\x7f' })
	}
	// The check is on the map that holds the value, since %{+Q} in that looks like a placeholder.
	return func(set *manifest.Node) (*manifest.Node, string) {
		if value := set.Key("value"); value.IsMasked() || isValid(value.Text()) {
			return nil, ""
		}
		// The value is left out, since a header may carry a token.
		return set, "has a value that may use % only as %%, %[ssl_c_der] or %[" + side + ".hdr(NAME)], with no converter but lower and base64"
	}
}

func isKeepAliveTimeout(text string) bool {
	const longest = 15 * time.Minute
	duration, err := time.ParseDuration(text)
	hasOtherUnit := strings.ContainsAny(text, "hnuµμ+-")
	return err == nil && !hasOtherUnit && duration >= time.Millisecond && duration <= longest
}

func isConnectionLimit(text string) bool {
	const least, most = 2000, 2_000_000
	limit, _ := strconv.Atoi(text) // the schema has checked the type
	return limit == 0 || limit == -1 || limit >= least && limit <= most
}
