package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/bugreport"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/evidence"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
)

func repeatCommand() *cli.Command {
	return &cli.Command{
		Name:  "repeat",
		Usage: "run the installer several times per install-config, and check every output",
		Description: `Examples:
  manifestlint repeat -c install-config.yaml
  manifestlint repeat -c default.yaml -c byo-subnets.yaml -n 20 --keep runs
  manifestlint repeat --offline --matrix all --baseline known.yaml
  manifestlint repeat -c install-config.yaml --offline --offline-deny ec2:DescribeInstanceTypeOfferings`,
		Flags: slices.Concat(
			configFlags(10, "`N` installer runs per config", input.StageManifests), installerFlags(), lintFlags(commentFormatNames), baselineFlags(),
		),
	}
}

func runRepeat(c *cli.Context) (int, error) {
	s, err := readSettings(c, commentFormatNames)
	if err != nil {
		return 0, err
	}
	requests, err := readRequests(c, matrixOf(c))
	if err != nil {
		return 0, err
	}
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
	runner := repeat.New(c.Context, options)
	generated := runner.Repeat(requests, s.mayRun)
	progress.Close()
	recordErr := runner.WriteRecord()
	exitCode, err := s.writeReport(c.Context, options.Checker, generated, func(result *checker.Result) ([]report.Card, []evidence.Bug) {
		return s.reportBugs(c.Context, result, generated, options)
	})
	return exitCode, errors.Join(recordErr, err)
}

// reportBugs returns a bug report for each problem of a result, if they are going to be shown. In an offline run it first shrinks
// the configs of the new problems. Without a baseline, those are the ones that the table of known installer bugs lacks.
func (s *settings) reportBugs(ctx context.Context, result *checker.Result, generated []*repeat.Series, options repeat.Options) ([]report.Card, []evidence.Bug) {
	const mostToShrink = 10
	if s.format != "markdown" && s.artifactDir == "" {
		return nil, nil
	}
	reports := bugreport.For(result, generated, min(s.failOn, lint.Warning))
	flags := slices.Concat(s.rerun.RoundFlags, s.chosenFlags, s.rerun.VerdictFlags, s.rerun.FileFlags)
	var cards []report.Card
	shrunk := 0
	for _, r := range reports {
		isNew := s.baseline.path != "" || r.Finding.KnownBug == ""
		if isNew && options.Offline != nil && shrunk < mostToShrink && ctx.Err() == nil {
			fmt.Fprintf(os.Stderr, "%s: shrinking the install-config for %s\n", report.Printable(r.Series.ID), r.Finding.Rule)
			r.Shrink(ctx, options, s.checkerOptions)
			shrunk++
		}
		cards = append(cards, r.Card(flags))
	}
	return cards, bugreport.ForEvidence(reports, flags)
}
