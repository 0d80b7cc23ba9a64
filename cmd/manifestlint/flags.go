package main

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-isatty"
	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/config"
	"github.com/manifestlint/manifestlint/lint"
)

// lintFlags returns the flags of the commands that run rules and write reports.
func lintFlags(formats []string) []cli.Flag {
	return slices.Concat([]cli.Flag{
		&cli.StringFlag{
			Name:  "format",
			Value: "text",
			Usage: "output `FORMAT`: " + strings.Join(formats, ", "),
		},
		&cli.StringFlag{
			Name:  "fail-on",
			Value: "error",
			Usage: "lowest `SEVERITY` that exits 1: error, warning, info or never",
		},
		&cli.StringSliceFlag{Name: "require", Usage: "exit 2 unless `RULE` could be checked everywhere"},
	}, ruleFlags(), []cli.Flag{
		&cli.StringSliceFlag{
			Name:      "installer-policy",
			KeepSpace: true,
			TakesFile: true,
			Usage:     "check that the AWS IAM policy in `FILE` allows what each install-config needs",
		},
		&cli.StringFlag{
			Name:      "artifact-dir",
			EnvVars:   []string{"ARTIFACT_DIR"},
			TakesFile: true,
			Usage:     "also write the JUnit, HTML, JSON and SARIF reports and redacted evidence to `DIR`",
		},
		colourFlag(),
		&cli.BoolFlag{Name: "verbose", Usage: "show every finding and remark, the statistics, and each rule's result", DisableDefaultText: true},
	})
}

// ruleFlags returns the flags that choose and configure the rules.
func ruleFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{Name: "disable", Usage: "do not run `RULE`"},
		configFlag(),
		&cli.StringSliceFlag{
			Name:      "schemas",
			KeepSpace: true,
			TakesFile: true,
			Usage:     "validate objects against the CRDs in the file or directory `PATH`, including their CEL rules",
		},
	}
}

func releaseFlag() cli.Flag {
	return &cli.StringFlag{
		Name:        "release",
		DefaultText: "any supported release",
		Usage:       "check input that does not state its OpenShift release against `X.Y`, such as 4.18",
	}
}

func colourFlag() cli.Flag {
	return &cli.StringFlag{Name: "color", Value: "auto", Usage: "`WHEN` to use colour: auto, always or never"}
}

func textOrJSONFlag() cli.Flag {
	return &cli.StringFlag{Name: "format", Value: "text", Usage: "output `FORMAT`: text or json"}
}

func configFlag() cli.Flag {
	return &cli.StringFlag{
		Name:        "config",
		DefaultText: "the nearest " + config.FileName + " in this Git repository",
		TakesFile:   true,
		Usage:       "read settings, ignore entries and custom rules from `FILE`",
	}
}

// readStyle reads --format, which must be one of the formats, and --color.
func readStyle(c *cli.Context, formats ...string) (format string, colour bool, err error) {
	format, err = oneOf(c, "format", formats...)
	if err != nil {
		return "", false, err
	}
	colour, err = readColour(c)
	return format, colour, err
}

// readColour reports whether standard output is to have colour.
func readColour(c *cli.Context) (bool, error) {
	when, err := oneOf(c, "color", "auto", "always", "never")
	if err != nil {
		return false, err
	}
	if when == "auto" {
		return os.Getenv("NO_COLOR") == "" && isTerminal(os.Stdout), nil
	}
	return when == "always", nil
}

func isTerminal(file *os.File) bool {
	return os.Getenv("TERM") != "dumb" && isatty.IsTerminal(file.Fd())
}

func readFailOn(c *cli.Context) (lint.Severity, error) {
	name := c.String("fail-on")
	if name == "never" {
		return failNever, nil
	}
	var severity lint.Severity
	if err := severity.UnmarshalText([]byte(name)); err != nil {
		return 0, fmt.Errorf("--fail-on is %q; use one of error, warning, info, never", name)
	}
	return severity, nil
}

// oneOf reads a flag whose value must be one of the choices.
func oneOf(c *cli.Context, flag string, choices ...string) (string, error) {
	value := c.String(flag)
	if !slices.Contains(choices, value) {
		return "", fmt.Errorf("--%s is %q; use one of %s", flag, value, strings.Join(choices, ", "))
	}
	return value, nil
}

// readPositive reads a flag whose value must be a whole number above zero.
func readPositive(c *cli.Context, flag string) (int, error) {
	number, err := strconv.ParseInt(c.String(flag), 10, 32)
	if err != nil || number < 1 {
		return 0, fmt.Errorf("--%s is %q; it must be a whole number of 1 or more", flag, c.String(flag))
	}
	return int(number), nil
}

// listFlag reads a flag that may be repeated, or hold several values with commas.
func listFlag(c *cli.Context, flag string) []string {
	var values []string
	for _, list := range c.StringSlice(flag) {
		for value := range strings.SplitSeq(list, ",") {
			values = append(values, strings.TrimSpace(value))
		}
	}
	return values
}
