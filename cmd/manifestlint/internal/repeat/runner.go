// Package repeat generates series with the installer, and has a linter check each round.
package repeat

import (
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// Options hold for every series of a runner.
type Options struct {
	installer.Limits
	Linter *checker.Checker
	// Folder comes before the label in the name of each round. It may be empty.
	Folder string
	// JudgesFailures makes a finding of a round that failed by the installer's own doing, and not an error of the run.
	JudgesFailures bool
	// Env is the user's environment, from which each installer's is made.
	Env []string
	// Offline gives each series a stand-in for its cloud. It is nil for a real account.
	Offline *offline.Options
	// AllowAccountWrites permits a config for which the installer changes the real account.
	AllowAccountWrites bool
	// EnvOf gives what the user adds to the environment of one series.
	EnvOf func(label string) []string

	// Progress is nil if none is to be shown.
	Progress Progress
}

// Progress is told of each round, from several goroutines.
type Progress interface {
	Expect(rounds int)
	Checked(round string, took time.Duration, findings []lint.Finding)
	Failed(round string, took time.Duration)
	Skipped(round string, took time.Duration)
}

// A Runner takes series, and rounds for them, as they come. It is safe for concurrent use.
type Runner struct {
	ctx     context.Context
	options Options
	pool    *installer.Pool

	mu         sync.Mutex
	series     []*Series
	identities map[string]func() installer.Identity // by installer
}

// New makes a runner, whose rounds end with ctx. Call Wait when there are no more.
func New(ctx context.Context, options Options) *Runner {
	return &Runner{
		ctx: ctx, options: options, pool: installer.NewPool(ctx, options.Limits),
		identities: map[string]func() installer.Identity{},
	}
}

// Beside makes a runner for another linter, whose rounds take their turns with this one's.
func (r *Runner) Beside(folder string, linter *checker.Checker) *Runner {
	other := New(r.ctx, r.options)
	other.pool, other.options.Folder, other.options.Linter = r.pool, folder, linter
	return other
}

// Run queues more rounds of a series, and returns at once.
func (r *Runner) Run(s *Series, count int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if binary := s.job.Installer; r.identities[binary] == nil {
		r.identities[binary] = sync.OnceValue(installer.Identify(r.ctx, s.job))
	}
	r.pool.Submit(s.job, count)
}

// Wait lets every round end, and completes each series' record of its run. More rounds may follow.
func (r *Runner) Wait() {
	r.pool.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range r.series {
		if identify := r.identities[s.job.Installer]; identify != nil {
			identity := identify()
			s.Run.Version, s.Run.SHA256 = identity.Version, identity.SHA256
		}
	}
}

func (r *Runner) checkRound(s *Series, round installer.Round) (keep bool) {
	r.noteUnanswered(s, round)
	if key := unknownKey(round); s.IsBuiltIn && key != "" {
		r.skip(s, round, key)
		return false
	}
	if round.Failure != nil {
		r.reportUnknownKey(s, round)
		r.failRound(s, round, *round.Failure)
		return false
	}
	findings, isGeneration := r.options.Linter.CheckRound(s.Series, round.Dir, filepath.Join(r.options.Keep, round.Name), round.Log)
	if !isGeneration {
		r.failRound(s, round, installer.Failure{Cause: installer.NoOutput, Message: "the installer exited 0, but wrote no manifests"})
		return false
	}
	if r.options.JudgesFailures {
		r.judge(s, round, nil)
	}
	if r.options.Progress != nil {
		r.options.Progress.Checked(round.Name, round.Took, findings)
	}
	return true
}

func (r *Runner) noteUnanswered(s *Series, round installer.Round) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, call := range round.Unanswered {
		s.Run.UnknownCalls = append(s.Run.UnknownCalls, s.job.Redact(call))
	}
	slices.Sort(s.Run.UnknownCalls)
	s.Run.UnknownCalls = slices.Compact(s.Run.UnknownCalls)
}
