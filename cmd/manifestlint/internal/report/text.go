package report

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"github.com/manifestlint/manifestlint/lint"
)

// Without --verbose, this many are enough to show what is wrong.
const (
	mostEntries = 12
	mostRelated = 4
)

type textPage struct {
	page
	verbose   bool
	explained []string // rules whose why and fix have been given
}

// Text is the report for a person.
func (r *Report) Text(colour, verbose bool) []byte {
	p := &textPage{page: page{colour: colour}, verbose: verbose}
	for _, series := range r.Result.Series {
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
	if blocks := r.blocks(nil); r.Result.LooseObjects > 0 || len(blocks) > 0 {
		p.gap()
		p.line(0, bold("loose input: "+plural(r.Result.LooseObjects, "object")))
		for _, b := range blocks {
			p.block(b)
		}
	}
	p.unjudged(r.Result)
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

func (p *textPage) introduce(r *Report, series *lint.Series) {
	p.line(0, bold(r.headline(series)))
	for _, line := range provenance(series.Run) {
		p.line(2, faint(line))
	}
}

func (p *textPage) masters(g lint.Generation) {
	var rows [][]span
	for _, master := range g.ControlPlane {
		rows = append(rows, cells(master.Name, cmp.Or(master.CAPIZone, master.MAPIZone), master.InstanceType))
	}
	p.gap()
	p.table(2, rows)
}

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
	if first := b.entries[0]; first.Table != nil {
		p.gap()
		p.context(first)
	}
	if !slices.Contains(p.explained, b.rule.ID) && b.rule.Why+b.rule.Fix != "" {
		p.explained = append(p.explained, b.rule.ID)
		p.gap()
		p.paragraph(2, b.rule.Why)
		p.paragraph(2, howToFix(b.rule))
	}
}

func (p *textPage) entry(b *block, e *entry) {
	p.line(2, span{text: e.sentence()}, faint(e.share(b)))
	if e.File != "" {
		p.line(4, faint(e.Place()))
	}
	for i, related := range e.Related {
		if i == mostRelated && !p.verbose {
			p.line(4, faint("and "+plural(len(e.Related)-i, "more place")))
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

func (p *textPage) variants(variants []lint.Variant) {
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
	const most = 200
	if runes := []rune(value); len(runes) > most && !p.verbose {
		return string(runes[:most]) + "…"
	}
	return value
}

func (p *textPage) context(e *entry) {
	var rows [][]span
	for _, texts := range e.Table {
		row := cells(texts...)
		if last := len(row) - 1; last >= len(e.Table[0]) { // a remark, past the last heading
			row[last] = bySeverity(e.Severity, texts[last])
		}
		rows = append(rows, append(row, span{})[:len(row)+min(len(row)-1, 1)])
	}
	if e.Generation != "" {
		rows[0][0].text = filepath.Base(e.Generation)
	}
	p.table(4, rows)
}

// unjudged lists what a pass does not cover.
func (p *textPage) unjudged(result *lint.Result) {
	p.gap()
	var reasons []string
	rules := map[string][]string{}
	for _, tally := range result.Rules {
		for _, skip := range tally.Skips {
			if rules[skip.Reason] = append(rules[skip.Reason], tally.ID); len(rules[skip.Reason]) == 1 {
				reasons = append(reasons, skip.Reason)
			}
		}
	}
	for _, reason := range reasons {
		p.line(0, tinted(color.FgYellow, "skipped:"), plain(" %s: %s", abridge(rules[reason], ", ", mostEntries), reason))
	}
	p.ignored(result)
	for i, file := range result.IgnoredFiles {
		if i == mostEntries && !p.verbose {
			p.line(0, faint("ignored: "+plural(len(result.IgnoredFiles)-i, "more file")+"; --verbose lists them all"))
			break
		}
		p.line(0, faint("ignored: "+describe(file)))
	}
}

func (p *textPage) ignored(result *lint.Result) {
	var order []string
	counts := map[string]int{}
	for _, f := range result.Ignored {
		line := f.Rule + " on " + f.Subject + ": " + f.Reason
		if counts[line]++; counts[line] == 1 {
			order = append(order, line)
		}
	}
	for _, line := range order {
		p.line(0, faint("ignored: "+plural(counts[line], "finding")+" of "+line))
	}
	for _, entry := range result.UnusedIgnores {
		p.line(0, tinted(color.FgYellow, "unused:"), plain(" %s: this ignore entry for %s matched nothing", entry.Place(), entry.Rule))
	}
}

func (p *textPage) outcomes(tallies []lint.Tally) {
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

// problems says each thing once, though ten rounds may fail alike.
func (p *page) problems(problems []lint.Problem) {
	var distinct []lint.Problem
	rounds := map[lint.Problem][]string{}
	for _, problem := range problems {
		generation := problem.Generation
		if problem.File == "" {
			problem.Generation = ""
		}
		if rounds[problem] = append(rounds[problem], generation); len(rounds[problem]) == 1 {
			distinct = append(distinct, problem)
		}
	}
	for _, problem := range distinct {
		if problem.File == "" {
			problem.Generation = abridge(rounds[problem], " ", mostEntries)
		}
		p.line(0, tinted(color.FgRed, "error:"), span{text: " " + describe(problem)})
	}
}

func describe(problem lint.Problem) string {
	if place := cmp.Or(problem.Place(), problem.Generation); place != "" {
		return place + ": " + problem.Message
	}
	return problem.Message
}

// Problems is the part of the text report that says what could not be checked.
func Problems(problems []lint.Problem) []byte {
	var p page
	p.problems(problems)
	return p.Bytes()
}
