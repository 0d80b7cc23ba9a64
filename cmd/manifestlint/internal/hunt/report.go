package hunt

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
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
	d.Verbose = h.fullView(source)
	d.Verbose.AddSections(everySettingSection(h.Settings))
	d.Page = h.fullView(source)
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
		source.ExitWords(), report.Plural(len(h.problems(source)), "problem"), source.BaselineCounts()+source.IgnoredCount(),
		countTried(settings), report.Plural(len(settings), "setting"), report.Plural(int(h.Runs), "installer run"))
}

// problems returns the findings that the verdict counts, each of which is a distinct bug.
// It omits info that needs no action, unless --fail-on makes that count.
func (h *Result) problems(source *report.RunFacts) []Finding {
	var problems []Finding
	for _, f := range h.Findings {
		isMinor := f.Severity == lint.Info && f.NeedsNoAction
		if !isMinor || source.ShowsAsFailure(f.Severity) {
			problems = append(problems, f)
		}
	}
	return problems
}

// briefView has only what the reader may need to act on. It counts the settings that are skipped on purpose.
func (h *Result) briefView(source *report.RunFacts) report.View {
	problems := h.problems(source)
	var unexpected []Row
	skipped := 0
	for _, row := range untriedRows(h.Settings) {
		if row.IsSkipped {
			skipped++
		} else {
			unexpected = append(unexpected, row)
		}
	}

	view := report.View{Notes: configNotes(source)}
	view.AddSections(problemSection(problems, source), h.unconfirmedSection(), untriedSection(unexpected))
	if skipped > 0 {
		text := report.Plural(skipped, "setting") + " that hunt does not try; use --verbose to see why"
		view.Notes = append(view.Notes, report.Note{Label: "skipped:", Text: text})
	}
	if len(problems) > 0 || source.ExitCode != 0 {
		view.Notes = append(view.Notes, reproductionNotes(problems, source)...)
	}
	return view
}

// fullView has every finding, and says what happened to the settings of each platform.
func (h *Result) fullView(source *report.RunFacts) report.View {
	view := report.View{Notes: append(configNotes(source), reproductionNotes(h.Findings, source)...)}
	view.AddSections(
		problemSection(h.Findings, source),
		h.unconfirmedSection(),
		outcomeCountSection(h.Settings),
		untriedSection(untriedRows(h.Settings)),
	)
	return view
}

// problemSection has a card for each finding, the most severe first. Its advice is for someone who maintains the installer.
func problemSection(findings []Finding, source *report.RunFacts) report.Section {
	bySeverity := slices.Clone(findings)
	slices.SortStableFunc(bySeverity, func(a, b Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	section := report.Section{Heading: "problems"}
	for _, f := range bySeverity {
		rule := source.Rule(f.Rule)
		card := f.card()
		card.Why = rule.Why
		if advice := cmp.Or(f.FixInRound, rule.FixInRound, f.Fix, rule.Fix); advice != "" {
			card.Fixes = []string{advice}
		}
		section.Cards = append(section.Cards, card)
	}
	return section
}

func (h *Result) unconfirmedSection() report.Section {
	section := report.Section{Heading: "unconfirmed: seen once, but not reproduced by a second run"}
	for _, f := range h.Unconfirmed {
		card := report.Card{Title: f.Rule, Remark: " on " + f.Series, Items: []report.Item{f.messageItem()}}
		section.Cards = append(section.Cards, card)
	}
	return section
}

// configNotes say which config file and baseline applied, and what they kept from failing.
func configNotes(source *report.RunFacts) []report.Note {
	return slices.Concat(source.BaselineNotes(), report.IgnoreNotes(source.Result), source.Settings.Notes())
}

// reproductionNotes say how to reproduce the findings, and which installer was run.
func reproductionNotes(findings []Finding, source *report.RunFacts) []report.Note {
	var lines []string
	if len(findings) > 0 {
		lines = append(lines, "to reproduce a problem, save its install-config.yaml and "+howToGenerate)
	}
	if len(source.Result.Series) > 0 {
		run := source.Result.Series[0].Run
		lines = append(lines, "installer: "+report.DescribeInstaller(run), fmt.Sprintf("offline, with --seed %d", *run.Seed))
	}
	return report.NotesOf(lines...)
}

// testCases returns a case for each setting, and one for each platform, which has the findings that belong to no setting's case.
func (h *Result) testCases(source *report.RunFacts) []report.Case {
	var cases []report.Case
	hasCase := map[settingID]bool{}
	excuses := h.excusesBySetting(source)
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
		cases = append(cases, report.WithExcuses(withFindings(c, findings, source), excuses[id]))
		delete(excuses, id)
	}
	for _, series := range source.Result.Series {
		var findings []Finding
		for _, f := range h.Findings {
			if f.Series == series.ID && !hasCase[f.settingID()] {
				findings = append(findings, f)
			}
		}
		c := withFindings(report.Case{Name: series.ID + ": nothing else is found"}, findings, source)
		for _, id := range slices.SortedFunc(maps.Keys(excuses), func(a, b settingID) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) }) {
			if id.platform == series.ID {
				c = report.WithExcuses(c, excuses[id])
			}
		}
		cases = append(cases, c)
	}
	cases = append(cases, source.StaleEntryCases()...)
	return append(cases, source.ClosingCase("everything could be hunted", source.Result.Errors))
}

// withFindings returns a case that shows some findings. It fails if one of them is severe enough, and otherwise keeps its status.
func withFindings(c report.Case, findings []Finding, source *report.RunFacts) report.Case {
	var cards []report.Card
	for _, f := range findings {
		cards = append(cards, f.standaloneCard())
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
