package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Result sums up all that has been checked so far.
func (l *Linter) Result() *Result {
	l.mu.Lock()
	defer l.mu.Unlock()
	c := conclusion{linter: l, Result: &Result{
		Series: append([]*Series{}, l.series...), Generations: []Generation{}, Findings: []Finding{}, Ignored: []IgnoredFinding{},
		Rules: l.newTallies(), Errors: []manifest.Problem{}, IgnoredFiles: slices.Clone(l.ignored), LooseObjects: l.objects,
		LooseEvidence: l.looseEvidence, WithoutSchema: map[string]int{}, SkippedSeries: []SkippedSeries{},
		RunningMasters: []RunningMaster{},
	}}
	for _, series := range c.Series {
		c.addSeries(series)
	}
	for _, in := range l.looseInspections {
		c.add(in, nil)
		c.RunningMasters = append(c.RunningMasters, in.running...)
		c.checked = c.checked || in.checkedSomething(l.options.Rules)
	}
	c.addErrors()
	c.UnusedIgnores = c.unusedIgnores()
	c.UnusedPolicies = len(l.options.InstallerPolicies) > 0 && c.policiesRead && !c.policiesUsed
	for i := range c.Rules {
		slices.SortFunc(c.Rules[i].Skips, func(a, b Skip) int { return cmp.Compare(a.Reason, b.Reason) })
	}
	return c.Result
}

// A conclusion is a result in the making. It changes no inspection, so it can be drawn again.
type conclusion struct {
	*Result
	linter *Linter
	// checked is set once a rule that knows the domain has reached a verdict.
	checked                    bool
	policiesRead, policiesUsed bool
}

// unusedIgnores lists the entries that matched no finding. It leaves out those for series that are not in this run.
func (c *conclusion) unusedIgnores() []Ignore {
	names := map[string]string{} // by id
	for _, series := range c.Series {
		names[series.ID] = series.name
	}
	unused := []Ignore{}
	for _, entry := range c.linter.options.Ignores {
		isInRun := entry.Series == "" || slices.ContainsFunc(c.Series, func(s *Series) bool { return entry.appliesTo(s.name) })
		isUsed := slices.ContainsFunc(c.Ignored, func(f IgnoredFinding) bool { return entry.matches(f.Finding) && entry.appliesTo(names[f.Series]) })
		if isInRun && !isUsed {
			unused = append(unused, entry)
		}
	}
	return unused
}

func (c *conclusion) addErrors() {
	failures := slices.SortedStableFunc(slices.Values(c.linter.problems), func(a, b manifest.Problem) int { return byName(a.Generation, b.Generation) })
	c.Errors = append(c.Errors, failures...)
	c.addUnanswered()
	if !c.checked && len(c.Errors) == 0 {
		c.Errors = append(c.Errors, manifest.Problem{Kind: manifest.ProblemNothing, Message: whyNothing(c.Result)})
	}
	c.Errors = append(c.Errors, c.unmetRequirements()...)
}

// addUnanswered fails a run that would otherwise pass without having checked what a dump was taken for.
func (c *conclusion) addUnanswered() {
	if slices.ContainsFunc(c.Findings, func(f Finding) bool { return f.Severity == Error }) {
		return
	}
	for _, in := range c.linter.looseInspections {
		for _, open := range in.unanswered {
			hasGeneration := slices.ContainsFunc(c.Generations, func(g Generation) bool { return g.InfraID == open.infraID })
			if !hasGeneration {
				c.Errors = append(c.Errors, manifest.Problem{Kind: manifest.ProblemNothing, Message: open.message})
			}
		}
	}
}

func (l *Linter) newTallies() []Tally {
	tallies := make([]Tally, len(l.options.Rules))
	for i, rule := range l.options.Rules {
		tallies[i] = Tally{ID: rule.ID, Skips: []Skip{}}
	}
	return tallies
}

func (c *conclusion) addSeries(series *Series) {
	slices.SortStableFunc(series.inspections, byGeneration)
	series.Generations, series.Copies, series.Rules = []string{}, []string{}, c.linter.newTallies()
	if series.SkipReason != "" {
		c.SkippedSeries = append(c.SkippedSeries, SkippedSeries{series.ID, series.SkipReason})
	}
	firstFinding, firstIgnored, firstError := len(c.Findings), len(c.Ignored), len(c.Errors)
	for _, in := range series.inspections {
		c.addGeneration(in, series)
	}
	series.Rates = series.rates(c.linter.options.Rules)

	overall := slices.SortedStableFunc(slices.Values(series.overall), byGeneration)
	if len(series.Generations) > 1 {
		overall = append(overall, c.linter.inspectSeries(series))
	}
	for _, in := range overall {
		c.add(in, series)
		c.checked = c.checked || len(in.findings) > 0
	}

	faulty := slices.ContainsFunc(c.Findings[firstFinding:], func(f Finding) bool { return f.Severity == Error }) ||
		slices.ContainsFunc(c.Ignored[firstIgnored:], func(f IgnoredFinding) bool { return f.Severity == Error })
	series.CouldMiss = 0
	if !faulty && len(c.Errors) == firstError && len(series.Generations) > 0 {
		series.CouldMiss = missableRate(len(series.Generations))
	}
}

func (c *conclusion) addGeneration(in *inspection, series *Series) {
	summary := in.summary
	summary.Series = series.ID
	c.Generations = append(c.Generations, summary)
	if in.original != nil {
		series.Copies = append(series.Copies, summary.Path)
	} else {
		series.Generations = append(series.Generations, summary.Path)
	}
	c.add(in, series)
	if in.checkedSomething(c.linter.options.Rules) {
		c.checked = true
	} else if len(in.problems) == 0 {
		c.Errors = append(c.Errors, manifest.Problem{
			Kind: manifest.ProblemNothing, Series: series.ID, Generation: summary.Path,
			Message: "nothing to check: no rule could judge anything in this generation",
		})
	}
}

// add takes an inspection's findings, problems and outcomes. The series is nil for loose input.
func (c *conclusion) add(in *inspection, series *Series) {
	for _, kind := range in.withoutSchema {
		c.WithoutSchema[kind]++
	}
	seriesID := ""
	if series != nil {
		seriesID = series.ID
		in.count(series.Rules)
	}
	in.count(c.Rules)
	placed := func(finding Finding) Finding {
		finding.Series, finding.Generation = seriesID, in.summary.Path
		if finding.Related == nil {
			finding.Related = []Related{}
		}
		return finding
	}
	for _, finding := range in.findings {
		c.Findings = append(c.Findings, placed(finding))
	}
	for _, ignored := range in.ignored {
		c.Ignored = append(c.Ignored, IgnoredFinding{placed(ignored.Finding), ignored.Reason})
	}
	for _, problem := range in.problems {
		problem.Series, problem.Generation = seriesID, in.summary.Path
		c.Errors = append(c.Errors, problem)
	}
	for _, outcome := range in.outcomes {
		c.policiesRead = c.policiesRead || outcome.readPolicies
		c.policiesUsed = c.policiesUsed || outcome.readPolicies && outcome.status != notApplicable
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
				index = len(tally.Skips)
				tally.Skips = append(tally.Skips, Skip{Reason: reason})
			}
			tally.Skips[index].Count++
		}
	}
}

func whyNothing(r *Result) string {
	for _, tally := range r.Rules {
		if len(tally.Skips) > 0 {
			return "nothing was checked: " + string(tally.Skips[0].Reason)
		}
	}
	switch {
	case len(r.SkippedSeries) > 0:
		return "nothing was checked: every config was skipped"
	case r.LooseObjects > 0:
		return "nothing to check: no enabled rule applies to the objects in the input"
	case len(r.IgnoredFiles) > 0:
		return "nothing to check: " + r.IgnoredFiles[0].File + ": " + r.IgnoredFiles[0].Message
	}
	return "nothing to check: the input holds no objects"
}

func byGeneration(a, b *inspection) int { return byName(a.summary.Path, b.summary.Path) }

// byName puts runs/9 before runs/10.
func byName(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
