package manifest

import (
	"github.com/manifestlint/manifestlint/lint/secret"
)

// IsFreeText reports whether the value is, or holds, text in which a secret can have any form: the contents of a file,
// a ConfigMap's data, an annotation, anything in an unknown kind, and so on. Say that such a value differs, and do not print it.
func (n *Node) IsFreeText() bool { return n.holdsFreeText(n.SecretPlace()) }

func (n *Node) holdsFreeText(place secret.Place) bool {
	for _, child := range n.children {
		if child.holdsFreeText(place.Below(child.key)) {
			return true
		}
	}
	return n.IsHiddenIn(place)
}

// SecretPlace returns what the node's part of its object can hold.
func (n *Node) SecretPlace() secret.Place {
	if n.parent == nil {
		id := Identify(n)
		return secret.PlaceOfObject(id.Group, id.Kind, id.Name)
	}
	return n.parent.SecretPlace().Below(n.key)
}

// IsHiddenIn reports whether the node is a scalar that its place does not allow to be printed.
// It is [Node.IsFreeText] for a caller that walks down a tree, and so has the place at hand.
func (n *Node) IsHiddenIn(place secret.Place) bool {
	const longestPort = 5
	isSmallNumber := n.kind == numberKind && len(n.text) <= longestPort
	return !isSmallNumber && place.Hides(n.text)
}
