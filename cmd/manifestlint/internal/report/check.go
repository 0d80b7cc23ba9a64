package report

import (
	"cmp"
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// With more configs than this, the text of repeat goes by finding, and not by config.
const maxConfigsInFull = 5

// A checkBuilder builds the document of check and repeat.
type checkBuilder struct {
	*RunFacts
	// groups has the findings of each series, and standalone those that are in no series.
	groups     map[*checker.Series][]*ruleGroup
	standalone []*ruleGroup
	// overview has the findings of all series together. It is nil unless there are too many configs to show in full.
	overview *Section
}

type checkJSON struct {
	JSONHeader
	*checker.Result
}

// CheckDocument returns the report of check or repeat.
func CheckDocument(source *RunFacts) *Document {
	b := newCheckBuilder(source)
	d := source.NewDocument(BySeries)
	d.Verdict = source.checkVerdict()
	d.Brief = b.textView(false)
	d.Verbose = b.textView(true)
	d.Page = b.pageView()
	d.Cases = b.cases()
	d.JSON = checkJSON{JSONHeader: source.JSONHeader(), Result: source.Result}
	return d
}

func newCheckBuilder(source *RunFacts) *checkBuilder {
	b := &checkBuilder{RunFacts: source, groups: map[*checker.Series][]*ruleGroup{}}
	all := source.Result.Series
	for _, series := range all {
		b.groups[series] = source.groupFindings(source.findingsOf(series.ID), series)
	}
	b.standalone = source.groupFindings(source.findingsOf(""), nil)
	if b.generatedConfigs() > maxConfigsInFull {
		b.overview = &Section{Intro: sharedProvenance(all), Cards: cardsOf(source.groupFindings(source.Result.Findings, nil))}
	}
	return b
}

// generatedConfigs returns the number of configs that the installer was run on, which is 0 for check.
func (b *checkBuilder) generatedConfigs() int {
	all := b.Result.Series
	if len(all) == 0 || all[0].Run == nil {
		return 0
	}
	return len(all)
}

// checkVerdict counts the findings, and the rules that checked something.
func (s *RunFacts) checkVerdict() string {
	if len(s.Result.Findings) == 0 && s.ExitCode != 0 {
		return s.ExitWords()
	}
	counts := map[lint.Severity]int{}
	for _, finding := range s.Result.Findings {
		counts[finding.Severity]++
	}
	checked := 0
	for _, tally := range s.Result.Rules {
		if tally.Passed+tally.Failed > 0 {
			checked++
		}
	}
	return fmt.Sprintf("%s: %s, %s, %d info%s; %s checked", s.ExitWords(), Plural(counts[lint.Error], "error"),
		Plural(counts[lint.Warning], "warning"), counts[lint.Info], s.IgnoredCount(), Plural(checked, "rule"))
}

// textView returns the view for a terminal. With many configs it is an overview, to which --verbose adds each series.
func (b *checkBuilder) textView(verbose bool) View {
	view := View{Notes: b.notes(verbose), Tallies: b.Result.Rules, ShowTallies: verbose}
	if b.overview != nil {
		for _, config := range b.configsWorstFirst() {
			view.Index = append(view.Index, config.indexRow())
		}
		view.Sections = append(view.Sections, *b.overview)
	}
	if b.overview == nil || verbose {
		for _, series := range b.Result.Series {
			if series.SkipReason == "" { // a skipped series is in the notes
				view.Sections = append(view.Sections, b.textSection(series))
			}
		}
	}
	if b.Result.StandaloneObjects > 0 || len(b.standalone) > 0 {
		view.Sections = append(view.Sections, b.standaloneTextSection())
	}
	return view
}

// pageView returns the view for a browser. It has every series, and an index of them if there are several configs.
func (b *checkBuilder) pageView() View {
	view := View{Notes: b.notes(false)}
	if b.overview != nil {
		overview := *b.overview
		overview.Heading = "Findings"
		view.Sections = append(view.Sections, overview)
	}
	if b.generatedConfigs() > 1 {
		for _, config := range b.configsWorstFirst() {
			row := config.indexRow()
			row.Section = len(view.Sections)
			view.Index = append(view.Index, row)
			view.Sections = append(view.Sections, b.pageSection(config.series))
		}
	} else {
		for _, series := range b.Result.Series {
			view.Sections = append(view.Sections, b.pageSection(series))
		}
	}
	view.AddSections(Section{Heading: "loose input", Cards: cardsOf(b.standalone)})
	return view
}

func (b *checkBuilder) notes(verbose bool) []Note {
	return append(UncheckedNotes(b.Result, verbose), b.Settings.Notes()...)
}

// seriesHeading returns a section that only introduces a series.
func (b *checkBuilder) seriesHeading(series *checker.Series) Section {
	return Section{Heading: b.Headline(series), Intro: provenance(series.Run)}
}

func (b *checkBuilder) seriesSection(series *checker.Series) Section {
	section := b.seriesHeading(series)
	section.Cards = cardsOf(b.groups[series])
	section.Conclusion = conclusionOf(series)
	return section
}

// textSection returns a series' section, with a table of the masters if it is a single generation with no errors.
func (b *checkBuilder) textSection(series *checker.Series) Section {
	section := b.seriesSection(series)
	generations := b.generationsOf(series)
	if len(generations) == 1 && series.MissableRate > 0 {
		section.Tables = []Table{masterTable(generations[0])}
	}
	return section
}

func (b *checkBuilder) pageSection(series *checker.Series) Section {
	section := b.seriesSection(series)
	section.Grid = b.ZoneGrid(series)
	return section
}

// standaloneTextSection returns the section for what is in no series. It shows the running masters, unless a finding's table does.
func (b *checkBuilder) standaloneTextSection() Section {
	section := Section{Heading: "loose input: " + Plural(b.Result.StandaloneObjects, "object"), Cards: cardsOf(b.standalone)}
	for _, card := range section.Cards {
		if card.Table != nil {
			return section
		}
	}
	section.Tables = runningMasterTables(b.Result.RunningMasters)
	return section
}

func masterTable(g checker.GenerationSummary) Table {
	var table Table
	for _, master := range g.ControlPlane {
		table = append(table, []string{master.Name, cmp.Or(master.CAPIZone, master.MAPIZone), master.InstanceType})
	}
	return table
}

// runningMasterTables returns a table for each cluster of a dump, which shows where its masters run.
func runningMasterTables(masters []checker.RunningMaster) []Table {
	var tables []Table
	for _, ofCluster := range GroupBy(masters, func(m checker.RunningMaster) string { return m.InfraID }) {
		table := Table{{ofCluster[0].InfraID, "runs in", "spec", ""}}
		for _, m := range ofCluster {
			table = append(table, []string{m.Name, cmp.Or(m.Zone, "unknown"), cmp.Or(m.SpecZone, "none"), m.InstanceType})
		}
		tables = append(tables, table)
	}
	return tables
}
