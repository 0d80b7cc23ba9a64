package manifest

import (
	"github.com/manifestlint/manifestlint/lint/secret"
)

// IsFreeText reports whether the value is, or may hold, text that nobody has vetted: anything in
// an object that the installer does not write, and the contents of any MachineConfig. No pattern
// finds every credential there, so say that such a value differs or matches, and do not print it.
func (n *Node) IsFreeText() bool {
	root := n.root()
	if n.isTooSmallForCredential() || n.identifies(root) {
		return false
	}
	id := Identify(root)
	if !secret.InstallerWrites(id.Group, id.Kind, id.Name) {
		return true
	}
	if id.Kind != "MachineConfig" {
		return false
	}
	return !n.IsScalar() || n.isUnderContents()
}

// isTooSmallForCredential reports whether the value is a boolean, or a number no longer than a port's.
func (n *Node) isTooSmallForCredential() bool {
	const longestPort = 5
	if n.kind == numberKind {
		return len(n.text) <= longestPort
	}
	return n.kind == boolKind
}

// identifies reports whether the node is the apiVersion, the kind, the name or the namespace of the object at root.
func (n *Node) identifies(root *Node) bool {
	switch n.key {
	case "apiVersion", "kind":
		return n.parent == root
	case "name", "namespace":
		return n.parent != nil && n.parent == root.child("metadata")
	default:
		return false
	}
}

// isUnderContents reports whether the node is part of a file or a unit in an Ignition config.
func (n *Node) isUnderContents() bool {
	for ; n != nil; n = n.parent {
		if secret.HoldsContents(n.key) {
			return true
		}
	}
	return false
}
