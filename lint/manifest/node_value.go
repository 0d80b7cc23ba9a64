package manifest

import (
	"fmt"
	"hash/maphash"
	"strconv"

	"github.com/manifestlint/manifestlint/lint/secret"
)

// Text returns a scalar as it was typed, except that a boolean is true or false. It is empty for anything else.
func (n *Node) Text() string { return n.text }

// IsTrue reports whether the value is true.
func (n *Node) IsTrue() bool { return n.text == "true" }

// Int returns the scalar as an integer, if it is one. 0x78 and 120.0 are 120, as they are to Kubernetes.
func (n *Node) Int() (int, bool) {
	value, err := strconv.Atoi(n.canonical(n.text))
	return value, err == nil
}

// Content returns a scalar's value as JSON would write it, so that 0x78 and 120 are the same.
func (n *Node) Content() secret.Text {
	if n.isRedacted() {
		return secret.Hidden(n.canonical(n.text), n.canonical(n.extra.actual))
	}
	return secret.Plain(n.canonical(n.text))
}

// ScalarType returns the type that Kubernetes gives the value.
func (n *Node) ScalarType() ScalarType {
	switch n.kind {
	case stringKind:
		return StringType
	case numberKind:
		return NumberType
	case boolKind:
		return BoolType
	default:
		return NullType
	}
}

// Equals compares the text of two scalars as their files have it, even where [Node.Text] is
// redacted. The answer is not known if either is a placeholder.
func (n *Node) Equals(other *Node) (equal, known bool) {
	if n.IsPlaceholder() || other.IsPlaceholder() {
		return false, false
	}
	return n.IsSet() == other.IsSet() && n.Content().Equal(other.Content()), true
}

var fingerprintSeed = maphash.MakeSeed()

// Fingerprint is [Node.Text] for comparing. For a value that is redacted it is a word that only equal values share,
// and that is valid as a label's value. It changes from run to run, so never print it or sort by it.
func (n *Node) Fingerprint() string {
	if !n.isRedacted() || n.IsMasked() {
		return n.text
	}
	return fmt.Sprintf("hidden-%x", maphash.String(fingerprintSeed, n.extra.actual))
}

// canonical returns one of the node's texts in its JSON form if the node is a number, and otherwise as it is.
func (n *Node) canonical(text string) string {
	if n.kind == numberKind {
		_, text = ResolveScalar(text)
	}
	return text
}

func (n *Node) isRedacted() bool { return n.extra != nil && n.extra.actual != "" }

// actualText returns the text before any redaction.
func (n *Node) actualText() string {
	if n.isRedacted() {
		return n.extra.actual
	}
	return n.text
}
