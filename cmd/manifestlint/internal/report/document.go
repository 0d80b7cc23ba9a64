// Package report presents results. A command builds one [Document], and each [Format] renders it.
//
// This package builds the document of check and repeat. The output of diff, fix and rules is not a document, since it has
// no test cases and is never written to the artifact directory.
package report

import (
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/baseline"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Document is the report of one command, in no particular format.
// Its strings are raw, and may come from a manifest: each format escapes them.
type Document struct {
	Layout Layout
	// Verdict is the report in one line. It holds only counts and our own words.
	Verdict  string
	ExitCode int
	// Problems say what could not be checked.
	Problems []manifest.Problem

	// Brief is what a person sees by default, and in a comment on a pull request.
	Brief View
	// Comment takes its place there for a [BySeries] document. It is nil for one that makes no comment.
	Comment *View
	// News say what has changed since the baseline. Every view starts with them. Their headings must be our own words.
	News []Section
	// Baseline is the baseline that matches this run, or nil.
	Baseline *baseline.File
	// Collapsed has what a comment adds to that, in sections that the reader can open. Their headings must be our own words.
	Collapsed []Section
	// Patch is a unified diff of all that changed, or empty.
	Patch string
	// Verbose is what --verbose shows.
	Verbose View
	// Page is what a browser shows. It has room for everything, and for pictures.
	Page View

	// Cases are the tests that a CI system lists, in the suite SuiteName. CasePrefix goes before each name.
	Cases      []Case
	SuiteName  string
	CasePrefix string

	// Findings are those that a code review should show. Rules has the rule of each.
	Findings []lint.Finding
	Rules    []lint.Rule
	// Notices say how the input was made and which settings applied, for a format that shows no view.
	Notices []string

	// JSON is the value that the JSON format encodes. It embeds a [JSONHeader].
	JSON any

	ToolVersion string
	// Command is a shell command that reproduces the run.
	Command string
}

// A Layout says how a document is arranged.
type Layout int

const (
	// BySeries has a section for each series, explains each rule, and ends with the verdict. A format cuts its long lists short.
	BySeries Layout = iota
	// Summary starts with the verdict, and is compact enough for a comment. Its builder has chosen what to leave out.
	Summary
)

// A View is a document's content at one level of detail.
type View struct {
	// Index has a row for each config, the worst first.
	Index    []IndexRow
	Sections []Section
	Charts   []SettingsChart
	// Notes say how far the verdict holds.
	Notes []Note
	// Tallies count the outcomes of each rule. They are listed only if ShowTallies is set.
	Tallies     []checker.Tally
	ShowTallies bool
}

// AddSections appends those of the sections that have cards or lines.
func (v *View) AddSections(sections ...Section) {
	for _, section := range sections {
		if len(section.Cards) > 0 || len(section.Lines) > 0 {
			v.Sections = append(v.Sections, section)
		}
	}
}

// An IndexRow says how one config did.
type IndexRow struct {
	Config   string
	Result   string
	Rounds   string
	Findings string
	Failed   bool
	// Clean is set if the config passed with no warning.
	Clean bool
	// Section is the index of the config's section, in a view that has one for each config.
	Section int
}

// A Section is a part of a view, under one heading.
type Section struct {
	// Heading must be our own words in the brief view of a [Summary], since Markdown does not escape it.
	Heading string
	// Intro says how the section's input was made.
	Intro []string
	// Tables and Grid show where the masters are, as text and as a picture.
	Tables []Table
	Grid   ZoneGrid
	Cards  []Card
	// Lines are preformatted: they keep their spaces.
	Lines []string
	// Conclusion says what a section with no errors proves.
	Conclusion string
}

// A Table is rows of cells.
type Table [][]string

// A Card is one thing to report, such as the findings of one rule or a change to a field.
type Card struct {
	// Severity is zero unless the card is about findings. Title is then the rule's id.
	Severity lint.Severity
	Title    string
	// Remark follows the title, and starts with a space.
	Remark string
	Items  []Item
	// Table gives the first item's context, in the form of [lint.Finding.Table].
	Table Table
	// Why and Fixes are the rule's explanation and advice.
	Why         string
	Fixes       []string
	FixCommands []FixCommand
}

// An Item is one statement on a card, with what supports it.
type Item struct {
	Sentence string
	// Remark follows the sentence, and starts with a space.
	Remark string
	// Configs names the configs that the item is about, if the card covers several.
	Configs string
	Details []string
	// Subjects counts the machines or other subjects that the sentence is about. Each earns room for more related places.
	Subjects  int
	Locations []manifest.Location
	Related   []lint.Related
	Variants  []diff.Variant
	Snippet   string
}

// A FixCommand is a command that repairs a card's findings, if its condition holds.
type FixCommand struct {
	Command   string
	Condition string
}

// A Note is one line that limits the verdict.
type Note struct {
	// Label draws attention to the note, as "skipped:" does. It may be empty.
	Label string
	Text  string
	// Minor is set for a note that seldom needs any action.
	Minor bool
}

// String returns the note with its label.
func (n Note) String() string {
	if n.Label == "" {
		return n.Text
	}
	return n.Label + " " + n.Text
}

// A Case is one test. Its name must not depend on the outcome, since CI follows a test by its name.
type Case struct {
	Name   string
	Status Status
	// Message says in one line why the case failed or was skipped.
	Message string
	// Details describe a failure, and Output is shown whatever the status. Both are text that is already escaped for a terminal.
	Details string
	Output  string
}

// A Status is the outcome of a [Case].
type Status int

// The outcomes of a case.
const (
	Passed Status = iota
	Failed
	Skipped
)

// A SettingsChart shows which layers the values of some settings reach, in each place where they can be set.
type SettingsChart struct {
	Heading string
	Places  []string
	Layers  []cluster.Layer
	Rows    []SettingsRow
}

// A SettingsRow is one value of a setting. It has a cell for each of the chart's places.
type SettingsRow struct {
	Setting string
	Value   string
	Reason  string
	Cells   []SettingsCell
}

// A SettingsCell is what became of a value in one place.
type SettingsCell struct {
	// Outcome is empty if the value was not tried there. It names a class of page.html, so it never comes from the input.
	Outcome string
	// Label is the outcome in words.
	Label string
	// Reached has an entry for each of the chart's layers, or none if there was no generation.
	Reached []bool
}

// showsFailure reports whether the command or any case failed. With --fail-on never, only a case does.
func (d *Document) showsFailure() bool {
	for _, c := range d.Cases {
		if c.Status == Failed {
			return true
		}
	}
	return d.ExitCode != 0
}
