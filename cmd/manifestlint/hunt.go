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
		Usage: "look for installer bugs by trying each install-config setting, offline",
		Description: `Examples:
  manifestlint hunt --installer ./openshift-install --platform gcp
  manifestlint hunt --platform azure --setting bootDiagnostics
  manifestlint hunt --keep findings --format markdown`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringSliceFlag{Name: "platform", DefaultText: "all", Usage: "try only the settings of the platform `NAME`"},
			&cli.StringSliceFlag{Name: "setting", DefaultText: "all", Usage: "try only the setting `PATH`, such as osDisk.diskType, and those below it"},
			&cli.StringFlag{Name: "keep", TakesFile: true, Usage: "write the smallest install-config that shows each bug to `DIR`"},
		}, installerFlags(), lintFlags(commentFormatNames), baselineFlags()),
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
	installerPath, err := findInstaller(c, "installer")
	if err != nil {
		return 0, err
	}
	s, err := readSettings(c, commentFormatNames, repeat.CrashRule, hunt.NotAppliedRule)
	if err != nil {
		return 0, err
	}
	const isOffline = true
	options, err := s.readRoundOptions(c, isOffline)
	if err != nil {
		return 0, err
	}
	// For hunt, the directory of --keep gets the findings, and not the rounds.
	options.Keep = ""
	// Lists in a changing order would hide what a setting does.
	options.Offline.FixedOrder = true

	progress := startProgress()
	found := hunt.Run(c.Context, hunt.Plan{
		Installer:      installerPath,
		Platforms:      platforms,
		Settings:       listFlag(c, "setting"),
		Examples:       s.config.Examples,
		Options:        options,
		CheckerOptions: s.checkerOptions,
		Progress:       progress,
	})
	progress.Close()

	compared := s.applyBaseline(found.Checked, found)
	if compared.comparison != nil {
		found.DropKnown(compared.comparison)
	}
	exitCode := exitCodeOf(compared.result, s.failOn)
	var keepErr error
	if dir := c.String("keep"); dir != "" {
		keepErr = evidence.WriteBugs(dir, found.Bugs())
	}
	source := s.reportSource(compared.result, exitCode)
	source.Baseline = compared.comparison
	document := found.Document(source)
	document.Baseline = compared.next
	files := evidence.OfHunt(s.rerunWith(found.Series), found.Checked, found.Bugs())
	return exitCode, errors.Join(compared.err, keepErr, s.write(c.Context, found.Checked, document, files))
}

// readPlatforms returns the sorted names that --platform lists, or none to mean all.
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
	slices.Sort(names)
	return slices.Compact(names), nil
}
