package main

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/rules"
)

func rulesCommand() *cli.Command {
	return &cli.Command{
		Name:      "rules",
		Usage:     "list the rules, or explain one",
		ArgsUsage: "[RULE]",
		Description: `Examples:
  manifestlint rules
  manifestlint rules zone-mismatch`,
		Flags: []cli.Flag{textOrJSONFlag(), colourFlag()},
	}
}

func runRules(c *cli.Context) (int, error) {
	format, colour, err := readStyle(c, "text", "json")
	if err != nil {
		return 0, err
	}
	chosen := rules.All()
	if c.NArg() > 1 {
		return 0, errors.New("rules explains one rule at a time")
	}
	if c.Args().Present() {
		index := slices.Index(ruleIDs(chosen), c.Args().First())
		if index < 0 {
			return 0, unknownName("rule", c.Args().First(), ruleIDs(chosen))
		}
		chosen = chosen[index : index+1]
	}
	switch {
	case format == "json":
		return exitOK, writeStdout(report.RulesJSON(chosen))
	case c.Args().Present():
		return exitOK, writeStdout(report.Explain(chosen[0], colour))
	}
	return exitOK, writeStdout(report.RuleList(chosen, colour))
}
