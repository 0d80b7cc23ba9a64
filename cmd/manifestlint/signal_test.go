package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/manifestlint/manifestlint/lint"
)

func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
	}
}

func isRunning(pid int) bool {
	// An orphan stays a zombie for as long as nothing reaps it.
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	return syscall.Kill(pid, 0) == nil && !strings.Contains(string(stat), ") Z ")
}

func TestTwoSignalsEndTheProcessGroupAndLeaveTheReports(t *testing.T) {
	turns, scratch, config := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "demo.yaml")
	must(0, os.WriteFile(config, []byte("baseDomain: example.com\n"), 0o600))
	artifacts := t.TempDir()
	command := exec.CommandContext(t.Context(), "manifestlint", "repeat", "-c", config, "-j", "1", "--format", "json", "--artifact-dir", artifacts)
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
	must(0, command.Process.Signal(syscall.SIGINT))
	must(0, command.Process.Signal(syscall.SIGTERM))
	if code := exitCode(command.Wait()); code != exitInstaller {
		t.Errorf("exit code %d, want 3", code)
	}
	eventually(t, "the installer's child is gone", func() bool { return !isRunning(child) })

	var result lint.Result
	must(0, json.Unmarshal(stdout.Bytes(), &result))
	if len(result.Generations) != 2 || result.Rules[0].Failed != 1 {
		t.Errorf("the report should cover the two finished rounds, one of them faulty:\n%s", &stdout)
	}
	if len(result.Errors) != 1 || result.Errors[0].Kind != lint.ProblemInterrupted {
		t.Errorf("errors: %+v", result.Errors)
	}
	for _, name := range []string{"manifestlint.json", "junit_manifestlint.xml", "manifestlint-summary.html", "manifestlint.sarif"} {
		if text := string(must(os.ReadFile(filepath.Join(artifacts, name)))); !strings.Contains(text, "was interrupted") || !strings.Contains(text, "demo/01") {
			t.Errorf("%s does not cover the run", name)
		}
	}
	if left := must(os.ReadDir(scratch)); len(left) > 0 {
		t.Errorf("rounds were left behind: %v", left)
	}
}
