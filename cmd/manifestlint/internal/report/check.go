package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
)

// With more configs than this, the text of repeat goes by finding, and not by config.
const maxConfigsInFull = 5

// A checkBuilder builds the document of check and repeat.
type checkBuilder struct {
	*RunFacts
	// brief has the findings that are shown by default, and full has them all.
	brief, full groupedFindings
}

// groupedFindings are the findings of a run, at one level of detail.
type groupedFindings struct {
	isVerbose bool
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

// CheckDocument returns the report of check or repeat. That of repeat has a comment, which shows the bug reports.
func CheckDocument(source *RunFacts, bugReports []Card) *Document {
	b := &checkBuilder{RunFacts: source}
	b.brief = b.groupAll(false)
	b.full = b.groupAll(true)
	d := source.NewDocument(BySeries)
	d.Verdict = source.checkVerdict()
	d.Brief = b.textView(b.brief)
	d.Verbose = b.textView(b.full)
	d.Page = b.pageView()
	d.Cases = b.cases()
	if source.RanInstaller {
		d.Comment = &View{Notes: d.Brief.Notes}
		for i, card := range bugReports {
			d.Comment.AddSections(Section{Heading: fmt.Sprintf("bug report %d of %d", i+1, len(bugReports)), Cards: []Card{card}})
		}
	}
	d.JSON = checkJSON{JSONHeader: source.JSONHeader(), Result: source.Result}
	return d
}

func (b *checkBuilder) groupAll(verbose bool) groupedFindings {
	grouped := groupedFindings{isVerbose: verbose, groups: map[*checker.Series][]*ruleGroup{}}
	all := b.Result.Series
	for _, series := range all {
		grouped.groups[series] = b.groupFindings(b.toShow(b.findingsOf(series.ID), verbose), series)
	}
	grouped.standalone = b.groupFindings(b.toShow(b.findingsOf(""), verbose), nil)
	if b.generatedConfigs() > maxConfigsInFull {
		groups := b.groupFindings(b.toShow(b.Result.Findings, verbose), nil)
		grouped.overview = &Section{Intro: sharedProvenance(all), Cards: cardsOf(groups, verbose)}
	}
	return grouped
}

// generatedConfigs returns the number of configs that the installer was run on, which is 0 for check.
func (b *checkBuilder) generatedConfigs() int {
	all := b.Result.Series
	if len(all) == 0 || all[0].Run == nil {
		return 0
	}
	return len(all)
}

// textView returns the view for a terminal. With many configs it is an overview, to which --verbose adds each series.
func (b *checkBuilder) textView(found groupedFindings) View {
	view := View{Notes: b.notes(found.isVerbose), Tallies: b.Result.Rules, ShowTallies: found.isVerbose}
	if found.overview != nil {
		for _, config := range b.configsWorstFirst() {
			view.Index = append(view.Index, config.indexRow())
		}
		view.Sections = append(view.Sections, *found.overview)
	}
	if found.overview == nil || found.isVerbose {
		for _, series := range b.Result.Series {
			if series.SkipReason == "" { // a skipped series is in the notes
				view.Sections = append(view.Sections, b.textSection(series, found))
			}
		}
	}
	if b.Result.StandaloneObjects > 0 || len(found.standalone) > 0 {
		view.Sections = append(view.Sections, b.standaloneTextSection(found))
	}
	return view
}

// pageView returns the view for a browser. It has every series, and an index of them if there are several configs.
func (b *checkBuilder) pageView() View {
	view := View{Notes: b.notes(false)}
	if b.brief.overview != nil {
		overview := *b.brief.overview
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
	view.AddSections(Section{Heading: "standalone files", Cards: cardsOf(b.brief.standalone, false)})
	return view
}

func (b *checkBuilder) notes(verbose bool) []Note {
	return slices.Concat(b.BaselineNotes(), UncheckedNotes(b.Result, verbose), b.Settings.Notes())
}

// seriesHeading returns a section that only introduces a series.
func (b *checkBuilder) seriesHeading(series *checker.Series) Section {
	return Section{Heading: b.Headline(series), Intro: provenance(series.Run)}
}

func (b *checkBuilder) seriesSection(series *checker.Series, found groupedFindings) Section {
	section := b.seriesHeading(series)
	section.Cards = cardsOf(found.groups[series], found.isVerbose)
	// Whoever repeats a config wants to know how much the runs prove. To anyone else that is a footer.
	isRepeated := series.Run != nil && len(series.Generations) > 1
	generations := b.generationsOf(series)
	if len(generations) == 1 && generations[0].Stage == input.StageConfig {
		section.Intro = describeDryRun(generations[0].DryRun)
	} else if isRepeated || found.isVerbose {
		section.Conclusion = conclusionOf(series)
	}
	return section
}

// textSection returns a series' section, with a table of the masters if it is a single generation with no errors.
func (b *checkBuilder) textSection(series *checker.Series, found groupedFindings) Section {
	section := b.seriesSection(series, found)
	generations := b.generationsOf(series)
	if len(generations) == 1 && series.MissableRate > 0 {
		section.Tables = []Table{masterTable(generations[0])}
	}
	return section
}

func (b *checkBuilder) pageSection(series *checker.Series) Section {
	section := b.seriesSection(series, b.brief)
	section.Grid = b.ZoneGrid(series)
	return section
}

// standaloneTextSection returns the section for what is in no series. It shows the running masters, unless a finding's table does.
func (b *checkBuilder) standaloneTextSection(found groupedFindings) Section {
	facts := append([]string{Plural(b.Result.StandaloneObjects, "object")}, describeTarget(b.Result.TargetSummary)...)
	section := Section{Heading: "standalone files: " + strings.Join(facts, ", ")}
	section.Cards = cardsOf(found.standalone, found.isVerbose)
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
		table := Table{{ofCluster[0].InfraID, "runs in", "spec says", ""}}
		for _, m := range ofCluster {
			table = append(table, []string{m.Name, cmp.Or(m.Zone, "unknown"), cmp.Or(m.SpecZone, "none"), m.InstanceType})
		}
		tables = append(tables, table)
	}
	return tables
}
