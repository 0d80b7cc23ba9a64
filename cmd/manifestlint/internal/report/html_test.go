package report

import (
	"bytes"
	"html"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/diff"
)

func TestHTMLStaysTextWhenItsEntitiesAreDecodedOnce(t *testing.T) {
	page := string(renderHTML(hostileDocument(BySeries), Options{}))
	wantParts(t, page, "&lt;<!---->img src=x&gt;&amp;<!---->amp;")
	// Spyglass decodes the page before the browser parses it.
	if strings.Contains(html.UnescapeString(page), "<img") {
		t.Errorf("the decoded page has an element from the input:\n%s", page)
	}
}

func TestHTMLLinksTheIndexAndDrawsVariants(t *testing.T) {
	variants := []diff.Variant{{Value: "a", Generations: []string{"r/01", "r/02", "r/03"}}, {Value: "b", Generations: []string{"r/04"}}}
	card := Card{Severity: lint.Warning, Title: "varies", Items: []Item{{Variants: variants}}}
	d := &Document{Verdict: "passed", Command: "manifestlint check r"}
	d.Page.Index = []IndexRow{{Config: "aws", Section: 1}}
	d.Page.Sections = []Section{{Heading: "all"}, {Heading: "aws", Cards: []Card{card}}}
	wantParts(t, string(renderHTML(d, Options{})),
		`<h1 class="passed">passed</h1>`,
		`<a href="#section-1">aws</a>`,
		`<h2 id="section-1">aws</h2>`,
		`<h3>warning: varies`,
		`style="width: 75%">3</div></td><td class="quiet">01 02 03<`,
		`<code>manifestlint check r</code>`,
	)
}

func TestHTMLCutsALongCardShortOnlyBySeries(t *testing.T) {
	card := Card{Items: slices.Repeat([]Item{{Sentence: "an item"}}, MaxOnPage+2)}
	for layout, want := range map[Layout]int{BySeries: MaxOnPage, Summary: MaxOnPage + 2} {
		d := &Document{Layout: layout, Page: View{Sections: []Section{{Cards: []Card{card}}}}}
		if got := bytes.Count(renderHTML(d, Options{}), []byte("an item")); got != want {
			t.Errorf("layout %d: got %d items, want %d", layout, got, want)
		}
	}
}
