package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/baseline"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// This file presents what a baseline, or the config file, says about a run.

var baselineFormat = Format{FileName: "manifestlint-baseline.yaml", Render: renderBaseline}

func renderBaseline(d *Document, _ Options) []byte {
	if d.Baseline == nil {
		return nil
	}
	return d.Baseline.Text()
}

// distinctProblems groups the items that have one cause: those of any config, master or zone.
func distinctProblems(items []baseline.Item) [][]baseline.Item {
	return GroupBy(items, func(item baseline.Item) [4]string {
		return [4]string{item.Rule, item.Setting, lint.WithoutIndexOrZone(item.Subject), fieldpath.WithoutIndexes(item.Field)}
	})
}

// BaselineCounts returns the part of a verdict that counts the known and the fixed problems. It is empty without a baseline.
func (s *RunFacts) BaselineCounts() string {
	if s.Baseline == nil {
		return ""
	}
	return fmt.Sprintf(", %d known, %d fixed", len(distinctProblems(s.Baseline.Known)), len(distinctProblems(s.Baseline.Fixed)))
}

// news has a line for each new problem, and for each fixed one.
func (s *RunFacts) news() []Section {
	if s.Baseline == nil {
		return nil
	}
	newOnes := Section{Heading: "new since the baseline"}
	for _, alike := range distinctProblems(s.Baseline.New) {
		line := fmt.Sprintf("%s: %s%s: %s", alike[0].Severity, alike[0].Rule, inConfigs(alike), alike[0].Message)
		if alike[0].Change != "" {
			line += " (" + alike[0].Change + ")"
		}
		newOnes.Lines = append(newOnes.Lines, line)
	}
	fixed := Section{Heading: "fixed since the baseline; --update-baseline removes their entries"}
	for _, alike := range distinctProblems(s.Baseline.Fixed) {
		fixed.Lines = append(fixed.Lines, describeEntries(alike)+inConfigs(alike)+": "+alike[0].Message+whyKnown(alike[0]))
	}
	var view View
	view.AddSections(newOnes, fixed)
	return view.Sections
}

func inConfigs(items []baseline.Item) string {
	var configs []string
	for _, item := range items {
		if item.Series != "" {
			configs = AppendNew(configs, item.Series)
		}
	}
	if len(configs) == 0 {
		return ""
	}
	return " in " + Abridge(configs, ", ", MaxListed)
}

// describeEntries describes the items of one problem. It has * in place of the index or the zone, if they have several subjects.
func describeEntries(alike []baseline.Item) string {
	shown := alike[0]
	for _, item := range alike {
		if item.Subject != alike[0].Subject {
			shown.Subject = lint.WithoutIndexOrZone(shown.Subject)
		}
	}
	return describeEntry(shown)
}

func describeEntry(item baseline.Item) string {
	text := item.Rule + " on " + item.Subject
	if item.Field != "" {
		text += ", " + strings.TrimPrefix(item.Field, ".")
	}
	return text
}

// whyKnown returns an entry's bug and reason in brackets, or "" if it has neither.
func whyKnown(item baseline.Item) string {
	if item.Bug != "" && item.Reason != "" {
		return " (" + item.Bug + ": " + item.Reason + ")"
	}
	if text := cmp.Or(item.Bug, item.Reason); text != "" {
		return " (" + text + ")"
	}
	return ""
}

// BaselineNotes returns a note for each known problem, and one for the entries that the run could not decide.
func (s *RunFacts) BaselineNotes() []Note {
	if s.Baseline == nil {
		return nil
	}
	var notes []Note
	for _, alike := range distinctProblems(s.Baseline.Known) {
		notes = append(notes, Note{Text: "known: " + describeEntries(alike) + inConfigs(alike) + whyKnown(alike[0]), Minor: true})
	}
	if count := s.Baseline.Undecided; count > 0 {
		notes = append(notes, Note{Text: "not seen, in too few runs to be called fixed: " + Plural(count, "random problem") + " of the baseline", Minor: true})
	}
	return notes
}

// An Excuse is a problem that does not fail the run, because the baseline knows it or the config file ignores it.
type Excuse struct {
	Series, Rule, Subject string
	// Setting is set for a known problem of hunt.
	Setting string
	// Text has the reason and the bug.
	Text string
}

// Excuses returns the known and the ignored problems.
func (s *RunFacts) Excuses() []Excuse {
	var excuses []Excuse
	if s.Baseline != nil {
		for _, item := range s.Baseline.Known {
			text := "known: " + item.Message + whyKnown(item)
			excuses = append(excuses, Excuse{Series: item.Series, Rule: item.Rule, Subject: item.Subject, Setting: item.Setting, Text: text})
		}
	}
	for _, ignored := range s.Result.Ignored {
		text := "ignored: " + ignored.Message + " (" + ignored.Reason + ")"
		excuses = append(excuses, Excuse{Series: ignored.Series, Rule: ignored.Rule, Subject: ignored.Subject, Text: text})
	}
	return excuses
}

// WithExcuses returns a case that shows its known and ignored problems. Unless it fails, they make it skipped: it has not passed.
func WithExcuses(c Case, excuses []Excuse) Case {
	if len(excuses) == 0 {
		return c
	}
	if c.Status != Failed {
		c.Status = Skipped
		c.Message = excuses[0].Text
	}
	var lines []string
	for _, excuse := range excuses {
		lines = AppendNew(lines, Printable(excuse.Text)+"\n")
	}
	c.Output += strings.Join(lines, "")
	return c
}

// StaleEntryCases returns a case for each fixed problem of the baseline, and for each ignore entry that matched nothing.
func (s *RunFacts) StaleEntryCases() []Case {
	var cases []Case
	if s.Baseline != nil {
		for _, alike := range GroupBy(s.Baseline.Fixed, s.fixedCaseName) {
			cases = append(cases, Case{Name: s.fixedCaseName(alike[0]), Output: Printable(alike[0].Message+whyKnown(alike[0])) + "\n"})
		}
	}
	for _, alike := range GroupBy(s.Result.UnusedIgnores, func(entry lint.Ignore) string { return entry.Rule }) {
		var remarks []string
		for _, entry := range alike {
			remarks = append(remarks, fmt.Sprintf("%s matched nothing, and can be removed (%s)", entry.Place(), entry.Reason))
		}
		cases = append(cases, Case{Name: "the ignore entries for " + alike[0].Rule + " are needed", Status: Skipped, Message: strings.Join(remarks, "; ")})
	}
	return cases
}

// fixedCaseName leaves out the series of check, which is a path.
func (s *RunFacts) fixedCaseName(item baseline.Item) string {
	name := "known " + describeEntry(item) + " is fixed"
	if len(s.Result.Series) > 0 && s.Result.Series[0].Run != nil {
		return item.Series + ": " + name
	}
	return name
}
