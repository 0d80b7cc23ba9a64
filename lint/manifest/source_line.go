package manifest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint/secret"
)

// A SourceLine is the line of a file that holds a value, without its indentation. It is written from the
// redacted tree, since the line in the file may also hold a comment or another value with a secret in it.
type SourceLine struct {
	Number int
	// Text is empty if there is no line to show.
	Text string
	// Missing is the path, from that line, of a value that is not there. It is empty for one that is.
	Missing string
}

// SourceLine returns the line of the node's key, or of the node itself in a list.
// For a value that is absent, it returns the line of the map that should hold it.
func (n *Node) SourceLine() SourceLine {
	if present := n.nearestPresent(); present != n {
		line := present.SourceLine()
		line.Missing = n.Path()[len(present.Path()):].Relative()
		return line
	}
	if n.parent == nil && n.Has("kind") {
		n = n.child("kind")
	}
	// A map with no key of its own starts on the line of its first entry.
	for n.key == "" && len(n.children) > 0 {
		n = n.children[0]
	}
	return n.sourceLineWith(n.shownValue())
}

// SourceLineOfKey is [Node.SourceLine] for a key that its API does not have. Nothing is known of its value, so text is hidden.
func (n *Node) SourceLineOfKey() SourceLine {
	if n.IsScalar() && n.IsHiddenIn(secret.FreeText) {
		return n.sourceLineWith(secret.NotShown)
	}
	return n.sourceLineWith(n.text)
}

func (n *Node) sourceLineWith(value string) SourceLine {
	text := value
	if n.key != "" {
		text = shownKey(n.key) + ": " + value
	}
	if n.startsListItem() {
		text = "- " + text
	}
	return SourceLine{Number: n.KeyPosition().Line, Text: strings.Clone(strings.TrimSpace(text))}
}

// startsListItem reports whether the node is an item of a list, or the first entry of one.
func (n *Node) startsListItem() bool {
	if n.parent == nil {
		return false
	}
	if n.parent.IsList() {
		return true
	}
	isFirstEntry := n.parent.IsMap() && n.parent.children[0] == n
	return isFirstEntry && n.parent.parent != nil && n.parent.parent.IsList()
}

// ShownName is [Node.Name] for a key that its API does not have.
func (n *Node) ShownName() string { return shownKey(n.key) }

// shownKey cuts a key at a colon or an equals sign. With the space after a colon missing, a value is read as a part of its key.
// A very long key is cut too, since it may be a piece of a credential.
func shownKey(key string) string {
	const longest, shownPart = 63, 8
	if len(key) > longest && !strings.Contains(key, "/") {
		key = strings.ToValidUTF8(key[:shownPart], "") + " "
	}
	if end := strings.IndexAny(key, ":= "); end >= 0 {
		return key[:end+1] + secret.NotShown
	}
	return key
}

// shownValue returns what follows the key on its line. It is empty for a map or a list that goes on below.
func (n *Node) shownValue() string {
	switch {
	case n.kind == nullKind:
		return "null"
	case n.IsScalar():
		return n.shownScalar()
	case n.IsMap() && len(n.children) == 0:
		return "{}"
	case n.IsList():
		return n.shownList()
	default:
		return ""
	}
}

// shownList returns a list of a few single values on one line, however the file writes it, and otherwise "".
func (n *Node) shownList() string {
	const maxItems = 6
	if len(n.children) > maxItems {
		return ""
	}
	var items []string
	for _, item := range n.children {
		if len(item.children) > 0 {
			return ""
		}
		items = append(items, item.shownValue())
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (n *Node) shownScalar() string {
	if strings.Contains(strings.TrimSpace(n.text), "\n") {
		return "|"
	}
	if n.IsHidden() {
		return secret.NotShown
	}
	scalarType, _ := ResolveScalar(n.text)
	needsQuotes := scalarType != StringType || n.text != strings.TrimSpace(n.text)
	if n.kind == stringKind && needsQuotes {
		return strconv.Quote(n.text)
	}
	return n.text
}

// IsHidden reports whether a scalar must be left out of a message: it is free text, or not among an install-config's safe fields.
func (n *Node) IsHidden() bool { return n.IsFreeText() || n.isUnsafeInConfig() }

// isUnsafeInConfig reports whether the node is a value of an install-config that [PublishableConfig] would hide.
func (n *Node) isUnsafeInConfig() bool {
	if n.kind == boolKind || n.text == secret.Mark {
		return false
	}
	var keys []string
	for ; !n.isInstallConfig(); n = n.parent {
		if n.parent == nil {
			return false
		}
		if n.key != "" {
			keys = append(keys, n.key)
		}
	}
	slices.Reverse(keys)
	return !secret.IsSafeConfigField(keys)
}

// isInstallConfig reports whether the node is the top of an install-config, in a file of its own or in its ConfigMap.
func (n *Node) isInstallConfig() bool {
	if n.parent == nil {
		return Identify(n).Kind == KindInstallConfig
	}
	return n.isEmbeddedRoot() && n.parent.key == embeddedConfigKey
}

// embeddedConfigKey is the key of the cluster-config-v1 ConfigMap that holds the install-config.
const embeddedConfigKey = "install-config"
