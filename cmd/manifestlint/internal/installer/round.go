package installer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// A Round is one finished run of the installer.
type Round struct {
	Job *Job
	// Name is the job's label and the round's number: "default/01".
	Name string
	Dir  string
	Took time.Duration
	// Log is the end of the installer's standard error, not yet redacted.
	Log string
	// Unanswered are the calls that a stand-in refused, for want of an answer.
	Unanswered []string
	// Failure is nil if the installer exited 0.
	Failure *Failure
}

const private = 0o700 // rounds hold keys and credentials

// PrepareKeep makes the directory for kept rounds. It refuses one that is in use: given an old
// round, the installer would repeat its infraID and zones, which is no new sample.
func PrepareKeep(dir string) error {
	entries, err := os.ReadDir(dir)
	if len(entries) > 0 {
		return fmt.Errorf("--keep %s is not empty; name a new or empty directory", dir)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(dir, private)
	}
	if err != nil {
		return fmt.Errorf("--keep: %w", err)
	}
	return nil
}

func runRound(ctx context.Context, job *Job, number int, name string, limits Limits) Round {
	round := Round{Job: job, Name: name}
	var where Surroundings
	err := round.prepare(limits.Keep)
	if err == nil {
		where, err = job.Surround(number)
	}
	if err != nil {
		round.Failure = &Failure{Cause: Unable, Message: "cannot prepare the round: " + err.Error()}
		return round
	}
	limited, cancel := context.WithTimeout(ctx, limits.Timeout)
	defer cancel()
	started := time.Now()
	var stderr tail
	// Standard output is dropped: it may hold a prompt, with terminal codes.
	err = runGroup(limited, job.Installer, []string{"create", "manifests", "--dir", round.Dir}, where, nil, &stderr)
	round.Took, round.Log = time.Since(started), stderr.String()
	round.Unanswered = where.leave()
	switch {
	case err == nil:
	case limited.Err() != nil && len(round.Unanswered) > 0:
		round.Failure = gapIn(round, " a timeout")
	case limited.Err() != nil:
		round.Failure = &Failure{Cause: TimedOut, Message: fmt.Sprintf("the installer timed out after %s; --timeout raises the limit", limits.Timeout)}
	default:
		round.Failure = explain(err, round)
	}
	return round
}

// prepare makes the round's directory, with a copy of the config, which the installer consumes.
func (r *Round) prepare(keep string) error {
	dir, err := makeDir(keep, r.Name)
	if err != nil {
		return err
	}
	r.Dir = dir
	return os.WriteFile(filepath.Join(dir, "install-config.yaml"), r.Job.Config, 0o600)
}

func makeDir(keep, name string) (string, error) {
	if keep == "" {
		// The installer may run in another working directory.
		temp, err := filepath.Abs(os.TempDir())
		if err != nil {
			return "", err
		}
		return os.MkdirTemp(temp, "manifestlint-")
	}
	dir, err := filepath.Abs(filepath.Join(keep, name))
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(dir), private); err != nil {
		return "", err
	}
	return dir, os.Mkdir(dir, private)
}
