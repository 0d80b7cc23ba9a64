package rehearse

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// rejectionFamily is the family of every clean rejection of a config, at any severity.
var rejectionFamily = lint.Key{Rule: repeat.FailureRule, Subject: repeat.SubjectRejection, Severity: lint.Info}

// failsAsBefore reports whether a failure of the new installer is no worse than what the base does in every round.
// A config that neither installer gets through is no regression if only the wording changed, or if it is now rejected cleanly.
func (c *comparison) failsAsBefore(key lint.Key) bool {
	if key.Rule != repeat.FailureRule || !c.base.neverGenerates() {
		return false
	}
	return key.Subject == repeat.SubjectRejection || c.base.isInEveryRound(familyOf(key))
}

// unreadableKinds are the kinds of error that bad output of the installer can cause.
var unreadableKinds = []manifest.ProblemKind{
	manifest.ProblemRead, manifest.ProblemParse, manifest.ProblemLimit, manifest.ProblemInvalid, manifest.ProblemNothing,
}

// isUnreadableOutput reports whether an error is one in reading a round's manifests, and is to be compared with the base
// as a finding. It reports false if the rule for such findings is disabled.
func isUnreadableOutput(problem manifest.Problem, result *checker.Result) bool {
	if problem.Generation == "" || !slices.Contains(unreadableKinds, problem.Kind) {
		return false
	}
	// The error of a custom rule is positioned in the config file.
	if problem.File != "" && !strings.HasPrefix(problem.File, problem.Generation) {
		return false
	}
	return tallyIndex(result.Rules, repeat.FailureRule) >= 0
}

// unreadableFinding converts an error in reading a round's manifests to a finding.
func unreadableFinding(problem manifest.Problem) lint.Finding {
	return lint.Finding{
		Rule:       repeat.FailureRule,
		Severity:   lint.Error,
		Series:     problem.Series,
		Generation: problem.Generation,
		Subject:    repeat.SubjectUnreadable,
		Message:    "the installer's output cannot be read: " + problem.Message,
		Location:   manifest.Location{Position: problem.Position},
		Related:    []lint.Related{},
	}
}

// tallyIndex returns the position of an enabled rule, or -1.
func tallyIndex(tallies []checker.Tally, rule string) int {
	for i := range tallies {
		if tallies[i].ID == rule {
			return i
		}
	}
	return -1
}
