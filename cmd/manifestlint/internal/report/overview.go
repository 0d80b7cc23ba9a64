package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// With more configs than this, repeat's report goes by finding, and not by config.
const mostConfigsInFull = 5

func (r *Report) hasManyConfigs() bool {
	return len(r.Result.Series) > mostConfigsInFull && r.Result.Series[0].Run != nil
}

// A standing is how a config fared. A higher one is worse.
type standing int

const (
	clean standing = iota
	warned
	skipped
	failed
	unchecked
)

func (s standing) String() string {
	return []string{"passed", "passed", "skipped", "failed", "not checked"}[s]
}

// A configRow is one config's line of the overview.
type configRow struct {
	series   *checker.Series
	standing standing
	// rules are those with a warning or an error, the gravest first.
	rules []string
}

// configRows puts the worst first.
func (r *Report) configRows() []configRow {
	var rows []configRow
	for _, series := range r.Result.Series {
		row := configRow{series: series}
		for _, b := range r.blocks(series) {
			fails := r.showsAsFailure(b.severity)
			if b.severity == lint.Info && !fails {
				continue
			}
			row.standing = max(row.standing, warned)
			if fails {
				row.standing = failed
			}
			row.rules = append(row.rules, b.summary())
		}
		if len(series.Generations) == 0 || slices.ContainsFunc(r.Result.Errors, func(p manifest.Problem) bool { return p.Series == series.ID }) {
			row.standing = unchecked
		}
		if series.SkipReason != "" {
			row.standing = skipped
		}
		rows = append(rows, row)
	}
	slices.SortStableFunc(rows, func(a, b configRow) int { return int(b.standing - a.standing) })
	return rows
}

func (row configRow) rounds() string {
	return fmt.Sprintf("%d/%d", len(row.series.Generations), row.series.Run.Requested)
}

// summary names a block's rule, with how often it failed if that was not always.
func (b *block) summary() string {
	text := b.rule.ID
	if count := len(b.generations); count > 0 && count < len(b.series.Generations) {
		text += " in " + strconv.Itoa(count)
	}
	if b.severity != lint.Error {
		text += " (" + b.severity.String() + ")"
	}
	return text
}

// sharedProvenance says once how all the series were made, and then what holds for only some.
func (r *Report) sharedProvenance() []string {
	run := *r.Result.Series[0].Run
	run.Config, run.Notes, run.UnknownCalls = plural(len(r.Result.Series), "config"), nil, nil
	return append(provenance(&run), r.sharedRemarks()...)
}

func (r *Report) sharedRemarks() (lines []string) {
	var remarks []string
	configs := map[string][]string{}
	for _, series := range r.Result.Series {
		for _, remark := range remarksOn(series.Run) {
			if configs[remark] == nil {
				remarks = append(remarks, remark)
			}
			configs[remark] = append(configs[remark], series.ID)
		}
	}
	for _, remark := range remarks {
		lines = append(lines, remark+" ("+abridge(configs[remark], ", ", mostEntries)+")")
	}
	return lines
}

func (p *textPage) overview(r *Report) {
	table := [][]span{{bold("config"), bold("result"), bold("rounds"), bold("findings")}}
	var passed []string
	for _, row := range r.configRows() {
		if row.standing == clean {
			passed = append(passed, row.series.ID)
			continue
		}
		result := span{text: row.standing.String()}
		if row.standing >= failed {
			result = tinted(color.FgRed, result.text)
		}
		table = append(table, []span{{text: row.series.ID}, result, {text: row.rounds()}, {text: strings.Join(row.rules, ", ")}})
	}
	if len(table) > 1 {
		p.table(0, table)
	}
	if len(passed) > 0 {
		p.gap()
		p.paragraph(0, plural(len(passed), "config")+" passed with no warning: "+strings.Join(passed, " "))
	}
	p.gap()
	for _, line := range r.sharedProvenance() {
		p.line(0, faint(line))
	}
	for _, b := range r.blocksOfAll() {
		p.block(b)
	}
}
