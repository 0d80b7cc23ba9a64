package report

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/fatih/color"

	"github.com/manifestlint/manifestlint/lint"
)

// A terminal collects text for a person. Every word reaches it through Printable, so that a manifest
// cannot move the cursor or forge a line.
type terminal struct {
	bytes.Buffer
	Options
}

// A span is text in one style.
type span struct {
	text  string
	style []color.Attribute
}

func plain(text string) span { return span{text: text} }

func plainf(format string, args ...any) span { return plain(fmt.Sprintf(format, args...)) }

func bold(text string) span { return span{text: text, style: []color.Attribute{color.Bold}} }

func faint(text string) span { return span{text: text, style: []color.Attribute{color.Faint}} }

// highlighted returns bold text in a colour.
func highlighted(colour color.Attribute, text string) span {
	return span{text: text, style: []color.Attribute{colour, color.Bold}}
}

var severityColours = map[lint.Severity]color.Attribute{lint.Error: color.FgRed, lint.Warning: color.FgYellow, lint.Info: color.FgCyan}

func bySeverity(severity lint.Severity, text string) span {
	return highlighted(severityColours[severity], text)
}

// byExitCode returns green text for a run that passed, and red text for any other.
func byExitCode(exitCode int, text string) span {
	if exitCode == 0 {
		return highlighted(color.FgGreen, text)
	}
	return highlighted(color.FgRed, text)
}

// cells returns a row of a table in no style.
func cells(texts ...string) []span {
	row := make([]span, len(texts))
	for i, text := range texts {
		row[i] = plain(text)
	}
	return row
}

// width returns the number of characters that the span takes up.
func (s span) width() int { return utf8.RuneCountInString(Printable(s.text)) }

// paint wraps text in the escape sequences of a style, wherever the output goes.
func paint(text string, style ...color.Attribute) string {
	painter := color.New(style...)
	painter.EnableColor()
	return painter.Sprint(text)
}

// line writes one line. It drops blank spans at the end, so that padding leaves no trailing spaces.
func (t *terminal) line(indent int, spans ...span) {
	for len(spans) > 0 && strings.TrimSpace(spans[len(spans)-1].text) == "" {
		spans = spans[:len(spans)-1]
	}
	t.WriteString(strings.Repeat(" ", indent))
	for _, s := range spans {
		text := Printable(s.text)
		if t.Colour && len(s.style) > 0 {
			text = paint(text, s.style...)
		}
		t.WriteString(text)
	}
	t.WriteByte('\n')
}

// gap writes an empty line, unless there is one already or nothing has been written.
func (t *terminal) gap() {
	if t.Len() > 0 && !bytes.HasSuffix(t.Bytes(), []byte("\n\n")) {
		t.WriteByte('\n')
	}
}

// paragraph writes text in lines of at most 100 bytes, breaking between words.
func (t *terminal) paragraph(indent int, text string) {
	const width = 100
	line := ""
	for word := range strings.FieldsSeq(text) {
		switch {
		case line == "":
			line = word
		case indent+len(line)+1+len(word) > width:
			t.line(indent, plain(line))
			line = word
		default:
			line += " " + word
		}
	}
	if line != "" {
		t.line(indent, plain(line))
	}
}

// table writes rows in aligned columns. A row's last cell sets no width, so a row of one cell runs across.
func (t *terminal) table(indent int, rows [][]span) {
	const gutter = 3
	widths := map[int]int{}
	for _, row := range rows {
		for i := range len(row) - 1 {
			widths[i] = max(widths[i], row[i].width())
		}
	}
	for _, row := range rows {
		var spans []span
		for i, cell := range row {
			spans = append(spans, cell)
			if i < len(row)-1 {
				spans = append(spans, plain(strings.Repeat(" ", widths[i]-cell.width()+gutter)))
			}
		}
		t.line(indent, spans...)
	}
}

func (t *terminal) plainTable(indent int, table Table) {
	var rows [][]span
	for _, texts := range table {
		rows = append(rows, cells(texts...))
	}
	t.table(indent, rows)
}

// shown returns how many of a list's items to write: all with --verbose, and otherwise at most limit.
func (t *terminal) shown(count, limit int) int {
	if t.Verbose {
		return count
	}
	return min(count, limit)
}

// value returns a value from a manifest, cut short unless --verbose was given.
func (t *terminal) value(value string) string {
	if t.Verbose {
		return value
	}
	return Shorten(value, maxValueLength)
}

// lines returns the lines that have been written, without the empty ones.
func (t *terminal) lines() []string {
	var lines []string
	for line := range strings.SplitSeq(t.String(), "\n") {
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// Lines returns the table with its columns aligned.
func (table Table) Lines() []string {
	var t terminal
	t.plainTable(0, table)
	return t.lines()
}

// Wrap breaks text into lines that fit a terminal.
func Wrap(text string) []string {
	var t terminal
	t.paragraph(0, text)
	return t.lines()
}
