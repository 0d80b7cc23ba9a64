package schema

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// hasPath reports whether a node is at a path in its object, in which [] matches any index.
func hasPath(node *manifest.Node, path string) bool {
	return slices.Equal(node.Path().WithoutIndexes(), fieldpath.Parse(path))
}

// isWithin reports whether a node is outer, or is below it. Nothing counts as below the top of
// the object, so that a violation of the whole object does not hide those of its fields.
func isWithin(node, outer *manifest.Node) bool {
	if outer.Parent() == nil {
		return node.Parent() == nil
	}
	return node.Path().IsWithin(outer.Path())
}

// isProviderSpec reports whether a node is the providerSpec.value of a machine.
func isProviderSpec(node *manifest.Node) bool {
	return node.Name() == "value" && node.Parent() != nil && node.Parent().Name() == "providerSpec"
}

// isInProviderSpec reports whether a node is below the providerSpec.value of a machine.
func isInProviderSpec(node *manifest.Node) bool {
	for parent := node.Parent(); parent != nil; parent = parent.Parent() {
		if isProviderSpec(parent) {
			return true
		}
	}
	return false
}

// locate returns the node at one of the validator's paths. They are not in the syntax of package
// fieldpath: a key that holds dots has no quotes, so only the object can tell where a key ends.
func locate(node *manifest.Node, path string) *manifest.Node {
	path = strings.TrimPrefix(path, ".")
	if path == "" || path == "<nil>" {
		return node
	}
	var found *manifest.Node
	var longest string
	for _, child := range node.Children() {
		forms := []string{child.Name(), "[" + child.Name() + "]"}
		if node.IsList() {
			forms = []string{child.Step().String()}
		}
		for _, form := range forms {
			if len(form) > len(longest) && startsWithStep(path, form) {
				found = child
				longest = form
			}
		}
	}
	if found == nil {
		return node.Get(path)
	}
	return locate(found, path[len(longest):])
}

// startsWithStep reports whether one of the validator's paths starts with a whole key or index.
func startsWithStep(path, step string) bool {
	rest, found := strings.CutPrefix(path, step)
	if !found {
		return false
	}
	return rest == "" || rest[0] == '.' || rest[0] == '['
}
