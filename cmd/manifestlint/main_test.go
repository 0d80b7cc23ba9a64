package main

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/manifestlint/manifestlint/lint/linttest"
)

func TestMain(m *testing.M) {
	// The race detector otherwise sleeps for a second at the end of every child process.
	must(0, os.Setenv("GORACE", "atexit_sleep_ms=0"))
	if strings.HasSuffix(os.Args[0], ".test") { // and not one of the commands below
		must(0, os.Unsetenv("ARTIFACT_DIR"))
	}
	testscript.Main(m, map[string]func(){"manifestlint": main, "openshift-install": fakeInstaller})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	fixtures  = must(filepath.Abs("../../fixtures"))
	sharedDir = must(filepath.Abs("../../../shared"))
)

func needShared(t *testing.T) {
	t.Helper()
	if _, err := os.Stat(sharedDir); err != nil {
		t.Skip("../shared is absent")
	}
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:             "testdata",
		ContinueOnError: true, // so that one run shows every outdated expectation
		Setup: func(env *testscript.Env) error {
			env.Setenv("FIXTURES", fixtures)
			env.Setenv("SHARED", sharedDir)
			env.Setenv("FAKE_TURNS", must(os.MkdirTemp(env.WorkDir, ".turns")))
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "shared" {
				return false, errors.New("unknown condition")
			}
			_, err := os.Stat(sharedDir)
			return err == nil, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "pack": pack},
	})
}

// exits runs manifestlint and demands one exit code, where "! exec" would take any but 0.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	if got := exitCode(ts.Exec("manifestlint", args[1:]...)); strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit code %d, want %s", got, args[0])
	}
}

// pack writes a directory as a later command of the installer leaves it: pack ignition|state TO FROM...
func pack(ts *testscript.TestScript, _ bool, args []string) {
	files := linttest.Tree{}
	for _, dir := range args[2:] {
		maps.Copy(files, linttest.ReadTree(ts.MkAbs(dir)))
	}
	if args[0] == "state" {
		files.InStateOnly().WriteInto(ts.MkAbs(args[1]))
	} else {
		files.Packed().WriteInto(ts.MkAbs(args[1]))
	}
}

func exitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return must(0, err)
}
