package selector

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Root is where paths start. A [manifest.Node] is one. Another may merge several maps, as a pool of the install-config does.
type Root interface {
	// Get follows a path that has only keys. It returns a node that is not set if there is nothing there.
	Get(path string) *manifest.Node
}

// Find returns the nodes that are set at a path, and the location to report for them as a whole.
//
// The location is never nil, but may not be set. It is the first list from which the path takes any number of items,
// or else the one node. A step such as "[?boot=true]" counts as taking one item, if it finds any.
func Find(root Root, path string) (nodes []*manifest.Node, location *manifest.Node) {
	keys, rest := cutKeys(path)
	start := root.Get(keys)
	return start.All(rest), locate(start, rest)
}

// cutKeys splits a path before its first step into a list.
func cutKeys(path string) (keys, rest string) {
	rest = path
	for {
		step, after, found := fieldpath.Cut(rest)
		if !found || step.Kind != fieldpath.Key {
			return path[:len(path)-len(rest)], rest
		}
		rest = after
	}
}

// locate follows a path for as long as it leads to one node.
func locate(node *manifest.Node, path string) *manifest.Node {
	step, rest, found := fieldpath.Cut(path)
	if !found {
		return node
	}
	switch step.Kind {
	case fieldpath.Key:
		return locate(node.Key(step.Key), rest)
	case fieldpath.Index:
		return locate(node.Item(step.Index), rest)
	case fieldpath.Where:
		for _, item := range slices.Backward(node.Items()) {
			if item.IsSelectedBy(step) {
				return locate(item, rest)
			}
		}
	}
	return node
}

// Locate returns the location of the selector's first field, as [Find] does.
func (s Selector[S]) Locate(root Root) *manifest.Node {
	keys, rest := cutKeys(s.Fields[0].Path)
	return locate(root.Get(keys), rest)
}
