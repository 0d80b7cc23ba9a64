package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/parallel"
	"github.com/manifestlint/manifestlint/lint/repair"
)

func fixCommand() *cli.Command {
	return &cli.Command{
		Name:      "fix",
		Usage:     "copy an edit of the control-plane machines to their other two descriptions",
		ArgsUsage: "DIR",
		Description: `The installer describes each master in three layers: Cluster API (capi), Machine API (mapi) and the
ControlPlaneMachineSet (cpms). Edit one, and fix updates the others. It prints the patch to standard output.

Examples:
  manifestlint fix install-dir --from cpms
  manifestlint fix install-dir --from capi --dry-run`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "from", Usage: "the `LAYER` to copy from: capi, mapi or cpms"},
			&cli.BoolFlag{Name: "dry-run", Usage: "print the patch, and write nothing", DisableDefaultText: true},
			&cli.BoolFlag{Name: "force", Usage: "also overwrite values that were edited in another layer", DisableDefaultText: true},
		}, ruleFlags(), []cli.Flag{releaseFlag(), colourFlag()}),
	}
}

var errFixInterrupted = errors.New("interrupted; nothing was written")

func runFix(c *cli.Context) (int, error) {
	dir, from, err := readFixArguments(c)
	if err != nil {
		return 0, err
	}
	colour, err := readColour(c)
	if err != nil {
		return 0, err
	}
	s := &settings{failOn: lint.Error}
	if err := s.readRules(c, nil); err != nil {
		return 0, err
	}
	// The lock covers the reading too, since a second run would otherwise plan from half-written layers.
	unlock, err := parallel.Await(c.Context, func() (func(), error) { return repair.Lock(dir, os.Stderr) })
	if c.Err() != nil {
		return exitInstaller, errFixInterrupted
	}
	if err != nil {
		return 0, err
	}
	defer unlock()

	check := s.newChecker()
	fix, err := parallel.Await(c.Context, func() (*checker.Fix, error) { return check.PlanFix(dir, from, c.Bool("force")) })
	if c.Err() != nil {
		return exitInstaller, errFixInterrupted
	}
	if err != nil {
		return 0, err
	}
	if err := writeStdout(c.Context, report.Patch(fix.Patch(dir), colour)); err != nil {
		return 0, err
	}

	result := check.Result()
	outcome, err := applyFix(fix, result, c.Bool("dry-run"))
	if err != nil {
		return 0, err
	}
	exitCode := exitCodeOf(result, s.failOn)
	if !fix.IsSafe() || fix.HasConflicts {
		exitCode = max(exitCode, exitFindings)
	}
	summary := report.FixSummary(s.reportSource(result, exitCode), fix, outcome, colour && isTerminal(os.Stderr))
	fmt.Fprintf(os.Stderr, "%s", summary)
	return exitCode, nil
}

// applyFix writes the edits if it should, and returns what it did. Edits whose result could not be checked in full are not written.
func applyFix(fix *checker.Fix, result *checker.Result, isDryRun bool) (report.FixOutcome, error) {
	switch {
	case !fix.IsSafe() || len(result.Errors) > 0:
		return report.FixRejected, nil
	case len(fix.Edits) == 0:
		return report.FixEmpty, nil
	case isDryRun:
		return report.FixDryRun, nil
	}
	return report.FixWritten, repair.Write(fix.Edits)
}

func readFixArguments(c *cli.Context) (dir string, from cluster.Layer, err error) {
	if c.NArg() != 1 {
		return "", "", errors.New("fix needs one install directory")
	}
	if !c.IsSet("from") {
		return "", "", errors.New("fix needs --from, to say which layer to copy from: " +
			"capi for cluster-api/machines/, mapi for the master Machines, or cpms for the ControlPlaneMachineSet")
	}
	layer, err := oneOf(c, "from", string(cluster.LayerCAPI), string(cluster.LayerMAPI), string(cluster.LayerCPMS))
	if err != nil {
		return "", "", err
	}
	dir = c.Args().First()
	info, err := os.Stat(dir)
	if err != nil {
		return "", "", err
	}
	if filepath.Ext(dir) == ".ign" {
		return "", "", fmt.Errorf("%s: it is too late to fix manifests that have been packed into an Ignition config; "+
			`fix the output of "openshift-install create manifests", and then create the Ignition configs`, dir)
	}
	if !info.IsDir() {
		return "", "", fmt.Errorf("%s is not a directory; fix edits the files of an install directory, "+
			"and cannot edit an archive or a dump of a cluster", dir)
	}
	return dir, cluster.Layer(layer), nil
}
