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
		Usage:     "compare two generations, two series, or two directories of series",
		ArgsUsage: "BEFORE AFTER",
		Description: `Examples:
  manifestlint diff rounds-main rounds-pr
  manifestlint diff old new --ignore .spec.ami.id --ignore 'worker placement'`,
		Flags: []cli.Flag{
			textOrJSONFlag(),
			&cli.StringSliceFlag{Name: "ignore", Usage: "leave out `FIELD`, as the output prints it, and all below it"},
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
	comparison := checker.Compare(c.Context, c.Args().Get(0), c.Args().Get(1), c.StringSlice("ignore"))
	if c.Err() != nil {
		comparison.Errors = append(comparison.Errors, checker.Interrupted)
	}
	d := report.Diff{Comparison: comparison, ToolVersion: toolVersion(), ExitCode: exitCodeOfProblems(comparison.Errors)}
	if len(comparison.Changed)+len(comparison.StartedVarying)+len(comparison.StoppedVarying) > 0 {
		d.ExitCode = max(d.ExitCode, exitFindings)
	}
	if format == "json" {
		fmt.Fprintf(os.Stderr, "%s", report.Problems(comparison.Errors))
		return d.ExitCode, writeStdout(c.Context, d.JSON())
	}
	return d.ExitCode, writeStdout(c.Context, d.Text(c.Args().Get(0), c.Args().Get(1), colour, c.Bool("verbose")))
}
