// Package manifest decodes YAML and JSON into read-only nodes and objects that keep their positions.
//
// Credentials are hidden while a file is loaded, so text taken from a [Node] is safe to show.
// They are still compared, through [Node.Content].
package manifest

import (
	"iter"
	"strings"
)

type nodeKind uint8

const (
	absentKind nodeKind = iota
	nullKind
	stringKind
	numberKind
	boolKind
	mapKind
	listKind
)

// A Node is one value of a document. Looking up what is not there returns a node that is not set,
// never nil: it still has a path, and the position of its nearest ancestor.
type Node struct {
	parent   *Node
	children []*Node
	key      string // empty in a list
	text     string // redacted
	extra    *nodeExtra

	start, end, keyStart point
	index                int32 // in its list, or noIndex
	kind                 nodeKind
	hasTag               bool // a tag such as CloudFormation's !Ref
	aliased              bool // copied from an anchor
}

// noIndex is the index of a node that is not an item of a list.
const noIndex = -1

// nodeExtra holds what few nodes need, to keep the others small.
type nodeExtra struct {
	file string // set on the root of an object

	actual   string // the text before redaction, if that changed it
	embedded *Node  // the document inside a string, if loading had to parse it
	indent   int32  // of a literal block's lines; 0 for other styles
}

func (n *Node) ensureExtra() *nodeExtra {
	if n.extra == nil {
		n.extra = &nodeExtra{}
	}
	return n.extra
}

// IsSet reports whether the value is there and is not null.
func (n *Node) IsSet() bool { return n.kind != absentKind && n.kind != nullKind }

// IsMap reports whether the value is a mapping.
func (n *Node) IsMap() bool { return n.kind == mapKind }

// IsList reports whether the value is a sequence.
func (n *Node) IsList() bool { return n.kind == listKind }

// IsScalar reports whether the value is a string, a number or a boolean.
func (n *Node) IsScalar() bool { return n.IsSet() && !n.IsMap() && !n.IsList() }

// IsEmpty reports whether the value holds nothing but nulls and empty strings.
func (n *Node) IsEmpty() bool {
	for _, child := range n.children {
		if !child.IsEmpty() {
			return false
		}
	}
	return n.text == ""
}

// Name returns the node's key in its map.
func (n *Node) Name() string { return n.key }

// Parent returns the map or the list that holds the node, or nil at the top of an object.
func (n *Node) Parent() *Node { return n.parent }

// Children returns the values of a map or the items of a list, in file order. Do not change the slice.
func (n *Node) Children() []*Node { return n.children }

// Items returns the items of a list, and nothing for any other value. Do not change the slice.
func (n *Node) Items() []*Node {
	if n.kind != listKind {
		return nil
	}
	return n.children
}

// Key looks up one map key, which may hold dots. In a provider spec and in an install-config its
// case does not count, since the programs that read those ignore it.
func (n *Node) Key(key string) *Node {
	if child := n.child(key); child != nil {
		return child
	}
	return &Node{parent: n, key: key, index: noIndex}
}

// Has reports whether a map has the key, even with a null value.
func (n *Node) Has(key string) bool { return n.child(key) != nil }

// child returns the value of a map's key, or nil.
func (n *Node) child(key string) *Node {
	if n.kind != mapKind {
		return nil
	}
	var exact, inAnyCase *Node
	for _, child := range n.children {
		if len(child.key) != len(key) {
			continue
		}
		if child.key == key {
			exact = child
		} else if !strings.EqualFold(child.key, key) {
			continue
		}
		// A decoder that ignores case reads the keys in sorted order, and keeps the last.
		if inAnyCase == nil || child.key > inAnyCase.key {
			inAnyCase = child
		}
	}
	if inAnyCase != exact && n.ignoresCase() {
		return inAnyCase
	}
	return exact
}

// ignoresCase reports whether the node is in a provider spec or an install-config.
func (n *Node) ignoresCase() bool {
	for ; n.parent != nil; n = n.parent {
		isProviderSpec := n.key == "value" && n.parent.key == "providerSpec"
		if isProviderSpec || n.key == embeddedConfigKey {
			return true
		}
	}
	return configKindOf(n) != ""
}

// textOf is Key(key).Text(), without making a node for a key that is absent.
func (n *Node) textOf(key string) string {
	if child := n.child(key); child != nil {
		return child.text
	}
	return ""
}

// Item looks up one item of a list.
func (n *Node) Item(index int) *Node {
	items := n.Items()
	if index >= 0 && index < len(items) {
		return items[index]
	}
	return &Node{parent: n, index: int32(index)}
}

func (n *Node) root() *Node {
	for n.parent != nil {
		n = n.parent
	}
	return n
}

// nodesOf iterates over every node of some trees, parents first. It does not enter the documents inside strings.
func nodesOf(roots ...*Node) iter.Seq[*Node] {
	return func(yield func(*Node) bool) { yieldTrees(roots, yield) }
}

func yieldTrees(roots []*Node, yield func(*Node) bool) bool {
	for _, root := range roots {
		if !yield(root) || !yieldTrees(root.children, yield) {
			return false
		}
	}
	return true
}

// clone copies a tree into memory of its own.
func (n *Node) clone(parent *Node) *Node {
	copied := new(*n)
	copied.parent = parent
	copied.children = make([]*Node, len(n.children))
	for i, child := range n.children {
		copied.children[i] = child.clone(copied)
	}
	if n.extra != nil {
		copied.extra = new(*n.extra)
		if n.extra.embedded != nil {
			copied.extra.embedded = n.extra.embedded.clone(copied)
		}
	}
	return copied
}

// FindBelow returns the nodes at any depth below this one that pass a test, in the order of the file.
func (n *Node) FindBelow(test func(*Node) bool) []*Node {
	var found []*Node
	for _, child := range n.children {
		if test(child) {
			found = append(found, child)
		}
		found = append(found, child.FindBelow(test)...)
	}
	return found
}
