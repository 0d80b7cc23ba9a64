package report

import (
	"bytes"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/repair"
)

var patchColours = map[byte]color.Attribute{'-': color.FgRed, '+': color.FgGreen, '@': color.FgCyan}

// Patch makes a unified diff safe for a terminal. Tabs and line ends stay, so that it still applies.
func Patch(patch string, colour bool) []byte {
	var out bytes.Buffer
	for line := range strings.Lines(patch) {
		text := strings.TrimRight(line, "\r\n")
		ending := line[len(text):]
		words := strings.Split(text, "\t")
		for i, word := range words {
			words[i] = Printable(word)
		}
		text = strings.Join(words, "\t")
		if style, hasStyle := patchColours[line[0]]; hasStyle && colour {
			text = paint(text, style)
		}
		out.WriteString(text + ending)
	}
	return out.Bytes()
}

// A FixOutcome says what the fix command did with its edits.
type FixOutcome int

const (
	// FixRejected means that the edits would cause an error, or could not be checked.
	FixRejected FixOutcome = iota
	// FixEmpty means that there were no edits.
	FixEmpty
	// FixDryRun means that the user asked only to see the edits.
	FixDryRun
	// FixWritten means that the files were changed.
	FixWritten
)

func (o FixOutcome) describe(files int) string {
	switch o {
	case FixRejected:
		return "nothing was written"
	case FixEmpty:
		return "no file was changed"
	case FixDryRun:
		return "dry run: " + Plural(files, "file") + " would change"
	default:
		return Plural(files, "file") + " changed"
	}
}

// FixSummary says what fix skipped and why, what it did, and what check finds now.
// The source's result covers the directory as the fix leaves it.
func FixSummary(source *RunFacts, fix *checker.Fix, outcome FixOutcome, colour bool) []byte {
	w := newTextWriter(Options{Colour: colour})
	for _, group := range source.groupsOfOnlyInput() {
		if group.severity > lint.Info {
			w.card(group.card(false))
		}
	}
	w.skippedEdits(fix.Skipped)
	w.newErrors(fix.NewErrors)
	w.gap()
	w.notes(source.Settings.Notes())
	w.problems(source.Result.Errors)

	done := outcome.describe(len(fix.Edits))
	if fix.HasConflicts {
		done += ", and conflicting edits were left alone"
	}
	w.gap()
	w.line(0, byExitCode(source.ExitCode, done+"; "+source.checkVerdict()))
	return w.Bytes()
}

// groupsOfOnlyInput groups the findings on one directory, which is either a series or standalone input.
func (s *RunFacts) groupsOfOnlyInput() []*ruleGroup {
	if len(s.Result.Series) == 0 {
		return s.groupFindings(s.findingsOf(""), nil)
	}
	series := s.Result.Series[0]
	return s.groupFindings(s.findingsOf(series.ID), series)
}

func (w *textWriter) skippedEdits(all []repair.Skipped) {
	if len(all) == 0 {
		return
	}
	w.gap()
	w.line(0, bold("not copied to the other layers"))
	for _, alike := range GroupBy(all, func(skipped repair.Skipped) string { return skipped.Message }) {
		var subjects []string
		for _, skipped := range alike {
			subjects = append(subjects, skipped.Subject)
		}
		w.line(2, plainf("%s: %s", strings.Join(slices.Compact(subjects), ", "), alike[0].Message))
		w.line(4, faint(alike[0].Place()))
	}
}

func (w *textWriter) newErrors(findings []lint.Finding) {
	if len(findings) == 0 {
		return
	}
	w.gap()
	w.line(0, bold("the patch would cause these errors"))
	for _, finding := range findings {
		w.line(2, plainf("%s: %s", finding.Rule, finding.Message))
		w.line(4, faint(finding.Place()))
		w.sourceLine(4, finding.Source)
	}
}
