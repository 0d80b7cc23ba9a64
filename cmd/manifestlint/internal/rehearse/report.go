package rehearse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// Without --verbose, these limits keep a usual pull request to one screen.
const (
	maxBriefCards   = 8
	maxBriefItems   = 2
	maxBriefConfigs = 4
)

// outcomeJSON is the JSON report. The fields that it has in common with check's are those of the new installer.
type outcomeJSON struct {
	report.JSONHeader
	*Outcome
	*checker.Result
	Base baseJSON `json:"base"`
}

type baseJSON struct {
	Series   []*checker.Series `json:"series"`
	Findings []lint.Finding    `json:"findings"`
}

// Document returns the rehearsal's report. The source's result is that of the new installer.
func (o *Outcome) Document(source *report.RunFacts) *report.Document {
	brief := viewBuilder{outcome: o, source: source}
	full := viewBuilder{outcome: o, source: source, inFull: true}
	page := viewBuilder{outcome: o, source: source, inFull: true, isPage: true}

	d := source.NewDocument(report.Summary)
	d.Verdict = brief.verdictLine()
	d.Brief = brief.view()
	d.Collapsed = brief.collapsedSections()
	d.Patch = o.patch()
	d.Verbose = full.view()
	d.Page = page.view()
	d.Page.Sections = append(d.Page.Sections, o.gridSections(source)...)
	d.Cases = full.cases()
	// A code review gets only the regressions, since a reviewer can do nothing about the rest.
	d.Findings = nil
	for _, e := range o.Regressions {
		d.Findings = append(d.Findings, e.Example)
	}
	d.JSON = outcomeJSON{
		JSONHeader: source.JSONHeader(),
		Outcome:    o,
		Result:     source.Result,
		Base:       baseJSON{Series: o.Base.Series, Findings: o.Base.Findings},
	}
	return d
}

// verdictLine counts distinct problems. Each counts once, however many configs, runs and machines have it.
func (b viewBuilder) verdictLine() string {
	o := b.outcome
	changes := report.Plural(len(groupChanges(o.listedChanges())), "manifest change")
	if count := len(b.ignitionCards()); count > 0 {
		changes += ", " + report.Plural(count, "Ignition change")
	}
	if count := len(o.untriedSettings()); count > 0 {
		changes += ", " + report.Plural(count, "new setting") + " not tried"
	}
	return fmt.Sprintf("%s: %s, %d fixed, %d existing, %s; %s, %s",
		b.source.ExitWords(), report.Plural(len(b.shown(o.Regressions)), "regression"), len(b.shown(o.Fixed)), len(b.shown(o.Existing)),
		changes, report.Plural(len(o.Base.Series), "config"), report.Plural(o.Runs, "installer run"))
}

// gridSections returns a picture of the masters' zones for each config that has a regression, and a generation with an error.
func (o *Outcome) gridSections(source *report.RunFacts) []report.Section {
	var sections []report.Section
	for _, regression := range o.regressionsByConfig() {
		grid := source.ZoneGrid(regression.Current)
		if grid.HasError() {
			sections = append(sections, report.Section{Heading: source.Headline(regression.Current), Grid: grid})
		}
	}
	return sections
}

// A viewBuilder presents an outcome, either briefly or in full.
type viewBuilder struct {
	outcome *Outcome
	source  *report.RunFacts
	inFull  bool
	// isPage is set for the HTML page, which has a place of its own for advice.
	isPage bool
}

// view puts first what this pull request does, the most important first. What the base has too comes last.
func (b viewBuilder) view() report.View {
	o := b.outcome
	view := report.View{Notes: b.notes()}
	view.AddSections(
		b.overviewSection(),
		b.cardSection("regressions", b.regressionCards(b.shown(o.Regressions))),
		b.untriedSection(),
		b.cardSection("fixed", b.entryCards(b.shown(o.Fixed))),
		b.cardSection("manifest changes", b.changeCards()),
		b.cardSection("Ignition changes", b.ignitionCards()),
		b.cardSection("new: the built-in schemas do not know these yet, so they were not validated", b.entryCards(o.UnknownToSchemas)),
		b.acceptSection(),
		b.minorSection("inconclusive: seen with only one installer, with too little evidence to decide", b.shown(o.Inconclusive)),
		b.minorSection("existing: the base installer has these problems too", b.shown(o.Existing)),
	)
	return view
}

// collapsedSections returns what a brief view leaves out of its longest sections.
func (b viewBuilder) collapsedSections() []report.Section {
	var view report.View
	var removals []*Entry
	for _, e := range b.outcome.Regressions {
		if e.Rule == RemovedRule {
			removals = append(removals, e)
		}
	}
	if regressions := b.shown(b.outcome.Regressions); len(regressions)-len(removals) > maxBriefItems || len(removals) > maxBriefCards {
		var cards []report.Card
		for _, e := range regressions {
			cards = append(cards, b.entryCard([]*Entry{e}, false))
		}
		view.AddSections(report.Section{Heading: "all regressions", Cards: cards})
	}
	view.AddSections(
		report.Section{Heading: "more manifest changes", Cards: afterBriefCards(b.changeCards())},
		report.Section{Heading: "more Ignition changes", Cards: afterBriefCards(b.ignitionCards())},
	)
	return view.Sections
}

func afterBriefCards(cards []report.Card) []report.Card {
	return cards[min(len(cards), maxBriefCards):]
}

// shown returns the entries that the view lists. A brief view omits the minor ones, unless --fail-on makes them count.
func (b viewBuilder) shown(entries []*Entry) []*Entry {
	if b.inFull {
		return entries
	}
	var shown []*Entry
	for _, e := range entries {
		if !e.isMinor || b.source.ShowsAsFailure(e.Severity) {
			shown = append(shown, e)
		}
	}
	return shown
}

// cardSection returns a section of cards. A brief one keeps the first few, and counts the rest.
func (b viewBuilder) cardSection(heading string, cards []report.Card) report.Section {
	omitted := len(cards) - maxBriefCards
	if b.inFull || omitted <= 0 {
		return report.Section{Heading: heading, Cards: cards}
	}
	more := fmt.Sprintf("and %d more; use --verbose to list them all", omitted)
	return report.Section{Heading: heading, Cards: cards[:maxBriefCards], Lines: []string{more}}
}

// minorSection returns a section of entries that do not decide the verdict. A brief one only names their rules.
// A rule that is also among the regressions or the fixes gets its configs, so that the report does not seem to contradict itself.
func (b viewBuilder) minorSection(heading string, entries []*Entry) report.Section {
	if b.inFull {
		return report.Section{Heading: heading, Cards: b.entryCards(entries)}
	}
	isDecided := map[string]bool{}
	for _, e := range b.shown(slices.Concat(b.outcome.Regressions, b.outcome.Fixed)) {
		isDecided[e.Rule] = true
	}
	var rules []string
	for _, ofRule := range report.GroupBy(entries, func(e *Entry) string { return e.Rule }) {
		rule := ofRule[0].Rule
		if isDecided[rule] {
			rule += " (in " + report.Abridge(configsOfEntries(ofRule), " ", report.MaxListed) + ")"
		}
		rules = append(rules, rule)
	}
	return report.Section{Heading: heading, Lines: report.Wrap(strings.Join(rules, ", "))}
}

// configsOfEntries returns the distinct configs of some entries, sorted.
func configsOfEntries(entries []*Entry) []string {
	var labels []string
	for _, e := range entries {
		labels = append(labels, e.Series...)
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}

// listConfigs names each config once, in order. A brief list names only the first few.
func (b viewBuilder) listConfigs(labels []string) string {
	sorted := slices.Sorted(slices.Values(labels))
	sorted = slices.Compact(sorted)
	if b.inFull {
		return strings.Join(sorted, ", ")
	}
	return report.Abridge(sorted, ", ", maxBriefConfigs)
}

// cases returns one test case for each config and rule, whatever was found.
func (b viewBuilder) cases() []report.Case {
	var cases []report.Case
	for _, series := range b.source.Result.Series {
		for _, tally := range series.Rules {
			cases = append(cases, b.regressionCase(series.ID, tally))
		}
	}
	cases = append(cases, b.newSettingsCase())
	return append(cases, b.source.ClosingCase("everything could be rehearsed", b.source.Result.Errors))
}

// newSettingsCase fails for a bug in a new setting, and is skipped if one could not be tried.
func (b viewBuilder) newSettingsCase() report.Case {
	result := report.Case{Name: "new install-config settings are applied"}
	if untried := b.outcome.untriedSettings(); len(untried) > 0 {
		result.Status = report.Skipped
		result.Message = untried[0].Setting + " could not be tried: " + untried[0].Reason
	}
	var failures []*Entry
	for _, e := range b.outcome.Regressions {
		if e.Setting != "" && b.source.ShowsAsFailure(e.Severity) {
			failures = append(failures, e)
		}
	}
	if len(failures) > 0 {
		result.Status = report.Failed
		result.Message = failures[0].Message
		result.Details = report.CompactText(b.regressionCards(failures)...)
	}
	return result
}

func (b viewBuilder) regressionCase(label string, tally checker.Tally) report.Case {
	name := label + ": no new " + tally.ID
	var regressions []*Entry
	for _, e := range b.outcome.Regressions {
		if e.Rule == tally.ID && e.Setting == "" && slices.Contains(e.Series, label) {
			regressions = append(regressions, e)
		}
	}
	if len(regressions) == 0 {
		return report.TallyCase(name, tally)
	}
	text := report.CompactText(b.regressionCards(regressions)...)
	worst := regressions[0]
	if !b.source.ShowsAsFailure(worst.Severity) {
		return report.Case{Name: name, Output: text}
	}
	return report.Case{Name: name, Status: report.Failed, Message: worst.Message, Details: text}
}
