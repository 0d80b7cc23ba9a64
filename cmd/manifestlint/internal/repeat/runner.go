// Package repeat runs the installer many times on each install-config, and feeds each run to a checker.
//
// One run is called a round, and the rounds of one config make a series.
package repeat

import (
	"context"
	"sync"
	"time"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
)

// Options apply to every series of a runner.
type Options struct {
	installer.Limits
	Checker *checker.Checker
	// Folder comes before the label in the name of each round. It may be empty.
	Folder string
	// FailuresAreFindings reports a failure that the installer is to blame for as a finding, and not as an error of the run.
	FailuresAreFindings bool
	// Stage says how far the installer is run. Its zero value is the manifests.
	Stage input.Stage
	// Env is the user's environment, on which each installer's is based.
	Env []string
	// EnvOf returns the variables that the user adds for one series.
	EnvOf func(label string) []string
	// Offline gives each series a mock cloud. It is nil for a real account.
	Offline *offline.Options
	// AllowAccountWrites permits a config for which the installer changes the real account.
	AllowAccountWrites bool
	// Progress is nil if none is to be shown.
	Progress Progress
}

// Progress is told about each round, from several goroutines.
type Progress interface {
	Expect(rounds int)
	Checked(round string, took time.Duration, findings []lint.Finding)
	Failed(round string, took time.Duration)
	Skipped(round string, took time.Duration)
}

// A Runner runs and checks rounds. Series and rounds can be added while it runs. It is safe for concurrent use.
type Runner struct {
	ctx     context.Context
	options Options
	queue   *queue
	// installers is shared with the runners of [Runner.WithChecker].
	installers *installers
	// work has the goroutines that start and check this runner's rounds.
	work sync.WaitGroup

	// mu guards these fields, and those of each series that change after Prepare.
	mu     sync.Mutex
	series []*Series
}

// New returns a runner whose rounds are interrupted when ctx ends.
func New(ctx context.Context, options Options) *Runner {
	return &Runner{ctx: ctx, options: options, queue: newQueue(options.Limits), installers: &installers{}}
}

// WithChecker returns a runner that reports to another checker. The two share one queue and one limit on installers.
func (r *Runner) WithChecker(folder string, c *checker.Checker) *Runner {
	options := r.options
	options.Folder = folder
	options.Checker = c
	return &Runner{ctx: r.ctx, options: options, queue: r.queue, installers: r.installers}
}

// ForReplay is [Runner.WithChecker] for a runner that only replays kept rounds, and so shows no progress and keeps nothing.
func (r *Runner) ForReplay(c *checker.Checker) *Runner {
	replayer := r.WithChecker("", c)
	replayer.options.Progress = nil
	replayer.options.Keep = ""
	return replayer
}

// Queue adds rounds of a series, and returns at once. Rounds start in the order in which they were queued.
func (r *Runner) Queue(s *Series, count int, stage input.Stage) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s.identification = r.installers.identify(r.ctx, s.job)
	b := batch{series: s, first: s.queued + 1, last: s.queued + count, stage: stage, turn: r.queue.nextTurn()}
	s.queued = b.last
	r.work.Go(func() { r.startBatch(b) })
}

// Wait returns when every queued round has been checked, and its directory kept or removed.
// It then records in each series which installer ran. More rounds may be queued afterwards.
func (r *Runner) Wait() {
	r.work.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range r.series {
		if s.identification == nil {
			continue
		}
		identity := s.identification.Wait()
		s.Run.Version = identity.Version
		s.Run.SHA256 = identity.SHA256
	}
}
