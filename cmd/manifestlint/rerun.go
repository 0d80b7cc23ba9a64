package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
)

// These flags bear on the verdict, and name no file.
var (
	verdictFlags = []string{"fail-on", "require", "disable"}
	roundFlags   = []string{"count", "jobs", "timeout", "offline", "offline-deny", "seed", "platform"}
)

// rerunOf gathers what the evidence needs, so that the run can be repeated from it alone.
func rerunOf(c *cli.Context, s *settings) report.Rerun {
	rerun := report.Rerun{
		VerdictFlags: flagsGiven(c, verdictFlags),
		FileFlags:    flagsGiven(c, []string{"config", "installer-policy", "schemas"}),
		Config:       s.config.Text,
		Schemas:      c.StringSlice("schemas"),
		Inputs:       slices.Concat(c.Args().Slice(), c.StringSlice("install-config"), c.StringSlice("installer-policy"), c.StringSlice("schemas"), []string{c.String("config")}),
	}
	for _, objects := range s.lint.InstallerPolicies {
		var documents []string
		for _, object := range objects {
			documents = append(documents, object.Root.YAML())
		}
		rerun.Policies = append(rerun.Policies, strings.Join(documents, "---\n"))
	}
	if c.Command.Name != "check" {
		rerun.RoundFlags, rerun.Matrix = flagsGiven(c, roundFlags), matrixOf(c)
		rerun.Environment = installer.PublishableSettings(os.Environ())
	}
	return rerun
}

func flagsGiven(c *cli.Context, names []string) []string {
	var words []string
	for _, name := range names {
		if !c.IsSet(name) {
			continue
		}
		values := c.StringSlice(name)
		if values == nil {
			values = []string{fmt.Sprint(c.Value(name))}
		}
		for _, value := range values {
			words = append(words, "--"+name+"="+value)
		}
	}
	return words
}
