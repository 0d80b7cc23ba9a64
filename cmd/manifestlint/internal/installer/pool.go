// Package installer runs the installer: one round of it, and a pool of them.
package installer

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

// A Job is one installer and one install-config.
type Job struct {
	Label     string
	Installer string
	Config    []byte
	// RetriesRefusals goes on after the installer has refused the config, to learn whether it always does.
	RetriesRefusals bool
	// Surround sets up what one run of the installer needs. The run for its version is round 0.
	Surround func(round int) (Surroundings, error)
	// Redact is applied to everything that the installer prints.
	Redact func(string) string
	// Done is called, from several goroutines, with each round that was not cut short. The round's
	// directory is then removed, unless the pool keeps rounds and Done returns true.
	Done func(Round) (keep bool)

	rounds   int // submitted so far
	hopeless atomic.Bool
}

// Stop starts no more rounds of the job.
func (j *Job) Stop() { j.hopeless.Store(true) }

// Surroundings are where the installer runs.
type Surroundings struct {
	Env []string
	// Dir is empty for the user's own working directory.
	Dir string
	// Leave is called when the installer has ended. It gives the calls that a stand-in had no answer to, and may be nil.
	Leave func() (unanswered []string)
}

func (s Surroundings) leave() []string {
	if s.Leave == nil {
		return nil
	}
	return s.Leave()
}

// Limits apply to all the rounds of a pool.
type Limits struct {
	// Parallel is how many installers run at once.
	Parallel int
	// Timeout is the limit for one round.
	Timeout time.Duration
	// Keep is the directory in which rounds are kept, or empty. See [PrepareKeep].
	Keep string
}

// A Pool runs rounds in the order in which they were submitted, until its context ends.
type Pool struct {
	ctx    context.Context
	limits Limits
	// A slot is held only while an installer runs, so that the next need not wait while a round is checked.
	slots *semaphore.Weighted
	work  errgroup.Group

	mu sync.Mutex
	// allStarted is closed once every round that has been submitted has had its turn.
	allStarted chan struct{}
}

// NewPool makes a pool with no work.
func NewPool(ctx context.Context, limits Limits) *Pool {
	p := &Pool{ctx: ctx, limits: limits, slots: semaphore.NewWeighted(int64(limits.Parallel)), allStarted: make(chan struct{})}
	close(p.allStarted)
	return p
}

// Submit queues more rounds of a job, and returns at once. It may be called from a job's Done.
func (p *Pool) Submit(job *Job, count int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	first, last := job.rounds+1, job.rounds+count
	job.rounds = last
	earlier, own := p.allStarted, make(chan struct{})
	p.allStarted = own
	p.work.Go(func() error {
		defer close(own)
		<-earlier
		p.startRounds(job, first, last)
		return nil
	})
}

// Wait returns when every round has ended, and its directory has been kept or removed.
func (p *Pool) Wait() {
	_ = p.work.Wait() // a failure goes to its job's Done
}

func (p *Pool) startRounds(job *Job, first, last int) {
	digits := max(2, len(strconv.Itoa(last)))
	for number := first; number <= last; number++ {
		if p.slots.Acquire(p.ctx, 1) != nil {
			return
		}
		if job.hopeless.Load() {
			p.slots.Release(1)
			return
		}
		p.work.Go(func() error {
			round := runRound(p.ctx, job, number, fmt.Sprintf("%s/%0*d", job.Label, digits, number), p.limits)
			if round.Failure != nil && round.Failure.ends(job) {
				job.Stop()
			}
			p.slots.Release(1)
			p.finish(round)
			return nil
		})
	}
}

func (p *Pool) finish(round Round) {
	cutShort := round.Failure != nil && p.ctx.Err() != nil
	keep := false
	if !cutShort {
		keep = p.handOver(round)
	}
	if round.Dir != "" && (!keep || p.limits.Keep == "") {
		_ = os.RemoveAll(round.Dir) // what cannot be removed is still private
	}
}

// handOver gives up on a Done that outlasts the pool's context, so that a slow check leaves no round behind.
func (p *Pool) handOver(round Round) (keep bool) {
	answer := make(chan bool, 1)
	go func() { answer <- round.Job.Done(round) }()
	select {
	case keep = <-answer:
		return keep
	case <-p.ctx.Done():
	}
	select {
	case keep = <-answer:
		return keep
	case <-time.After(grace / 2):
		return false
	}
}
