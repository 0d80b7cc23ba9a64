package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/interrupt"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
)

var formatNames = []string{"text", "json", "junit", "sarif"}

// finish writes the reports, which cover whatever was checked, and gives the exit code.
func (s *settings) finish(ctx context.Context, linter *lint.Linter, attachments map[string]*report.Attachments) (int, error) {
	if ctx.Err() != nil {
		linter.Fail(interruption)
	}
	result := linter.Result()
	if result.UnusedPolicies {
		fmt.Fprintln(os.Stderr, "manifestlint: --installer-policy was not used, since the input has no AWS install-config")
	}
	r := &report.Report{
		Result: result, Rules: s.lint.Rules, ToolVersion: toolVersion(), ExitCode: exitCodeOf(result, s.failOn),
		FailOn: s.failOn, Command: commandLine(slices.Concat(os.Args[1:], s.chosenFlags)), JUnitSuite: s.config.JUnitSuite, JUnitPrefix: s.config.JUnitPrefix,
	}
	// The files come first, since whoever reads standard output may be gone.
	var artifactErr error
	if s.artifactDir != "" {
		s.rerun.RoundFlags = append(s.rerun.RoundFlags, s.chosenFlags...)
		artifactErr = r.WriteArtifacts(s.artifactDir, s.rerun, attachments)
	}
	var text []byte
	switch s.format {
	case "json":
		text = r.JSON()
	case "junit":
		text = r.JUnit()
	case "sarif":
		text = r.SARIF()
	default:
		text = r.Text(s.colour, s.verbose)
	}
	if s.format != "text" {
		// Whoever redirects a report still has to see why the run failed.
		fmt.Fprintf(os.Stderr, "%s", report.Problems(result.Errors))
	}
	return r.ExitCode, errors.Join(artifactErr, writeStdout(ctx, text))
}

var interruption = lint.Problem{Kind: lint.ProblemInterrupted, Message: "the run was interrupted; this report covers only what was finished"}

// writeStdout waits only a moment, after a signal, for a reader that has stopped reading.
func writeStdout(ctx context.Context, text []byte) error {
	patience, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, cancel) })()
	if _, err := interrupt.Await(patience, func() (int, error) { return os.Stdout.Write(text) }); err != nil {
		return fmt.Errorf("writing the report: %w", err)
	}
	return nil
}

// commandLine quotes the arguments for a POSIX shell, less the directories that only this run may write to.
func commandLine(args []string) string {
	words := []string{"manifestlint"}
	for i := 0; i < len(args); i++ {
		word := args[i]
		if name, _, joined := strings.Cut(strings.TrimLeft(word, "-"), "="); strings.HasPrefix(word, "-") && (name == "artifact-dir" || name == "keep") {
			if !joined {
				i++
			}
			continue
		}
		words = append(words, report.ShellWord(word))
	}
	return strings.Join(words, " ")
}
