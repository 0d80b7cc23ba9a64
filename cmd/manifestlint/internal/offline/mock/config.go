package mock

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Config is the install-config from which a mock cloud is derived.
type Config struct{ *cluster.InstallConfig }

// PlatformValue returns the text at a path in the platform section.
func (c Config) PlatformValue(path string) string {
	return c.Platform().Get(path).Text()
}

// PlatformValues returns the texts at some paths in the platform section, in order, without blanks or duplicates.
func (c Config) PlatformValues(paths ...string) []string {
	var nodes []*manifest.Node
	for _, path := range paths {
		nodes = append(nodes, c.Platform().All(path)...)
	}
	return Values(nodes)
}

// PoolValues returns the texts of [cluster.InstallConfig.InEveryPool], in order, without blanks or duplicates.
func (c Config) PoolValues(path string) []string {
	return Values(c.InEveryPool(path))
}

// BaseDomain returns the base domain, without a trailing dot.
func (c Config) BaseDomain() string {
	return strings.TrimSuffix(c.Root.Key("baseDomain").Text(), ".")
}

// CheckNoServiceEndpoints returns an error if the config sets its own service endpoints, which might bypass the proxy.
func (c Config) CheckNoServiceEndpoints() error {
	endpoints := c.Platform().Key("serviceEndpoints")
	if !endpoints.IsEmpty() {
		return Unsupported(endpoints, "does not support custom serviceEndpoints; remove that key")
	}
	return nil
}

// Unsupported returns an error, positioned at a node, that says why a config cannot be run offline.
func Unsupported(node *manifest.Node, format string, args ...any) error {
	return &manifest.Problem{Kind: "invalid", Position: node.Position(), Message: "an offline run " + fmt.Sprintf(format, args...)}
}

// Values returns the texts of some nodes, in order, without blanks or duplicates.
func Values(nodes []*manifest.Node) []string {
	texts := make([]string, len(nodes))
	for i, node := range nodes {
		texts[i] = node.Text()
	}
	return Union(texts)
}

// Union returns the items of all the lists, in order, without blanks or duplicates.
func Union(lists ...[]string) []string {
	var union []string
	seen := map[string]bool{}
	for _, item := range slices.Concat(lists...) {
		if item != "" && !seen[item] {
			seen[item] = true
			union = append(union, item)
		}
	}
	return union
}
