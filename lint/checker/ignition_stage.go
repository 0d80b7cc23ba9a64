package checker

import (
	"errors"
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file adds the Ignition configs of a round to the check of its manifests. The manifests are loaded first and
// stay the round's sample, so that rounds with and without Ignition can be compared, and a later failure loses nothing.

// An IgnitionRun is one attempt to create the Ignition configs of a round.
type IgnitionRun struct {
	// Round is the round's name, as its findings have it.
	Round string
	// Produced is set if the installer wrote Ignition configs, even broken ones.
	Produced bool
	// Failure says what went wrong, or is empty.
	Failure string
	// IsOurFailure is set if the installer is not to blame, as when the mock cloud had no answer.
	IsOurFailure bool
}

// LoadIgnition loads what the installer has since made of a round's manifests. It returns an error if that cannot be read in full.
func (c *Checker) LoadIgnition(round *Round) error {
	round.ignitionRun = &IgnitionRun{Round: round.shownAs}
	in := c.loadGeneration(round.dir, round.shownAs)
	if in == nil || len(in.Ignition) == 0 {
		return errors.New("the installer exited with status 0, but wrote no Ignition configs")
	}
	in.MarkAsRound()
	round.ignition = in
	round.ignitionRun.Produced = true
	if problems := fatalProblems(in); len(problems) > 0 {
		place := strings.TrimPrefix(problems[0].Place(), round.shownAs+"/")
		return fmt.Errorf("the installer's output cannot be read: %s: %s", place, problems[0].Message)
	}
	in.AddFilesLeftOutOf(round.manifests)
	return nil
}

// RecordIgnitionFailure records why a round has no usable Ignition configs.
func (r *Round) RecordIgnitionFailure(message string, isOurFailure bool) {
	if r.ignitionRun == nil {
		r.ignitionRun = &IgnitionRun{Round: r.shownAs}
	}
	r.ignitionRun.Failure = message
	r.ignitionRun.IsOurFailure = isOurFailure
}

// addIgnitionStage adds what only the check of a round's Ignition configs found.
func (checked *checkedInput) addIgnitionStage(later *checkedInput) {
	checked.summary.Stage = input.StageIgnition
	if checked.snapshot != nil && later.snapshot != nil {
		checked.snapshot.Ignition = later.snapshot.Ignition
	}
	// The caller has reported the problems of loading, but not a crash of our own.
	for _, problem := range later.problems {
		if problem.Kind == manifest.ProblemCrash {
			checked.problems = append(checked.problems, problem)
		}
	}
	for i := range checked.outcomes {
		addLaterOutcome(&checked.outcomes[i], later.outcomes[i])
	}
}

func addLaterOutcome(outcome *lint.Outcome, later lint.Outcome) {
	if outcome.Status == lint.NotApplicable && later.Status != lint.Failed {
		outcome.Status = later.Status
		outcome.Skips = later.Skips
	}
	isKnown := lint.KeysOf(outcome.Findings)
	for _, ignored := range outcome.Ignored {
		isKnown[ignored.Key()] = true
	}
	for _, finding := range later.Findings {
		if !isKnown[finding.Key()] {
			finding.Stage = input.StageIgnition
			outcome.Findings = append(outcome.Findings, finding)
			outcome.Status = lint.Failed
		}
	}
	for _, ignored := range later.Ignored {
		if !isKnown[ignored.Key()] {
			ignored.Stage = input.StageIgnition
			outcome.Ignored = append(outcome.Ignored, ignored)
		}
	}
}
