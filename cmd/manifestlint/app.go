package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An action runs a command, and returns the exit code. An error means bad usage, or a report that could not be written.
type action func(*cli.Context) (int, error)

// newApp returns the command line. The command that runs stores its exit code in exitCode.
func newApp(exitCode *int) *cli.App {
	return &cli.App{
		Name:      "manifestlint",
		Usage:     "check an OpenShift install-config, and the manifests that are generated from it",
		UsageText: "manifestlint COMMAND [flags] [arguments]",
		Description: `Exit codes: 0 checked and passed; 1 problems found (for diff, changes); 2 could not check;
3 the installer failed, or the run was interrupted.

Examples:
  manifestlint check install-config.yaml
  manifestlint check install-dir
  manifestlint fix install-dir --from cpms
  manifestlint repeat -c install-config.yaml -n 10
  manifestlint rehearse --base ./main-build --installer ./pr-build --offline
  manifestlint hunt --platform gcp
  manifestlint diff runs-main runs-pr`,
		Version: toolVersion(),
		Commands: []*cli.Command{
			withAction(checkCommand(), runCheck, exitCode),
			withAction(fixCommand(), runFix, exitCode),
			withAction(repeatCommand(), runRepeat, exitCode),
			withAction(rehearseCommand(), runRehearse, exitCode),
			withAction(huntCommand(), runHunt, exitCode),
			withAction(diffCommand(), runDiff, exitCode),
			withAction(rulesCommand(), runRules, exitCode),
			withAction(schemaCommand(), runSchema, exitCode),
			withAction(completionCommand(), runCompletion, exitCode),
		},
		Action: rejectUnknownCommand,
		// By default, urfave/cli prints help to standard output on a bad flag, and exits by itself.
		OnUsageError:              usageError,
		ExitErrHandler:            func(*cli.Context, error) {},
		HideHelpCommand:           true,
		DisableSliceFlagSeparator: true, // a path may hold a comma
	}
}

func withAction(command *cli.Command, act action, exitCode *int) *cli.Command {
	command.OnUsageError = usageError
	command.HideHelpCommand = true
	command.Action = func(c *cli.Context) error {
		code, err := act(c)
		*exitCode = code
		return err
	}
	return command
}

func usageError(_ *cli.Context, err error, _ bool) error {
	return fmt.Errorf("%w; see --help", err)
}

// rejectUnknownCommand runs if the arguments name no known command.
func rejectUnknownCommand(c *cli.Context) error {
	var names []string
	for _, command := range c.App.VisibleCommands() {
		names = append(names, command.Name)
	}
	if !c.Args().Present() {
		return errors.New("give a command: " + strings.Join(names, ", ") + "; see --help")
	}
	nearest, _ := manifest.Nearest(c.Args().First(), names)
	return fmt.Errorf("unknown command %q; did you mean %q?", c.Args().First(), nearest)
}
