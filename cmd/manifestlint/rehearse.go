package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/hunt"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/rehearse"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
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
  manifestlint rehearse --base ./main-build --installer ./pr-build -c install-config.yaml
  manifestlint rehearse --base kept-rounds --installer ./pr-build --offline`,
		Flags: slices.Concat(
			[]cli.Flag{&cli.StringFlag{Name: "base", TakesFile: true, Usage: "`PATH` of the installer to compare with, or of the rounds that --keep saved"}},
			configFlags(rehearse.DefaultRounds, "start with `N` runs of each installer per config; more follow where they differ", input.StageIgnition),
			installerFlags(), lintFlags(commentFormatNames)),
	}
}

func runRehearse(c *cli.Context) (int, error) {
	if c.String("base") == "" {
		return 0, errors.New("rehearse needs an installer to compare with: --base PATH")
	}
	base, kept, err := readBase(c)
	if err != nil {
		return 0, err
	}
	s, err := readSettings(c, commentFormatNames, repeat.CrashRule, repeat.FailureRule, hunt.NotAppliedRule, rehearse.RemovedRule)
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
	s.checkerOptions.AcceptsNew = true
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
	outcome, generated, runErr := rehearse.Run(c.Context, rehearse.Plan{
		Options:        options,
		CheckerOptions: s.checkerOptions,
		Requests:       requests,
		Base:           base,
		Kept:           kept,
		MayRun:         s.mayRun,
		Examples:       s.config.Examples,
		HuntProgress:   progress,
	})
	progress.Close()
	if outcome == nil {
		return 0, runErr
	}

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
	return exitCode, errors.Join(runErr, s.write(c.Context, result, document, outcome.Evidence(rerun)))
}

// readBase reads --base, which is either an installer or kept rounds. For kept rounds, it sets the flags that the user
// left out to what they were made with, and rejects any that differ.
func readBase(c *cli.Context) (installerPath string, kept *repeat.Kept, err error) {
	if info, err := os.Stat(c.String("base")); err != nil || !info.IsDir() {
		installerPath, err = findInstaller(c, "base")
		return installerPath, nil, err
	}
	kept, err = repeat.ReadKept(c.String("base"))
	if err == nil {
		err = matchKeptFlags(c, kept)
	}
	if err != nil {
		return "", nil, fmt.Errorf("--base: %w", err)
	}
	return "", kept, nil
}

func matchKeptFlags(c *cli.Context, kept *repeat.Kept) error {
	if !kept.HasIgnition() {
		if c.IsSet("stage") && c.String("stage") == string(input.StageIgnition) {
			return fmt.Errorf("the rounds in %s have no Ignition configs; keep them with --stage ignition", kept.Dir)
		}
		if !c.IsSet("stage") {
			_ = c.Set("stage", string(input.StageManifests)) // the command has this flag
		}
	}
	if c.Bool("offline") != (kept.Seed != nil) {
		return fmt.Errorf("the rounds in %s were made with --offline=%t, so this run must be too", kept.Dir, kept.Seed != nil)
	}
	if kept.Seed == nil {
		return nil
	}
	denied, err := readDeniedActions(c)
	if err != nil {
		return err
	}
	if !slices.Equal(slices.Sorted(slices.Values(denied)), slices.Sorted(slices.Values(kept.Denied))) {
		return fmt.Errorf("the rounds in %s were made with another --offline-deny: %q", kept.Dir, kept.Denied)
	}
	if !c.IsSet("seed") {
		return c.Set("seed", strconv.FormatUint(*kept.Seed, 10))
	}
	seed, err := readSeed(c)
	if err == nil && seed != *kept.Seed {
		return fmt.Errorf("the rounds in %s were made with --seed %d, not %d", kept.Dir, *kept.Seed, seed)
	}
	return err
}

// rehearsedMatrix returns the names that --matrix lists. An offline rehearsal that names no config gets the whole matrix.
func rehearsedMatrix(c *cli.Context) []string {
	if c.Bool("offline") && !c.IsSet("matrix") && !c.IsSet("install-config") {
		return []string{"all"}
	}
	return matrixOf(c)
}
