package report

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"github.com/manifestlint/manifestlint/lint/checker"
)

var textFormat = Format{Name: "text", ShowsProblems: true, Render: renderText}

// A textWriter writes the parts of a document for a terminal.
type textWriter struct {
	terminal
	// explained has the paragraphs that have been written, so that a report gives each only once.
	explained map[explanation]bool
}

func newTextWriter(options Options) *textWriter {
	return &textWriter{terminal: terminal{Options: options}, explained: map[explanation]bool{}}
}

func renderText(d *Document, options Options) []byte {
	view := d.Brief
	if options.Verbose {
		view = d.Verbose
	}
	w := newTextWriter(options)
	if d.Layout == Summary {
		w.summary(d, view)
	} else {
		w.bySeries(d, view)
	}
	return w.Bytes()
}

// summary starts with the verdict, and repeats it at the end if it has scrolled away by then.
func (w *textWriter) summary(d *Document, view View) {
	const screenLines = 24
	verdict := byExitCode(d.ExitCode, d.Verdict)
	w.line(0, verdict)
	w.problems(d.Problems)
	w.compactSections(d.News)
	w.compactSections(view.Sections)
	w.gap()
	for _, note := range view.Notes {
		w.line(0, faint(note.String()))
	}
	if bytes.Count(w.Bytes(), []byte("\n")) > screenLines {
		w.gap()
		w.line(0, verdict)
	}
}

func (w *textWriter) compactSections(sections []Section) {
	for _, section := range sections {
		w.gap()
		w.line(0, bold(section.Heading))
		w.compactBody(section)
	}
}

// compactBody writes a section's cards and lines, indented and with no empty line.
func (w *textWriter) compactBody(section Section) {
	for _, card := range section.Cards {
		w.compactCard(card)
	}
	for _, line := range section.Lines {
		w.line(2, plain(line))
	}
}

// bySeries ends with the problems and the verdict, which then stay on the screen.
func (w *textWriter) bySeries(d *Document, view View) {
	w.compactSections(d.News)
	w.gap()
	w.index(view.Index)
	for _, section := range view.Sections {
		w.section(section)
	}
	w.gap()
	w.notes(view.Notes)
	if view.ShowTallies {
		w.gap()
		w.tallies(view.Tallies)
	}
	w.gap()
	w.problems(d.Problems)
	w.gap()
	w.line(0, byExitCode(d.ExitCode, d.Verdict))
}

// index writes a table of the configs that need attention, and only the names of the others.
func (w *textWriter) index(index []IndexRow) {
	rows := [][]span{{bold("config"), bold("result"), bold("runs"), bold("findings")}}
	var clean []string
	for _, row := range index {
		if row.Clean {
			clean = append(clean, row.Config)
			continue
		}
		result := plain(row.Result)
		if row.Failed {
			result = highlighted(color.FgRed, row.Result)
		}
		rows = append(rows, []span{plain(row.Config), result, plain(row.Rounds), plain(row.Findings)})
	}
	if len(rows) > 1 {
		w.table(0, rows)
	}
	if len(clean) > 0 {
		w.gap()
		w.paragraph(0, Plural(len(clean), "config")+" passed with no warning: "+strings.Join(clean, " "))
	}
}

func (w *textWriter) section(section Section) {
	w.gap()
	w.heading(section)
	for _, table := range section.Tables {
		w.gap()
		w.plainTable(2, table)
	}
	for _, card := range section.Cards {
		w.card(card)
	}
	w.gap()
	w.paragraph(0, section.Conclusion)
}

// heading writes a section's heading, if it has one, and its introduction.
func (w *textWriter) heading(section Section) {
	indent := 0
	if section.Heading != "" {
		w.line(0, bold(section.Heading))
		indent = 2
	}
	for _, line := range section.Intro {
		w.line(indent, faint(line))
	}
}

func (w *textWriter) notes(notes []Note) {
	for _, note := range notes {
		switch {
		case note.Label != "":
			w.line(0, highlighted(color.FgYellow, note.Label), plain(" "+note.Text))
		case note.Minor:
			w.line(0, faint(note.Text))
		default:
			w.line(0, plain(note.Text))
		}
	}
}

func (w *textWriter) tallies(tallies []checker.Tally) {
	rows := [][]span{{bold("rule"), bold("passed"), bold("failed"), bold("skipped"), {}}}
	for _, t := range tallies {
		if t.Passed+t.Failed+t.Skipped == 0 {
			rows = append(rows, []span{plain(t.ID), faint("not applicable")})
			continue
		}
		rows = append(rows, cells(t.ID, strconv.Itoa(t.Passed), strconv.Itoa(t.Failed), strconv.Itoa(t.Skipped)))
	}
	w.table(0, rows)
}
