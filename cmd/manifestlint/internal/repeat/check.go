package repeat

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
)

// checkGrace is how long the check of a finished round may go on after an interruption.
const checkGrace = 500 * time.Millisecond

// checkOrGiveUp checks a round, and reports whether it is a generation. It gives up on a check that outlasts
// the runner's context, so that a slow rule cannot keep the round's directory from being removed.
func (r *Runner) checkOrGiveUp(s *Series, run *installer.Run) bool {
	result := make(chan bool, 1)
	go func() { result <- r.checkRound(s, run) }()
	select {
	case isGeneration := <-result:
		return isGeneration
	case <-r.ctx.Done():
	}
	select {
	case isGeneration := <-result:
		return isGeneration
	case <-time.After(checkGrace):
		return false
	}
}

// checkRound reports a finished round to the checker and the progress display. It reports whether the round is a generation.
func (r *Runner) checkRound(s *Series, run *installer.Run) bool {
	r.recordUnknownCalls(s, run)
	if s.IsBuiltIn {
		if reason := s.whyTooNew(run); reason != "" {
			r.skipSeries(s, run, reason)
			return false
		}
	}
	if run.Failure != nil {
		r.reportUnknownKey(s, run)
		r.recordFailure(s, run, run.Failure)
		return false
	}

	shownAs := filepath.Join(r.options.Keep, run.Name)
	findings, isGeneration := r.options.Checker.CheckRound(s.Series, run.Dir, shownAs, run.Log)
	if !isGeneration {
		r.recordFailure(s, run, &installer.Failure{Cause: installer.NoOutput, Message: "the installer exited with status 0, but wrote no manifests"})
		return false
	}
	if r.options.FailuresAreFindings {
		r.options.Checker.Record(s.Series, run.Name, CrashRule)
		r.options.Checker.Record(s.Series, run.Name, FailureRule)
	}
	if r.options.Progress != nil {
		r.options.Progress.Checked(run.Name, run.Took, findings)
	}
	return true
}

// recordUnknownCalls adds the calls that the mock cloud had no answer to, to the sorted list of the series.
func (r *Runner) recordUnknownCalls(s *Series, run *installer.Run) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, call := range run.UnknownCalls {
		s.Run.UnknownCalls = append(s.Run.UnknownCalls, s.job.Redact(call))
	}
	slices.Sort(s.Run.UnknownCalls)
	s.Run.UnknownCalls = slices.Compact(s.Run.UnknownCalls)
}
