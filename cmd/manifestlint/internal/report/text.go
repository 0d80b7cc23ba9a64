package report

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/diff"
)

// Without --verbose, this many are enough to show what is wrong.
const (
	mostEntries = 12
	mostRelated = 4
)

type textPage struct {
	page
	verbose   bool
	explained []string // each why and fix that has been given, after its rule's id
}

// Text is the report for a person.
func (r *Report) Text(colour, verbose bool) []byte {
	p := &textPage{page: page{colour: colour}, verbose: verbose}
	inFull := r.Result.Series
	if r.hasManyConfigs() {
		p.overview(r)
		if !verbose {
			inFull = nil
		}
	}
	for _, series := range inFull {
		if series.SkipReason != "" {
			continue // listed below, with the other skips
		}
		p.gap()
		p.introduce(r, series)
		blocks := r.blocks(series)
		if generations := r.generationsOf(series); len(generations) == 1 && series.CouldMiss > 0 {
			p.masters(generations[0])
		}
		for _, b := range blocks {
			p.block(b)
		}
		p.gap()
		p.paragraph(0, assurance(series))
	}
	if blocks := r.blocks(nil); r.Result.StandaloneObjects > 0 || len(blocks) > 0 {
		p.gap()
		p.line(0, bold("loose input: "+plural(r.Result.StandaloneObjects, "object")))
		if !slices.ContainsFunc(blocks, (*block).hasTable) {
			p.runningMasters(r.Result.RunningMasters)
		}
		for _, b := range blocks {
			p.block(b)
		}
	}
	p.unjudged(r.Result)
	p.settings(r.Settings)
	if verbose {
		p.outcomes(r.Result.Rules)
	}
	p.gap()
	p.problems(r.Result.Errors)
	p.gap()
	if r.ExitCode == 0 {
		p.line(0, tinted(color.FgGreen, r.verdict()))
	} else {
		p.line(0, tinted(color.FgRed, r.verdict()))
	}
	return p.Bytes()
}

func (p *textPage) introduce(r *Report, series *checker.Series) {
	p.line(0, bold(r.headline(series)))
	for _, line := range provenance(series.Run) {
		p.line(2, faint(line))
	}
}

func (p *textPage) masters(g checker.Generation) {
	var rows [][]span
	for _, master := range g.ControlPlane {
		rows = append(rows, cells(master.Name, cmp.Or(master.CAPIZone, master.MAPIZone), master.InstanceType))
	}
	p.gap()
	p.table(2, rows)
}

// runningMasters shows where each master of a dump runs.
func (p *textPage) runningMasters(masters []checker.RunningMaster) {
	for _, ofCluster := range groupBy(masters, func(m checker.RunningMaster) string { return m.InfraID }) {
		rows := [][]span{cells(ofCluster[0].InfraID, "runs in", "spec", "")}
		for _, m := range ofCluster {
			rows = append(rows, cells(m.Name, cmp.Or(m.Zone, "unknown"), cmp.Or(m.SpecZone, "none"), m.InstanceType))
		}
		p.gap()
		p.table(2, rows)
	}
}

func (b *block) hasTable() bool { return b.entries[0].Table != nil }

func (p *textPage) block(b *block) {
	p.gap()
	p.line(0, bySeverity(b.severity, b.severity.String()+":"), bold(" "+b.rule.ID), span{text: b.frequency()})
	for i, e := range b.entries {
		if i == mostEntries && !p.verbose {
			p.line(2, plain("and %d more; --verbose lists them all", len(b.entries)-i))
			break
		}
		p.entry(b, e)
	}
	if first := b.entries[0]; first.Table != nil && len(b.configs) == 0 {
		p.gap()
		p.context(first)
	}
	p.explain(b)
}

// explain gives each reason and each piece of advice once in a report.
func (p *textPage) explain(b *block) {
	paragraphs := []string{b.rule.Why}
	for _, fix := range b.fixes() {
		paragraphs = append(paragraphs, "To fix: "+fix)
	}
	paragraphs = slices.DeleteFunc(paragraphs, func(text string) bool { return text == "" || slices.Contains(p.explained, b.rule.ID+text) })
	if len(paragraphs) > 0 {
		p.gap()
	}
	for _, text := range paragraphs {
		p.explained = append(p.explained, b.rule.ID+text)
		p.paragraph(2, text)
	}
	mends := b.mends()
	if len(mends) > 0 {
		p.line(2, plain("This mends it:"))
	}
	for _, m := range mends {
		p.line(4, bold(m.Command), faint("  # "+m.Condition))
	}
}

func (p *textPage) entry(b *block, e *entry) {
	p.line(2, span{text: e.sentence()}, faint(e.share(b)))
	p.paragraph(4, e.where())
	own, others := e.places()
	for _, place := range own {
		p.line(4, faint(place.Place()))
	}
	for i, related := range others {
		if i == mostRelated*len(e.subjects) && !p.verbose {
			p.line(4, faint("and "+plural(len(others)-i, "more place")))
			break
		}
		if related.File == "" {
			p.line(4, span{text: related.Message})
		} else {
			p.line(4, faint(related.Place()), faint("  "+related.Message))
		}
	}
	p.variants(e.Variants)
	for line := range strings.Lines(e.Snippet) {
		p.line(4, span{text: strings.TrimSuffix(line, "\n")})
	}
}

func (p *textPage) variants(variants []diff.Variant) {
	var rows [][]span
	for i, variant := range variants {
		if i == mostEntries && !p.verbose {
			rows = append(rows, []span{faint("and " + plural(len(variants)-i, "more value"))})
			break
		}
		rows = append(rows, []span{{text: p.brief(variant.Value)}, plain("(%d)", len(variant.Generations)), faint(shortNames(variant.Generations))})
	}
	p.table(4, rows)
}

// brief cuts a long value short.
func (p *textPage) brief(value string) string {
	if p.verbose {
		return value
	}
	return shorten(value, 200)
}

// context prints a finding's table, with its generation's name in the corner.
func (p *textPage) context(e *entry) {
	headings := len(e.Table[0])
	var rows [][]span
	for _, texts := range e.Table {
		row := cells(texts...)
		if hasRemark := len(row) > headings; hasRemark {
			row[headings] = bySeverity(e.Severity, texts[headings])
		}
		if len(row) > 1 {
			row = append(row, span{}) // so that the cell before it counts in its column's width
		}
		rows = append(rows, row)
	}
	if e.Generation != "" {
		rows[0][0].text = filepath.Base(e.Generation)
	}
	p.table(4, rows)
}

func (p *textPage) outcomes(tallies []checker.Tally) {
	rows := [][]span{{bold("rule"), bold("passed"), bold("failed"), bold("skipped"), {}}}
	for _, t := range tallies {
		if t.Passed+t.Failed+t.Skipped == 0 {
			rows = append(rows, []span{{text: t.ID}, faint("not applicable")})
		} else {
			rows = append(rows, cells(t.ID, strconv.Itoa(t.Passed), strconv.Itoa(t.Failed), strconv.Itoa(t.Skipped)))
		}
	}
	p.gap()
	p.table(0, rows)
}
