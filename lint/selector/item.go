package selector

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// An Item is one value that was read.
type Item struct {
	manifest.Value
	// Original is the text before the steps. It is empty for a default.
	Original secret.Text
	// IsID marks an id, where the same thing can also be given by name.
	IsID bool
	// Line is set by a [Field.Reader] that finds the value on one line of a longer text.
	Line int
}

// NewItem returns an item whose text is no secret. The node may be nil.
func NewItem(text string, node *manifest.Node) Item {
	return Item{Value: manifest.Value{Text: secret.Plain(text), Node: node}}
}

// ScalarItem returns an item whose text is a prefix and then a scalar. If the scalar is unknown, it has only the prefix.
func ScalarItem(prefix string, scalar *manifest.Node) Item {
	item := NewItem(prefix, scalar)
	item.add(contentOf(scalar))
	return item
}

// add appends a value to the item's text. The text stops growing at the first value that is unknown.
func (item *Item) add(value manifest.Value) {
	if item.IsKnown() {
		item.Text = item.Text.Append(value.Text)
		item.Unknown = value.Unknown
	}
}

// contentOf reads a scalar. Unlike [manifest.ValueOf], it can compare one that is redacted.
func contentOf(node *manifest.Node) manifest.Value {
	switch {
	case node.IsPlaceholder():
		return manifest.Value{Unknown: manifest.PlaceholderReason}
	case len(node.Children()) > 0:
		return manifest.Value{Unknown: manifest.WrongTypeReason}
	default:
		return manifest.Value{Text: node.Content()}
	}
}

// literalOf reads a scalar as it was typed. It is empty for any other node.
func literalOf(node *manifest.Node) manifest.Value {
	if content := node.Content(); content.IsHidden() && !node.IsMasked() {
		return manifest.Value{Text: content}
	}
	return manifest.Value{Text: secret.Plain(node.Text())}
}

// Join returns the redacted texts of some items, separated by commas.
func Join(items []Item) string {
	texts := make([]string, len(items))
	for i := range items {
		texts[i] = items[i].String()
	}
	return strings.Join(texts, ", ")
}
