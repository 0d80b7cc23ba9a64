package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/lint/input"
)

func checkCommand() *cli.Command {
	return &cli.Command{
		Name:      "check",
		Usage:     "check install directories, manifests, Ignition configs, archives, or - for standard input",
		ArgsUsage: "PATH...",
		Description: `PATH is usually the directory in which you ran "openshift-install create manifests", or a later command.
A directory that holds several of those is also checked for differences between them.

Examples:
  manifestlint check install-dir
  manifestlint check runs --require zone-mismatch --format json
  manifestlint check . --exclude vendor --format github
  oc get machines.machine.openshift.io,controlplanemachinesets,nodes -n openshift-machine-api -o yaml | manifestlint check -`,
		Flags: append(slices.Concat(lintFlags(formatNames), baselineFlags()),
			releaseFlag(),
			&cli.StringSliceFlag{Name: "exclude", KeepSpace: true, Usage: "skip the files and directories that match `GLOB`"},
			&cli.StringFlag{Name: "stdin-filename", Usage: "report standard input under the name `PATH`"},
		),
	}
}

func runCheck(c *cli.Context) (int, error) {
	paths := c.Args().Slice()
	if c.String("stdin-filename") != "" && len(paths) == 0 {
		paths = []string{"-"}
	}
	if len(paths) == 0 {
		return 0, errors.New("check needs a path, or - for standard input")
	}
	options, err := readFindOptions(c)
	if err != nil {
		return 0, err
	}
	s, err := readSettings(c, formatNames)
	if err != nil {
		return 0, err
	}
	options.Exclude = append(options.Exclude, s.config.Exclude...)
	check := s.newChecker()
	check.CheckPaths(c.Context, paths, options)
	return s.writeReport(c.Context, check, nil, nil)
}

// readFindOptions reads --exclude and --stdin-filename.
func readFindOptions(c *cli.Context) (input.FindOptions, error) {
	options := input.FindOptions{Stdin: os.Stdin, StdinName: c.String("stdin-filename")}
	for _, text := range c.StringSlice("exclude") {
		pattern, err := input.NewPattern(text, ".")
		if err != nil {
			return options, fmt.Errorf("--exclude: %w", err)
		}
		options.Exclude = append(options.Exclude, pattern)
	}
	return options, nil
}
