package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/dryrun"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func checkCommand() *cli.Command {
	pathFlags := []cli.Flag{
		releaseFlag(),
		&cli.StringSliceFlag{Name: "exclude", KeepSpace: true, Usage: "skip the files and directories that match `GLOB`"},
		&cli.StringFlag{Name: "stdin-filename", Usage: "report standard input under the name `PATH`"},
		&cli.BoolFlag{
			Name:               "skip-unrelated",
			Usage:              "skip the files that are not for an OpenShift install, and pass if none is left; for a commit hook",
			DisableDefaultText: true,
		},
	}
	return &cli.Command{
		Name:      "check",
		Usage:     "check install-configs, install directories, manifests, Ignition configs, archives, or - for standard input",
		ArgsUsage: "PATH...",
		Description: `PATH is usually a folder with an install-config.yaml and its extra manifests, or the directory in which you ran
"openshift-install create manifests" or a later command. Several such directories are also checked for differences between them.

Examples:
  manifestlint check my-cluster --release 4.20
  manifestlint check my-cluster --installer openshift-install
  manifestlint check install-dir
  manifestlint check runs --require zone-mismatch --format json
  manifestlint check . --exclude vendor --format github
  oc get machines.machine.openshift.io,controlplanemachinesets,nodes -n openshift-machine-api -o yaml | manifestlint check -`,
		Flags: slices.Concat(lintFlags(formatNames), baselineFlags(), pathFlags, dryRunFlags()),
	}
}

func dryRunFlags() []cli.Flag {
	path := &cli.StringFlag{
		Name:      "installer",
		TakesFile: true,
		Usage:     "also run the installer at `PATH` on each install-config, with no cloud account, and check what it generates",
	}
	return append([]cli.Flag{path}, limitFlags()...)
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
	var ownRules []string
	if c.IsSet("installer") {
		ownRules = []string{repeat.CrashRule, repeat.FailureRule}
	}
	s, err := readSettings(c, formatNames, ownRules...)
	if err != nil {
		return 0, err
	}
	dryRun, err := s.readDryRun(c)
	if err != nil {
		return 0, err
	}
	options.Exclude = append(options.Exclude, s.config.Exclude...)
	check := s.newChecker()
	check.CheckPaths(c.Context, paths, options)
	if dryRun != nil {
		dryRun.Run(c.Context, check)
		if len(check.Folders()) == 0 && !options.SkipUnrelated && c.Err() == nil {
			check.AddProblem(manifest.Problem{Kind: manifest.ProblemNothing, Message: "--installer needs an install-config, and the input has none"})
		}
	}
	return s.writeReport(c.Context, check, nil, nil)
}

// readDryRun reads --installer, and returns nil if that is not set. The configs are then checked for the installer's release,
// unless the user has given another.
func (s *settings) readDryRun(c *cli.Context) (*dryrun.Runner, error) {
	if !c.IsSet("installer") {
		return nil, nil
	}
	path, pathErr := findInstaller(c, "installer")
	limits, limitsErr := readLimits(c)
	if err := errors.Join(pathErr, limitsErr); err != nil {
		return nil, err
	}
	runner, err := dryrun.New(c.Context, path, os.Environ(), limits)
	if err != nil {
		return nil, err
	}
	// A development build only hints at its release, and may be far ahead of that.
	if assumed := &s.checkerOptions.Assumed; !assumed.HasRelease() && runner.Target().IsExact() {
		assumed.First = runner.Target().First
		assumed.Last = assumed.First
	}
	return runner, nil
}

// readFindOptions reads the flags that say which files to read.
func readFindOptions(c *cli.Context) (input.FindOptions, error) {
	options := input.FindOptions{Stdin: os.Stdin, StdinName: c.String("stdin-filename"), WithContext: true, SkipUnrelated: c.Bool("skip-unrelated")}
	for _, text := range c.StringSlice("exclude") {
		pattern, err := input.NewPattern(text, ".")
		if err != nil {
			return options, fmt.Errorf("--exclude: %w", err)
		}
		options.Exclude = append(options.Exclude, pattern)
	}
	return options, nil
}
