package report

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/fatih/color"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A digest is a report that goes by cause, and not by series. It reads the same as text, Markdown and HTML.
type digest struct {
	*Report
	verdict string
	parts   []part
	// notes say how far the verdict holds.
	notes []string
}

// A part is left out if it is empty. Its heading is always our own words.
type part struct {
	heading string
	cards   []card
	lines   []string
}

// A card is one thing that was found. Only a finding has a severity.
type card struct {
	severity      lint.Severity
	title, remark string
	items         []item
}

type item struct {
	sentence string
	details  []string
}

func (p part) isEmpty() bool { return len(p.cards)+len(p.lines) == 0 }

// cutShort keeps the first few cards of a part.
func (p part) cutShort(most int) part {
	if left := len(p.cards) - most; left > 0 {
		p.cards = p.cards[:most]
		p.lines = append([]string{fmt.Sprintf("and %d more; --verbose and the JSON report have them all", left)}, p.lines...)
	}
	return p
}

// text starts with the verdict, and repeats it at the end if it has scrolled away by then.
func (d digest) text(colour bool) []byte {
	const screen = 24
	p := &page{colour: colour}
	verdict := tinted(color.FgRed, d.verdict)
	if d.ExitCode == 0 {
		verdict = tinted(color.FgGreen, d.verdict)
	}
	p.line(0, verdict)
	p.problems(d.Result.Errors)
	for _, part := range d.parts {
		if !part.isEmpty() {
			p.gap()
			p.line(0, bold(part.heading))
			p.part(part)
		}
	}
	p.gap()
	for _, note := range d.notes {
		p.line(0, faint(note))
	}
	if bytes.Count(p.Bytes(), []byte("\n")) > screen {
		p.gap()
		p.line(0, verdict)
	}
	return p.Bytes()
}

func (p *page) part(part part) {
	for _, c := range part.cards {
		if c.severity == 0 {
			p.line(2, bold(c.title), faint(c.remark))
		} else {
			p.line(2, bySeverity(c.severity, c.severity.String()+":"), bold(" "+c.title), span{text: c.remark})
		}
		for _, item := range c.items {
			p.line(4, span{text: item.sentence})
			for _, detail := range item.details {
				p.line(6, faint(detail))
			}
		}
	}
	for _, line := range part.lines {
		p.line(2, span{text: line})
	}
}

// markdown puts all that may come from a manifest in code blocks, and indents it: a bot reads a line
// that starts with a slash as a command, even there.
func (d digest) markdown() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "### manifestlint %s\n", d.verdict)
	block := func(heading string, content part) {
		if content.isEmpty() {
			return
		}
		var p page
		p.part(content)
		text := fitComment(p.String(), out.Len())
		fence := "```"
		for strings.Contains(text, fence) {
			fence += "`"
		}
		fmt.Fprintf(&out, "\n**%s**\n\n%stext\n%s%s\n", heading, fence, text, fence)
	}
	block("errors", part{lines: problemLines(d.Result.Errors)})
	for _, part := range d.parts {
		block(part.heading, part)
	}
	block("notes", part{lines: d.notes})
	return out.Bytes()
}

// fitComment keeps a comment within GitHub's 65,536 characters, with room for the parts that follow.
func fitComment(text string, written int) string {
	room := max(0, 60_000-written) / 2
	if len(text) <= room {
		return text
	}
	return text[:strings.LastIndexByte(text[:room], '\n')+1] + "  (the rest is in the artifacts)\n"
}

func problemLines(problems []manifest.Problem) []string {
	var p page
	p.problems(problems)
	return p.lines()
}

func (d digest) html() htmlPage {
	content := htmlPage{Passed: d.ExitCode == 0, Verdict: d.verdict, Command: d.Command, Errors: problemLines(d.Result.Errors), Notes: d.notes}
	for _, part := range d.parts {
		if part.isEmpty() {
			continue
		}
		section := htmlSection{Headline: part.heading, Verbatim: part.lines}
		for _, c := range part.cards {
			section.Blocks = append(section.Blocks, d.htmlBlock(c))
		}
		content.Sections = append(content.Sections, section)
	}
	return content
}

func (d digest) htmlBlock(c card) htmlBlock {
	block := htmlBlock{Rule: c.title, Frequency: c.remark}
	if c.severity != 0 {
		block.Severity, block.Why = c.severity.String(), d.Rules[d.ruleIndex(c.title)].Why
	}
	for _, item := range c.items {
		block.Entries = append(block.Entries, htmlEntry{Sentence: item.sentence, Places: item.details})
	}
	return block
}
