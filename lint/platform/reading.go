package platform

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// A Reading is what a source gives for one machine. Its Text joins those of its items.
type Reading struct {
	manifest.Value
	Items []Item
	// Omitted is set if the value is the provider's default, or there is none.
	Omitted bool

	ordered bool
	// saysNothing is set if the value is left to be looked up, or its object is not in the input.
	saysNothing bool
	// followsOthers is set for a default that depends on another setting, and hasImplied if the provider adds items.
	followsOthers, hasImplied bool
	// openItems are the starts, such as "owner=", of the items that end in a placeholder.
	openItems []string
}

// An Item is one value of a setting.
type Item struct {
	// Text is redacted.
	Text string
	Node *manifest.Node

	actual  string // what is compared
	written string // that, before the source's steps
	isID    bool
}

// ReadingOf makes a reading of a value that was found in another way.
func ReadingOf(v manifest.Value) Reading {
	return Reading{Value: v, Items: []Item{{Text: v.String(), Node: v.Node, actual: v.String()}}, Omitted: v.String() == ""}
}

func (r Reading) hasItems() bool { return len(r.Items)+len(r.openItems) > 0 }

// summed fills in the reading's own text and place from its items.
func (r Reading) summed() Reading {
	if !r.ordered && len(r.Items) > 1 {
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
		r.Text = secret.Plain(Join(r.Items))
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

// addUnwritten adds a default, or a value that the provider implies.
func (r *Reading) addUnwritten(m *View, text string) {
	if m.InfraID == "" && strings.Contains(text, InfraIDMark) {
		r.saysNothing = true
	}
	text = m.expand(text)
	r.Items = append(r.Items, Item{Text: text, Node: r.Node, actual: text})
}

func (r *Reading) dropRepeatedKeys() {
	seen := map[string]bool{}
	r.Items = slices.DeleteFunc(r.Items, func(item Item) bool {
		key, _, _ := strings.Cut(item.actual, "=")
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

func (r Reading) without(isDropped func(Item) bool) Reading {
	r.Items = slices.DeleteFunc(slices.Clone(r.Items), isDropped)
	r.Omitted = r.Omitted || len(r.Items) == 0
	return r.summed()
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
	if r.ordered || len(r.Items) < 2 {
		return slices.EqualFunc(r.Items, other.Items, func(a, b Item) bool { return a.actual == b.actual })
	}
	return len(r.Items) == len(other.Items) && len(r.Lacking(other)) == 0
}
