package main

import (
	"errors"
	"os"

	"github.com/urfave/cli/v2"
)

func checkCommand() *cli.Command {
	return &cli.Command{
		Name:      "check",
		Usage:     "lint install directories, files, archives, or - for standard input",
		ArgsUsage: "PATH...",
		Description: `Examples:
  manifestlint check install-dir
  manifestlint check runs --require zone-mismatch --format json
  oc get machines.machine.openshift.io,controlplanemachinesets,nodes -n openshift-machine-api -o yaml | manifestlint check -`,
		Flags: lintFlags(formatNames),
	}
}

func runCheck(c *cli.Context) (int, error) {
	if !c.Args().Present() {
		return 0, errors.New("check needs a path, or - for standard input")
	}
	s, err := readSettings(c, formatNames)
	if err != nil {
		return 0, err
	}
	check := s.newChecker()
	check.CheckPaths(c.Context, c.Args().Slice(), os.Stdin)
	return s.writeReport(c.Context, check, nil)
}
