package platform

import (
	"maps"
	"regexp"
	"slices"
	"sync"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/selector"
)

// IsPlainPath reports whether a user's path is one that a row can read: keys, each followed by at most one [] or [0].
func IsPlainPath(path string) bool { return plainPath().MatchString(path) }

var plainPath = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\w-]+(\[0?\])?(\.[\w-]+(\[0?\])?)*$`)
})

// UserRow makes a row of a pair of paths in the user's config file. The map translates Cluster API's values to Machine API's.
func UserRow(capi, mapi string, values map[string]string, fallback string) Row {
	var pairs []string
	for _, value := range slices.Sorted(maps.Keys(values)) {
		pairs = append(pairs, value, values[value])
	}
	return row(capi, at(capi).mapValues(pairs...).or(fallback), at(mapi).or(fallback))
}

// CompareLeaves compares two values that no row describes, scalar by scalar and in any case.
// It reports false if they have different shapes, as a map and a list of pairs do.
func CompareLeaves(name string, have, want *manifest.Node) (match Match, hasSameShape bool) {
	if have.IsMap() != want.IsMap() || have.IsList() != want.IsList() {
		return Match{}, false
	}
	return compare(name, readLeaves(have), readLeaves(want)), true
}

func readLeaves(node *manifest.Node) Reading {
	result := selector.At[*View]("").Using(leavesOf).Then("", toLower).Select(nil, node)
	r := Reading{Value: manifest.Value{Node: node, Unknown: result.Unknown}, Items: result.Items, partial: result.Partial}
	r.summarize()
	return r
}

// leavesOf returns an item such as "outer=inner=value" for each scalar below a node.
func leavesOf(node *manifest.Node) []selector.Item { return appendLeaves(nil, "", node) }

func appendLeaves(items []selector.Item, prefix string, node *manifest.Node) []selector.Item {
	if node.IsScalar() && !node.IsEmpty() {
		return append(items, selector.ScalarItem(prefix, node))
	}
	for _, child := range node.Children() {
		childPrefix := prefix
		if node.IsMap() {
			childPrefix += child.Name() + "="
		}
		items = appendLeaves(items, childPrefix, child)
	}
	return items
}
