package rehearse

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func isFailure(finding lint.Finding) bool { return fault{rule: finding.Rule}.isFailure() }

// isFailure reports whether the fault is that of a round which gave no usable generation.
func (f fault) isFailure() bool { return f.rule == repeat.CrashRule || f.rule == repeat.FailureRule }

// rejection is the family of every clean rejection of a config.
var rejection = fault{rule: repeat.FailureRule, subject: repeat.SubjectRejection, severity: lint.Info}

// wordWithDigit matches what differs between two failures of one cause: a line number, an address, an index or an id.
var wordWithDigit = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w-]*\d[\w-]*`) })

// causeOf returns a text that is equal for failures of one cause, in any round and in either build.
func causeOf(finding lint.Finding) string {
	cause := finding.Message
	switch finding.Subject {
	case repeat.SubjectTimeout, repeat.SubjectUnreadable:
		return ""
	case repeat.SubjectPanic:
		// A panic's message may hold a random value, so it counts only if there is no stack trace.
		if at := strings.LastIndex(cause, ", in "); at >= 0 {
			cause, _, _ = strings.Cut(cause[at:], " (")
		}
	}
	return wordWithDigit().ReplaceAllString(cause, "*")
}

// failsAsBefore reports whether a failure of the new installer is no worse than what the base does in every round.
// A config that neither installer gets through is no regression if only the wording changed, or if it is now rejected cleanly.
func (c *config) failsAsBefore(f fault) bool {
	if f.rule != repeat.FailureRule || !c.base.neverGenerates() {
		return false
	}
	return f.subject == repeat.SubjectRejection || c.base.countOf(f.family()).isAll()
}

// isSkipped reports whether the config is a built-in one that is too new for both installers.
func (c *config) isSkipped() bool {
	return c.base.series.SkipReason != "" && c.current.series.SkipReason != ""
}

// unreadableFinding turns an error in reading a round's manifests into a finding, so that it can be compared with the base.
// It reports false for any other error, and if the rule is disabled.
func unreadableFinding(problem manifest.Problem, result *checker.Result) (lint.Finding, bool) {
	kinds := []manifest.ProblemKind{manifest.ProblemRead, manifest.ProblemParse, manifest.ProblemLimit, manifest.ProblemInvalid, manifest.ProblemNothing}
	// The error of a custom rule has its place in the config file.
	isInRound := problem.Generation != "" && (problem.File == "" || strings.HasPrefix(problem.File, problem.Generation))
	isEnabled := slices.ContainsFunc(result.Rules, func(t checker.Tally) bool { return t.ID == repeat.FailureRule })
	finding := lint.Finding{
		Rule: repeat.FailureRule, Severity: lint.Error, Series: problem.Series, Generation: problem.Generation, Subject: repeat.SubjectUnreadable,
		Message: "the installer's output cannot be read: " + problem.Message, Location: manifest.Location{Position: problem.Position}, Related: []lint.Related{},
	}
	return finding, slices.Contains(kinds, problem.Kind) && isInRound && isEnabled
}

// withoutUnreadableRegressions returns the new installer's errors without those that are reported as regressions.
func (o *Outcome) withoutUnreadableRegressions() []manifest.Problem {
	regressed := map[string]bool{}
	for _, e := range o.Regressions {
		if e.Rule != repeat.FailureRule || e.Subject != repeat.SubjectUnreadable {
			continue
		}
		for _, label := range e.Series {
			regressed[label] = true
		}
	}
	kept := []manifest.Problem{}
	for _, problem := range o.Current.Errors {
		if _, isUnreadable := unreadableFinding(problem, o.Current); !isUnreadable || !regressed[problem.Series] {
			kept = append(kept, problem)
		}
	}
	return kept
}
