package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/mattn/go-isatty"
	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/config"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/evidence"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/parallel"
	"github.com/manifestlint/manifestlint/lint/schema"
)

// settings are what the commands that run rules share. They are validated before any work starts.
type settings struct {
	lint         checker.Options
	failOn       lint.Severity
	format       string
	colour       bool
	verbose      bool
	config       *config.Config
	artifactDir  string
	invocationID string
	// rerun says how to run again from the evidence.
	rerun evidence.Rerun
	// chosenFlags are what the user left to chance, and must give to repeat the run.
	chosenFlags []string
	// unreadable are the installer policies and the schemas that could not be read.
	unreadable []manifest.Problem
}

func lintFlags(formats []string) []cli.Flag {
	return slices.Concat([]cli.Flag{
		&cli.StringFlag{Name: "format", Value: "text", Usage: "write `FORMAT` to standard output: " + strings.Join(formats, ", ")},
		&cli.StringFlag{Name: "fail-on", Value: "error", Usage: "exit 1 from this `SEVERITY` up: error, warning, info or never"},
		&cli.StringSliceFlag{Name: "require", Usage: "exit 2 if `RULE` was skipped, or was not checked in some series"},
	}, ruleFlags(), []cli.Flag{
		&cli.StringSliceFlag{Name: "installer-policy", KeepSpace: true, TakesFile: true, Usage: "hold the IAM policy in `FILE` against what each install-config needs"},
		&cli.StringFlag{Name: "artifact-dir", EnvVars: []string{"ARTIFACT_DIR"}, TakesFile: true, Usage: "also write every report, and redacted evidence, to `DIR`"},
		colourFlag(),
		&cli.BoolFlag{Name: "verbose", Usage: "list every finding, and each rule's outcome", DisableDefaultText: true},
	})
}

func ruleFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{Name: "disable", Usage: "do not run `RULE`"},
		configFlag(),
		&cli.StringSliceFlag{Name: "schemas", KeepSpace: true, TakesFile: true, Usage: "judge objects by the CRDs in `PATH`, a file or a tree, with their CEL rules"},
	}
}

func colourFlag() cli.Flag {
	return &cli.StringFlag{Name: "color", Value: "auto", Usage: "`WHEN` to use colour: auto, always or never"}
}

func textOrJSONFlag() cli.Flag {
	return &cli.StringFlag{Name: "format", Value: "text", Usage: "write `FORMAT` to standard output: text or json"}
}

func readStyle(c *cli.Context, formats ...string) (format string, colour bool, err error) {
	format, err = oneOf(c, "format", formats...)
	if err != nil {
		return "", false, err
	}
	colour, err = readColour(c)
	return format, colour, err
}

func readColour(c *cli.Context) (bool, error) {
	when, err := oneOf(c, "color", "auto", "always", "never")
	return when == "always" || when == "auto" && os.Getenv("NO_COLOR") == "" && isTerminal(os.Stdout), err
}

func isTerminal(file *os.File) bool {
	return os.Getenv("TERM") != "dumb" && isatty.IsTerminal(file.Fd())
}

// readSettings takes the rules with no check of their own that the command reports itself.
func readSettings(c *cli.Context, formats []string, ownRules ...string) (*settings, error) {
	format, colour, err := readStyle(c, formats...)
	if err != nil {
		return nil, err
	}
	failOn, err := readFailOn(c)
	if err != nil {
		return nil, err
	}
	s := &settings{format: format, colour: colour, failOn: failOn, verbose: c.Bool("verbose"), artifactDir: c.String("artifact-dir")}
	if err := s.readRules(c, ownRules); err != nil {
		return nil, err
	}
	s.readPolicies(c.Context, c.StringSlice("installer-policy"))
	s.rerun = rerunOf(c, s)
	if s.artifactDir != "" {
		s.lint.KeepEvidence = true
		s.invocationID = invocationID(c)
		if err := report.PrepareArtifacts(s.artifactDir); err != nil {
			return nil, fmt.Errorf("cannot write to the artifact directory: %w", err)
		}
	}
	return s, nil
}

// readRules reads what ruleFlags declares.
func (s *settings) readRules(c *cli.Context, ownRules []string) (err error) {
	if s.config, err = readConfig(c); err != nil {
		return err
	}
	// With the file unread, a rule of its own would seem unknown.
	if err := s.chooseRules(c, ownRules); err != nil && c.Err() == nil {
		return err
	}
	s.readSchemas(c.Context, c.StringSlice("schemas"))
	s.lint.Ignores, s.lint.Fields = s.config.Ignores, s.config.Fields
	return nil
}

func readFailOn(c *cli.Context) (lint.Severity, error) {
	name, severity := c.String("fail-on"), failNever
	if name == "never" {
		return severity, nil
	}
	if err := severity.UnmarshalText([]byte(name)); err != nil {
		return 0, fmt.Errorf("--fail-on is %q; use one of error, warning, info, never", name)
	}
	return severity, nil
}

// readPolicies uses all of the files or none, since a part would seem to lack what the rest grants.
func (s *settings) readPolicies(ctx context.Context, paths []string) {
	earlier := len(s.unreadable)
	for _, path := range paths {
		objects, err := parallel.Await(ctx, func() ([]*manifest.Object, error) { return readPolicy(path) })
		if err != nil {
			s.unreadable = append(s.unreadable, manifest.ProblemOf(err))
		}
		s.lint.InstallerPolicies = append(s.lint.InstallerPolicies, objects)
	}
	if len(s.unreadable) > earlier {
		s.lint.InstallerPolicies = nil
	}
}

func (s *settings) readSchemas(ctx context.Context, paths []string) {
	if len(paths) == 0 {
		return
	}
	schemas, err := parallel.Await(ctx, func() (*schema.Library, error) { return checker.ReadSchemas(paths) })
	if err != nil {
		problem := manifest.ProblemOf(err)
		problem.Message = "--schemas: " + problem.Message
		s.unreadable = append(s.unreadable, problem)
		return
	}
	s.lint.Schemas = schemas
}

func readPolicy(path string) ([]*manifest.Object, error) {
	data, err := input.ReadFile(path)
	if err != nil {
		return nil, err
	}
	objects, err := manifest.Parse(path, data)
	if err == nil && len(objects) == 0 {
		err = &manifest.Problem{Kind: manifest.ProblemInvalid, Position: manifest.Position{File: path}, Message: "--installer-policy: the file holds no IAM policy"}
	}
	return objects, err
}

func (s *settings) newLinter() *checker.Checker {
	linter := checker.New(s.lint)
	for _, problem := range s.unreadable {
		linter.Fail(problem)
	}
	return linter
}

const defaultConfig = ".manifestlint.yaml"

func configFlag() cli.Flag {
	return &cli.StringFlag{Name: "config", Value: defaultConfig, TakesFile: true, Usage: "read settings and rules of your own from `FILE`"}
}

// readConfig gives the defaults if a signal cuts the reading short, so that there can still be a report.
func readConfig(c *cli.Context) (*config.Config, error) {
	if _, err := os.Lstat(defaultConfig); err != nil && !c.IsSet("config") {
		return config.Default(builtInRules()), nil
	}
	path := c.String("config")
	file, err := parallel.Await(c.Context, func() (*config.Config, error) { return config.Load(path, builtInRules()) })
	if errors.Is(err, context.Canceled) {
		return config.Default(builtInRules()), nil
	}
	return file, err
}

func (s *settings) chooseRules(c *cli.Context, ownRules []string) error {
	all := s.config.Rules
	disabled, err := ruleFlag(c, "disable", all)
	if err != nil {
		return err
	}
	disabled = append(disabled, s.config.Disable...)
	s.lint.Require, err = ruleFlag(c, "require", all)
	if err != nil {
		return err
	}
	for _, id := range s.lint.Require {
		if slices.Contains(disabled, id) {
			return fmt.Errorf("%s is both required and disabled", id)
		}
	}
	s.lint.AlsoKeep = lint.StandaloneReads(builtInRules())
	s.lint.Rules = slices.DeleteFunc(all, func(rule lint.Rule) bool {
		canRun := rule.Check != nil || rule.CheckSeries != nil || slices.Contains(ownRules, rule.ID)
		return !canRun || slices.Contains(disabled, rule.ID)
	})
	return nil
}

func ruleFlag(c *cli.Context, flag string, all []lint.Rule) ([]string, error) {
	var ids []string
	for _, id := range listFlag(c, flag) {
		index, err := config.FindRule(all, id)
		if err != nil {
			return nil, fmt.Errorf("--%s: %w", flag, err)
		}
		ids = append(ids, all[index].ID)
	}
	return ids, nil
}
