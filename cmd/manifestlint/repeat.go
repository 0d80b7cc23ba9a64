package main

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint/input"
)

func repeatCommand() *cli.Command {
	return &cli.Command{
		Name:  "repeat",
		Usage: "run the installer several times per install-config, and check every output",
		Description: `Examples:
  manifestlint repeat -c install-config.yaml
  manifestlint repeat -c default.yaml -c byo-subnets.yaml -n 20 --keep runs
  manifestlint repeat --offline --matrix all
  manifestlint repeat -c install-config.yaml --offline --offline-deny ec2:DescribeInstanceTypeOfferings`,
		Flags: slices.Concat(configFlags(10, "`N` installer runs per config", input.StageManifests), installerFlags(), lintFlags(formatNames)),
	}
}

func runRepeat(c *cli.Context) (int, error) {
	s, err := readSettings(c, formatNames)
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
	exitCode, err := s.writeReport(c.Context, options.Checker, generated)
	return exitCode, errors.Join(recordErr, err)
}
