package report

import (
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// hostile is text that would do something in a terminal, XML, HTML or Markdown if it were not escaped.
const hostile = "<img src=x>&amp;]]>```\x1b[2J\u009b\u202e\n/close"

var zoneRule = lint.Rule{ID: "zone-mismatch", Severity: lint.Error, Summary: "zones differ", Why: "It matters.", Fix: "Edit it."}

// hostileDocument returns a document in which every string that can come from the input is hostile.
func hostileDocument(layout Layout) *Document {
	location := manifest.Location{Position: manifest.Position{File: hostile, Line: 1}}
	item := Item{
		Sentence:  hostile,
		Remark:    hostile,
		Configs:   hostile,
		Details:   []string{hostile},
		Subjects:  1,
		Locations: []manifest.Location{location},
		Related:   []lint.Related{{Location: location, Message: hostile}},
		Variants:  []diff.Variant{{Value: hostile, Generations: []string{hostile}}},
	}
	card := Card{
		Severity:    lint.Error,
		Title:       hostile,
		Remark:      hostile,
		Items:       []Item{item},
		Table:       Table{{hostile}},
		Why:         hostile,
		Fixes:       []string{hostile},
		FixCommands: []FixCommand{{Command: hostile, Condition: "if so"}},
	}
	section := Section{
		Heading:    "heading",
		Intro:      []string{hostile},
		Tables:     []Table{{{hostile}}},
		Grid:       ZoneGrid{Masters: []string{hostile}, Rows: []ZoneRow{{Name: hostile, Cells: []ZoneCell{{{Name: hostile}}}}}},
		Cards:      []Card{card},
		Lines:      []string{hostile},
		Conclusion: hostile,
	}
	view := View{
		Index:    []IndexRow{{Config: hostile, Findings: hostile}},
		Sections: []Section{section},
		Charts:   []SettingsChart{{Heading: hostile, Rows: []SettingsRow{{Setting: hostile, Value: hostile, Reason: hostile}}}},
		Notes:    []Note{{Text: hostile}, {Label: "skipped:", Text: hostile}},
	}
	return &Document{
		Layout:     layout,
		Verdict:    "failed",
		ExitCode:   1,
		Problems:   []manifest.Problem{{Message: hostile}},
		Brief:      view,
		Verbose:    view,
		Page:       view,
		Collapsed:  []Section{section},
		Patch:      "+" + strings.ReplaceAll(hostile, "\n", "\n+"),
		Cases:      []Case{{Name: hostile, Status: Failed, Message: hostile, Details: CompactText(card)}},
		SuiteName:  hostile,
		CasePrefix: hostile,
		Findings:   []lint.Finding{{Rule: zoneRule.ID, Severity: lint.Error, Message: hostile, Location: location}},
		Rules:      []lint.Rule{zoneRule},
		Notices:    []string{hostile},
		JSON:       []string{hostile},
		Command:    hostile,
	}
}

func render(t *testing.T, d *Document, format string, options Options) string {
	t.Helper()
	text, err := d.Render(format, options)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func wantParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestAddSectionsLeavesOutEmptyOnes(t *testing.T) {
	var view View
	view.AddSections(Section{Heading: "empty"}, Section{Heading: "lines", Lines: []string{"a"}}, Section{Heading: "cards", Cards: []Card{{}}})
	if len(view.Sections) != 2 || view.Sections[0].Heading != "lines" {
		t.Errorf("got %+v", view.Sections)
	}
}
