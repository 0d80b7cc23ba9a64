package repeat

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
)

// fakeInstaller appends each run's directory to $RUNS. It rejects a config that says so, and otherwise copies $GENERATION.
const fakeInstaller = `#!/bin/sh
[ "$1" = version ] && { echo fake 1.0; exit; }
echo "$4" >>"$RUNS"
grep -q rejected "$4/install-config.yaml" && exit 3
rm "$4/install-config.yaml"
cp -R "$GENERATION/." "$4"
`

// A fixture has the options of a runner that uses the fake installer, and keeps its rounds.
type fixture struct {
	options   Options
	installer string
	runsFile  string
}

func newFixture(t *testing.T, parallel int, rules ...lint.Rule) *fixture {
	t.Helper()
	dir := t.TempDir()
	f := &fixture{installer: filepath.Join(dir, "openshift-install"), runsFile: filepath.Join(dir, "runs")}
	if err := os.WriteFile(f.installer, []byte(fakeInstaller), 0o700); err != nil {
		t.Fatal(err)
	}
	generation, err := filepath.Abs("../../../../fixtures/generations/gcp-default")
	if err != nil {
		t.Fatal(err)
	}
	f.options = Options{
		Limits:  installer.Limits{Parallel: parallel, Timeout: time.Minute, Keep: t.TempDir()},
		Checker: checker.New(checker.Options{Rules: rules, Comparable: true}),
		Env:     []string{"PATH=" + os.Getenv("PATH"), "RUNS=" + f.runsFile, "GENERATION=" + generation},
		EnvOf:   func(string) []string { return nil },
	}
	return f
}

// request returns a request whose config holds its label.
func (f *fixture) request(label string) Request {
	request := BuiltInRequest(label, label+".yaml", []byte("baseDomain: "+label+".example.com\n"))
	request.Installer = f.installer
	return request
}

// started returns the names of the rounds, in the order in which they started.
func (f *fixture) started(t *testing.T) []string {
	t.Helper()
	text, err := os.ReadFile(f.runsFile)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Fields(strings.ReplaceAll(string(text), f.options.Keep+"/", ""))
}

func (f *fixture) isKept(round string) bool {
	_, err := os.Stat(filepath.Join(f.options.Keep, round))
	return err == nil
}

func TestRoundsStartInTheOrderInWhichTheyWereQueued(t *testing.T) {
	f := newFixture(t, 1)
	first := New(t.Context(), f.options)
	second := first.WithChecker("other", checker.New(checker.Options{}))
	a := first.Prepare(f.request("a"))
	b := second.Prepare(f.request("b"))

	first.Queue(a, 2, input.StageManifests)
	second.Queue(b, 1, input.StageManifests)
	first.Queue(a, 1, input.StageManifests)
	second.Queue(b, 2, input.StageManifests)
	first.Wait()
	second.Wait()

	want := []string{"a/01", "a/02", "other/b/01", "a/03", "other/b/02", "other/b/03"}
	if got := f.started(t); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := f.options.Checker.Result().Generations; len(got) != 3 {
		t.Errorf("the first checker has %d generations, want 3", len(got))
	}
	if a.Run.Version != "fake 1.0" || a.Run.SHA256 == "" {
		t.Errorf("the installer was not identified: %+v", a.Run)
	}
}

func TestARejectedConfigStopsOnlyItsOwnSeries(t *testing.T) {
	f := newFixture(t, 1)
	runner := New(t.Context(), f.options)
	runner.Queue(runner.Prepare(f.request("rejected")), 3, input.StageManifests)
	runner.Queue(runner.Prepare(f.request("valid")), 2, input.StageManifests)
	runner.Wait()

	want := []string{"rejected/01", "valid/01", "valid/02"}
	if got := f.started(t); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if f.isKept("rejected/01") || !f.isKept("valid/02") {
		t.Error("only the generations should be kept")
	}
}

func TestSeriesCanBeAddedFromManyGoroutines(t *testing.T) {
	f := newFixture(t, 3)
	runner := New(t.Context(), f.options)
	var callers sync.WaitGroup
	for i := range 4 {
		callers.Go(func() { runner.Queue(runner.Prepare(f.request(fmt.Sprint("queued", i))), 2, input.StageManifests) })
		callers.Go(func() {
			series, failure := runner.RunOnce(f.request(fmt.Sprint("rejected", i)), checker.New(checker.Options{}))
			if series == nil || failure == nil || failure.Cause != installer.Rejected {
				t.Errorf("RunOnce returned %v and %+v", series, failure)
			}
		})
	}
	callers.Wait()
	runner.Wait()

	if got := f.options.Checker.Result().Generations; len(got) != 8 {
		t.Errorf("got %d generations, want 8", len(got))
	}
}

func TestAnInterruptionDoesNotWaitForASlowRule(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stuck := lint.Rule{ID: "stuck", Severity: lint.Error, On: []input.Kind{input.Round}}
	stuck.Check = func(*lint.Pass, *cluster.Generation) {
		cancel()
		<-t.Context().Done()
	}
	f := newFixture(t, 1, stuck)
	runner := New(ctx, f.options)
	runner.Queue(runner.Prepare(f.request("a")), 1, input.StageManifests)
	runner.Wait()

	if ctx.Err() == nil {
		t.Fatal("the rule did not run")
	}
	if f.isKept("a/01") {
		t.Error("the unchecked round was left behind")
	}
}
