package inventory

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// The installer's endings for what it makes.
const madeEndings = `node|lb|controlplane|int|ext|(?:master|worker)(?:-sg|-profile|-subnet)?|control-plane|subnet-[a-z0-9-]+|sg-[a-z-]+|` +
	`rg|vnet|identity|internal|nsg|network|vpc|rhcos[a-z0-9-]*|[mw]@.*|key|power-iaas|loadbalancer(?:-int)?`

// In each, the one group is an infraID: a name, a dash and five random characters.
var (
	ownerPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:kubernetes\.io/cluster/|kubernetes\.io_cluster\.|kubernetes-io-cluster-|openshiftClusterID=)([a-z0-9-]+-[a-z0-9]{5})$`)
	})
	madePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^|/)([a-z0-9][a-z0-9-]*?-[a-z0-9]{5})-(?:` + madeEndings + `)(?:$|/)`)
	})
)

// A text is a value or a key of a provider spec.
type text struct {
	text string
	node *manifest.Node
}

// foreignTexts lists those that are long enough to hold an infraID, and do not hold this one.
func foreignTexts(node *manifest.Node, infraID string, texts []text) []text {
	for _, candidate := range [2]string{node.Name(), node.Text()} {
		if len(candidate) > len("-12345") && strings.Contains(candidate, "-") && !strings.Contains(candidate, infraID) {
			texts = append(texts, text{candidate, node})
		}
	}
	for _, child := range node.Children() {
		texts = foreignTexts(child, infraID, texts)
	}
	return texts
}

// checkNamesInside finds another cluster's names in a provider spec whose object is rightly labelled.
func checkNamesInside(p *lint.Pass, g *cluster.Generation, c *cluster.Cluster) {
	for _, m := range c.MachinesAndTemplate() {
		if m.Unreadable != "" || c.InfraID == "" {
			continue
		}
		texts := foreignTexts(m.Spec, c.InfraID, nil)
		other := otherInfraID(texts, c)
		if other == "" || slices.ContainsFunc(g.InfraIDs, func(id manifest.Value) bool { return id.String() == other && g.Kind.IsGeneration() }) {
			continue
		}
		texts = slices.DeleteFunc(texts, func(t text) bool { return !strings.Contains(t.text, other) })
		finding := lint.Finding{
			Subject:   m.Name,
			Predicate: fmt.Sprintf("its provider spec names cluster %q, while it belongs to %q", other, c.InfraID),
			Location:  lint.AtNode(texts[0].node),
		}
		for _, t := range texts[1:] {
			finding.Related = append(finding.Related, lint.Related{Location: lint.AtNode(t.node), Message: "also names " + other})
		}
		if !g.Kind.IsGeneration() {
			finding.Severity = lint.Warning
		}
		p.Report(finding)
	}
}

func otherInfraID(texts []text, c *cluster.Cluster) string {
	for _, t := range texts {
		id := infraIDIn(t.text, c.InfraID)
		// A cluster may stand in a network that another made.
		if id != "" && (c.Config == nil || !strings.Contains(c.Config.Root.YAML(), id)) {
			return id
		}
	}
	return ""
}

func infraIDIn(text, own string) string {
	if strings.Contains(text, "luster") {
		if match := ownerPattern().FindStringSubmatch(text); match != nil {
			return match[1]
		}
	}
	// The installer's alphabet has no vowels, and a word of five letters has one.
	couldBeOne := func(id string) bool {
		name, random := id[:len(id)-5], id[len(id)-5:]
		isRandom := strings.Trim(random, "bcdfghjklmnpqrstvwxz2456789") == "" && random != "https"
		return isRandom || strings.HasSuffix("/"+name, "/"+own[:max(0, len(own)-5)])
	}
	for i := range max(0, len(text)-6) {
		// This test spares nearly every text the pattern.
		if text[i] != '-' || text[i+6] != '-' || !couldBeOne(text[:i+6]) {
			continue
		}
		if match := madePattern().FindStringSubmatch(text); match != nil && couldBeOne(match[1]) {
			return match[1]
		}
	}
	return ""
}
