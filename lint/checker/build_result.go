package checker

import (
	"cmp"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/stats"
)

// Result sums up all that has been checked so far. It can be called again after more rounds.
func (c *Checker) Result() *Result {
	c.mu.Lock()
	defer c.mu.Unlock()
	b := resultBuilder{checker: c, Result: c.emptyResult()}
	for _, series := range c.series {
		b.addSeries(series)
	}
	for _, other := range c.otherInputs {
		b.addOther(other)
	}
	b.addRunErrors()
	b.UnusedIgnores = b.unusedIgnores()
	b.UnusedPolicies = len(c.options.InstallerPolicies) > 0 && b.policiesRead && !b.policiesUsed
	for i := range b.Rules {
		slices.SortFunc(b.Rules[i].Skips, compareSkips)
	}
	return b.Result
}

// emptyResult has no nil slice, since JSON would show that as null.
func (c *Checker) emptyResult() *Result {
	return &Result{
		Series:         []*Series{},
		SkippedSeries:  []SkippedSeries{},
		Generations:    []GenerationSummary{},
		RunningMasters: []RunningMaster{},
		Findings:       []lint.Finding{},
		Ignored:        []lint.IgnoredFinding{},
		Rules:          newTallies(c.options.Rules),
		Errors:         []manifest.Problem{},
		IgnoredFiles:   []manifest.Problem{},
		WithoutSchema:  map[string]int{},
	}
}

// A resultBuilder makes one Result.
type resultBuilder struct {
	*Result
	checker *Checker
	// hasVerdict is set once something has really been checked.
	hasVerdict                 bool
	policiesRead, policiesUsed bool
	standaloneKinds            input.KindCounts
	// filePatterns are those of the ignore entries that match a file of this run.
	filePatterns []input.Pattern
}

func (b *resultBuilder) addSeries(series *Series) {
	rules := b.checker.options.Rules
	b.Series = append(b.Series, series)
	if series.SkipReason != "" {
		b.SkippedSeries = append(b.SkippedSeries, SkippedSeries{Series: series.ID, Reason: series.SkipReason})
	}
	series.Generations = []string{}
	series.Copies = []string{}
	series.Rules = newTallies(rules)
	errorsBefore := len(b.Errors)

	slices.SortStableFunc(series.checked, compareByPath)
	for _, checked := range series.checked {
		b.addGeneration(checked, series)
	}
	series.Rates = series.rates(rules)

	otherChecks := slices.SortedStableFunc(slices.Values(series.otherChecks), compareByPath)
	if len(series.Generations) > 1 {
		variation := &checkedInput{}
		variation.setOutcomes(lint.RunSeries(rules, series.Samples, b.checker.settingsFor(series.name)))
		const mayBeEdited = false // no edit makes runs differ
		b.checker.markKnownBugs(variation.outcomes, series.knownBugs().triggered, mayBeEdited)
		otherChecks = append(otherChecks, variation)
		series.addToEvidence(variation.findings())
	}
	for _, checked := range otherChecks {
		b.add(checked, series.ID)
		addToTallies(series.Rules, checked)
		if len(checked.findings()) > 0 {
			b.hasVerdict = true
		}
	}

	b.addFailures(series)

	series.MissableRate = 0
	wasReadInFull := len(b.Errors) == errorsBefore && len(series.Generations) > 0
	isConfig := len(series.checked) > 0 && series.checked[0].summary.Stage == input.StageConfig
	if wasReadInFull && !isConfig && !anyHasError(series.checked) && !anyHasError(otherChecks) {
		series.MissableRate = stats.MissableRate(len(series.Generations))
	}
}

// addFailures adds the rounds in which the installer failed, as failures or as ignored findings.
func (b *resultBuilder) addFailures(series *Series) {
	settings := b.checker.settingsFor(series.name)
	slices.SortStableFunc(series.failures, func(a, b Failure) int { return compareByGeneration(a.Problem, b.Problem) })
	for _, failure := range series.failures {
		rule := lint.Rule{ID: failure.Finding.Rule, Severity: failure.Finding.Severity}
		outcome := lint.OutcomeOf(&rule, []lint.Finding{failure.Finding}, settings)
		b.Ignored = append(b.Ignored, outcome.Ignored...)
		if len(outcome.Ignored) == 0 {
			b.Failures = append(b.Failures, failure)
		}
	}
}

// anyHasError reports whether any of the checks found an error, even one that is ignored.
func anyHasError(checks []*checkedInput) bool {
	for _, checked := range checks {
		for i := range checked.outcomes {
			if hasErrorFinding(checked.outcomes[i].Findings) {
				return true
			}
			for _, ignored := range checked.outcomes[i].Ignored {
				if ignored.Severity == lint.Error {
					return true
				}
			}
		}
	}
	return false
}

func (b *resultBuilder) addGeneration(checked *checkedInput, series *Series) {
	summary := checked.summary
	summary.Series = series.ID
	b.Generations = append(b.Generations, summary)
	if checked.original != nil {
		series.Copies = append(series.Copies, summary.Path)
	} else {
		series.Generations = append(series.Generations, summary.Path)
	}
	b.add(checked, series.ID)
	addToTallies(series.Rules, checked)

	if checked.reachedVerdict(b.checker.options.Rules) {
		b.hasVerdict = true
	} else if len(checked.problems) == 0 {
		message := whyNothingWasCheckedIn(summary.Stage)
		b.Errors = append(b.Errors, manifest.Problem{Kind: manifest.ProblemNothing, Series: series.ID, Generation: summary.Path, Message: message})
	}
}

func (b *resultBuilder) addOther(other *otherInput) {
	b.add(other.checkedInput, "")
	b.RunningMasters = append(b.RunningMasters, other.runningMasters...)
	b.StandaloneObjects += other.objects.Total()
	if other.objects.Total() > 0 {
		b.TargetSummary = other.summary.TargetSummary
	}
	if other.subjects != nil {
		b.StandaloneSubjects = other.subjects
	}
	b.standaloneKinds.AddAll(other.objects)
	b.StandaloneEvidence = cmp.Or(other.evidence, b.StandaloneEvidence)
	if other.reachedVerdict(b.checker.options.Rules) {
		b.hasVerdict = true
	}
}

// add copies the findings, problems and counts of one check into the result.
func (b *resultBuilder) add(checked *checkedInput, seriesID string) {
	path := checked.summary.Path
	addToTallies(b.Rules, checked)
	b.IgnoredFiles = append(b.IgnoredFiles, checked.ignoredFiles...)
	b.filePatterns = append(b.filePatterns, checked.filePatterns...)
	for _, kind := range checked.kindsWithoutSchema {
		b.WithoutSchema[kind]++
	}
	for _, problem := range checked.problems {
		problem.Series = seriesID
		problem.Generation = path
		b.Errors = append(b.Errors, problem)
	}
	for i := range checked.outcomes {
		outcome := &checked.outcomes[i]
		for _, finding := range outcome.Findings {
			b.Findings = append(b.Findings, inGeneration(finding, seriesID, path))
		}
		for _, ignored := range outcome.Ignored {
			ignored.Finding = inGeneration(ignored.Finding, seriesID, path)
			b.Ignored = append(b.Ignored, ignored)
		}
		if outcome.ReadPolicies {
			b.policiesRead = true
		}
		if outcome.ReadPolicies && outcome.Status != lint.NotApplicable {
			b.policiesUsed = true
		}
	}
}

// inGeneration completes a finding for the report.
func inGeneration(finding lint.Finding, seriesID, path string) lint.Finding {
	finding.Series = seriesID
	finding.Generation = path
	if finding.Related == nil {
		finding.Related = []lint.Related{}
	}
	return finding
}

// unusedIgnores lists the entries that matched no finding. It leaves out those that nothing in this run was checked against.
func (b *resultBuilder) unusedIgnores() []lint.Ignore {
	seriesNames := map[string]string{} // by id
	for _, series := range b.Series {
		seriesNames[series.ID] = series.name
	}
	unused := []lint.Ignore{}
	for _, entry := range b.checker.options.Ignores {
		if b.isForThisRun(entry) && !b.wasUsed(entry, seriesNames) {
			unused = append(unused, entry)
		}
	}
	return unused
}

func (b *resultBuilder) isForThisRun(entry lint.Ignore) bool {
	if !entry.Files.IsZero() && !slices.Contains(b.filePatterns, entry.Files) {
		return false
	}
	for _, series := range b.Series {
		didNotFail := IsAboutFailure(entry.Rule) && series.Run != nil && len(series.Generations) > 0
		if entry.AppliesTo(series.name) && (WasChecked(series.Rules, entry.Rule) || didNotFail) {
			return true
		}
	}
	return entry.Series == "" && WasChecked(b.Rules, entry.Rule)
}

func (b *resultBuilder) wasUsed(entry lint.Ignore, seriesNames map[string]string) bool {
	for _, ignored := range b.Ignored {
		if entry.Matches(ignored.Finding) && entry.AppliesTo(seriesNames[ignored.Series]) {
			return true
		}
	}
	return false
}

func compareByPath(a, b *checkedInput) int { return diff.CompareNames(a.summary.Path, b.summary.Path) }
