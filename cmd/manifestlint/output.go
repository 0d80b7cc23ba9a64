package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/config"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/evidence"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/parallel"
)

// The values of --format. A command that runs the installer can also write a comment, for a pull request or a bug.
var (
	formatNames        = report.FormatNames(false)
	commentFormatNames = report.FormatNames(true)
)

// A bugReporter returns the bug reports for a result, as cards and for the evidence.
type bugReporter func(*checker.Result) ([]report.Card, []evidence.Bug)

// writeReport writes the report of check or repeat, and returns the exit code. For check, the last two arguments are nil.
func (s *settings) writeReport(ctx context.Context, check *checker.Checker, generated []*repeat.Series, reportBugs bugReporter) (int, error) {
	if ctx.Err() != nil {
		check.AddProblem(checker.Interrupted)
	}
	whole := check.Result()
	compared := s.applyBaseline(whole, nil)
	exitCode := exitCodeOf(compared.result, s.failOn)
	source := s.reportSource(compared.result, exitCode)
	source.Baseline = compared.comparison
	var cards []report.Card
	var bugs []evidence.Bug
	if reportBugs != nil {
		source.RanInstaller = true
		cards, bugs = reportBugs(compared.result)
	}
	document := report.CheckDocument(source, cards)
	document.Baseline = compared.next
	// The script in the evidence uses no baseline, and so shows the known problems too.
	files := evidence.OfCheck(s.rerunWith(generated), whole, exitCodeOf(whole, s.failOn) == exitOK, bugs)
	return exitCode, errors.Join(compared.err, s.write(ctx, compared.result, document, files))
}

// reportSource returns what a report on the result is built from.
func (s *settings) reportSource(result *checker.Result, exitCode int) *report.RunFacts {
	return &report.RunFacts{
		Result:      result,
		Rules:       s.checkerOptions.Rules,
		ToolVersion: toolVersion(),
		ExitCode:    exitCode,
		FailOn:      s.failOn,
		Command:     s.commandLine(),
		JUnitSuite:  s.config.JUnitSuite,
		JUnitPrefix: s.config.JUnitPrefix,
		Settings:    report.Settings{ConfigFile: s.config.Path, DisabledRules: s.config.Disable, BaselineFile: s.baseline.path},
	}
}

// write writes the artifacts, and then the report to standard output. The files come first, since whoever reads the output may be gone.
func (s *settings) write(ctx context.Context, result *checker.Result, document *report.Document, files *evidence.Files) error {
	if result.UnusedPolicies {
		fmt.Fprintln(os.Stderr, "manifestlint: --installer-policy was not used, since the input has no AWS install-config")
	}
	s.warnOfOtherRelease(result)
	var artifactErr error
	if s.artifactDir != "" {
		artifactErr = writeArtifacts(s.artifactDir, s.invocationID, document, files)
	}
	if !report.ShowsProblems(s.format) {
		// Whoever redirects a report still has to see why the run failed.
		fmt.Fprintf(os.Stderr, "%s", report.Problems(result.Errors))
	}
	text, err := document.Render(s.format, report.Options{Colour: s.colour, Verbose: s.verbose, RepositoryRoot: config.RepositoryRoot()})
	if err == nil {
		err = writeStdout(ctx, text)
	}
	return errors.Join(artifactErr, err)
}

// warnOfOtherRelease says so if the user gave one release, and the input states another.
func (s *settings) warnOfOtherRelease(result *checker.Result) {
	given := s.checkerOptions.Assumed.First.String()
	stated := []string{result.Release}
	for _, generation := range result.Generations {
		stated = append(stated, generation.Release)
	}
	for _, other := range stated {
		if s.hasReleaseFlag && other != "" && other != given {
			fmt.Fprintf(os.Stderr, "manifestlint: --release %s was not used for input that states the release %s\n", given, other)
			return
		}
	}
}

// writeArtifacts writes every report, and then the evidence. The id is that of this command line.
func writeArtifacts(dir, id string, document *report.Document, files *evidence.Files) error {
	if err := makeRoom(dir, id, files); err != nil {
		return fmt.Errorf("cannot keep the reports of an earlier command: %w", err)
	}
	reportErr := report.WriteArtifacts(dir, document, id)
	return errors.Join(reportErr, files.Write(dir))
}

// makeRoom gives the failing artifacts of another command line names of their own, and removes those of an earlier run of this one.
func makeRoom(dir, id string, files *evidence.Files) error {
	earlierID, err := report.EarlierFailure(dir, id)
	if err != nil {
		return err
	}
	if earlierID != "" {
		err := errors.Join(report.RenameArtifacts(dir, earlierID), files.RenameEarlier(dir, earlierID))
		if err != nil {
			return err
		}
	}
	return errors.Join(report.RemoveOutdatedArtifacts(dir, id), files.RemoveRenamed(dir, id))
}

// writeStdout writes text to standard output. After a signal, it waits only a second for a reader that has stopped reading.
func writeStdout(ctx context.Context, text []byte) error {
	delayed, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, cancel) })
	defer stop()

	_, err := parallel.Await(delayed, func() (int, error) { return os.Stdout.Write(text) })
	if err != nil {
		return fmt.Errorf("writing the report: %w", err)
	}
	return nil
}
