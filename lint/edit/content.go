package edit

import (
	"github.com/manifestlint/manifestlint/lint/manifest"
)

type kind uint8

const (
	scalarKind kind = iota
	mapKind
	listKind
)

// A Content is what a field of a file should hold. It is not redacted, so nothing may print it.
type Content struct {
	kind       kind
	scalarType manifest.ScalarType
	text       string
	key        string // in its parent, if that is a map
	children   []*Content
	// isRemoved marks a value for removal, so that the indexes of a list stay valid until all changes are made.
	isRemoved bool
}

// Scalar returns a string, a number or a boolean. The last two are written as in JSON.
func Scalar(typ manifest.ScalarType, text string) *Content {
	return &Content{scalarType: typ, text: text}
}

// Text returns a string.
func Text(text string) *Content { return Scalar(manifest.StringType, text) }

// Texts returns a list of strings.
func Texts(texts []string) *Content {
	list := &Content{kind: listKind}
	for _, text := range texts {
		list.children = append(list.children, Text(text))
	}
	return list
}

// EmptyMap returns {}.
func EmptyMap() *Content { return &Content{kind: mapKind} }

// Copy returns what a node holds, or nil if it is not set.
func Copy(node *manifest.Node) *Content {
	if !node.IsSet() {
		return nil
	}
	return contentOf(node)
}

// contentOf returns what a node holds, which is null if it is not set.
func contentOf(node *manifest.Node) *Content {
	c := withoutChildren(node)
	for _, child := range node.Children() {
		c.children = append(c.children, contentOf(child))
	}
	return &c
}

// withoutChildren returns a node's key and kind, and its value if it is a scalar.
func withoutChildren(node *manifest.Node) Content {
	c := Content{key: node.Name()}
	switch {
	case node.IsMap():
		c.kind = mapKind
	case node.IsList():
		c.kind = listKind
	case node.IsScalar():
		c.scalarType = node.ScalarType()
		c.text = node.Content().Reveal()
	}
	return c
}

// Without removes one key, if the content is a map that has it, and returns the content. That may be nil.
func (c *Content) Without(key string) *Content {
	if c == nil {
		return nil
	}
	var kept []*Content
	for _, child := range c.children {
		if child.key != key {
			kept = append(kept, child)
		}
	}
	c.children = kept
	return c
}

// Equal reports whether two nodes hold the same value, or are both not set.
func Equal(a, b *manifest.Node) bool { return contentOf(a).isHeldBy(b) }

// isHeldBy reports whether a node holds this value, whatever the order of its keys. The content may be nil.
func (c *Content) isHeldBy(node *manifest.Node) bool {
	held := withoutChildren(node)
	if c == nil || c.kind != held.kind || len(c.children) != len(node.Children()) {
		return false
	}
	if c.kind == scalarKind {
		return c.scalarType == held.scalarType && c.text == held.text
	}
	for i, child := range node.Children() {
		if !c.counterpartOf(child, i).isHeldBy(child) {
			return false
		}
	}
	return true
}

// counterpartOf returns the item of a list at a node's index, or the value of a map under its key. That may be nil.
func (c *Content) counterpartOf(node *manifest.Node, index int) *Content {
	if c.kind == mapKind {
		return c.child(node.Name())
	}
	return c.children[index]
}

// child returns the value of a map's key, or nil.
func (c *Content) child(key string) *Content {
	for _, child := range c.children {
		if child.key == key {
			return child
		}
	}
	return nil
}

func (c *Content) clone() *Content {
	copied := *c
	copied.children = nil
	for _, child := range c.children {
		copied.children = append(copied.children, child.clone())
	}
	return &copied
}
