package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func sampleDocument(layout Layout) *Document {
	card := Card{
		Severity: lint.Error,
		Title:    "zone-mismatch",
		Remark:   " in 2 configs",
		Items:    []Item{{Sentence: "master-0 is elsewhere", Details: []string{"a.yaml:3"}}},
		Why:      "It matters.",
		Fixes:    []string{"Edit it."},
	}
	return &Document{
		Layout:   layout,
		Verdict:  "failed: 1 error",
		ExitCode: 1,
		Problems: []manifest.Problem{{Message: "cannot read b.yaml"}},
		Brief: View{
			Sections: []Section{{Heading: "first", Cards: []Card{card}}, {Heading: "second", Cards: []Card{card}}},
			Notes:    []Note{{Label: "skipped:", Text: "a rule"}},
		},
	}
}

func TestTextBySeriesExplainsARuleOnceAndEndsWithTheVerdict(t *testing.T) {
	wantText(t, render(t, sampleDocument(BySeries), "text", Options{}), `first

error: zone-mismatch in 2 configs
  master-0 is elsewhere
    a.yaml:3

  It matters.
  To fix: Edit it.

second

error: zone-mismatch in 2 configs
  master-0 is elsewhere
    a.yaml:3

skipped: a rule

error: cannot read b.yaml

failed: 1 error
`)
}

func TestTextOfASummaryStartsWithTheVerdict(t *testing.T) {
	wantText(t, render(t, sampleDocument(Summary), "text", Options{}), `failed: 1 error
error: cannot read b.yaml

first
  error: zone-mismatch in 2 configs
    master-0 is elsewhere
      a.yaml:3

second
  error: zone-mismatch in 2 configs
    master-0 is elsewhere
      a.yaml:3

skipped: a rule
`)
}

func TestALongSummaryRepeatsItsVerdict(t *testing.T) {
	d := sampleDocument(Summary)
	d.Brief.Sections[0].Lines = slices.Repeat([]string{"a line"}, 20)
	if text := render(t, d, "text", Options{}); !strings.HasSuffix(text, "\n\nfailed: 1 error\n") {
		t.Errorf("got:\n%s", text)
	}
}

func TestOnlyVerboseTextListsEveryItem(t *testing.T) {
	card := Card{Title: "many", Items: slices.Repeat([]Item{{Sentence: "an item"}}, MaxListed+3)}
	view := View{Sections: []Section{{Cards: []Card{card}}}}
	d := &Document{Brief: view, Verbose: view}

	brief := render(t, d, "text", Options{})
	wantParts(t, brief, "and 3 more; --verbose lists them all")
	if count := strings.Count(brief, "an item"); count != MaxListed {
		t.Errorf("the brief text has %d items", count)
	}
	verbose := render(t, d, "text", Options{Verbose: true})
	if count := strings.Count(verbose, "an item"); count != MaxListed+3 {
		t.Errorf("the verbose text has %d items", count)
	}
}

func TestTheVerdictHasTheColourOfTheExitCode(t *testing.T) {
	wantParts(t, render(t, &Document{Verdict: "passed"}, "text", Options{Colour: true}), "\x1b[32;1mpassed")
	wantParts(t, render(t, &Document{Verdict: "failed", ExitCode: 1}, "text", Options{Colour: true}), "\x1b[31;1mfailed")
}
