// Manifestlint checks the output of "openshift-install create manifests".
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	_ "github.com/manifestlint/manifestlint/cmd/manifestlint/internal/collector"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
)

// version is stamped by scripts/release.sh.
var version string

func main() {
	// Prow sends SIGINT and then SIGTERM at once. The handler is never removed, so that the
	// second signal cannot cost the reports.
	ctx, _ := signal.NotifyContext(context.Background(), stopSignals()...)
	os.Exit(run(ctx, os.Args))
}

// stopSignals lists the signals that end a run. It leaves out SIGHUP under nohup, since handling a signal would stop ignoring it.
func stopSignals() []os.Signal {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}

// run runs one command line, prints any error, and returns the exit code.
func run(ctx context.Context, args []string) int {
	exitCode := exitOK
	app := newApp(&exitCode)
	args, err := flagsFirst(app, args)
	if err == nil {
		err = app.RunContext(ctx, args)
	}
	if err != nil {
		for line := range strings.SplitSeq(err.Error(), "\n") {
			fmt.Fprintln(os.Stderr, "manifestlint:", report.Printable(line))
		}
		return max(exitCode, exitCannotCheck)
	}
	return exitCode
}

// toolVersion returns the version of a release, or else the one that "go install" recorded.
func toolVersion() string {
	if version != "" {
		return version
	}
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Version == "" || info.Main.Version == "(devel)" {
		return "devel"
	}
	return info.Main.Version
}
