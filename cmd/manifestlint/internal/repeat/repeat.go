package repeat

import (
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// Repeat runs all the rounds of each request that mayRun accepts, and waits for them.
// It returns the series whose configs could be read.
func (r *Runner) Repeat(requests []Request, mayRun func(*Series) bool) []*Series {
	var prepared []*Series
	for _, request := range requests {
		if s := r.Prepare(request); s != nil {
			prepared = append(prepared, s)
		}
	}

	var runnable []*Series
	total := 0
	for _, s := range prepared {
		if mayRun(s) {
			runnable = append(runnable, s)
			total += s.Run.Requested
		}
	}

	if r.options.Progress != nil {
		r.options.Progress.Expect(total)
	}
	for _, s := range runnable {
		r.Queue(s, s.Run.Requested, r.options.Stage)
	}
	r.Wait()
	return prepared
}

// RunOnce runs one round of a request, reports it to the given checker, and waits for that.
// The series is nil if the config could not be run, or the runner's context has ended. The failure is nil if there was a generation.
func (r *Runner) RunOnce(request Request, c *checker.Checker) (*Series, *installer.Failure) {
	single := r.WithChecker("", c)
	single.options.FailuresAreFindings = true
	s := single.Prepare(request)
	if s == nil {
		return nil, nil
	}
	run, err := r.queue.pool.Run(r.ctx, s.job, single.newRound(s, 1, 1))
	if err != nil {
		return nil, nil
	}
	defer run.Close()
	single.finishRound(s, run)
	if r.ctx.Err() != nil {
		return nil, nil
	}
	return s, s.firstFailure
}
