package report

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fatih/color"

	"github.com/manifestlint/manifestlint/lint"
)

// Printable escapes whatever a terminal would act on, or a reader could not see, line breaks included.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

// A page is text for a terminal. Every word reaches it through Printable, so that a manifest
// cannot move the cursor or forge a line.
type page struct {
	bytes.Buffer
	colour bool
}

// A span is text in one style.
type span struct {
	text  string
	style []color.Attribute
}

func plain(format string, args ...any) span { return span{text: fmt.Sprintf(format, args...)} }

func bold(text string) span  { return span{text, []color.Attribute{color.Bold}} }
func faint(text string) span { return span{text, []color.Attribute{color.Faint}} }

func tinted(tint color.Attribute, text string) span {
	return span{text, []color.Attribute{tint, color.Bold}}
}

func bySeverity(severity lint.Severity, text string) span {
	return tinted(map[lint.Severity]color.Attribute{lint.Error: color.FgRed, lint.Warning: color.FgYellow, lint.Info: color.FgCyan}[severity], text)
}

func (p *page) line(indent int, spans ...span) {
	p.WriteString(strings.Repeat(" ", indent))
	for len(spans) > 0 && strings.TrimSpace(spans[len(spans)-1].text) == "" {
		spans = spans[:len(spans)-1]
	}
	for _, s := range spans {
		text := Printable(s.text)
		if p.colour && len(s.style) > 0 {
			style := color.New(s.style...)
			style.EnableColor()
			text = style.Sprint(text)
		}
		p.WriteString(text)
	}
	p.WriteByte('\n')
}

// gap leaves one empty line.
func (p *page) gap() {
	if p.Len() > 0 && !bytes.HasSuffix(p.Bytes(), []byte("\n\n")) {
		p.WriteByte('\n')
	}
}

func (p *page) paragraph(indent int, text string) {
	const width = 100
	line := ""
	for word := range strings.FieldsSeq(text) {
		if line != "" && indent+len(line)+1+len(word) > width {
			p.line(indent, span{text: line})
			line = ""
		}
		line = strings.TrimPrefix(line+" "+word, " ")
	}
	if line != "" {
		p.line(indent, span{text: line})
	}
}

// table aligns rows in columns. A row's last cell sets no width, so a one-cell row runs across.
func (p *page) table(indent int, rows [][]span) {
	width := func(cell span) int { return utf8.RuneCountInString(Printable(cell.text)) }
	widths := map[int]int{}
	for _, row := range rows {
		for i := range len(row) - 1 {
			widths[i] = max(widths[i], width(row[i]))
		}
	}
	for _, row := range rows {
		var spans []span
		for i, cell := range row {
			spans = append(spans, cell)
			if i < len(row)-1 {
				spans = append(spans, span{text: strings.Repeat(" ", widths[i]-width(cell)+3)})
			}
		}
		p.line(indent, spans...)
	}
}

func cells(texts ...string) []span {
	row := make([]span, len(texts))
	for i, text := range texts {
		row[i].text = text
	}
	return row
}
