package inventory

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file is the part of infra-id-mismatch that looks inside provider specs.

// resourceSuffixes are what the installer adds to the infraID to name a cloud resource.
const resourceSuffixes = `node|lb|controlplane|int|ext|(?:master|worker)(?:-sg|-profile|-subnet)?|control-plane|` +
	`subnet-[a-z0-9-]+|sg-[a-z-]+|rg|vnet|identity|internal|nsg|network|vpc|rhcos[a-z0-9-]*|[mw]@.*|key|power-iaas|loadbalancer(?:-int)?`

// In each, the one group is an infraID: a name, a dash and five random characters.
var (
	ownerTagPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:kubernetes\.io/cluster/|kubernetes\.io_cluster\.|kubernetes-io-cluster-|openshiftClusterID=)` +
			`([a-z0-9-]+-[a-z0-9]{5})$`)
	})
	resourcePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^|/)([a-z0-9][a-z0-9-]*?-[a-z0-9]{5})-(?:` + resourceSuffixes + `)(?:$|/)`)
	})
)

// randomLength is the number of random characters that end an infraID.
const randomLength = 5

// A specText is a value or a key of a provider spec.
type specText struct {
	text string
	node *manifest.Node
}

// checkProviderSpecs finds another cluster's names in a provider spec whose object is rightly labelled.
func checkProviderSpecs(p *lint.Pass, g *cluster.Generation, c *cluster.Cluster) {
	if c.InfraID == "" {
		return
	}
	for _, m := range c.MachinesAndTemplate() {
		if !m.IsReadable() {
			continue
		}
		texts := appendCandidates(nil, m.Spec, c.InfraID)
		other := otherInfraID(texts, c)
		if other == "" || isReportedByLabel(g, other) {
			continue
		}

		var nodes []*manifest.Node
		for _, t := range texts {
			if strings.Contains(t.text, other) {
				nodes = append(nodes, t.node)
			}
		}
		finding := lint.Finding{
			Severity:  foreignIDSeverity(g),
			Subject:   m.Name,
			Predicate: fmt.Sprintf("its provider spec uses infraID %q, but the cluster's infraID is %q", other, c.InfraID),
			Location:  lint.AtNode(nodes[0]),
		}
		for _, node := range nodes[1:] {
			finding.Related = append(finding.Related, lint.Related{Location: lint.AtNode(node), Message: "also uses " + other})
		}
		p.Report(finding)
	}
}

// isReportedByLabel reports whether an object of a generation belongs to another cluster, which then has a finding already.
// In standalone files, that finding says only that there are several clusters.
func isReportedByLabel(g *cluster.Generation, infraID string) bool {
	if g.Extent == cluster.StandaloneFiles {
		return false
	}
	for _, place := range g.InfraIDs {
		if place.String() == infraID {
			return true
		}
	}
	return false
}

// appendCandidates adds the keys and values below a node that are long enough to hold an infraID, and do not hold this one.
func appendCandidates(texts []specText, node *manifest.Node, infraID string) []specText {
	for _, text := range [2]string{node.Name(), node.Text()} {
		couldHoldID := len(text) > 1+randomLength && strings.Contains(text, "-")
		if couldHoldID && !strings.Contains(text, infraID) {
			texts = append(texts, specText{text: text, node: node})
		}
	}
	for _, child := range node.Children() {
		texts = appendCandidates(texts, child, infraID)
	}
	return texts
}

// otherInfraID returns the first infraID in the texts, or "". It skips one that the install-config
// names, since a cluster may use a network that another made.
func otherInfraID(texts []specText, c *cluster.Cluster) string {
	for _, t := range texts {
		id := infraIDIn(t.text, c.InfraID)
		if id == "" {
			continue
		}
		if c.Config == nil || !strings.Contains(c.Config.Root.YAML(), id) {
			return id
		}
	}
	return ""
}

// infraIDIn returns the infraID in an ownership tag or in the name of a cloud resource, or "".
// The patterns are slow, so a cheap test comes before each.
func infraIDIn(text, ownID string) string {
	if strings.Contains(text, "luster") {
		if match := ownerTagPattern().FindStringSubmatch(text); match != nil {
			return match[1]
		}
	}
	if !mayNameResource(text, ownID) {
		return ""
	}
	match := resourcePattern().FindStringSubmatch(text)
	if match == nil || !looksLikeInfraID(match[1], ownID) {
		return ""
	}
	return match[1]
}

// mayNameResource reports whether a text starts with something like an infraID, followed by a dash.
func mayNameResource(text, ownID string) bool {
	for end := 1 + randomLength; end < len(text); end++ {
		isBetweenDashes := text[end] == '-' && text[end-randomLength-1] == '-'
		if isBetweenDashes && looksLikeInfraID(text[:end], ownID) {
			return true
		}
	}
	return false
}

// looksLikeInfraID reports whether a text ends in five random characters, or differs from the cluster's own infraID only in those.
func looksLikeInfraID(text, ownID string) bool {
	name := text[:len(text)-randomLength]
	ending := text[len(text)-randomLength:]
	// The installer's alphabet has no vowels, and a word of five letters has one.
	if strings.Trim(ending, "bcdfghjklmnpqrstvwxz2456789") == "" && ending != "https" {
		return true
	}
	ownName := ownID[:max(0, len(ownID)-randomLength)]
	return name == ownName || strings.HasSuffix(name, "/"+ownName)
}
