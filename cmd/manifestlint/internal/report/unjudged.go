package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/fatih/color"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// unjudged lists what a pass does not cover.
func (p *textPage) unjudged(result *checker.Result) {
	p.gap()
	var reasons []string
	rules := map[string][]string{}
	for _, tally := range result.Rules {
		for _, skip := range tally.Skips {
			if rules[string(skip.Reason)] == nil {
				reasons = append(reasons, string(skip.Reason))
			}
			rules[string(skip.Reason)] = append(rules[string(skip.Reason)], tally.ID)
		}
	}
	for _, reason := range reasons {
		p.line(0, tinted(color.FgYellow, "skipped:"), plain(" %s: %s", abridge(rules[reason], ", ", mostEntries), reason))
	}
	for _, skipped := range result.SkippedSeries {
		p.line(0, tinted(color.FgYellow, "skipped:"), plain(" %s: %s", skipped.Series, skipped.Reason))
	}
	p.withoutSchema(result.WithoutSchema)
	p.ignored(result)
	for i, file := range result.IgnoredFiles {
		if i == mostEntries && !p.verbose {
			p.line(0, faint("ignored: "+plural(len(result.IgnoredFiles)-i, "more file")+"; --verbose lists them all"))
			break
		}
		p.line(0, faint("ignored: "+describe(file)))
	}
}

func (p *textPage) settings(s Settings) {
	for _, line := range s.lines() {
		p.line(0, span{text: line})
	}
}

func (p *textPage) withoutSchema(counts map[string]int) {
	total := 0
	for _, count := range counts {
		total += count
	}
	if total > 0 {
		p.line(0, faint("no schema: "+plural(total, "object")+" of "+abridge(slices.Sorted(maps.Keys(counts)), ", ", mostEntries)))
	}
}

func (p *textPage) ignored(result *checker.Result) {
	type cause struct{ rule, reason string }
	var order []cause
	counts, subjects := map[cause]int{}, map[cause][]string{}
	for _, f := range result.Ignored {
		key := cause{f.Rule, f.Reason}
		counts[key]++
		if counts[key] == 1 {
			order = append(order, key)
		}
		if !slices.Contains(subjects[key], f.Subject) {
			subjects[key] = append(subjects[key], f.Subject)
		}
	}
	for _, key := range order {
		p.line(0, faint("ignored: "+plural(counts[key], "finding")+" of "+key.rule+" on "+abridge(subjects[key], ", ", mostRelated)+": "+key.reason))
	}
	for _, entry := range result.UnusedIgnores {
		p.line(0, tinted(color.FgYellow, "unused:"), plain(" %s: this ignore entry for %s matched nothing", entry.Place(), entry.Rule))
	}
}

// problems says each thing once, though ten rounds may fail alike.
func (p *page) problems(problems []manifest.Problem) {
	var distinct []manifest.Problem
	rounds := map[manifest.Problem][]string{}
	for _, problem := range problems {
		generation := problem.Generation
		if problem.File == "" {
			problem.Series, problem.Generation = "", ""
		}
		if rounds[problem] == nil {
			distinct = append(distinct, problem)
		}
		rounds[problem] = append(rounds[problem], generation)
	}
	for _, problem := range distinct {
		if problem.File == "" {
			problem.Generation = abridge(rounds[problem], " ", mostEntries)
		}
		p.line(0, tinted(color.FgRed, "error:"), span{text: " " + describe(problem)})
	}
}

func describe(problem manifest.Problem) string {
	if place := cmp.Or(problem.Place(), problem.Generation); place != "" {
		return place + ": " + problem.Message
	}
	return problem.Message
}

// Problems is the part of the text report that says what could not be checked.
func Problems(problems []manifest.Problem) []byte {
	var p page
	p.problems(problems)
	return p.Bytes()
}
