package platform

import "github.com/manifestlint/manifestlint/lint/manifest"

// A Value is something read from a manifest, or derived from it. It converts to package cluster's.
type Value struct {
	// Text is redacted. It is empty if the manifest leaves the value out.
	Text string
	// Node is where the value stands, or should stand.
	Node *manifest.Node
	// Unknown says why the value cannot be judged. It is empty if it can.
	Unknown string
}

// Why a value cannot be judged.
const (
	PlaceholderReason = "a value is a placeholder, or is masked"
	WrongTypeReason   = "a value has the wrong type"
)

// ValueOf reads a name, such as a zone's. A setting that may be a credential needs a [Source].
func ValueOf(node *manifest.Node) Value {
	switch {
	case node.IsUnknown():
		return Value{Node: node, Unknown: PlaceholderReason}
	case len(node.Children()) > 0:
		return Value{Node: node, Unknown: WrongTypeReason}
	}
	return Value{Text: node.Text(), Node: node}
}

// IsSet reports whether the value is known and not empty.
func (v Value) IsSet() bool { return v.Unknown == "" && v.Text != "" }

// IsGiven reports whether the manifest has a value here, even one that cannot be judged.
func (v Value) IsGiven() bool { return v.Text != "" || v.Unknown != "" }

// IsUnset follows the installer, to which "" and 0 in an install-config mean that the user chose nothing.
func IsUnset(node *manifest.Node) bool { return node.IsEmpty() || node.Text() == "0" }
