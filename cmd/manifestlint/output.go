package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/parallel"
)

var (
	formatNames        = []string{"text", "json", "junit", "sarif"}
	commentFormatNames = slices.Concat(formatNames, []string{"markdown"})
)

// finish reports on all that a linter has checked, and gives the exit code.
func (s *settings) finish(ctx context.Context, linter *checker.Checker, generated []*repeat.Series) (int, error) {
	if ctx.Err() != nil {
		linter.Fail(checker.Interrupted)
	}
	r := s.newReport(linter.Result(), generated)
	r.ExitCode = exitCodeOf(r.Result, s.failOn)
	return r.ExitCode, s.write(ctx, r, r)
}

// newReport leaves the exit code to its caller.
func (s *settings) newReport(result *checker.Result, generated []*repeat.Series) *report.Report {
	r := &report.Report{
		Result: result, Rules: s.lint.Rules, ToolVersion: toolVersion(), FailOn: s.failOn,
		Command: commandLine(slices.Concat(os.Args[1:], s.chosenFlags)), JUnitSuite: s.config.JUnitSuite, JUnitPrefix: s.config.JUnitPrefix,
		Settings: report.Settings{ConfigFile: s.config.Path, DisabledRules: s.config.Disable},
		Rerun:    s.rerun, Attachments: map[string]*report.Attachments{},
	}
	r.Rerun.RoundFlags = slices.Concat(r.Rerun.RoundFlags, s.chosenFlags)
	for _, series := range generated {
		r.Attachments[series.ID] = &report.Attachments{InstallConfig: series.InstallConfig, FailedLog: series.FailedLog, IsBuiltIn: series.IsBuiltIn}
	}
	return r
}

// write puts out the files first, since whoever reads standard output may be gone.
func (s *settings) write(ctx context.Context, document report.Document, r *report.Report) error {
	result := r.Result
	if result.UnusedPolicies {
		fmt.Fprintln(os.Stderr, "manifestlint: --installer-policy was not used, since the input has no AWS install-config")
	}
	var artifactErr error
	if s.artifactDir != "" {
		artifactErr = report.WriteArtifacts(s.artifactDir, document, report.Invocation{ID: s.invocationID, ExitCode: r.ExitCode})
	}
	if s.format != "text" {
		// Whoever redirects a report still has to see why the run failed.
		fmt.Fprintf(os.Stderr, "%s", report.Problems(result.Errors))
	}
	return errors.Join(artifactErr, writeStdout(ctx, s.render(document)))
}

func (s *settings) render(document report.Document) []byte {
	switch comment, isComment := document.(report.Comment); {
	case s.format == "json":
		return document.JSON()
	case s.format == "junit":
		return document.JUnit()
	case s.format == "sarif":
		return document.SARIF()
	case s.format == "markdown" && isComment:
		return comment.Markdown()
	}
	return document.Text(s.colour, s.verbose)
}

// writeStdout waits only a moment, after a signal, for a reader that has stopped reading.
func writeStdout(ctx context.Context, text []byte) error {
	patience, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, cancel) })()
	if _, err := parallel.Await(patience, func() (int, error) { return os.Stdout.Write(text) }); err != nil {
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

// invocationID identifies a command line, so that running it again replaces its reports and running another does not.
// Flags that change only what standard output looks like do not count.
func invocationID(c *cli.Context) string {
	dir, _ := os.Getwd() // without one, only absolute paths can have been read
	words := append([]string{dir}, c.Args().Slice()...)
	for _, flag := range c.Command.Flags {
		name := flag.Names()[0]
		if !slices.Contains([]string{"format", "color", "verbose", "artifact-dir", "keep", "jobs"}, name) {
			words = append(words, flagsGiven(c, []string{name})...)
		}
	}
	return fmt.Sprintf("%s-%.4x", c.Command.Name, sha256.Sum256([]byte(strings.Join(words, "\x00"))))
}
