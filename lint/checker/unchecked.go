package checker

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file keeps a run from passing when what the user asked about was not checked.

// addRunErrors adds the errors that belong to the run as a whole. Every input must have been added.
func (b *resultBuilder) addRunErrors() {
	problems := slices.Clone(b.checker.problems)
	for _, failure := range b.Failures {
		problems = append(problems, failure.Problem)
	}
	slices.SortStableFunc(problems, compareByGeneration)
	b.Errors = append(b.Errors, problems...)
	b.addUnansweredDumps()
	if !b.hasVerdict && len(b.Errors) == 0 && !b.checker.mayFindNothing {
		b.Errors = append(b.Errors, manifest.Problem{Kind: manifest.ProblemNothing, Message: b.whyNothingWasChecked()})
	}
	required := slices.Sorted(slices.Values(b.checker.options.Require))
	for _, id := range slices.Compact(required) {
		b.Errors = append(b.Errors, b.checkRequired(id)...)
	}
}

func compareByGeneration(a, b manifest.Problem) int {
	return diff.CompareNames(a.Generation, b.Generation)
}

// addUnansweredDumps fails a run that would otherwise pass although its dump does not show where the masters run.
func (b *resultBuilder) addUnansweredDumps() {
	if hasErrorFinding(b.Findings) {
		return
	}
	hasGeneration := map[string]bool{} // by infraID
	for _, generation := range b.Generations {
		hasGeneration[generation.InfraID] = true
	}
	for _, other := range b.checker.otherInputs {
		for _, outcome := range other.outcomes {
			for _, unanswered := range outcome.Unanswered {
				if !hasGeneration[unanswered.InfraID] {
					b.Errors = append(b.Errors, manifest.Problem{Kind: manifest.ProblemNothing, Message: unanswered.Message})
				}
			}
		}
	}
}

// checkRequired returns a problem for each place where a rule of --require was not checked.
func (b *resultBuilder) checkRequired(id string) []manifest.Problem {
	var tally Tally
	index := b.checker.ruleIndex(id)
	if index >= 0 {
		tally = b.Rules[index]
	}
	if len(tally.Skips) > 0 {
		message := fmt.Sprintf("%s is required, but was skipped: %s", id, tally.Skips[0].Reason)
		return []manifest.Problem{{Kind: manifest.ProblemRequire, Message: message}}
	}
	if tally.Passed+tally.Failed == 0 {
		return []manifest.Problem{{Kind: manifest.ProblemRequire, Message: id + " is required, but the input has nothing that it checks"}}
	}
	var problems []manifest.Problem
	for _, series := range b.Series {
		problems = append(problems, series.checkRequired(&b.checker.options.Rules[index], index)...)
	}
	return problems
}

// checkRequired finds where a rule was not checked in a series, though it was elsewhere.
func (s *Series) checkRequired(rule *lint.Rule, ruleIndex int) []manifest.Problem {
	problem := manifest.Problem{Kind: manifest.ProblemRequire, Series: s.ID}
	if rule.CheckSeries != nil && len(s.Generations) == 1 {
		problem.Generation = s.Generations[0]
		problem.Message = rule.ID + " is required, but it compares several generations of one install-config, and there is only one"
		return []manifest.Problem{problem}
	}
	var problems []manifest.Problem
	for _, checked := range s.checked {
		outcome := &checked.outcomes[ruleIndex]
		if outcome.Applies && outcome.Status == lint.NotApplicable {
			problem.Generation = checked.summary.Path
			problem.Message = rule.ID + " is required, but what it compares is missing here"
			problems = append(problems, problem)
		}
	}
	return problems
}
