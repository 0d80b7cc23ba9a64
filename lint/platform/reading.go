package platform

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
	"github.com/manifestlint/manifestlint/lint/selector"
)

// A Reading is what a source reads from one machine. Its Text joins the redacted texts of its items, so compare it with [Reading.Equals].
type Reading struct {
	manifest.Value
	// Items are sorted and have no repeats, unless the source is in order.
	Items []selector.Item
	// Omitted is set if the value is the provider's default, or there is none.
	Omitted bool

	isOrdered bool
	// isUnspecified is set if the provider looks the value up, or its object is not in the input. There is then nothing to compare.
	isUnspecified bool
	// isComputedDefault is set for a default that depends on another setting.
	isComputedDefault bool
	// hasImplicitItems is set if the provider adds items of its own.
	hasImplicitItems bool
	// partial has the starts, such as "owner=", of the items that end in a placeholder.
	partial []string
}

// ReadingOf makes a reading of a value that no source has read.
func ReadingOf(v manifest.Value) Reading {
	item := selector.Item{Value: manifest.Value{Text: v.Text, Node: v.Node}}
	return Reading{Value: v, Items: []selector.Item{item}, Omitted: v.Text.IsEmpty()}
}

// Equals reports whether two readings have the same items, in the same order where that counts.
func (r Reading) Equals(other Reading) bool {
	if len(r.Items) != len(other.Items) {
		return false
	}
	if !r.isOrdered && len(r.Items) > 1 {
		return len(r.NotIn(other)) == 0
	}
	for i := range r.Items {
		if !r.Items[i].Text.Equal(other.Items[i].Text) {
			return false
		}
	}
	return true
}

// NotIn returns the items that the other reading does not have.
func (r Reading) NotIn(other Reading) []selector.Item {
	others := textsOf(other.Items)
	var extra []selector.Item
	for _, item := range r.Items {
		if !others.has(item.Text) {
			extra = append(extra, item)
		}
	}
	return extra
}

// summarize sorts the items, and fills in the reading's own text and node from them.
func (r *Reading) summarize() {
	if !r.isOrdered && len(r.Items) > 1 {
		r.Items = withoutRepeats(r.Items)
		slices.SortStableFunc(r.Items, func(a, b selector.Item) int { return strings.Compare(a.String(), b.String()) })
	}
	if len(r.Items) == 1 {
		r.Node = r.Items[0].Node
	}
	if r.IsKnown() {
		r.Text = secret.Plain(selector.Join(r.Items))
	}
}

// addUnwritten adds a value that is not in the file: a default, or one that the provider adds.
func (r *Reading) addUnwritten(m *View, text string) {
	if m.InfraID == "" && strings.Contains(text, InfraIDMark) {
		r.isUnspecified = true
	}
	r.Items = append(r.Items, selector.NewItem(m.withInfraID(text), r.Node))
}

// without returns the reading with some of its items taken out.
func (r Reading) without(dropped []selector.Item) Reading {
	var kept []selector.Item
	for _, item := range r.Items {
		if !slices.Contains(dropped, item) {
			kept = append(kept, item)
		}
	}
	r.Items = kept
	r.Omitted = r.Omitted || len(kept) == 0
	r.summarize()
	return r
}

// startingWith returns the items whose text starts with one of the prefixes.
func (r Reading) startingWith(prefixes []string) []selector.Item {
	var found []selector.Item
	for _, item := range r.Items {
		for _, prefix := range prefixes {
			if strings.HasPrefix(item.String(), prefix) {
				found = append(found, item)
				break
			}
		}
	}
	return found
}

func (r Reading) hasID() bool {
	for _, item := range r.Items {
		if item.IsID {
			return true
		}
	}
	return false
}

func withoutRepeats(items []selector.Item) []selector.Item {
	var seen textSet
	kept := make([]selector.Item, 0, len(items))
	for _, item := range items {
		if !seen.has(item.Text) {
			seen.add(item.Text)
			kept = append(kept, item)
		}
	}
	return kept
}

// firstOfEachKey drops each "key=value" item whose key an earlier one has.
func firstOfEachKey(items []selector.Item) []selector.Item {
	var seen textSet
	kept := make([]selector.Item, 0, len(items))
	for _, item := range items {
		key := item.Text.Map(keyOfEntry)
		if !seen.has(key) {
			seen.add(key)
			kept = append(kept, item)
		}
	}
	return kept
}

func keyOfEntry(entry string) string {
	key, _, _ := strings.Cut(entry, "=")
	return key
}

// A textSet holds texts by their full content. The zero value is empty.
type textSet struct {
	plain map[string]bool
	// hidden are the texts that cannot be map keys without being revealed. There are seldom any.
	hidden []secret.Text
}

func textsOf(items []selector.Item) textSet {
	var set textSet
	for _, item := range items {
		set.add(item.Text)
	}
	return set
}

func (s *textSet) add(text secret.Text) {
	if text.IsHidden() {
		s.hidden = append(s.hidden, text)
		return
	}
	if s.plain == nil {
		s.plain = map[string]bool{}
	}
	s.plain[text.String()] = true
}

func (s *textSet) has(text secret.Text) bool {
	for _, hidden := range s.hidden {
		if hidden.Equal(text) {
			return true
		}
	}
	if !text.IsHidden() {
		return s.plain[text.String()]
	}
	// One layer may hide a value that the other shows.
	for plain := range s.plain {
		if text.Equal(secret.Plain(plain)) {
			return true
		}
	}
	return false
}
