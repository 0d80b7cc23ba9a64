package platform

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Reading is what a source gives for one machine. Its Text joins those of its items.
type Reading struct {
	Value
	Items []Item
	// Omitted is set if the value is the provider's default, or there is none.
	Omitted bool

	ordered bool
	// openItems are the starts, such as "owner=", of the items that end in a placeholder.
	openItems []string
}

// An Item is one value of a setting.
type Item struct {
	// Text is redacted.
	Text string
	Node *manifest.Node

	actual string // what is compared
}

// ReadingOf makes a reading of a value that was found in another way.
func ReadingOf(v Value) Reading {
	return Reading{Value: v, Items: []Item{{Text: v.Text, Node: v.Node, actual: v.Text}}, Omitted: v.Text == ""}
}

func (r Reading) hasItems() bool { return len(r.Items)+len(r.openItems) > 0 }

// summed fills in the reading's own text and place from its items.
func (r Reading) summed() Reading {
	if !r.ordered {
		seen := make(map[string]bool, len(r.Items))
		r.Items = slices.DeleteFunc(r.Items, func(item Item) bool {
			repeated := seen[item.actual]
			seen[item.actual] = true
			return repeated
		})
		slices.SortStableFunc(r.Items, func(a, b Item) int { return strings.Compare(a.Text, b.Text) })
	}
	if len(r.Items) == 1 {
		r.Node = r.Items[0].Node
	}
	if r.Unknown == "" {
		r.Text = Join(r.Items)
	}
	return r
}

// Join lists the items' texts.
func Join(items []Item) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.Text
	}
	return strings.Join(texts, ", ")
}

// WithoutOpenItems drops from both readings each item that is a placeholder in either, and
// reports whether there was one.
func WithoutOpenItems(a, b Reading) (knownA, knownB Reading, dropped bool) {
	open := slices.Concat(a.openItems, b.openItems)
	if len(open) == 0 {
		return a, b, false
	}
	known := func(r Reading) Reading {
		r.Items = slices.DeleteFunc(slices.Clone(r.Items), func(item Item) bool {
			return slices.ContainsFunc(open, func(start string) bool { return strings.HasPrefix(item.actual, start) })
		})
		r.Omitted = r.Omitted || len(r.Items) == 0
		return r.summed()
	}
	return known(a), known(b), true
}

// Lacking lists the items that the other reading does not have.
func (r Reading) Lacking(other Reading) []Item {
	others := make(map[string]bool, len(other.Items))
	for _, item := range other.Items {
		others[item.actual] = true
	}
	return slices.DeleteFunc(slices.Clone(r.Items), func(item Item) bool { return others[item.actual] })
}

// Equals compares the items, and their order where that counts.
func (r Reading) Equals(other Reading) bool {
	if r.ordered {
		return slices.EqualFunc(r.Items, other.Items, func(a, b Item) bool { return a.actual == b.actual })
	}
	return len(r.Items) == len(other.Items) && len(r.Lacking(other)) == 0
}
