package rehearse

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Undecided returns an error for each error-level finding that only the new installer has, too seldom to rule out chance.
// More rounds would decide it, so until then the rehearsal is not a pass.
func (o *Outcome) Undecided() []manifest.Problem {
	const format = "could not decide whether %s is a regression: it occurred in %d of %d runs of the new installer " +
		"and in 0 of %d runs of the base, which could be chance (%s); run again with a higher -n"
	var problems []manifest.Problem
	for _, e := range o.Inconclusive {
		if e.Severity < lint.Error || e.After.Failed == 0 || o.inAnyBase[e.family] {
			continue
		}
		message := fmt.Sprintf(format, e.Rule, e.After.Failed, e.After.Samples, e.Before.Samples, e.Message)
		problems = append(problems, manifest.Problem{Kind: manifest.ProblemUndecided, Series: e.Example.Series, Message: message})
	}
	return problems
}

// collectErrors returns the errors, of either side, that keep the rehearsal from being a pass. It never returns nil.
func (o *Outcome) collectErrors() []manifest.Problem {
	problems := o.currentErrors()
	problems = append(problems, o.baseErrors()...)
	problems = append(problems, o.timeoutErrors()...)
	if problem, isBroken := o.brokenBaseError(); isBroken {
		problems = append(problems, problem)
	}

	hasResults := len(o.Current.Generations) > 0 || len(o.Regressions) > 0
	if !hasResults && len(problems) == 0 {
		message := "nothing was checked, because the new installer generated no manifests for any install-config"
		problems = append(problems, manifest.Problem{Kind: manifest.ProblemNothing, Message: message})
	}
	return problems
}

// currentErrors returns the new installer's errors, without those that are reported as regressions. It never returns nil.
func (o *Outcome) currentErrors() []manifest.Problem {
	hasRegressed := map[string]bool{}
	for _, e := range o.Regressions {
		if e.Rule != repeat.FailureRule || e.Subject != repeat.SubjectUnreadable {
			continue
		}
		for _, label := range e.Series {
			hasRegressed[label] = true
		}
	}

	problems := []manifest.Problem{}
	for _, problem := range o.Current.Errors {
		isRegression := hasRegressed[problem.Series] && isUnreadableOutput(problem, o.Current)
		if !isRegression {
			problems = append(problems, problem)
		}
	}
	return problems
}

// baseErrors returns the errors of the base's rounds. An error about the options or a config has already been
// reported for the new installer, and --require applies only to that one.
func (o *Outcome) baseErrors() []manifest.Problem {
	var problems []manifest.Problem
	for _, problem := range o.Base.Errors {
		if problem.Generation != "" && problem.Kind != manifest.ProblemRequire {
			problems = append(problems, problem)
		}
	}
	return problems
}

// timeoutErrors returns an error for each timeout that cannot be blamed on one installer, and so points to a slow machine.
func (o *Outcome) timeoutErrors() []manifest.Problem {
	var problems []manifest.Problem
	for _, e := range slices.Concat(o.Existing, o.Inconclusive) {
		if checker.IsAboutFailure(e.Rule) && e.Subject == repeat.SubjectTimeout {
			problems = append(problems, findingAsProblem(manifest.ProblemTimeout, e.Example))
		}
	}
	return problems
}

// brokenBaseError returns an error if the base failed, and never generated anything.
// That is more likely a bad build than a bug that the new installer fixes.
func (o *Outcome) brokenBaseError() (manifest.Problem, bool) {
	if len(o.Base.Generations) > 0 {
		return manifest.Problem{}, false
	}
	for _, finding := range o.Base.Findings {
		if checker.IsAboutFailure(finding.Rule) && finding.Subject == repeat.SubjectFailure {
			problem := findingAsProblem(manifest.ProblemInstaller, finding)
			problem.Message = "the base installer generated no manifests to compare with: " + problem.Message
			return problem, true
		}
	}
	return manifest.Problem{}, false
}

func findingAsProblem(kind manifest.ProblemKind, finding lint.Finding) manifest.Problem {
	return manifest.Problem{Kind: kind, Series: finding.Series, Generation: finding.Generation, Message: finding.Message}
}
