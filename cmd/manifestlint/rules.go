package main

import (
	"errors"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/config"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/rules"
)

// builtInRules returns the rules about manifests, and those about installer runs.
func builtInRules() []lint.Rule { return append(rules.All(), rules.OfRuns()...) }

func rulesCommand() *cli.Command {
	return &cli.Command{
		Name:      "rules",
		Usage:     "list the rules, or explain one",
		ArgsUsage: "[RULE]",
		Description: `Examples:
  manifestlint rules
  manifestlint rules zone-mismatch`,
		Flags: []cli.Flag{
			textOrJSONFlag(),
			configFlag(),
			colourFlag(),
			&cli.BoolFlag{Name: "notices", Usage: "print the licences of the built-in schemas and IAM data", DisableDefaultText: true},
		},
	}
}

func runRules(c *cli.Context) (int, error) {
	if c.Bool("notices") {
		return exitOK, writeStdout(c.Context, []byte(rules.Notices()))
	}
	format, colour, err := readStyle(c, "text", "json")
	if err != nil {
		return 0, err
	}
	file, err := readConfig(c)
	if err != nil {
		return 0, err
	}
	if c.Err() != nil {
		return exitInstaller, errors.New("interrupted")
	}
	if c.NArg() > 1 {
		return 0, errors.New("rules explains one rule at a time")
	}
	chosen := file.Rules
	if c.Args().Present() {
		index, err := config.FindRule(chosen, c.Args().First())
		if err != nil {
			return 0, err
		}
		chosen = chosen[index : index+1]
	}
	switch {
	case format == "json":
		return exitOK, writeStdout(c.Context, report.RulesJSON(chosen))
	case c.Args().Present():
		return exitOK, writeStdout(c.Context, report.Explain(chosen[0], colour))
	}
	return exitOK, writeStdout(c.Context, report.RuleList(chosen, colour))
}
