package platform

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/selector"
)

// searchTerms reads some conditions of a search, such as a filter for OpenStack's networks, as "key=value" items.
// One API gives a condition several values as a list, and the other with commas. Each is then an item.
func searchTerms(filter string, keys ...string) Source {
	s := at(below(filter, keys)...).partOfItem()
	s.selector = s.selector.Using(readSearchTerms)
	for i := range keys {
		s.hints[i].isSearchTerm = true
	}
	return s
}

func readSearchTerms(condition *manifest.Node) []selector.Item {
	values := []*manifest.Node{condition}
	if condition.IsList() {
		values = condition.Items()
	}
	var terms []selector.Item
	for _, value := range values {
		for text := range strings.SplitSeq(value.Text(), ",") {
			if text == "" {
				continue
			}
			term := selector.NewItem(strings.ToLower(condition.Name())+"="+text, value)
			term.Unknown = manifest.ValueOf(value).Unknown
			terms = append(terms, term)
		}
	}
	return terms
}

// writeSearchTerms writes each condition of a search whole, and removes the others.
func (w *writer) writeSearchTerms(terms []selector.Item) Edits {
	var edits Edits
	for _, t := range w.targets {
		var own []selector.Item
		own, terms = w.splitTerms(terms, t)
		if len(own) > 0 {
			edits = append(edits, w.writeCondition(own, t))
		}
	}
	// The items of a list that was written whole are gone already.
	var leftOver []existingItem
	for _, old := range w.existing {
		isListItem := old.Node.Step().Kind == fieldpath.Index
		if !isListItem || !edits.writes(old.Node.Parent()) {
			leftOver = append(leftOver, old)
		}
	}
	return edits.withRemovals(w.remove(leftOver, true))
}

// splitTerms returns the terms that a target's key would give, and the others.
func (w *writer) splitTerms(terms []selector.Item, t *target) (own, others []selector.Item) {
	key := strings.ToLower(t.path[len(t.path)-1].Key)
	for _, term := range terms {
		if w.source.selector.Apply(w.view, key+"="+valueOfTerm(term)) == term.Text.Reveal() {
			own = append(own, term)
		} else {
			others = append(others, term)
		}
	}
	return own, others
}

// writeCondition writes the values of some terms to their target, as a list or with commas.
func (w *writer) writeCondition(terms []selector.Item, t *target) edit.Change {
	var values []string
	for _, term := range terms {
		values = append(values, valueOfTerm(term))
	}
	node := w.nodeAt(t.path, indexOfEnclosingItem(terms[len(terms)-1].Node))
	if w.shapeAt(node).IsList() {
		return edit.Set(node, edit.Texts(values))
	}
	return edit.Set(node, w.typed(node, strings.Join(values, ","), manifest.NullType))
}

func valueOfTerm(term selector.Item) string {
	_, value, _ := strings.Cut(term.Text.Reveal(), "=")
	return value
}
