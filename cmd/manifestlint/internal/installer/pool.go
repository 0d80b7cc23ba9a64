package installer

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/semaphore"
)

// ErrStopped is returned for a job that gets no more runs, because of [Job.Stop] or a failure that would only recur.
var ErrStopped = errors.New("the job was stopped")

// Limits apply to all the runs of a pool.
type Limits struct {
	// Parallel is how many installers run at once.
	Parallel int
	// Timeout is the time limit of one run.
	Timeout time.Duration
	// Keep is the directory in which runs are kept. If it is empty, none is. See [PrepareKeep].
	Keep string
}

// A Pool limits how many installers run at once. Callers get their slots in the order in which they asked.
// It is safe for concurrent use.
type Pool struct {
	limits Limits
	slots  *semaphore.Weighted
}

// NewPool returns a pool whose slots are all free.
func NewPool(limits Limits) *Pool {
	return &Pool{limits: limits, slots: semaphore.NewWeighted(int64(limits.Parallel))}
}

// Run waits for a free slot, and then runs "create manifests" once. The caller must close the run.
// A failure of the installer is in the run. An error means that there is no run: the context ended, or the job was stopped.
func (p *Pool) Run(ctx context.Context, job *Job, round Round) (*Run, error) {
	slot, err := p.Reserve(ctx, job)
	if err != nil {
		return nil, err
	}
	return slot.Run(ctx, round)
}

// Reserve is the first half of [Pool.Run]: it waits for a free slot. The caller must then call [Slot.Run], once.
// To start concurrent runs in a fixed order, reserve their slots from one goroutine.
func (p *Pool) Reserve(ctx context.Context, job *Job) (*Slot, error) {
	if err := p.slots.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	if job.isStopped.Load() {
		p.slots.Release(1)
		return nil, ErrStopped
	}
	return &Slot{pool: p, job: job}, nil
}

// CreateIgnition waits for a free slot, and then has the installer make Ignition configs of a run's manifests.
// It returns the installer's failure, or nil. An error means that the context ended.
func (p *Pool) CreateIgnition(ctx context.Context, job *Job, run *Run) (*Failure, error) {
	if err := p.slots.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer p.slots.Release(1)
	failure := createIgnition(ctx, job, run, p.limits.Timeout)
	if failure != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return failure, nil
}

// A Slot is the permission to run one job once.
type Slot struct {
	pool *Pool
	job  *Job
}

// Run is the second half of [Pool.Run]. It frees the slot as soon as the installer has exited,
// so the next run need not wait while the caller reads this one.
func (s *Slot) Run(ctx context.Context, round Round) (*Run, error) {
	run := createManifests(ctx, s.job, round, s.pool.limits)
	// The job is stopped before the slot is freed, so that no further run can take it.
	if run.Failure != nil && s.job.isEndedBy(run.Failure) {
		s.job.Stop()
	}
	s.pool.slots.Release(1)

	wasInterrupted := run.Failure != nil && ctx.Err() != nil
	if wasInterrupted {
		run.Close()
		return nil, ctx.Err()
	}
	return run, nil
}
