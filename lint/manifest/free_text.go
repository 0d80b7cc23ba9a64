package manifest

import "github.com/manifestlint/manifestlint/lint/secret"

// IsFreeText reports whether the value is, or may hold, text that nobody has vetted: anything in
// an object that the installer does not write, and the contents of any MachineConfig. No pattern
// finds every credential there, so say that such a value differs or matches, and do not print it.
func (n *Node) IsFreeText() bool {
	root := n.root()
	id := Identify(root)
	switch {
	case n.isHarmless(root):
		return false
	case !secret.InstallerWrites(id.Group, id.Kind, id.Name):
		return true
	}
	return id.Kind == "MachineConfig" && (!n.IsScalar() || n.isUnderContents())
}

// isHarmless is true of what names an object, and of a value that is too small to be a credential.
func (n *Node) isHarmless(root *Node) bool {
	const longestPort = 5
	switch {
	case n.kind == boolKind, n.kind == numberKind && len(n.text) <= longestPort:
		return true
	case n.parent == root:
		return n.key == "apiVersion" || n.key == "kind"
	}
	inMetadata := n.parent != nil && n.parent == root.child("metadata")
	return inMetadata && (n.key == "name" || n.key == "namespace")
}

func (n *Node) isUnderContents() bool {
	for ; n != nil; n = n.parent {
		if secret.HoldsContents(n.key) {
			return true
		}
	}
	return false
}
