package repeat

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// checkGrace is how long the check of a finished round may go on after an interruption.
const checkGrace = 500 * time.Millisecond

// finishRound loads a round's manifests, goes on to its Ignition configs if it should, and checks both.
// It reports whether the round is a generation.
func (r *Runner) finishRound(s *Series, run *installer.Run) bool {
	round := r.loadRound(s, run)
	if round == nil {
		return false
	}
	var failure *installer.Failure
	if run.WithIgnition {
		var err error
		failure, err = r.createIgnition(s, run, round)
		if err != nil {
			return false // an interrupted round is not reported
		}
	}
	return r.waitOrGiveUp(func() { r.checkRound(s, run, round, failure) })
}

// waitOrGiveUp runs a check, and reports whether it finished. It gives up on a check that outlasts
// the runner's context, so that a slow rule cannot keep the round's directory from being removed.
func (r *Runner) waitOrGiveUp(check func()) bool {
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		check()
	}()
	select {
	case <-finished:
		return true
	case <-r.ctx.Done():
	}
	select {
	case <-finished:
		return true
	case <-time.After(checkGrace):
		return false
	}
}

// loadRound loads the manifests of a finished run. If there are none, it reports why, and returns nil.
func (r *Runner) loadRound(s *Series, run *installer.Run) *checker.Round {
	r.recordUnknownCalls(s, run)
	if s.IsBuiltIn {
		if reason := s.whyTooNew(run); reason != "" {
			r.skipSeries(s, run, reason)
			return nil
		}
	}
	if run.Failure != nil {
		r.reportUnknownKey(s, run)
		r.recordFailure(s, run, run.Failure)
		return nil
	}
	round := r.options.Checker.LoadRound(run.Dir, r.shownAs(run), run.Log)
	if round == nil {
		r.recordFailure(s, run, &installer.Failure{Cause: installer.NoOutput, Message: "the installer exited with status 0, but wrote no manifests"})
	}
	return round
}

// shownAs returns the name under which reports show a round's directory.
func (r *Runner) shownAs(run *installer.Run) string { return filepath.Join(r.options.Keep, run.Name) }

// createIgnition has the installer make a round's Ignition configs, and loads them. An error means that the run was interrupted.
func (r *Runner) createIgnition(s *Series, run *installer.Run, round *checker.Round) (*installer.Failure, error) {
	failure, err := r.queue.pool.CreateIgnition(r.ctx, s.job, run)
	if err != nil {
		return nil, err
	}
	r.recordUnknownCalls(s, run)
	if failure == nil {
		if unreadable := r.options.Checker.LoadIgnition(round); unreadable != nil {
			failure = &installer.Failure{Cause: installer.NoOutput, Message: unreadable.Error()}
		}
	}
	if failure != nil {
		_, isInstallerToBlame := subjectByCause[failure.Cause]
		round.RecordIgnitionFailure(failure.Message, !isInstallerToBlame)
	}
	return failure, nil
}

// checkRound reports a generation to the checker and the progress display. The failure is that of its Ignition stage, or nil.
func (r *Runner) checkRound(s *Series, run *installer.Run, round *checker.Round, failure *installer.Failure) {
	findings := r.options.Checker.CheckRound(s.Series, round)
	r.remember(s, run, true, failure)
	if failure != nil {
		r.recordIgnitionFailure(s, run, failure)
		return
	}
	if r.options.FailuresAreFindings {
		r.options.Checker.Record(s.Series, run.Name, CrashRule)
		r.options.Checker.Record(s.Series, run.Name, FailureRule)
	}
	if r.options.Progress != nil {
		r.options.Progress.Checked(run.Name, run.Took, findings)
	}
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
