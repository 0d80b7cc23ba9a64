package report

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
)

var markdownFormat = Format{Name: "markdown", FileName: "manifestlint.md", IsComment: true, Render: renderMarkdown}

// renderMarkdown returns the brief view as a comment for a pull request.
func renderMarkdown(d *Document, _ Options) []byte {
	view := cmp.Or(d.Comment, &d.Brief)
	notes := Section{Heading: "notes"}
	for _, note := range view.Notes {
		notes.Lines = append(notes.Lines, note.String())
	}
	var comment View
	comment.AddSections(Section{Heading: "errors", Lines: problemLines(d.Problems)})
	comment.AddSections(d.News...)
	comment.AddSections(view.Sections...)
	comment.AddSections(notes)

	var out bytes.Buffer
	fmt.Fprintf(&out, "### manifestlint %s\n", d.Verdict)
	for _, section := range comment.Sections {
		fmt.Fprintf(&out, "\n**%s**\n\n%s", section.Heading, codeBlock(section, out.Len()))
	}
	for _, section := range d.Collapsed {
		fmt.Fprintf(&out, "\n<details><summary>%s (%d)</summary>\n\n%s\n</details>\n", section.Heading, len(section.Cards), codeBlock(section, out.Len()))
	}
	return out.Bytes()
}

// codeBlock returns a section's text, which may come from a manifest, for a comment that has some bytes written already.
// The text is indented too, since a bot reads a line that starts with a slash as a command, even there.
func codeBlock(section Section, written int) string {
	w := newTextWriter(Options{})
	w.compactBody(section)
	text := fitComment(w.String(), written)
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "text\n" + text + fence + "\n"
}

// fitComment cuts a section short to keep the comment within GitHub's 65,536 characters.
// A section gets half of the room that is left, so that those that follow get some too.
func fitComment(text string, written int) string {
	const budget = 60_000
	room := max(0, budget-written) / 2
	if len(text) <= room {
		return text
	}
	end := strings.LastIndexByte(text[:room], '\n') + 1
	return text[:end] + "  (the rest is in the artifacts)\n"
}
