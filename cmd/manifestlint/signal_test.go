package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
	}
}

// waitUntilARoundHangs returns once the fake installer has reached the word "hang" of its plan.
func waitUntilARoundHangs(t *testing.T, turns string) {
	t.Helper()
	eventually(t, "a round hangs", func() bool {
		_, err := os.Stat(filepath.Join(turns, "child"))
		return err == nil
	})
}

// interruptLikeProw sends SIGINT and SIGTERM at once, and checks the exit code.
func interruptLikeProw(t *testing.T, command *exec.Cmd) {
	t.Helper()
	must(0, command.Process.Signal(syscall.SIGINT))
	must(0, command.Process.Signal(syscall.SIGTERM))
	code := exitCode(command.Wait())
	if code != exitInstaller {
		t.Errorf("exit code %d, want 3", code)
	}
}

func readText(dir, name string) string {
	return string(must(os.ReadFile(filepath.Join(dir, name))))
}

func isRunning(pid int) bool {
	// An orphan stays a zombie for as long as nothing reaps it.
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	return syscall.Kill(pid, 0) == nil && !strings.Contains(string(stat), ") Z ")
}

func TestTwoSignalsEndTheProcessGroupAndLeaveTheReports(t *testing.T) {
	turns := t.TempDir()
	scratch := t.TempDir()
	config := filepath.Join(t.TempDir(), "demo.yaml")
	must(0, os.WriteFile(config, []byte("baseDomain: example.com\n"), 0o600))
	artifacts := t.TempDir()
	command := exec.CommandContext(t.Context(), "manifestlint",
		"repeat", "-c", config, "-j", "1", "--format", "json", "--artifact-dir", artifacts)
	command.Env = append(os.Environ(), "FAKE_TURNS="+turns, "FAKE_PLAN=ok ok hang", "FAKE_FROM="+fixtures+"/series/faulty", "TMPDIR="+scratch)
	var stdout bytes.Buffer
	command.Stdout = &stdout
	must(0, command.Start())

	child := 0
	eventually(t, "the third round hangs", func() bool {
		text, _ := os.ReadFile(filepath.Join(turns, "child"))
		child, _ = strconv.Atoi(string(text))
		return child > 0
	})
	interruptLikeProw(t, command)
	eventually(t, "the installer's child is gone", func() bool { return !isRunning(child) })

	var result checker.Result
	must(0, json.Unmarshal(stdout.Bytes(), &result))
	if len(result.Generations) != 2 || result.Rules[0].Failed != 1 {
		t.Errorf("the report should cover the two finished rounds, one of them faulty:\n%s", &stdout)
	}
	if len(result.Errors) != 1 || result.Errors[0].Kind != manifest.ProblemInterrupted {
		t.Errorf("errors: %+v", result.Errors)
	}
	for _, name := range []string{"manifestlint.json", "junit_manifestlint.xml", "manifestlint-summary.html", "manifestlint.sarif"} {
		if text := readText(artifacts, name); !strings.Contains(text, "was interrupted") || !strings.Contains(text, "demo/01") {
			t.Errorf("%s does not cover the run", name)
		}
	}
	if left := must(os.ReadDir(scratch)); len(left) > 0 {
		t.Errorf("rounds were left behind: %v", left)
	}
}

func TestAnInterruptedRehearsalWritesItsReports(t *testing.T) {
	turns := t.TempDir()
	artifacts := t.TempDir()
	command := exec.CommandContext(t.Context(), "manifestlint",
		"rehearse", "--base", "openshift-install", "--offline", "--matrix", "aws", "--stage", "manifests", "-j", "1", "--artifact-dir", artifacts)
	command.Env = append(os.Environ(), "FAKE_TURNS="+turns, "FAKE_PLAN=ok ok ok hang", "FAKE_FROM="+fixtures+"/series/faulty")
	must(0, command.Start())
	waitUntilARoundHangs(t, turns)
	interruptLikeProw(t, command)
	for _, name := range []string{"manifestlint.json", "junit_manifestlint.xml", "manifestlint-summary.html", "manifestlint.sarif",
		"manifestlint.md"} {
		if !strings.Contains(readText(artifacts, name), "was interrupted") {
			t.Errorf("%s does not say that the run was interrupted", name)
		}
	}
	// Only the base has shown the zone bug so far.
	configs := must(matrix.Select([]string{"aws"}))
	want := fmt.Sprintf("could not finish: 0 regressions, 0 fixed, 0 existing, 0 manifest changes; %d configs, 3 installer runs",
		len(configs))
	if comment := readText(artifacts, "manifestlint.md"); !strings.Contains(comment, want) {
		t.Errorf("want %q in:\n%s", want, comment)
	}
}

// TestASignalEndsWhatWouldNeverEnd waits until the command has reached the work in question, which
// is when it opens a pipe.
func TestASignalEndsWhatWouldNeverEnd(t *testing.T) {
	const slowRule = `rules: [{id: custom/slow, message: m, timeout: 1h, ` +
		`select: '.. as $a | .. as $b | .. as $c | .. as $d | .. as $e | select(false)'}]`
	config := fixtures + "/install-configs/default-zones.yaml"
	for name, c := range map[string]struct {
		signal  syscall.Signal
		args    []string
		written string // to the pipe, which otherwise stays open and empty
	}{
		"a slow rule on a generation": {
			signal:  syscall.SIGTERM,
			args:    []string{"check", "--config", "pipe", fixtures + "/series/sound/01"},
			written: slowRule,
		},
		"a slow rule on standalone files": {
			signal:  syscall.SIGTERM,
			args:    []string{"check", "--config", "pipe", fixtures + "/series/sound/01/openshift"},
			written: slowRule,
		},
		"a slow rule on a round": {
			signal:  syscall.SIGQUIT,
			args:    []string{"repeat", "--config", "pipe", "-c", config},
			written: slowRule,
		},
		"a manifest": {
			signal: syscall.SIGTERM,
			args:   []string{"check", "pipe"},
		},
		"the config file": {
			signal: syscall.SIGTERM,
			args:   []string{"check", "--config", "pipe", "--require", "custom/slow", "."},
		},
		"a policy": {
			signal: syscall.SIGTERM,
			args:   []string{"repeat", "--installer-policy", "pipe", "-c", config},
		},
		"an install-config": {
			signal: syscall.SIGQUIT,
			args:   []string{"repeat", "-c", "pipe"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			scratch := t.TempDir()
			command := exec.CommandContext(ctx, "manifestlint", append(c.args, "--artifact-dir", "out")...)
			command.Dir = t.TempDir()
			command.Env = append(os.Environ(), "FAKE_TURNS="+t.TempDir(), "FAKE_FROM="+fixtures+"/series/sound", "TMPDIR="+scratch)
			must(0, syscall.Mkfifo(filepath.Join(command.Dir, "pipe"), 0o600))
			must(0, command.Start())
			pipe := must(os.OpenFile(filepath.Join(command.Dir, "pipe"), os.O_WRONLY, 0))
			defer pipe.Close()
			if c.written != "" {
				must(pipe.WriteString(c.written))
				must(0, pipe.Close())
				time.Sleep(500 * time.Millisecond) // the outcome is the same if the rule has not started yet
			}
			must(0, command.Process.Signal(c.signal))
			if code := exitCode(command.Wait()); code != exitInstaller {
				t.Errorf("exit code %d, want 3", code)
			}
			if report := readText(command.Dir, "out/manifestlint.json"); !strings.Contains(report, "was interrupted") {
				t.Errorf("the report is %s", report)
			}
			if left := must(os.ReadDir(scratch)); len(left) > 0 {
				t.Errorf("rounds were left behind: %v", left)
			}
		})
	}
}

func TestAnInterruptedHuntKeepsWhatItFound(t *testing.T) {
	turns := t.TempDir()
	artifacts := t.TempDir()
	from := t.TempDir()
	must(0, os.Symlink(fixtures+"/generations/gcp-default", filepath.Join(from, "01")))
	command := exec.CommandContext(t.Context(), "manifestlint", "hunt", "-j", "1", "--artifact-dir", artifacts)
	// Three turns are for the plain config, and two for the setting's values.
	command.Env = append(os.Environ(),
		"FAKE_TURNS="+turns, "FAKE_FROM="+from, "FAKE_SETTINGS=inert", "FAKE_PLAN="+strings.Repeat("settings ", 5)+"hang")
	must(0, command.Start())
	waitUntilARoundHangs(t, turns)
	interruptLikeProw(t, command)
	comment := readText(artifacts, "manifestlint.md")
	for _, want := range []string{"has no effect on the manifests", "interrupted before a second run could confirm this"} {
		if !strings.Contains(comment, want) {
			t.Errorf("want %q in:\n%s", want, comment)
		}
	}
}

func TestAHangupIsIgnoredUnderNohup(t *testing.T) {
	command := exec.CommandContext(t.Context(), "nohup", "manifestlint", "check", "pipe")
	command.Dir = t.TempDir()
	must(0, syscall.Mkfifo(filepath.Join(command.Dir, "pipe"), 0o600))
	must(0, command.Start())
	// Opening the pipe waits until the command has set up its signals, and is reading.
	pipe := must(os.OpenFile(filepath.Join(command.Dir, "pipe"), os.O_WRONLY, 0))
	must(0, command.Process.Signal(syscall.SIGHUP))
	time.Sleep(200 * time.Millisecond) // for a handler to act, if there were one
	must(pipe.WriteString(readText(fixtures, "series/sound/01/openshift/99_openshift-cluster-api_worker-machineset-0.yaml")))
	must(0, pipe.Close())
	if code := exitCode(command.Wait()); code != exitOK {
		t.Errorf("exit code %d, want 0", code)
	}
}
