package installer

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A Round identifies one run of a job.
type Round struct {
	// Name is a relative path, such as "default/01". It is also the run's directory below [Limits.Keep].
	Name string
	// Number starts at 1. With the seed, it decides the order of the mock cloud's replies.
	Number int
	// WithIgnition is set if the caller means to go on with [Pool.CreateIgnition].
	WithIgnition bool
}

// A Run is one finished run of "create manifests".
type Run struct {
	Round
	// Dir holds what the installer wrote. It is empty if the directory could not be created.
	Dir  string
	Took time.Duration
	// Log is the end of the last command's standard error. It is not redacted.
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
	if err := run.prepareDir(limits.Keep, job); err != nil {
		run.Failure = preparationFailure(err)
		return run
	}
	command := []string{"create", "manifests"}
	if job.AgentConfig != nil {
		command = []string{"agent", "create", "cluster-manifests"}
	}
	run.Failure = run.execute(ctx, job, command, limits.Timeout)
	return run
}

// createIgnition runs the installer again in a run's directory. The failure's message names the command.
func createIgnition(ctx context.Context, job *Job, run *Run, timeout time.Duration) *Failure {
	command := []string{"create", "ignition-configs"}
	if job.AgentConfig != nil {
		command = []string{"agent", "create", "unconfigured-ignition"}
		// This command is meant to start from the manifests alone, and rejects the hosts of an agent-config that the state file remembers.
		_ = os.Remove(filepath.Join(run.Dir, ".openshift_install_state.json")) // if it stays, the installer says why it cannot go on
		// It also consumes some manifests without keeping them, and a kept run must still be comparable with those that stopped earlier.
		defer restoreFiles(readAgentManifests(run.Dir))
	}
	failure := run.execute(ctx, job, command, timeout)
	if failure != nil {
		failure.Message = fmt.Sprintf("in %q, %s", strings.Join(command, " "), failure.Message)
	}
	return failure
}

// execute runs one command of the installer in the run's directory, and records its time, its log and its unknown calls.
func (r *Run) execute(ctx context.Context, job *Job, command []string, timeout time.Duration) *Failure {
	process, err := job.newProcess(r.Number)
	if err != nil {
		return preparationFailure(err)
	}

	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	started := time.Now()
	var stderr tailBuffer
	// Standard output is dropped: it may hold a prompt, with terminal codes.
	err = process.run(ctx, append(command, "--dir", r.Dir), nil, &stderr)
	r.Took += time.Since(started)
	r.Log = stderr.String()
	r.UnknownCalls = process.close()

	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return timeoutFailure(job, r, timeout)
	default:
		return classifyFailure(job, r, err)
	}
}

// prepareDir creates the run's directory, with a copy of the job's configs, which the installer consumes.
func (r *Run) prepareDir(keep string, job *Job) error {
	dir, err := createRunDir(keep, r.Name)
	if err != nil {
		return err
	}
	r.Dir = dir
	if job.AgentConfig != nil {
		if err := os.WriteFile(filepath.Join(dir, "agent-config.yaml"), job.AgentConfig, 0o600); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(dir, "install-config.yaml"), job.Config, 0o600)
}
