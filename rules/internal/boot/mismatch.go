package boot

import (
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/ignition"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Mismatch is the rule ignition-mismatch.
var Mismatch = lint.Rule{
	ID:       "ignition-mismatch",
	Severity: lint.Error,
	Summary:  "the Ignition configs or the metadata.json of one directory come from different runs, or name another cluster",
	Why: "A node cannot fetch its config from a server that it does not reach or trust, so it never joins. " +
		"With another cluster's metadata.json, \"destroy cluster\" deletes the wrong resources.",
	Fix:        "Create all the Ignition configs again in an empty directory, and replace every copy that you have uploaded.",
	FixInRound: "The installer wrote configs that do not match each other: see pkg/asset/ignition/machine and pkg/asset/cluster/metadata.go.",
	Notes: "A config that points at a web server of your own is not compared. Nor is a custom host name or load balancer address, " +
		"unless it is the api-int name of another cluster, or the cluster has an API VIP. A worker may use any pool but master.",
	Auxiliary: true,
	On:        input.Generations,
	Reads:     []manifest.Filter{{Group: "", Kind: "ConfigMap", Where: isRootCA}},
	Check:     checkMismatches,
}

func checkMismatches(p *lint.Pass, g *cluster.Generation) {
	c := g.Clusters[0]
	for _, config := range g.Input.Ignition {
		pointer, isPointer := config.Pointer()
		if !isPointer {
			continue
		}
		checkPool(p, config, pointer)
		// A config of another cluster also trusts another CA, which is the same mistake.
		if !checkHost(p, c, config, pointer) {
			checkAuthority(p, g, config)
		}
	}
	checkMetadata(p, g)
}

func atConfig(config *ignition.Config, field string) manifest.Location {
	return manifest.Location{Field: field, Position: startOf(config.Path)}
}

const sourceField = ".ignition.config.merge[0].source"

func checkPool(p *lint.Pass, config *ignition.Config, pointer ignition.Pointer) {
	role := strings.TrimSuffix(config.Name(), ".ign")
	if (role == "master") != (pointer.Pool == "master") {
		predicate := fmt.Sprintf("fetches the config of the pool %.40q, but should fetch that of %q", pointer.Pool, role)
		p.Report(lint.Finding{Subject: config.Name(), Predicate: predicate, Location: atConfig(config, sourceField)})
	}
}

// checkHost reports a config that points at another cluster, and returns whether it did.
func checkHost(p *lint.Pass, c *cluster.Cluster, config *ignition.Config, pointer ignition.Pointer) bool {
	if c.Infrastructure == nil {
		return false
	}
	expected, source := expectedHosts(c.Infrastructure, pointer.Host)
	if len(expected) == 0 || !p.Known(manifest.ValueOf(source)) {
		return false
	}
	p.Checked()
	if slices.Contains(expected, canonicalHost(pointer.Host)) {
		return false
	}
	p.Report(lint.Finding{
		Subject:   config.Name(),
		Predicate: fmt.Sprintf("fetches its config from %.100s, but this cluster serves it at %s", pointer.Host, strings.Join(expected, " or ")),
		Location:  atConfig(config, sourceField),
		Related:   []lint.Related{{Location: lint.AtNode(source), Message: "the address in the manifests"}},
	})
	return true
}

// expectedHosts returns the cluster's own hosts of the same form as the given one, and the node that they come from.
// There are none for a form that the installer does not write, which the user must have chosen.
func expectedHosts(infrastructure *manifest.Object, host string) ([]string, *manifest.Node) {
	if strings.HasPrefix(canonicalHost(host), "api-int.") {
		node := infrastructure.Root.Get("status.apiServerInternalURI")
		address, err := url.Parse(node.Text())
		if err != nil || address.Hostname() == "" {
			return nil, nil
		}
		return []string{canonicalHost(address.Hostname())}, node
	}
	if _, err := netip.ParseAddr(host); err != nil {
		return nil, nil
	}
	for _, platform := range infrastructure.Root.Get("status.platformStatus").Children() {
		addresses := platform.Key("apiServerInternalIPs")
		var hosts []string
		for _, address := range addresses.Items() {
			hosts = append(hosts, canonicalHost(address.Text()))
		}
		if len(hosts) > 0 {
			return hosts, addresses.Item(0)
		}
	}
	return nil, nil
}

func canonicalHost(host string) string {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.String()
	}
	return strings.ToLower(strings.TrimSuffix(host, "."))
}

func checkAuthority(p *lint.Pass, g *cluster.Generation, config *ignition.Config) {
	authority := rootCA(g)
	if len(authority) == 0 {
		p.Skip("the CA of the machine config server is not in the input")
		return
	}
	trusts, isKnown := config.Trusts(authority)
	switch {
	case trusts:
		p.Checked()
	case !isKnown:
		p.Skip(manifest.Reason(config.Name() + " fetches a CA from a URL"))
	default:
		p.Report(lint.Finding{
			Subject:   config.Name(),
			Predicate: "does not trust the CA of this cluster's machine config server, so it probably comes from another run of the installer",
			Location:  atConfig(config, ".ignition.security.tls.certificateAuthorities"),
		})
	}
}

func isRootCA(object *manifest.Object) bool {
	return object.Name == "root-ca" && object.Namespace == "kube-system"
}

// rootCA returns the CA that the bootstrap serves with or, if there is no bootstrap config, its copy in the manifests.
func rootCA(g *cluster.Generation) []byte {
	for _, config := range g.Input.Ignition {
		if authority := config.RootCA(); len(authority) > 0 {
			return authority
		}
	}
	for _, object := range g.Objects {
		text := object.Root.Key("data").Key("ca.crt").Text()
		if object.Is("", "ConfigMap") && isRootCA(object) && strings.HasPrefix(text, "-----BEGIN CERTIFICATE-----") {
			return []byte(text)
		}
	}
	return nil
}

func checkMetadata(p *lint.Pass, g *cluster.Generation) {
	c := g.Clusters[0]
	if g.Input.Metadata == nil || c.InfraID == "" {
		return
	}
	infraID := g.Input.Metadata.Root.Key("infraID")
	if infraID.Text() == c.InfraID {
		p.Checked()
		return
	}
	location := lint.AtNode(infraID)
	location.Source = manifest.SourceLine{}
	p.Report(lint.Finding{
		Subject:   "metadata.json",
		Predicate: fmt.Sprintf("has the infraID %.60q, but the manifests have %q", infraID.Text(), c.InfraID),
		Location:  location,
	})
}
