package report

import (
	"slices"
	"strings"
	"testing"
)

func TestMarkdownPutsEachSectionInACodeBlock(t *testing.T) {
	d := &Document{Layout: Summary, Verdict: "passed"}
	d.Brief.Sections = []Section{{Heading: "changes", Lines: []string{"/lgtm", "has ```` in it"}}}
	d.Brief.Notes = NotesOf("offline")
	want := "### manifestlint passed\n" +
		"\n**changes**\n\n`````text\n  /lgtm\n  has ```` in it\n`````\n" +
		"\n**notes**\n\n```text\n  offline\n```\n"
	wantText(t, render(t, d, "markdown", Options{}), want)
}

func TestMarkdownFitsInAComment(t *testing.T) {
	long := Section{Heading: "long", Lines: slices.Repeat([]string{strings.Repeat("x", 100)}, 1000)}
	d := &Document{Layout: Summary, Brief: View{Sections: []Section{long, long, long}, Notes: NotesOf("the last note")}}
	text := render(t, d, "markdown", Options{})
	if len(text) > 65_536 {
		t.Errorf("the comment has %d bytes", len(text))
	}
	if !strings.Contains(text, "(the rest is in the artifacts)") || !strings.Contains(text, "the last note") {
		t.Error("the comment does not mark its cuts, or lost its last section")
	}
}
