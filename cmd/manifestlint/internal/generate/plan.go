// Package generate runs the installer N times.
package generate

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

// A Plan is the rounds to run.
type Plan struct {
	Installer string
	Jobs      []*Job
	// Count is the rounds for each job, and Parallel how many run at once.
	Count, Parallel int
	// Timeout is the limit for one round.
	Timeout time.Duration
	// Keep is the directory in which rounds are kept, or empty.
	Keep string
}

// A Job is one install-config.
type Job struct {
	Label  string
	Config []byte
	Env    []string
	// Redact is applied to everything that the installer prints.
	Redact func(string) string

	hopeless atomic.Bool
}

// A Round is one finished run of the installer.
type Round struct {
	Job *Job
	// Name is the job's label and the round's number: "default/01".
	Name string
	Dir  string
	Took time.Duration
	// Log is the end of the installer's standard error, not yet redacted.
	Log string
	// Failure is nil if the installer exited 0.
	Failure *Failure
}

const private = 0o700 // rounds hold keys and credentials

// PrepareKeep makes the Keep directory. It refuses one that is in use: given an old round, the
// installer would repeat its infraID and zones, which is no new sample.
func (p *Plan) PrepareKeep() error {
	if p.Keep == "" {
		return nil
	}
	entries, err := os.ReadDir(p.Keep)
	if len(entries) > 0 {
		return fmt.Errorf("--keep %s is not empty; name a new or empty directory", p.Keep)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(p.Keep, private)
	}
	for _, job := range p.Jobs {
		if err == nil {
			err = os.Mkdir(filepath.Join(p.Keep, job.Label), private)
		}
	}
	if err != nil {
		return fmt.Errorf("--keep: %w", err)
	}
	return nil
}

// Run runs the rounds, and calls done, from several goroutines, with each one that ctx did not cut
// short. A round's directory is then removed, unless there is a Keep and done returns true.
func (p *Plan) Run(ctx context.Context, done func(Round) bool) Identity {
	if len(p.Jobs) == 0 {
		return Identity{}
	}
	identity := p.identify(ctx)
	slots := make(chan struct{}, p.Parallel)
	var running sync.WaitGroup
	digits := max(2, len(strconv.Itoa(p.Count)))
	for _, job := range p.Jobs {
		for number := 1; number <= p.Count; number++ {
			slots <- struct{}{}
			if ctx.Err() != nil || job.hopeless.Load() {
				<-slots
				break
			}
			running.Go(func() {
				round := p.generate(ctx, job, fmt.Sprintf("%s/%0*d", job.Label, digits, number))
				<-slots // the next installer need not wait while this round is checked
				interrupted := round.Failure != nil && ctx.Err() != nil
				if kept := !interrupted && done(round) && p.Keep != ""; !kept && round.Dir != "" {
					_ = os.RemoveAll(round.Dir) // what cannot be removed is still private
				}
			})
		}
	}
	running.Wait()
	return identity()
}

func (p *Plan) generate(ctx context.Context, job *Job, name string) Round {
	round := Round{Job: job, Name: name}
	dir, err := p.makeDir(name)
	if err == nil {
		// The installer consumes its config, so it gets a copy.
		round.Dir, err = dir, os.WriteFile(filepath.Join(dir, "install-config.yaml"), job.Config, 0o600)
	}
	if err != nil {
		round.Failure = &Failure{Message: "cannot prepare the round: " + err.Error(), hopeless: true}
	} else {
		limited, cancel := context.WithTimeout(ctx, p.Timeout)
		defer cancel()
		started := time.Now()
		var stderr tail
		// Standard output is dropped: it may hold a prompt, with terminal codes.
		err = runGroup(limited, p.Installer, []string{"create", "manifests", "--dir", dir}, job.Env, nil, &stderr)
		round.Took, round.Log = time.Since(started), stderr.String()
		round.Failure = p.explain(err, limited.Err(), round)
	}
	if round.Failure != nil && round.Failure.hopeless {
		job.hopeless.Store(true)
	}
	return round
}

func (p *Plan) makeDir(name string) (string, error) {
	if p.Keep == "" {
		return os.MkdirTemp("", "manifestlint-")
	}
	dir, err := filepath.Abs(filepath.Join(p.Keep, name))
	if err != nil {
		return "", err
	}
	return dir, os.Mkdir(dir, private)
}
