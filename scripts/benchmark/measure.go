package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"
)

// A job is some work that is timed.
type job interface {
	// run does the work, and returns the peak memory of its largest process.
	run() (megabytes int64)
}

// A measurement sums up the runs of one job.
type measurement struct {
	median        time.Duration
	peakMegabytes int64
}

// measure runs the jobs in turn, so that a busy moment falls on all of them alike.
func measure(repeats int, jobs ...job) []measurement {
	times := make([][]time.Duration, len(jobs))
	results := make([]measurement, len(jobs))
	for range repeats {
		for i, j := range jobs {
			started := time.Now()
			megabytes := j.run()
			times[i] = append(times[i], time.Since(started))
			results[i].peakMegabytes = max(results[i].peakMegabytes, megabytes)
		}
	}
	for i := range times {
		slices.Sort(times[i])
		results[i].median = times[i][repeats/2]
	}
	return results
}

// A command is one process. It must end as expected, since one that breaks could be fast.
type command struct {
	args, env []string
	exitCode  int
	// finished replaces exitCode, if it is set. It matches the output of a program that did its work.
	finished *regexp.Regexp
}

func (c command) run() int64 {
	process := exec.Command(c.args[0], c.args[1:]...)
	process.Env = append(os.Environ(), c.env...)
	output, err := process.CombinedOutput()
	isExpected := process.ProcessState.ExitCode() == c.exitCode
	if c.finished != nil {
		isExpected = c.finished.Match(output)
	}
	if !isExpected {
		panic(fmt.Sprintf("%v ended unexpectedly: %v\n%.2000s", c.args, err, output))
	}
	peak := process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "darwin" { // which counts bytes, where Linux counts KiB
		return peak / 1e6
	}
	return peak * 1024 / 1e6
}

// commands are run one after another.
type commands []command

func (all commands) run() int64 {
	var peak int64
	for _, c := range all {
		peak = max(peak, c.run())
	}
	return peak
}

// installerRounds is ten runs of the fake installer, two at a time.
type installerRounds struct {
	scratch, installer string
	// manifestlint runs the rounds if it is set. Otherwise the installer is run directly.
	manifestlint string
}

func (r installerRounds) run() int64 {
	const rounds, atOnce = 10, 2
	env := []string{"TURNS=" + must(os.MkdirTemp(r.scratch, ""))}
	if r.manifestlint != "" {
		args := []string{
			r.manifestlint, "repeat", "-c", "fixtures/install-configs/default-zones.yaml",
			"-n", strconv.Itoa(rounds), "-j", strconv.Itoa(atOnce), "--installer", r.installer,
		}
		return command{args: args, env: env}.run()
	}
	var running sync.WaitGroup
	for range atOnce {
		var share commands
		for range rounds / atOnce {
			args := []string{r.installer, "create", "manifests", "--dir", must(os.MkdirTemp(r.scratch, ""))}
			share = append(share, command{args: args, env: env})
		}
		running.Go(func() { share.run() })
	}
	running.Wait()
	return 0
}
