package manifest

import (
	"fmt"
	"hash/maphash"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint/secret"
)

// Text is a scalar as it was typed, but for a boolean, which is true or false. It is empty for anything else.
func (n *Node) Text() string { return n.text }

// Int is the scalar as an integer, if it is one. 0x78 and 120.0 are 120, as they are to Kubernetes.
func (n *Node) Int() (int, bool) {
	value, err := strconv.Atoi(n.meaning(n.text))
	return value, err == nil
}

// Content returns a scalar's value as JSON would write it, so that 0x78 and 120 are the same.
func (n *Node) Content() secret.Text {
	if n.isRedacted() {
		return secret.Hidden(n.meaning(n.text), n.meaning(n.extra.actual))
	}
	return secret.Plain(n.meaning(n.text))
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

// IsPlaceholder reports whether the file leaves the value, or a map that should hold it, to be filled in.
func (n *Node) IsPlaceholder() bool {
	holder := n.present()
	return holder.computed || holder.text != "" && isPlaceholder(holder.actualText())
}

// Equals compares the text of two scalars as their files have it, even where [Node.Text] is
// redacted. The answer is not known if either is a placeholder.
func (n *Node) Equals(other *Node) (equal, known bool) {
	if n.IsPlaceholder() || other.IsPlaceholder() {
		return false, false
	}
	return n.IsSet() == other.IsSet() && n.Content().Equal(other.Content()), true
}

// meaning gives each number one spelling.
func (n *Node) meaning(text string) string {
	if n.kind == numberKind {
		_, text = ResolveScalar(text)
	}
	return text
}

func (n *Node) isRedacted() bool { return n.extra != nil && n.extra.actual != "" }

func (n *Node) actualText() string {
	if n.isRedacted() {
		return n.extra.actual
	}
	return n.text
}

// present is the node, or else its nearest ancestor that the file has.
func (n *Node) present() *Node {
	for n.kind == absentKind && n.parent != nil {
		n = n.parent
	}
	return n
}

// IsUnknown reports whether the value is, or lies under, a placeholder, a mask or a redaction.
func (n *Node) IsUnknown() bool {
	holder := n.present()
	return holder.computed || isPlaceholder(holder.text)
}

// HasTag reports whether a function computes the value, as with CloudFormation's !Sub.
func (n *Node) HasTag() bool { return n.computed }

// angleBrackets matches a name, an address or a path that a reader is meant to replace: <your name>, <host:port>.
const angleBrackets = `<[\w .-][\w .:/|,+-]*>|</[\w.-]+/[\w ./-]*>`

var (
	placeholderPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\$[{(A-Z]|(?:^|[^[:alnum:]$])\$[a-z_]|\{\{|%\{|` + angleBrackets + `|^(?:(?:subnet|ami|sg|vpc)-0?)?(?:x{3,}|X{3,})$`)
	})
	wholePlaceholderPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:` + angleBrackets + `|\$\{\w+\})$`)
	})
)

// IsWholePlaceholder reports whether the text is one placeholder and nothing else, and so cannot be a script or a pattern.
func IsWholePlaceholder(text string) bool { return wholePlaceholderPattern().MatchString(text) }

func isPlaceholder(text string) bool {
	// This runs for every value, and a plain search beats the pattern.
	suspect := mayOpenPlaceholder(text) && (strings.ContainsAny(text, "$<") || strings.Contains(text, "{{") || strings.Contains(text, "%{")) ||
		strings.HasSuffix(text, "xxx") || strings.HasSuffix(text, "XXX")
	return text == secret.Mark || suspect && placeholderPattern().MatchString(text)
}

var opensPlaceholder = [256]uint8{'$': 1, '<': 1, '{': 1}

// mayOpenPlaceholder searches in whichever way is quicker for the text's length.
func mayOpenPlaceholder(text string) bool {
	const longestToScan = 48
	if len(text) > longestToScan {
		return strings.IndexByte(text, '$') >= 0 || strings.IndexByte(text, '<') >= 0 || strings.IndexByte(text, '{') >= 0
	}
	var openings uint8
	for i := range len(text) {
		openings |= opensPlaceholder[text[i]]
	}
	return openings != 0
}

// IsMasked reports whether a credential's field holds only a placeholder. A real password may contain $ or <, so that is not enough.
func (n *Node) IsMasked() bool {
	return n.computed || isMask(n.actualText())
}

func isMask(text string) bool { return IsWholePlaceholder(text) || maskPattern().MatchString(text) }

var maskPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\$[A-Z_]+|\$\(.*\)|\$\{.*\}|\{\{.*\}\}|%\{.*\}|x{3,}|X{3,})$`)
})

var fingerprintSeed = maphash.MakeSeed()

// Fingerprint is [Node.Text] for comparing. For a value that is redacted it is a word that only equal values share,
// and that is valid as a label's value. It changes from run to run, so never print it or sort by it.
func (n *Node) Fingerprint() string {
	if !n.isRedacted() || n.IsMasked() {
		return n.text
	}
	return fmt.Sprintf("hidden-%x", maphash.String(fingerprintSeed, n.extra.actual))
}
