package report

import (
	"cmp"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

const installerCaseName = "the installer generates manifests"

// cases returns one case for each rule and config, over all rounds: Spyglass would show a name that
// both fails and passes as a harmless flake.
func (b *checkBuilder) cases() []Case {
	var cases []Case
	problems := b.Result.Errors
	// The key is the name of a case.
	excuses := map[string][]Excuse{}
	for _, excuse := range b.Excuses() {
		name := excuse.Rule
		if checker.IsAboutFailure(excuse.Rule) {
			name = installerCaseName
		}
		if b.generatedConfigs() > 0 {
			name = excuse.Series + ": " + name
		}
		excuses[name] = append(excuses[name], excuse)
	}
	for _, series := range b.Result.Series {
		if series.Run == nil {
			continue
		}
		var failures []manifest.Problem
		failures, problems = splitInstallerFailures(problems, series.ID)
		cases = append(cases, b.installerCase(series, failures))
		cases = append(cases, b.ruleCases(series.ID+": ", series.Rules, b.full.groups[series])...)
	}
	if len(cases) == 0 {
		// check's series are named by paths, which must not reach a case's name, so they share one set of cases.
		var groups []*ruleGroup
		for _, series := range b.Result.Series {
			groups = append(groups, b.full.groups[series]...)
		}
		groups = append(groups, b.full.standalone...)
		cases = b.ruleCases("", b.Result.Rules, groups)
	}
	for i := range cases {
		cases[i] = WithExcuses(cases[i], excuses[cases[i].Name])
	}
	cases = append(cases, b.StaleEntryCases()...)
	return append(cases, b.ClosingCase("everything could be checked", problems))
}

// splitInstallerFailures separates the rounds of one series in which the installer failed or timed out from all other problems.
func splitInstallerFailures(problems []manifest.Problem, seriesID string) (failures, others []manifest.Problem) {
	for _, problem := range problems {
		isInstallerFailure := problem.Kind == manifest.ProblemInstaller || problem.Kind == manifest.ProblemTimeout
		if isInstallerFailure && problem.Series == seriesID {
			failures = append(failures, problem)
		} else {
			others = append(others, problem)
		}
	}
	return failures, others
}

// installerCase returns the case that says whether the installer generated a config's rounds.
func (b *checkBuilder) installerCase(series *checker.Series, failures []manifest.Problem) Case {
	c := b.problemCase(series.ID+": "+installerCaseName, failures)
	if c.Status == Passed && len(series.Generations) == 0 {
		c.Status = Skipped
		c.Message = cmp.Or(series.SkipReason, "no installer run finished")
	}
	w := newTextWriter(Options{})
	w.heading(b.seriesHeading(series))
	c.Output = w.String()
	return c
}

func (b *checkBuilder) ruleCases(prefix string, tallies []checker.Tally, groups []*ruleGroup) []Case {
	groupsByRule := map[string][]*ruleGroup{}
	for _, group := range groups {
		groupsByRule[group.rule.ID] = append(groupsByRule[group.rule.ID], group)
	}
	var cases []Case
	for _, tally := range tallies {
		cases = append(cases, b.ruleCase(prefix+tally.ID, tally, groupsByRule[tally.ID]))
	}
	return cases
}

func (b *checkBuilder) ruleCase(name string, tally checker.Tally, groups []*ruleGroup) Case {
	text := b.ruleText(tally, groups)
	for _, group := range groups {
		if b.ShowsAsFailure(group.severity) {
			return Case{Name: name, Status: Failed, Message: group.rule.Summary + group.frequency(false), Details: text + b.howToReproduce()}
		}
	}
	c := TallyCase(name, tally)
	c.Output = text
	return c
}

// ruleText returns the part of the text report that is about one rule.
func (b *checkBuilder) ruleText(tally checker.Tally, groups []*ruleGroup) string {
	w := newTextWriter(Options{})
	for _, group := range groups {
		if group.series != nil {
			w.gap()
			w.heading(b.seriesHeading(group.series))
		}
		w.card(group.card(false))
	}
	for _, skip := range tally.Skips {
		w.line(0, plainf("skipped: %s", skip.Reason))
	}
	return w.String()
}
