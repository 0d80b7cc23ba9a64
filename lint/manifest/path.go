package manifest

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// Path returns the steps from the top of the node's object to the node.
func (n *Node) Path() fieldpath.Path {
	var path fieldpath.Path
	for ; n.parent != nil; n = n.parent {
		path = append(path, n.Step())
	}
	slices.Reverse(path)
	return path
}

// Step returns the last step of the node's path.
func (n *Node) Step() fieldpath.Step {
	switch {
	case n.isEmbeddedRoot():
		return fieldpath.Step{Kind: fieldpath.Embedded}
	case n.index >= 0:
		return fieldpath.Step{Kind: fieldpath.Index, Index: int(n.index)}
	default:
		return fieldpath.Step{Key: n.key}
	}
}

func (n *Node) isEmbeddedRoot() bool {
	return n.IsSet() && n.parent != nil && n.parent.kind == stringKind
}

// Get follows a path of keys and indexes, such as "spec.subnet.filters[0].name".
// A step that can select several items finds nothing here; use [Node.All] for those.
func (n *Node) Get(path string) *Node {
	for {
		step, rest, found := fieldpath.Cut(path)
		if !found {
			return n
		}
		n = n.follow(step)
		path = rest
	}
}

// At is [Node.Get] for a parsed path.
func (n *Node) At(path fieldpath.Path) *Node {
	for _, step := range path {
		n = n.follow(step)
	}
	return n
}

func (n *Node) follow(step fieldpath.Step) *Node {
	switch step.Kind {
	case fieldpath.Key:
		return n.Key(step.Key)
	case fieldpath.Index:
		return n.Item(step.Index)
	case fieldpath.Embedded:
		document, _ := n.Embedded(n.text) // text that does not parse becomes a node that is not set
		return document
	default:
		return n.Item(len(n.children))
	}
}

// All returns the values at a path that may select several items, such as "disks[].size". It leaves out those that are not set.
func (n *Node) All(path string) []*Node { return n.appendAll(nil, path) }

func (n *Node) appendAll(found []*Node, path string) []*Node {
	if n == nil || !n.IsSet() {
		return found
	}
	step, rest, hasStep := fieldpath.Cut(path)
	if !hasStep {
		return append(found, n)
	}
	switch step.Kind {
	case fieldpath.Key:
		return n.child(step.Key).appendAll(found, rest)
	case fieldpath.Index, fieldpath.Embedded:
		return n.follow(step).appendAll(found, rest)
	default:
		for _, item := range n.Items() {
			if item.IsSelectedBy(step) {
				found = item.appendAll(found, rest)
			}
		}
		return found
	}
}

// IsSelectedBy reports whether a step from a list selects this item of it.
func (n *Node) IsSelectedBy(step fieldpath.Step) bool {
	switch step.Kind {
	case fieldpath.Index:
		return int(n.index) == step.Index
	case fieldpath.Every:
		return true
	case fieldpath.AllButFirst:
		return n.index > 0
	case fieldpath.Where:
		return step.HasValue(n.textOf(step.Key))
	case fieldpath.WhereNot:
		return !step.HasValue(n.textOf(step.Key))
	default:
		return false
	}
}
