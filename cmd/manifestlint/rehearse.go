package main

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/rehearse"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
)

func rehearseCommand() *cli.Command {
	return &cli.Command{
		Name:  "rehearse",
		Usage: "compare two installers, and report what the new one breaks, fixes and changes",
		Description: `Only a regression fails. With --offline and no -c or --matrix, all the built-in install-configs are used.

Examples:
  manifestlint rehearse --base ./main-build --installer ./pr-build --offline
  manifestlint rehearse --base ./main-build --installer ./pr-build --offline --matrix gcp --format markdown
  manifestlint rehearse --base ./main-build --installer ./pr-build -c install-config.yaml`,
		Flags: slices.Concat(
			[]cli.Flag{&cli.StringFlag{Name: "base", TakesFile: true, Usage: "`PATH` of the installer to compare with, such as a build of main"}},
			configFlags(rehearse.DefaultRounds, "start with `N` runs of each installer per config; more follow where they differ", input.StageIgnition),
			installerFlags(), lintFlags(commentFormatNames)),
	}
}

func runRehearse(c *cli.Context) (int, error) {
	if c.String("base") == "" {
		return 0, errors.New("rehearse needs an installer to compare with: --base PATH")
	}
	base, err := findInstaller(c, "base")
	if err != nil {
		return 0, err
	}
	s, err := readSettings(c, commentFormatNames, repeat.CrashRule, repeat.FailureRule)
	if err != nil {
		return 0, err
	}
	matrixNames := rehearsedMatrix(c)
	s.rerun.Matrix = matrixNames
	requests, err := readRequests(c, matrixNames)
	if err != nil {
		return 0, err
	}
	s.checkerOptions.Comparable = true
	stage, err := readStage(c)
	if err != nil {
		return 0, err
	}
	options, err := s.readRoundOptions(c, c.Bool("offline"))
	if err != nil {
		return 0, err
	}

	progress := startProgress()
	options.Progress = progress
	options.Stage = stage
	outcome, generated := rehearse.Run(c.Context, rehearse.Plan{
		Options:     options,
		Requests:    requests,
		Base:        base,
		BaseChecker: checker.New(s.checkerOptions),
		MayRun:      s.mayRun,
	})
	progress.Close()

	result := outcome.Current
	hasRegressed := outcome.HasRegression(s.failOn)
	// What is undecided matters only if it could change the verdict.
	if !hasRegressed && s.failOn != failNever {
		result.Errors = append(result.Errors, outcome.Undecided()...)
	}
	exitCode := exitCodeOfProblems(result.Errors)
	if hasRegressed {
		exitCode = max(exitCode, exitFindings)
	}
	rerun := s.rerunWith(generated)
	outcome.AddCommands(rerun, s.artifactDir != "")
	document := outcome.Document(s.reportSource(result, exitCode))
	return exitCode, s.write(c.Context, result, document, outcome.Evidence(rerun))
}

// rehearsedMatrix returns the names that --matrix lists. An offline rehearsal that names no config gets the whole matrix.
func rehearsedMatrix(c *cli.Context) []string {
	if c.Bool("offline") && !c.IsSet("matrix") && !c.IsSet("install-config") {
		return []string{"all"}
	}
	return matrixOf(c)
}
