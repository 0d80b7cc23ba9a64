package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// A configResult says how a config did. A higher one is worse.
type configResult int

const (
	configClean configResult = iota
	configWarned
	configSkipped
	configFailed
	configUnchecked
)

var configResultWords = map[configResult]string{
	configClean:     "passed",
	configWarned:    "passed",
	configSkipped:   "skipped",
	configFailed:    "failed",
	configUnchecked: "not checked",
}

// A configSummary is what the index says of one generated series.
type configSummary struct {
	series *checker.Series
	result configResult
	// rules are those that warn or fail, the most severe first.
	rules []string
}

func (b *checkBuilder) configsWorstFirst() []configSummary {
	hasProblem := map[string]bool{}
	for _, problem := range b.Result.Errors {
		hasProblem[problem.Series] = true
	}
	var configs []configSummary
	for _, series := range b.Result.Series {
		config := b.summarizeFindings(series)
		if series.SkipReason != "" {
			config.result = configSkipped
		} else if len(series.Generations) == 0 || hasProblem[series.ID] {
			config.result = configUnchecked
		}
		configs = append(configs, config)
	}
	slices.SortStableFunc(configs, func(a, b configSummary) int { return cmp.Compare(b.result, a.result) })
	return configs
}

// summarizeFindings returns a series' summary as far as its findings decide it.
func (b *checkBuilder) summarizeFindings(series *checker.Series) configSummary {
	config := configSummary{series: series}
	for _, group := range b.brief.groups[series] {
		switch {
		case b.ShowsAsFailure(group.severity):
			config.result = configFailed
		case group.severity == lint.Info:
			continue
		default:
			config.result = max(config.result, configWarned)
		}
		config.rules = append(config.rules, group.indexLabel())
	}
	return config
}

// indexLabel returns the group's rule, with how often it failed if not always, and its severity if that is not error.
func (g *ruleGroup) indexLabel() string {
	label := g.rule.ID
	count := len(g.generations)
	if count > 0 && count < len(g.series.Generations) {
		label += " in " + strconv.Itoa(count)
	}
	if g.severity != lint.Error {
		label += " (" + g.severity.String() + ")"
	}
	return label
}

func (c configSummary) indexRow() IndexRow {
	return IndexRow{
		Config:   c.series.ID,
		Result:   configResultWords[c.result],
		Rounds:   fmt.Sprintf("%d/%d", len(c.series.Generations), c.series.Run.Requested),
		Findings: strings.Join(c.rules, ", "),
		Failed:   c.result >= configFailed,
		Clean:    c.result == configClean,
	}
}
