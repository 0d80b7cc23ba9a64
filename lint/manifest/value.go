package manifest

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint/secret"
)

// A Value is something that was read from a manifest, or derived from it, such as a machine's zone.
// It prints redacted, and its Text compares in full.
type Value struct {
	// Text is empty if the manifest leaves the value out.
	Text secret.Text
	// Node is where the value is, or should be.
	Node *Node
	// Unknown says why the value cannot be checked. It is empty if it can.
	Unknown Reason
}

// A Reason says why something cannot be checked. Reports show it and count it, so it should read
// the same in every generation. The empty Reason means that nothing is in the way.
type Reason string

// The reasons that any value can have.
const (
	PlaceholderReason Reason = "a value is a placeholder or is masked"
	WrongTypeReason   Reason = "a value has the wrong type"
)

// Reasonf formats a Reason.
func Reasonf(format string, args ...any) Reason { return Reason(fmt.Sprintf(format, args...)) }

// ValueOf reads a scalar that names something, such as a zone. A name that is redacted is unknown.
func ValueOf(node *Node) Value {
	switch {
	case node.IsUnknown():
		return Value{Node: node, Unknown: PlaceholderReason}
	case len(node.Children()) > 0:
		return Value{Node: node, Unknown: WrongTypeReason}
	}
	return Value{Text: secret.Plain(node.Text()), Node: node}
}

// String returns the redacted text.
func (v Value) String() string { return v.Text.String() }

// IsKnown reports whether the value can be checked. An omitted value is known to be empty.
func (v Value) IsKnown() bool { return v.Unknown == "" }

// IsSet reports whether the value is known and not empty.
func (v Value) IsSet() bool { return v.IsKnown() && !v.Text.IsEmpty() }

// IsGiven reports whether the manifest has a value here, even one that cannot be checked.
func (v Value) IsGiven() bool { return !v.Text.IsEmpty() || !v.IsKnown() }
