package installer

import (
	"context"
	"os"
	"path/filepath"
	"time"
)

// A Round identifies one run of a job.
type Round struct {
	// Name is a relative path, such as "default/01". It is also the run's directory below [Limits.Keep].
	Name string
	// Number starts at 1. With the seed, it decides the order of the mock cloud's replies.
	Number int
}

// A Run is one finished run of "create manifests".
type Run struct {
	Round
	// Dir holds what the installer wrote. It is empty if the directory could not be created.
	Dir  string
	Took time.Duration
	// Log is the end of the installer's standard error. It is not redacted.
	Log string
	// UnknownCalls are the calls that the mock cloud had no answer to. They are not redacted.
	UnknownCalls []string
	// Failure is nil if the installer exited 0.
	Failure *Failure

	isTemporary bool
	isKept      bool
}

// Keep makes Close leave the run's directory in place. It does nothing unless the pool has a [Limits.Keep].
func (r *Run) Keep() {
	r.isKept = !r.isTemporary
}

// Close removes the run's directory, unless it is to be kept.
func (r *Run) Close() {
	if r.Dir == "" || r.isKept {
		return
	}
	_ = os.RemoveAll(r.Dir) // what cannot be removed is still private
}

// createManifests runs the installer in a new directory, and waits for it to exit.
func createManifests(ctx context.Context, job *Job, round Round, limits Limits) *Run {
	run := &Run{Round: round, isTemporary: limits.Keep == ""}
	if err := run.prepareDir(limits.Keep, job.Config); err != nil {
		run.Failure = preparationFailure(err)
		return run
	}
	process, err := job.newProcess(round.Number)
	if err != nil {
		run.Failure = preparationFailure(err)
		return run
	}

	ctx, cancel := context.WithTimeout(ctx, limits.Timeout)
	defer cancel()
	started := time.Now()
	var stderr tailBuffer
	// Standard output is dropped: it may hold a prompt, with terminal codes.
	err = process.run(ctx, []string{"create", "manifests", "--dir", run.Dir}, nil, &stderr)
	run.Took = time.Since(started)
	run.Log = stderr.String()
	run.UnknownCalls = process.close()

	if err == nil {
		return run
	}
	if ctx.Err() != nil {
		run.Failure = timeoutFailure(job, run, limits.Timeout)
	} else {
		run.Failure = classifyFailure(job, run, err)
	}
	return run
}

// prepareDir creates the run's directory, with a copy of the config, which the installer consumes.
func (r *Run) prepareDir(keep string, config []byte) error {
	dir, err := createRunDir(keep, r.Name)
	if err != nil {
		return err
	}
	r.Dir = dir
	return os.WriteFile(filepath.Join(dir, "install-config.yaml"), config, 0o600)
}
