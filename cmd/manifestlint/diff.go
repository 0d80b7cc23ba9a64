package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint/checker"
)

func diffCommand() *cli.Command {
	return &cli.Command{
		Name:      "diff",
		Usage:     "show what changed between two outputs of the installer, ignoring what is random",
		ArgsUsage: "BEFORE AFTER",
		Description: `Each side is an install directory, a directory of several from one install-config, or what "repeat --keep" saved.

Examples:
  manifestlint diff runs-main runs-pr
  manifestlint diff old new --ignore .spec.ami.id --ignore 'worker placement'`,
		Flags: []cli.Flag{
			textOrJSONFlag(),
			&cli.StringSliceFlag{Name: "ignore", Usage: "ignore changes to `FIELD`, as the output prints it, and to everything below it"},
			colourFlag(),
			&cli.BoolFlag{Name: "verbose", Usage: "list every object and value", DisableDefaultText: true},
		},
	}
}

func runDiff(c *cli.Context) (int, error) {
	if c.NArg() != 2 {
		return 0, errors.New("diff needs two paths: BEFORE AFTER")
	}
	format, colour, err := readStyle(c, "text", "json")
	if err != nil {
		return 0, err
	}
	before := c.Args().Get(0)
	after := c.Args().Get(1)
	comparison := checker.Compare(c.Context, before, after, c.StringSlice("ignore"))
	if c.Err() != nil {
		comparison.Errors = append(comparison.Errors, checker.Interrupted)
	}
	exitCode := exitCodeOfProblems(comparison.Errors)
	if comparison.HasChanges() {
		exitCode = max(exitCode, exitFindings)
	}

	d := report.Diff{Comparison: comparison, BeforePath: before, AfterPath: after, ToolVersion: toolVersion(), ExitCode: exitCode}
	if format == "json" {
		fmt.Fprintf(os.Stderr, "%s", report.Problems(comparison.Errors))
		return exitCode, writeStdout(c.Context, d.JSON())
	}
	return exitCode, writeStdout(c.Context, d.Text(report.Options{Colour: colour, Verbose: c.Bool("verbose")}))
}
