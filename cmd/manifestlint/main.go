// Manifestlint checks the output of "openshift-install create manifests".
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
)

// version is stamped by scripts/release.sh.
var version string

func main() {
	collectLess()
	// Prow sends SIGINT and then SIGTERM at once. The handler is never removed, so that the
	// second signal cannot cost the reports.
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	os.Exit(run(ctx, os.Args))
}

// ballast is never touched, and so takes no memory. It makes the collector wait until there is some
// garbage, without the several-fold growth that a higher GOGC would bring to a large file.
var ballast []byte //nolint:unused // being reachable is its use

// collectLess puts off the first collection, which one generation never reaches, and then adds the ballast.
func collectLess() {
	usual := debug.SetGCPercent(400)
	runtime.AddCleanup(new(*int), func(percent int) {
		ballast = make([]byte, 16<<20)
		debug.SetGCPercent(percent)
	}, usual)
}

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

func toolVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
