package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/config"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/evidence"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/parallel"
	"github.com/manifestlint/manifestlint/lint/release"
	"github.com/manifestlint/manifestlint/lint/schema"
)

// settings are what the commands that run rules share. They are validated before any work starts.
type settings struct {
	checkerOptions checker.Options
	failOn         lint.Severity
	format         string
	colour         bool
	verbose        bool
	hasReleaseFlag bool
	config         *config.Config
	baseline       baselineSettings
	artifactDir    string
	invocationID   string
	// rerun says how to run again from the evidence.
	rerun evidence.Rerun
	// chosenFlags have the values that were chosen at random. The user must add them to repeat the run.
	chosenFlags []string
	// unreadable are the installer policies and the schemas that could not be read.
	unreadable []manifest.Problem
}

// readSettings reads the flags of lintFlags. The ownRules are rules without a check, whose findings the command reports itself.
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
	s.baseline, err = readBaseline(c)
	if err != nil {
		return nil, err
	}
	s.readPolicies(c.Context, c.StringSlice("installer-policy"))
	s.rerun = rerunOf(c, s)
	if s.artifactDir != "" {
		s.checkerOptions.KeepEvidence = true
		s.invocationID = invocationID(c)
		if err := report.PrepareArtifacts(s.artifactDir); err != nil {
			return nil, fmt.Errorf("cannot write to the artifact directory: %w", err)
		}
	}

	return s, nil
}

// readRules reads the flags of ruleFlags.
func (s *settings) readRules(c *cli.Context, ownRules []string) error {
	file, err := readConfig(c)
	if err != nil {
		return err
	}
	s.config = file
	// If a signal kept the config file from being read, its rules only seem to be unknown.
	if err := s.chooseRules(c, ownRules); err != nil && c.Err() == nil {
		return err
	}
	s.readSchemas(c.Context, c.StringSlice("schemas"))
	s.checkerOptions.Ignores = file.Ignores
	s.checkerOptions.Fields = file.Fields
	s.hasReleaseFlag = c.IsSet("release")
	s.checkerOptions.Assumed, err = readTarget(c, file)
	return err
}

// readTarget reads --release, which overrides the config file's.
func readTarget(c *cli.Context, file *config.Config) (release.Target, error) {
	version := file.Release
	if c.IsSet("release") {
		given, ok := release.Parse(c.String("release"))
		if !ok {
			return release.Target{}, fmt.Errorf("--release is %q; it must be an OpenShift release, such as 4.18", c.String("release"))
		}
		version = given
	}
	target := release.Exactly(version)
	target.FeatureSet = file.FeatureSet
	return target, nil
}

// readConfig reads the config file. It returns the defaults if there is none,
// or if a signal interrupts the reading, so that there can still be a report.
func readConfig(c *cli.Context) (*config.Config, error) {
	path := c.String("config")
	if !c.IsSet("config") {
		path = config.Find()
		if path == "" {
			return config.Default(builtInRules()), nil
		}
	}
	file, err := parallel.Await(c.Context, func() (*config.Config, error) { return config.Load(path, builtInRules()) })
	if errors.Is(err, context.Canceled) {
		return config.Default(builtInRules()), nil
	}
	return file, err
}

// chooseRules reads --disable and --require, and enables the other rules that this command can check.
func (s *settings) chooseRules(c *cli.Context, ownRules []string) error {
	disabled, err := readRuleIDs(c, "disable", s.config.Rules)
	if err != nil {
		return err
	}
	disabled = append(disabled, s.config.Disable...)
	s.checkerOptions.Require, err = readRuleIDs(c, "require", s.config.Rules)
	if err != nil {
		return err
	}
	for _, id := range s.checkerOptions.Require {
		if slices.Contains(disabled, id) {
			return fmt.Errorf("%s is both required and disabled", id)
		}
	}

	s.checkerOptions.AlsoKeep = lint.StandaloneReads(builtInRules())
	for _, rule := range s.config.Rules {
		canRun := rule.Check != nil || rule.CheckSeries != nil || slices.Contains(ownRules, rule.ID)
		if canRun && !slices.Contains(disabled, rule.ID) {
			s.checkerOptions.Rules = append(s.checkerOptions.Rules, rule)
		}
	}
	return nil
}

// readRuleIDs reads a flag that lists rules.
func readRuleIDs(c *cli.Context, flag string, known []lint.Rule) ([]string, error) {
	ids := listFlag(c, flag)
	for _, id := range ids {
		if _, err := config.FindRule(known, id); err != nil {
			return nil, fmt.Errorf("--%s: %w", flag, err)
		}
	}
	return ids, nil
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
	s.checkerOptions.Schemas = schemas
}

// readPolicies reads the files of --installer-policy. It uses all or none, since a part would seem to lack what the rest grants.
func (s *settings) readPolicies(ctx context.Context, paths []string) {
	var policies [][]*manifest.Object
	for _, path := range paths {
		objects, err := parallel.Await(ctx, func() ([]*manifest.Object, error) { return readPolicy(path) })
		if err != nil {
			s.unreadable = append(s.unreadable, manifest.ProblemOf(err))
			continue
		}
		policies = append(policies, objects)
	}
	if len(policies) == len(paths) {
		s.checkerOptions.InstallerPolicies = policies
	}
}

func readPolicy(path string) ([]*manifest.Object, error) {
	data, err := input.ReadFile(path)
	if err != nil {
		return nil, err
	}
	objects, err := manifest.Parse(path, data)
	if err != nil {
		return nil, err
	}
	if len(objects) == 0 {
		return nil, &manifest.Problem{
			Kind:     manifest.ProblemInvalid,
			Position: manifest.Position{File: path},
			Message:  "--installer-policy: the file holds no IAM policy",
		}
	}
	return objects, nil
}

// newChecker returns a checker that already has an error for each policy or schema that could not be read.
func (s *settings) newChecker() *checker.Checker {
	check := checker.New(s.checkerOptions)
	for _, problem := range s.unreadable {
		check.AddProblem(problem)
	}
	return check
}
