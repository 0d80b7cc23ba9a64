package edit

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

type kind uint8

const (
	scalarKind kind = iota
	mapKind
	listKind
)

// A Content is what a file should hold at some place. It is not redacted, so nothing may print it.
type Content struct {
	kind     kind
	typ      manifest.ScalarType
	text     string
	key      string
	children []*Content
	// isGone marks a value that is to be removed, so that the indexes of a list hold until all changes are in.
	isGone bool
}

// Scalar makes a string, a number or a boolean. The last two are spelt as in JSON.
func Scalar(typ manifest.ScalarType, text string) *Content { return &Content{typ: typ, text: text} }

// Text makes a string.
func Text(text string) *Content { return Scalar(manifest.StringType, text) }

// Texts makes a list of strings.
func Texts(texts []string) *Content {
	list := &Content{kind: listKind}
	for _, text := range texts {
		list.children = append(list.children, Text(text))
	}
	return list
}

// EmptyMap makes {}.
func EmptyMap() *Content { return &Content{kind: mapKind} }

// Copy is nil for a node that is not set.
func Copy(node *manifest.Node) *Content {
	if !node.IsSet() {
		return nil
	}
	return copyOf(node)
}

func copyOf(node *manifest.Node) *Content {
	v := &Content{kind: kindOf(node), key: node.Name()}
	if node.IsScalar() {
		v.typ, v.text = node.ScalarType(), node.Content().Reveal()
	}
	for _, child := range node.Children() {
		v.children = append(v.children, copyOf(child))
	}
	return v
}

func kindOf(node *manifest.Node) kind {
	switch {
	case node.IsMap():
		return mapKind
	case node.IsList():
		return listKind
	}
	return scalarKind
}

// Without drops one key, if the value is a map that has it.
func (v *Content) Without(key string) *Content {
	if v != nil {
		v.children = slices.DeleteFunc(v.children, func(child *Content) bool { return child.key == key })
	}
	return v
}

// Same reports whether two nodes hold the same value, or are both not set.
func Same(a, b *manifest.Node) bool { return copyOf(a).equals(copyOf(b)) }

// child is nil if a map lacks the key.
func (v *Content) child(key string) *Content {
	if at := slices.IndexFunc(v.children, func(child *Content) bool { return child.key == key }); at >= 0 {
		return v.children[at]
	}
	return nil
}

// equals ignores the order of a map.
func (v *Content) equals(other *Content) bool {
	switch {
	case other == nil || v.kind != other.kind || len(v.children) != len(other.children):
		return false
	case v.kind == mapKind:
		return !slices.ContainsFunc(v.children, func(child *Content) bool { return !child.equals(other.child(child.key)) })
	case v.kind == listKind:
		return slices.EqualFunc(v.children, other.children, (*Content).equals)
	}
	return v.typ == other.typ && v.text == other.text
}

func (v *Content) clone() *Content {
	copied := *v
	copied.children = nil
	for _, child := range v.children {
		copied.children = append(copied.children, child.clone())
	}
	return &copied
}
