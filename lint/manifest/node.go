// Package manifest decodes YAML and JSON into read-only nodes and objects that keep their positions.
//
// Credentials are hidden while a file is loaded, so text taken from a [Node] is safe to show.
// They are still compared, through [Node.Content].
package manifest

import (
	"slices"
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

// A Node is one value of a document. Looking up what is not there gives a node that is not set,
// never nil: it still has a path, and the position of its nearest ancestor.
type Node struct {
	parent   *Node
	children []*Node
	key      string // empty in a list
	text     string // redacted
	extra    *nodeExtra

	start, end, keyStart point
	index                int32 // -1 in a map
	kind                 nodeKind
	computed             bool // carries a tag such as CloudFormation's !Ref
	aliased              bool
}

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
func (n *Node) IsSet() bool { return n.kind > nullKind }

// IsMap reports whether the value is a mapping.
func (n *Node) IsMap() bool { return n.kind == mapKind }

// IsList reports whether the value is a sequence.
func (n *Node) IsList() bool { return n.kind == listKind }

// IsScalar reports whether the value is a string, a number or a boolean.
func (n *Node) IsScalar() bool { return n.IsSet() && n.kind < mapKind }

// IsEmpty reports whether the value holds nothing but nulls and empty strings.
func (n *Node) IsEmpty() bool {
	for _, child := range n.children {
		if !child.IsEmpty() {
			return false
		}
	}
	return n.text == ""
}

// Name is the node's key in its map.
func (n *Node) Name() string { return n.key }

// Parent is the map or the list that holds the node, or nil at the top of an object.
func (n *Node) Parent() *Node { return n.parent }

// Children are the values of a map or the items of a list, in file order. Do not change the slice.
func (n *Node) Children() []*Node { return n.children }

// Items are the items of a list, and nothing for any other value. Do not change the slice.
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
	return &Node{parent: n, key: key, index: -1}
}

// Has reports whether a map has the key, even with a null value.
func (n *Node) Has(key string) bool { return n.child(key) != nil }

func (n *Node) child(key string) *Node {
	if n.kind != mapKind {
		return nil
	}
	var exact, last *Node
	for _, child := range n.children {
		switch {
		case len(child.key) != len(key):
			continue
		case child.key == key:
			exact = child
		// The first test is the quick one: in ASCII, one bit tells the cases apart.
		case (child.key[0]^key[0])&^0x20 != 0 || !strings.EqualFold(child.key, key):
			continue
		}
		// A decoder meets the keys in sorted order, and keeps the last.
		if last == nil || child.key > last.key {
			last = child
		}
	}
	if last != exact && n.ignoresCase() {
		return last
	}
	return exact
}

func (n *Node) ignoresCase() bool {
	for ; n.parent != nil; n = n.parent {
		if n.key == "value" && n.parent.key == "providerSpec" || n.key == "install-config" {
			return true
		}
	}
	has := func(key string) bool {
		return slices.ContainsFunc(n.children, func(child *Node) bool { return child.key == key })
	}
	return has("baseDomain") && !has("kind")
}

func (n *Node) textOf(key string) string {
	if child := n.child(key); child != nil {
		return child.text
	}
	return ""
}

// Item looks up one item of a list.
func (n *Node) Item(index int) *Node {
	if items := n.Items(); index >= 0 && index < len(items) {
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

func (n *Node) walk(visit func(*Node)) {
	visit(n)
	for _, child := range n.children {
		child.walk(visit)
	}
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
