package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An action returns the exit code. An error means bad usage, or a report that could not be written.
type action func(*cli.Context) (int, error)

func newApp(exitCode *int) *cli.App {
	// Left alone, urfave/cli prints help to standard output on a bad flag, and exits by itself.
	usageError := func(_ *cli.Context, err error, _ bool) error { return fmt.Errorf("%w; see --help", err) }
	with := func(command *cli.Command, act action) *cli.Command {
		command.OnUsageError, command.HideHelpCommand = usageError, true
		command.Action = func(c *cli.Context) (err error) {
			*exitCode, err = act(c)
			return err
		}
		return command
	}
	return &cli.App{
		Name:      "manifestlint",
		Usage:     "check the output of \"openshift-install create manifests\"",
		UsageText: "manifestlint COMMAND [flags] [arguments]",
		Description: `Exit codes: 0 checked and sound; 1 findings, or changes; 2 could not check;
3 the installer failed, or the run was interrupted.

Examples:
  manifestlint check install-dir
  manifestlint fix install-dir --from cpms
  manifestlint repeat -c install-config.yaml -n 10
  manifestlint rehearse --base ./main-build --installer ./pr-build --offline
  manifestlint hunt --platform gcp
  manifestlint diff rounds-main rounds-pr`,
		Version: toolVersion(),
		Commands: []*cli.Command{
			with(checkCommand(), runCheck),
			with(fixCommand(), runFix),
			with(repeatCommand(), runRepeat),
			with(rehearseCommand(), runRehearse),
			with(huntCommand(), runHunt),
			with(diffCommand(), runDiff),
			with(rulesCommand(), runRules),
			with(completionCommand(), runCompletion),
		},
		Action:                    refuseCommand,
		OnUsageError:              usageError,
		ExitErrHandler:            func(*cli.Context, error) {},
		HideHelpCommand:           true,
		DisableSliceFlagSeparator: true, // a path may hold a comma
	}
}

func refuseCommand(c *cli.Context) error {
	var names []string
	for _, command := range c.App.VisibleCommands() {
		names = append(names, command.Name)
	}
	if !c.Args().Present() {
		return errors.New("name a command: " + strings.Join(names, ", ") + "; see --help")
	}
	nearest, _ := manifest.Nearest(c.Args().First(), names)
	return fmt.Errorf("unknown command %q; the nearest is %q", c.Args().First(), nearest)
}

func oneOf(c *cli.Context, flag string, choices ...string) (string, error) {
	if value := c.String(flag); slices.Contains(choices, value) {
		return value, nil
	}
	return "", fmt.Errorf("--%s is %q; use one of %s", flag, c.String(flag), strings.Join(choices, ", "))
}
