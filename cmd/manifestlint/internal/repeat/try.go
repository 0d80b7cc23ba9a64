package repeat

import (
	"path/filepath"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// Try runs one round for another linter, and waits for it. The series is nil if the config
// could not be run, or the runner's context has ended. The failure is nil if there was a generation.
func (r *Runner) Try(request Request, linter *checker.Checker) (*Series, *installer.Failure) {
	own := r.Beside("", linter)
	own.options.JudgesFailures = true
	s := own.Prepare(request)
	if s == nil {
		return nil, nil
	}
	done := make(chan struct{})
	s.job.Done = func(round installer.Round) bool {
		defer close(done)
		own.checkRound(s, round)
		return false
	}
	r.pool.Submit(s.job, 1)
	select {
	case <-done:
		return s, s.firstFailure
	case <-r.ctx.Done():
		return nil, nil
	}
}

// Ask runs a command of the installer that only prints something, in the same private environment as an offline round.
// Its error is not redacted.
func (r *Runner) Ask(binary string, args ...string) (string, error) {
	path, err := filepath.Abs(binary)
	if err != nil {
		return "", err
	}
	where, err := startOffline(offline.WithoutCloud(), 0, r.options.Env)
	if err != nil {
		return "", err
	}
	return installer.Ask(r.ctx, path, args, where, r.options.Timeout)
}
