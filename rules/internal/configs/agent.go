package configs

import (
	"net"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// Agent is the rule agent-config-invalid.
var Agent = lint.Rule{
	ID:       "agent-config-invalid",
	Severity: lint.Error,
	Summary:  "the hosts of the agent-config do not fit the install-config, or each other",
	Why: "The installer rejects some of these mistakes. With the others it builds an image, and the hosts then wait for ever " +
		"for one that has no network, or does not exist.",
	Fix: "Correct the host in agent-config.yaml, or the replicas and the machine network in install-config.yaml.",
	Notes: "The agent-config need not list every host, so fewer hosts than replicas is a warning. Addresses are compared only with " +
		"a machine network that the install-config names. The rest of a networkConfig is not checked.",
	Auxiliary: true,
	On:        onConfigs,
	Check:     checkAgentConfig,
}

func checkAgentConfig(p *lint.Pass, g *cluster.Generation) {
	agentConfig := lookup.Find(g, "", manifest.KindAgentConfig)
	if agentConfig == nil {
		return
	}
	p.Checked()
	hosts := agentConfig.Root.Key("hosts")
	for _, host := range hosts.Items() {
		if host.IsMap() {
			checkInterfaces(p, host)
			checkRootDeviceHints(p, host)
		}
	}
	reportRepeats(p, hosts.All("[].hostname"), strings.ToLower)
	reportRepeats(p, hosts.All("[].interfaces[].macAddress"), canonicalMAC)

	config := g.Clusters[0].Config
	checkAddresses(p, agentConfig.Root, config)
	if config != nil {
		checkHostCounts(p, hosts, config)
	}
}

func checkInterfaces(p *lint.Pass, host *manifest.Node) {
	interfaces := host.Key("interfaces")
	if interfaces.IsEmpty() && !interfaces.IsUnknown() {
		p.Report(findingAt(interfaces, "is required: a host is recognised by the MAC address of an interface"))
	}
	for _, entry := range interfaces.Items() {
		mac := entry.Key("macAddress")
		require(p, mac)
		if problem := whyNotMAC(mac); problem != "" {
			p.Report(findingAt(mac, "is %.80q, %s", mac.Text(), problem))
		}
		checkAgainstNetworkConfig(p, entry, host.Key("networkConfig"))
	}
}

// whyNotMAC says why a network card cannot have this address, or returns "".
func whyNotMAC(node *manifest.Node) string {
	const length, multicastBit = 6, 1
	if !isGiven(node) {
		return ""
	}
	address, err := net.ParseMAC(node.Text())
	switch {
	case err != nil || len(address) != length:
		return "which is not a MAC address, such as 52:54:00:12:34:56"
	case address[0]&multicastBit != 0:
		return "which is a multicast address; the first byte must be even"
	default:
		return ""
	}
}

func canonicalMAC(text string) string {
	if address, err := net.ParseMAC(text); err == nil {
		return address.String()
	}
	return text
}

// checkAgainstNetworkConfig compares one of a host's interfaces with its networkConfig. At boot, the name in that is replaced
// by the real name of the card with this MAC address, so the two must agree.
func checkAgainstNetworkConfig(p *lint.Pass, entry, networkConfig *manifest.Node) {
	name := entry.Key("name")
	configured := networkConfig.All("interfaces[].name")
	if !isGiven(name) || len(configured) == 0 || lookup.AnyUnknown(configured) {
		return
	}
	// A card may be named only as the port of a bond, or the base of a VLAN.
	mentions := networkConfig.Key("interfaces").FindBelow(func(node *manifest.Node) bool { return node.Text() == name.Text() })
	if len(mentions) == 0 {
		finding := warningAt(name, "is %.80q, but networkConfig has no interface of that name, so this card is not configured", name.Text())
		p.Report(withRelated(finding, configured[0], "an interface of networkConfig"))
	}
	mac := entry.Key("macAddress")
	for _, other := range configured {
		otherMAC := other.Parent().Key("mac-address")
		// The ports of a bond may be given its address.
		isCard := other.Text() == name.Text() && other.Parent().Key("type").Text() == "ethernet"
		if isCard && isGiven(mac) && isGiven(otherMAC) && canonicalMAC(mac.Text()) != canonicalMAC(otherMAC.Text()) {
			finding := warningAt(otherMAC, "is %.80q, but the host's interface %.80q has %.80q", otherMAC.Text(), name.Text(), mac.Text())
			p.Report(withRelated(finding, mac, "the address by which the host is recognised"))
		}
	}
}

func checkRootDeviceHints(p *lint.Pass, host *manifest.Node) {
	for _, key := range []string{"wwnWithExtension", "wwnVendorExtension"} {
		if hint := host.Key("rootDeviceHints").Key(key); !hint.IsEmpty() {
			p.Report(findingAt(hint, "is not supported by the agent-based installer; use wwn"))
		}
	}
}

// reportRepeats reports each value that an earlier node has too. Values are compared in the form that canonical gives them.
func reportRepeats(p *lint.Pass, nodes []*manifest.Node, canonical func(string) string) {
	first := map[string]*manifest.Node{}
	for _, node := range nodes {
		if !isGiven(node) {
			continue
		}
		value := canonical(node.Text())
		if earlier := first[value]; earlier != nil {
			p.Report(withRelated(findingAt(node, "is %.80q, which is already in use", node.Text()), earlier, "the first use"))
		} else {
			first[value] = node
		}
	}
}

// A hostPool is the hosts of one role, and how many the install-config wants.
type hostPool struct {
	role          string
	replicas      *manifest.Node
	wanted, hosts int
}

// checkHostCounts counts as the installer does: a host with no role fills the control plane, then the arbiter, then the workers.
func checkHostCounts(p *lint.Pass, hosts *manifest.Node, config *cluster.InstallConfig) {
	pools := hostPoolsOf(config)
	roles := hosts.All("[].role")
	if pools == nil || lookup.AnyUnknown(roles) {
		return
	}
	unassigned := 0
	for _, host := range hosts.Items() {
		role := host.Key("role").Text()
		index := slices.IndexFunc(pools, func(pool hostPool) bool { return pool.role == role })
		switch {
		case role == "":
			unassigned++
		case index < 0:
			return // config-invalid reports the role
		default:
			pools[index].hosts++
		}
	}
	for i := range pools {
		pool := &pools[i]
		taken := min(unassigned, max(0, pool.wanted-pool.hosts))
		if pool.role == "worker" {
			taken = unassigned
		}
		pool.hosts += taken
		unassigned -= taken
		reportHostCount(p, hosts, *pool)
	}
}

// hostPoolsOf returns the pools in the order in which they are filled, or nil if the size of one is not known.
func hostPoolsOf(config *cluster.InstallConfig) []hostPool {
	masters := hostPool{role: "master", replicas: config.Root.Get("controlPlane.replicas")}
	arbiters := hostPool{role: "arbiter", replicas: config.Root.Get("arbiter.replicas")}
	workers := hostPool{role: "worker", replicas: config.Root.Get("compute[0].replicas")}
	if arbiters.replicas.IsUnknown() {
		return nil
	}
	arbiters.wanted, _ = arbiters.replicas.Int()
	for i, pool := range config.Pools() {
		replicas, known := pool.Replicas()
		switch {
		case !known:
			return nil
		case i == 0:
			masters.wanted = replicas
		default:
			workers.wanted += replicas
		}
	}
	return []hostPool{masters, arbiters, workers}
}

func reportHostCount(p *lint.Pass, hosts *manifest.Node, pool hostPool) {
	if pool.hosts == 0 || pool.hosts == pool.wanted {
		return
	}
	finding := findingAt(hosts, "has %d with the role %s, but the install-config asks for %d", pool.hosts, pool.role, pool.wanted)
	finding.Subject = pool.role + " hosts"
	if pool.hosts < pool.wanted {
		finding.Severity = lint.Warning
		finding.Message += "; the install waits until the others have booted, with DHCP"
	}
	p.Report(withRelated(finding, pool.replicas, "the number of replicas"))
}
