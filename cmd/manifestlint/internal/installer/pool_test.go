package installer

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

var firstRound = Round{Name: "demo/01", Number: 1}

// scriptJob returns a job whose installer is a shell script. The script has a scratch directory in $SCRATCH.
func scriptJob(t *testing.T, script string) (job *Job, scratch string) {
	t.Helper()
	scratch = t.TempDir()
	path := filepath.Join(t.TempDir(), "openshift-install")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	env := []string{"PATH=" + os.Getenv("PATH"), "SCRATCH=" + scratch}
	return &Job{Program: Program{Path: path, Env: env}}, scratch
}

func mustRun(t *testing.T, pool *Pool, job *Job, round Round) *Run {
	t.Helper()
	run, err := pool.Run(t.Context(), job, round)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(run.Close)
	return run
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestRunSaysHowTheInstallerEnded(t *testing.T) {
	tests := []struct {
		script      string
		wantCause   Cause
		wantMessage string
		wantStopped bool
	}{
		{script: `echo "level=fatal msg=no $4" >&2; exit 1`, wantCause: Failed, wantMessage: "(exit status 1): no DIR"},
		{script: `echo "level=error msg=bad hunter2hunter2" >&2; exit 3`, wantCause: Rejected, wantMessage: ": bad ", wantStopped: true},
		{script: `echo "panic: no zones" >&2; exit 2`, wantCause: Crashed, wantMessage: "panicked: no zones"},
		{script: `kill -KILL $$`, wantCause: Killed, wantMessage: "ran out of memory"},
		{script: `exit 137`, wantCause: Killed, wantMessage: "ran out of memory"},
		{script: `echo "Platform Credentials Check: EOF" >&2; exit 1`, wantCause: CannotRun, wantMessage: "credentials", wantStopped: true},
	}
	for _, test := range tests {
		t.Run(test.script, func(t *testing.T) {
			pool := NewPool(Limits{Parallel: 1, Timeout: time.Minute})
			job, _ := scriptJob(t, test.script)
			job.Secrets = []string{"hunter2hunter2"}

			failure := mustRun(t, pool, job, firstRound).Failure
			if failure == nil || failure.Cause != test.wantCause || !strings.Contains(failure.Message, test.wantMessage) {
				t.Fatalf("got %+v, want cause %d and %q", failure, test.wantCause, test.wantMessage)
			}
			if strings.Contains(failure.Message, "hunter2") {
				t.Errorf("the message shows a secret: %s", failure.Message)
			}
			_, err := pool.Reserve(t.Context(), job)
			if errors.Is(err, ErrStopped) != test.wantStopped {
				t.Errorf("the next run got the error %v", err)
			}
		})
	}
}

func TestRunTimesOut(t *testing.T) {
	job, _ := scriptJob(t, "sleep 60")
	failure := mustRun(t, NewPool(Limits{Parallel: 1, Timeout: 50 * time.Millisecond}), job, firstRound).Failure
	if failure == nil || failure.Cause != TimedOut {
		t.Errorf("got %+v", failure)
	}
}

func TestPoolRunsNoMoreThanItsLimit(t *testing.T) {
	// Each installer holds one of two locks while it runs, so a third at the same time would fail.
	job, _ := scriptJob(t, `cd "$SCRATCH"
for lock in a b a; do
  if mkdir $lock; then sleep 0.05; rmdir $lock; exit 0; fi
done
exit 1`)
	pool := NewPool(Limits{Parallel: 2, Timeout: time.Minute})
	var runs sync.WaitGroup
	for number := range 8 {
		runs.Go(func() {
			run, err := pool.Run(t.Context(), job, Round{Name: strconv.Itoa(number), Number: number})
			if err != nil {
				t.Error(err)
				return
			}
			defer run.Close()
			if run.Failure != nil {
				t.Errorf("run %d found both locks taken: %s", number, run.Failure.Message)
			}
		})
	}
	runs.Wait()
}

func TestCloseRemovesTheDirectoryUnlessItIsKept(t *testing.T) {
	job, _ := scriptJob(t, "exit 0")
	pool := NewPool(Limits{Parallel: 1, Timeout: time.Minute, Keep: t.TempDir()})
	// The pool has one slot, so the second run also shows that an open run does not hold it.
	kept := mustRun(t, pool, job, firstRound)
	dropped := mustRun(t, pool, job, Round{Name: "demo/02", Number: 2})
	temporary := mustRun(t, NewPool(Limits{Parallel: 1, Timeout: time.Minute}), job, firstRound)
	kept.Keep()
	temporary.Keep()

	for run, want := range map[*Run]bool{kept: true, dropped: false, temporary: false} {
		if !exists(filepath.Join(run.Dir, "install-config.yaml")) {
			t.Errorf("%s has no config", run.Dir)
		}
		run.Close()
		if exists(run.Dir) != want {
			t.Errorf("%s: exists is %t after Close", run.Dir, !want)
		}
	}
}

func TestAnInterruptedRunLeavesNothingBehind(t *testing.T) {
	job, scratch := scriptJob(t, `touch "$SCRATCH/started"; sleep 60`)
	keep := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	go func() {
		for ctx.Err() == nil && !exists(filepath.Join(scratch, "started")) {
			time.Sleep(5 * time.Millisecond)
		}
		cancel()
	}()

	run, err := NewPool(Limits{Parallel: 1, Timeout: time.Minute, Keep: keep}).Run(ctx, job, firstRound)
	if run != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %+v and %v", run, err)
	}
	if exists(filepath.Join(keep, firstRound.Name)) {
		t.Error("the run's directory was left behind")
	}
}
