package additions

import (
	"cmp"
	"encoding/json"
	"net/netip"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
	"github.com/manifestlint/manifestlint/rules/internal/objectcheck"
)

// NetworkSetting is the rule network-setting.
var NetworkSetting = lint.Rule{
	ID:         "network-setting",
	Severity:   lint.Warning,
	Summary:    "a setting of the cluster network cannot work on this platform or with this network plugin",
	Why:        "Nodes never become ready, or large packets between pods are dropped. Most of these settings are hard to change after the install.",
	Fix:        "Change the Network object, or networking in the install-config, as the message describes.",
	FixInRound: "If the value comes from the install-config, correct it there. Otherwise see pkg/asset/manifests/network.go.",
	Notes: "It checks the MTU, the size of OVN's subnets, the hybrid overlay, IPsec, additional networks, and that a third-party network type and its manifests " +
		"come together. The MTU is compared with the platform's usual one, which your network may exceed. address-range checks for overlaps.",
	Auxiliary: true,
	On:        input.Manifests,
	ScansAll:  true,
	Reads:     networkChecks.Reads(),
	Check:     networkChecks.Run,
}

var networkChecks = objectcheck.Parts{
	objectcheck.OnKind(configGroup, "Network", checkPlugin),
	objectcheck.OnKind(operatorGroup, "Network", checkOperatorNetwork),
	objectcheck.OnKind("k8s.cni.cncf.io", "NetworkAttachmentDefinition", checkAttachment),
}

// pluginGroups has the API group of each third-party plugin's own configuration.
var pluginGroups = map[string]string{"operator.tigera.io": "Calico", "cilium.io": "Cilium", "crd.antrea.io": "antrea"}

// checkPlugin compares the network type with the manifests. The installer writes none for a third-party plugin.
func checkPlugin(c objectcheck.Subject) {
	field := c.At("spec.networkType")
	g := c.Generation
	if g.Kind != input.InstallDir || g.Extent < cluster.Complete || g.Damaged || field.IsEmpty() {
		return
	}
	hasWorkload := false
	for _, object := range g.Objects {
		if plugin := pluginGroups[object.Group]; plugin != "" && !strings.EqualFold(plugin, field.Text()) {
			c.WarnField(field, "is %s, but %s is for %s; set networkType in the install-config", objectcheck.Quote(field), g.Subject(object), plugin)
			return
		}
		if slices.Contains([]string{"DaemonSet", "Deployment", "Job", "Subscription"}, object.Kind) {
			hasWorkload = true
		}
	}
	if !hasWorkload && !isBuiltInPlugin(field.Text()) {
		c.WarnField(field, "is %s, but no manifest installs that plugin, so no node will become ready; add the vendor's files to manifests/", objectcheck.Quote(field))
	}
}

func isBuiltInPlugin(name string) bool {
	return slices.Contains([]string{"kuryr", "openshiftsdn", "ovnkubernetes"}, strings.ToLower(name))
}

func checkOperatorNetwork(c objectcheck.Subject) {
	plugin := lookup.Setting(c.Generation, "networking.networkType").Text()
	for _, section := range c.At("spec.defaultNetwork").Children() {
		meantFor, isSection := strings.CutSuffix(section.Name(), "Config")
		if isSection && isBuiltInPlugin(meantFor) && plugin != "" && !strings.EqualFold(meantFor, plugin) && !section.IsEmpty() {
			c.WarnField(section, "is ignored, since the network type is %s", plugin)
		}
	}
	ovn := c.At("spec.defaultNetwork.ovnKubernetesConfig")
	checkMTU(c, ovn)
	checkHybridOverlay(c, ovn)
	checkNodeSubnets(c, ovn)
	if mode := ovn.Get("ipsecConfig.mode"); mode.Text() == "External" && !ovn.Get("gatewayConfig.routingViaHost").IsTrue() {
		c.WarnField(mode, "is External, which encrypts pods' traffic only with gatewayConfig.routingViaHost: true")
	}
	for _, network := range c.All("spec.additionalNetworks[]") {
		checkCNIConfig(c, network.Key("rawCNIConfig"))
	}
}

func checkAttachment(c objectcheck.Subject) { checkCNIConfig(c, c.At("spec.config")) }

func checkCNIConfig(c objectcheck.Subject, config *manifest.Node) {
	// Hiding a credential rewrites the text.
	if !config.IsEmpty() && !config.Content().IsHidden() && config.IsScalar() && !json.Valid([]byte(config.Text())) {
		c.WarnField(config, "is not valid JSON; look for a missing or a trailing comma")
	}
}

// hardwareMTUs has the MTU of the network that the installer creates on each cloud.
var hardwareMTUs = map[string]int{"AWS": 9001, "Azure": 1500, "GCP": 1460, "IBMCloud": 1500}

// checkMTU follows validateOVNKubernetes and getOVNEncapOverhead, in openshift/cluster-network-operator.
func checkMTU(c objectcheck.Subject, ovn *manifest.Node) {
	const geneveOverhead, ipsecOverhead, ethernetMTU, largestJumboMTU = 100, 46, 1500, 9216
	field := ovn.Key("mtu")
	mtu, _ := field.Int()
	if mtu == 0 {
		return
	}
	overhead := geneveOverhead
	if ovn.Get("ipsecConfig.mode").Text() == "Full" {
		overhead += ipsecOverhead
	}
	least := 576
	for _, network := range lookup.Setting(c.Generation, "networking.clusterNetwork").Items() {
		if strings.Contains(network.Key("cidr").Text(), ":") {
			least = 1280
		}
	}
	own := lookup.Platform(c.Generation)
	hardware := hardwareMTUs[own]
	if lookup.Setting(c.Generation, "platform.gcp.network").IsSet() {
		hardware = 8896 // the most that a VPC can have
	}
	switch {
	case mtu < least:
		c.WarnField(field, "is %d, but must be at least %d", mtu, least)
	case hardware > 0 && mtu+overhead > hardware:
		c.WarnField(field, "is %d, but may be at most %d: the network on %s carries %d bytes, and the overlay takes %d", mtu, hardware-overhead, own, hardware, overhead)
	case hardware == 0 && own != "" && mtu <= ethernetMTU && mtu+overhead > ethernetMTU:
		c.WarnField(field, "is %d, but the overlay takes %d more, so without jumbo frames it may be at most %d", mtu, overhead, ethernetMTU-overhead)
	case mtu+overhead > largestJumboMTU:
		c.WarnField(field, "is %d, but the overlay takes %d more, and even jumbo frames carry only %d", mtu, overhead, largestJumboMTU)
	}
}

// checkNodeSubnets follows isV4NodeSubnetLargeEnough: OVN takes an address for each node that the cluster network has room for.
func checkNodeSubnets(c objectcheck.Subject, ovn *manifest.Node) {
	const reserved = 3 // the network's own address, its gateway and its broadcast address
	mostNodes := 0
	for _, network := range lookup.Setting(c.Generation, "networking.clusterNetwork").Items() {
		cidr, err := netip.ParsePrefix(network.Key("cidr").Text())
		if size, _ := network.Key("hostPrefix").Int(); err == nil && cidr.Addr().Is4() && size >= cidr.Bits() && size <= 32 {
			mostNodes += 1 << (size - cidr.Bits())
		}
	}
	for _, path := range []string{"v4InternalSubnet", "ipv4.internalJoinSubnet", "ipv4.internalTransitSwitchSubnet"} {
		subnet, err := netip.ParsePrefix(ovn.Get(path).Text())
		if err == nil && subnet.Addr().Is4() && 1<<(32-subnet.Bits())-reserved <= mostNodes {
			c.WarnField(ovn.Get(path), "is %s, but needs an address for each of the %d nodes that the cluster network has room for", subnet, mostNodes)
		}
	}
}

func checkHybridOverlay(c objectcheck.Subject, ovn *manifest.Node) {
	const defaultVXLANPort, defaultGenevePort = "4789", "6081"
	hybrid := ovn.Key("hybridOverlayConfig")
	if hybrid.IsEmpty() {
		return
	}
	port := hybrid.Key("hybridOverlayVXLANPort")
	number := cmp.Or(port.Text(), defaultVXLANPort)
	if number == cmp.Or(ovn.Key("genevePort").Text(), defaultGenevePort) {
		c.WarnField(port, "is %s, which is also the Geneve port", number)
	}
	if number == defaultVXLANPort && lookup.Platform(c.Generation) == "VSphere" {
		c.WarnField(port, "must be set to another port than %s on vSphere, which drops those packets between hosts", defaultVXLANPort)
	}
	for _, network := range hybrid.Key("hybridClusterNetwork").Items() {
		cidr, err := netip.ParsePrefix(network.Key("cidr").Text())
		if err != nil && !network.Key("cidr").IsEmpty() {
			c.WarnField(network.Key("cidr"), "is %s, which is not an address range", objectcheck.Quote(network.Key("cidr")))
		}
		if size, isNumber := network.Key("hostPrefix").Int(); err == nil && isNumber && size < cidr.Bits() {
			c.WarnField(network.Key("hostPrefix"), "is %d, so one node's subnet is larger than the whole of %s", size, cidr)
		}
	}
}
