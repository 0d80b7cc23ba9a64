package hunt

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// reportJSON is the JSON report.
type reportJSON struct {
	report.JSONHeader
	// Findings hides the result's own list.
	Findings []Finding `json:"findings"`
	*checker.Result
	Unconfirmed []Finding `json:"unconfirmed"`
	Settings    []Row     `json:"settings"`
	Runs        int64     `json:"runs"`
}

// Document returns the hunt's report. The source's result has a series for each platform.
func (h *Result) Document(source *report.RunFacts) *report.Document {
	d := source.NewDocument(report.Summary)
	d.Verdict = h.verdictLine(source)
	d.Brief = h.briefView(source)
	// Only --verbose and the page show every setting: one as a table, and the other as charts.
	d.Verbose = d.Brief
	d.Verbose.Sections = slices.Concat(d.Brief.Sections, []report.Section{everySettingSection(h.Settings)})
	d.Page = d.Brief
	d.Page.Charts = settingsCharts(h.Settings)
	d.Cases = h.testCases(source)
	d.JSON = reportJSON{
		JSONHeader:  source.JSONHeader(),
		Findings:    h.Findings,
		Result:      source.Result,
		Unconfirmed: h.Unconfirmed,
		Settings:    h.Settings,
		Runs:        h.Runs,
	}
	return d
}

func (h *Result) verdictLine(source *report.RunFacts) string {
	settings := groupBySetting(h.Settings)
	return fmt.Sprintf("%s: %s%s; %d of %s tried, in %s",
		source.ExitWords(), report.Plural(len(h.Findings), "finding"), source.IgnoredCount(),
		countTried(settings), report.Plural(len(settings), "setting"), report.Plural(int(h.Runs), "installer run"))
}

func (h *Result) briefView(source *report.RunFacts) report.View {
	bySeverity := slices.Clone(h.Findings)
	slices.SortStableFunc(bySeverity, func(a, b Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	found := report.Section{Heading: "findings"}
	for _, f := range bySeverity {
		card := f.card()
		card.Why = source.Rule(f.Rule).Why
		found.Cards = append(found.Cards, card)
	}
	unconfirmed := report.Section{Heading: "seen once, and not in a second run"}
	for _, f := range h.Unconfirmed {
		card := report.Card{Title: f.Rule, Remark: " on " + f.Series, Items: []report.Item{{Sentence: f.Message}}}
		unconfirmed.Cards = append(unconfirmed.Cards, card)
	}
	view := report.View{Notes: reportNotes(source)}
	view.AddSections(found, unconfirmed, outcomeCountSection(h.Settings), untriedSection(h.Settings))
	return view
}

func reportNotes(source *report.RunFacts) []report.Note {
	notes := append(report.IgnoreNotes(source.Result), source.Settings.Notes()...)
	if len(source.Result.Series) == 0 {
		return notes
	}
	run := source.Result.Series[0].Run
	return append(notes,
		report.Note{Text: "installer: " + report.DescribeInstaller(run)},
		report.Note{Text: fmt.Sprintf("offline, with --seed %d; --verbose lists every setting, and where it landed", *run.Seed)},
	)
}

// testCases returns a case for each setting, and one for each platform, which has the findings that belong to no setting's case.
func (h *Result) testCases(source *report.RunFacts) []report.Case {
	var cases []report.Case
	hasCase := map[settingID]bool{}
	for _, rows := range groupBySetting(h.Settings) {
		id := rows[0].settingID()
		hasCase[id] = true
		c := report.Case{Name: fmt.Sprintf("%s: %s setting %s is applied", id.platform, id.scope, id.name)}
		if !anyTried(rows) {
			c.Status = report.Skipped
			c.Message = rows[0].Reason
		}
		var findings []Finding
		for _, f := range h.Findings {
			if f.settingID() == id {
				findings = append(findings, f)
			}
		}
		cases = append(cases, withFindings(c, findings, source))
	}
	for _, series := range source.Result.Series {
		var findings []Finding
		for _, f := range h.Findings {
			if f.Series == series.ID && !hasCase[f.settingID()] {
				findings = append(findings, f)
			}
		}
		cases = append(cases, withFindings(report.Case{Name: series.ID + ": nothing else is found"}, findings, source))
	}
	return append(cases, source.ClosingCase("everything could be hunted", source.Result.Errors))
}

// withFindings returns a case that shows some findings. It fails if one of them is severe enough, and otherwise keeps its status.
func withFindings(c report.Case, findings []Finding, source *report.RunFacts) report.Case {
	var cards []report.Card
	for _, f := range findings {
		cards = append(cards, f.card())
	}
	text := report.CompactText(cards...)
	for _, f := range findings {
		if source.ShowsAsFailure(f.Severity) {
			return report.Case{Name: c.Name, Status: report.Failed, Message: f.Message, Details: text}
		}
	}
	c.Output = text
	return c
}
