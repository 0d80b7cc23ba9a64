package report

import (
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// CompactText returns cards as the text of a [Summary] shows them, without colour.
func CompactText(cards ...Card) string {
	w := newTextWriter(Options{})
	for _, card := range cards {
		w.compactCard(card)
	}
	return w.String()
}

// compactCard writes a card's title and all of its items, with no explanation.
func (w *textWriter) compactCard(card Card) {
	w.cardTitle(2, card)
	for _, item := range card.Items {
		w.item(4, item)
	}
}

// card writes a card with its context, its explanation and its advice.
func (w *textWriter) card(card Card) {
	w.gap()
	w.cardTitle(0, card)
	shown := w.shown(len(card.Items), MaxListed)
	for _, item := range card.Items[:shown] {
		w.item(2, item)
	}
	if omitted := len(card.Items) - shown; omitted > 0 {
		w.line(2, plainf("and %d more; --verbose lists them all", omitted))
	}
	if card.Table != nil {
		w.gap()
		w.contextTable(card)
	}
	w.explain(card)
	if len(card.FixCommands) == 1 {
		w.line(2, plain("This command fixes it:"))
	} else if len(card.FixCommands) > 1 {
		w.line(2, plain("One of these commands fixes it:"))
	}
	for _, fix := range card.FixCommands {
		w.line(4, bold(fix.Command), faint("  # "+fix.Condition))
	}
}

func (w *textWriter) cardTitle(indent int, card Card) {
	if card.Severity == 0 {
		w.line(indent, bold(card.Title), faint(card.Remark))
		return
	}
	w.line(indent, bySeverity(card.Severity, card.Severity.String()+":"), bold(" "+card.Title), plain(card.Remark))
}

func (w *textWriter) item(indent int, item Item) {
	w.line(indent, plain(item.Sentence), faint(item.Remark))
	indent += 2
	w.paragraph(indent, item.Configs)
	for _, detail := range item.Details {
		w.line(indent, faint(detail))
	}
	for _, location := range item.Locations {
		w.line(indent, faint(location.Place()))
		w.sourceLine(indent, location.Source)
	}
	w.relatedPlaces(indent, item)
	w.variants(indent, item.Variants)
	for line := range strings.Lines(item.Snippet) {
		w.line(indent, plain(strings.TrimSuffix(line, "\n")))
	}
}

// sourceLine writes the line of a file, under the place that has this indentation.
func (w *textWriter) sourceLine(indent int, source manifest.SourceLine) {
	if source.Text != "" {
		w.line(indent+2, faint(fmt.Sprintf("%d | ", source.Number)), plain(w.value(source.Text)), faint(describeMissing(source)))
	}
}

func (w *textWriter) relatedPlaces(indent int, item Item) {
	shown := w.shown(len(item.Related), MaxRelated*item.Subjects)
	for _, related := range item.Related[:shown] {
		if related.File == "" {
			w.line(indent, plain(related.Message))
		} else {
			w.line(indent, faint(related.Place()), faint("  "+related.Message))
			w.sourceLine(indent, related.Source)
		}
	}
	if omitted := len(item.Related) - shown; omitted > 0 {
		w.line(indent, faint("and "+Plural(omitted, "more place")))
	}
}

func (w *textWriter) variants(indent int, variants []diff.Variant) {
	shown := w.shown(len(variants), MaxListed)
	var rows [][]span
	for _, variant := range variants[:shown] {
		count := plainf("(%d)", len(variant.Generations))
		rows = append(rows, []span{plain(w.value(variant.Value)), count, faint(baseNames(variant.Generations))})
	}
	if omitted := len(variants) - shown; omitted > 0 {
		rows = append(rows, []span{faint("and " + Plural(omitted, "more value"))})
	}
	w.table(indent, rows)
}

// contextTable writes a card's table. A cell past the last heading is a remark, and gets the colour of the card's severity.
func (w *textWriter) contextTable(card Card) {
	headings := len(card.Table[0])
	var rows [][]span
	for _, texts := range card.Table {
		row := cells(texts...)
		if len(row) > headings {
			row[headings] = bySeverity(card.Severity, texts[headings])
		}
		if len(row) > 1 {
			row = append(row, span{}) // so that the cell before it counts in its column's width
		}
		rows = append(rows, row)
	}
	w.table(4, rows)
}

// An explanation is one paragraph about one rule.
type explanation struct {
	rule string
	text string
}

// explain writes the parts of a card's explanation and advice that the report has not given yet.
func (w *textWriter) explain(card Card) {
	paragraphs := []string{card.Why}
	for _, fix := range card.Fixes {
		paragraphs = append(paragraphs, "To fix: "+fix)
	}
	isFirst := true
	for _, text := range paragraphs {
		key := explanation{rule: card.Title, text: text}
		if text == "" || w.explained[key] {
			continue
		}
		if isFirst {
			w.gap()
			isFirst = false
		}
		w.explained[key] = true
		w.paragraph(2, text)
	}
}
