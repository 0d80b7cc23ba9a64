package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/evidence"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/hunt"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
)

func huntCommand() *cli.Command {
	return &cli.Command{
		Name:  "hunt",
		Usage: "try each of an installer's settings, offline, and see where it lands",
		Description: `Examples:
  manifestlint hunt --installer ./openshift-install --platform gcp
  manifestlint hunt --keep findings --format markdown`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringSliceFlag{Name: "platform", DefaultText: "all", Usage: "try the settings of the platform `NAME`"},
			&cli.StringFlag{Name: "keep", TakesFile: true, Usage: "write the smallest config that shows each finding to `DIR`"},
		}, installerFlags(), lintFlags(commentFormatNames)),
	}
}

func runHunt(c *cli.Context) (int, error) {
	if c.Args().Present() {
		return 0, fmt.Errorf("hunt takes no arguments; if %q is a platform, put --platform before it", c.Args().First())
	}
	platforms, err := readPlatforms(c)
	if err != nil {
		return 0, err
	}
	installer, err := findInstaller(c, "installer")
	if err != nil {
		return 0, err
	}
	s, err := readSettings(c, commentFormatNames, repeat.CrashRule, hunt.NotAppliedRule)
	if err != nil {
		return 0, err
	}
	options, progress, err := s.readRoundOptions(c)
	if err != nil {
		return 0, err
	}
	// Here the directory is for findings, and not for rounds. Lists in a changing order would hide what a setting does.
	options.Keep, options.Progress, options.Offline.Steady = "", nil, true
	haul := hunt.Run(c.Context, hunt.Plan{
		Installer: installer, Platforms: platforms, Examples: s.config.Examples, Options: options, CheckerOptions: s.lint, Progress: progress,
	})
	progress.Close()

	exitCode := exitCodeOf(haul.Result, s.failOn)
	var keepErr error
	if dir := c.String("keep"); dir != "" {
		keepErr = evidence.WriteBugs(dir, haul.Bugs())
	}
	document := haul.Document(s.reportSource(haul.Result, exitCode))
	files := evidence.OfHunt(s.rerunWith(haul.Series), haul.Result, haul.Bugs())
	return exitCode, errors.Join(keepErr, s.write(c.Context, haul.Result, document, files))
}

// readPlatforms gives none for all.
func readPlatforms(c *cli.Context) ([]string, error) {
	names := listFlag(c, "platform")
	for _, name := range names {
		if name != "all" && !slices.Contains(matrix.Platforms(), name) {
			return nil, fmt.Errorf("--platform: there is no platform %q; use all, or one of %s", name, strings.Join(matrix.Platforms(), ", "))
		}
	}
	if slices.Contains(names, "all") {
		return nil, nil
	}
	return slices.Compact(slices.Sorted(slices.Values(names))), nil
}
