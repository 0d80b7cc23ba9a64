package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Result sums up all that was checked. Call it once, at the end.
func (l *Linter) Result() *Result {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := &Result{
		Series: append([]*Series{}, l.series...), Generations: []Generation{}, Findings: []Finding{}, Ignored: []IgnoredFinding{},
		Rules: l.newTallies(), Errors: []Problem{}, IgnoredFiles: l.ignored, LooseObjects: l.objects,
	}
	checked := false
	for _, series := range r.Series {
		checked = l.concludeSeries(r, series) || checked
	}
	for _, in := range l.loose {
		r.take(in, "")
		in.count(r.Rules)
		checked = checked || in.checkedSomething(l.options.Rules)
	}
	slices.SortStableFunc(l.problems, func(a, b Problem) int { return byName(a.Generation, b.Generation) })
	r.Errors = append(r.Errors, l.problems...)
	if !checked && len(r.Errors) == 0 {
		r.Errors = append(r.Errors, Problem{Kind: ProblemNothing, Message: whyNothing(r)})
	}
	r.Errors = append(r.Errors, l.unmetRequirements(r.Rules)...)
	r.UnusedIgnores = slices.DeleteFunc(append([]Ignore{}, l.options.Ignores...), func(entry Ignore) bool {
		return slices.ContainsFunc(r.Ignored, func(f IgnoredFinding) bool { return entry.matches(f.Finding) })
	})
	for i := range r.Rules {
		slices.SortFunc(r.Rules[i].Skips, func(a, b Skip) int { return strings.Compare(a.Reason, b.Reason) })
	}
	return r
}

func (l *Linter) newTallies() []Tally {
	tallies := make([]Tally, len(l.options.Rules))
	for i, rule := range l.options.Rules {
		tallies[i] = Tally{ID: rule.ID, Skips: []Skip{}}
	}
	return tallies
}

func (l *Linter) concludeSeries(r *Result, series *Series) (checked bool) {
	slices.SortStableFunc(series.inspections, func(a, b *inspection) int { return byName(a.summary.Path, b.summary.Path) })
	series.Rules = l.newTallies()
	failures := make([]int, len(l.options.Rules))
	firstFinding, firstError := len(r.Findings), len(r.Errors)
	for _, in := range series.inspections {
		if in.checkedSomething(l.options.Rules) {
			checked = true
		} else if len(in.problems) == 0 {
			in.problems = append(in.problems, Problem{Kind: ProblemNothing, Message: "nothing to check: no rule could judge anything in this generation"})
		}
		in.summary.Series = series.ID
		r.Generations = append(r.Generations, in.summary)
		r.take(in, series.ID)
		in.count(r.Rules)
		in.count(series.Rules)
		if in.original != nil {
			series.Copies = append(series.Copies, in.summary.Path)
			continue
		}
		series.Generations = append(series.Generations, in.summary.Path)
		for i, outcome := range in.outcomes {
			if outcome.status == failed {
				failures[i]++
			}
		}
	}
	for i, count := range failures {
		if count > 0 {
			series.Rates = append(series.Rates, newRate(l.options.Rules[i].ID, count, len(series.Generations)))
		}
	}
	if len(series.Generations) > 1 {
		series.overall = append(series.overall, l.inspectSeries(series))
	}
	for _, in := range series.overall {
		checked = checked || len(in.findings) > 0
		r.take(in, series.ID)
		in.count(r.Rules)
		in.count(series.Rules)
	}
	faulty := slices.ContainsFunc(r.Findings[firstFinding:], func(f Finding) bool { return f.Severity == Error }) ||
		slices.ContainsFunc(r.Ignored, func(f IgnoredFinding) bool { return f.Series == series.ID && f.Severity == Error })
	if !faulty && len(r.Errors) == firstError && len(series.Generations) > 0 {
		series.CouldMiss = missableRate(len(series.Generations))
	}
	return checked
}

func (r *Result) take(in *inspection, series string) {
	placed := func(finding Finding) Finding {
		finding.Series, finding.Generation = series, in.summary.Path
		if finding.Related == nil {
			finding.Related = []Related{}
		}
		return finding
	}
	for _, finding := range in.findings {
		r.Findings = append(r.Findings, placed(finding))
	}
	for _, ignored := range in.ignored {
		r.Ignored = append(r.Ignored, IgnoredFinding{placed(ignored.Finding), ignored.Reason})
	}
	for _, problem := range in.problems {
		problem.Series, problem.Generation = series, in.summary.Path
		r.Errors = append(r.Errors, problem)
	}
}

func (in *inspection) count(tallies []Tally) {
	for i, outcome := range in.outcomes {
		// A copy is no new sample, unless it has been edited into another outcome.
		if in.original != nil && in.original.outcomes[i].status == outcome.status {
			continue
		}
		tally := &tallies[i]
		switch outcome.status {
		case passed:
			tally.Passed++
		case failed:
			tally.Failed++
		case skipped:
			tally.Skipped++
		case notApplicable:
		}
		for _, reason := range outcome.skips {
			index := slices.IndexFunc(tally.Skips, func(s Skip) bool { return s.Reason == reason })
			if index < 0 {
				index, tally.Skips = len(tally.Skips), append(tally.Skips, Skip{Reason: reason})
			}
			tally.Skips[index].Count++
		}
	}
}

func whyNothing(r *Result) string {
	for _, tally := range r.Rules {
		if len(tally.Skips) > 0 {
			return "nothing was checked: " + tally.Skips[0].Reason
		}
	}
	switch {
	case r.LooseObjects > 0:
		return "nothing to check: no enabled rule applies to the objects in the input"
	case len(r.IgnoredFiles) > 0:
		return "nothing to check: " + r.IgnoredFiles[0].File + ": " + r.IgnoredFiles[0].Message
	}
	return "nothing to check: the input holds no objects"
}

func (l *Linter) unmetRequirements(tallies []Tally) []Problem {
	var problems []Problem
	for _, id := range slices.Compact(slices.Sorted(slices.Values(l.options.Require))) {
		var tally Tally
		if index := slices.IndexFunc(tallies, func(t Tally) bool { return t.ID == id }); index >= 0 {
			tally = tallies[index]
		}
		switch {
		case len(tally.Skips) > 0:
			problems = append(problems, Problem{Kind: ProblemRequire, Message: fmt.Sprintf("%s is required, but was skipped: %s", id, tally.Skips[0].Reason)})
		case tally.Passed+tally.Failed == 0:
			problems = append(problems, Problem{Kind: ProblemRequire, Message: id + " is required, but was checked nowhere"})
		}
	}
	return problems
}

// byName puts runs/9 before runs/10.
func byName(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
