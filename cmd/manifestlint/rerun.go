package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/evidence"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
)

var (
	// verdictFlags and roundFlags bear on the verdict, and name no file. Only the commands that run the installer have roundFlags.
	verdictFlags = []string{"fail-on", "require", "disable", "release"}
	roundFlags   = []string{"count", "stage", "jobs", "timeout", "offline", "offline-deny", "seed", "platform", "setting"}
	// fileFlags bear on the verdict too, and name files.
	fileFlags = []string{"config", "installer-policy", "schemas"}
	// directoryFlags name directories that only this run may write to.
	directoryFlags = []string{"artifact-dir", "keep"}
	// neutralFlags change nothing in the artifacts.
	neutralFlags = []string{"format", "color", "verbose", "artifact-dir", "keep", "jobs"}
)

// rerunOf returns what the flags contribute to the evidence, so that the run can be repeated from that alone.
func rerunOf(c *cli.Context, s *settings) evidence.Rerun {
	rerun := evidence.Rerun{
		VerdictFlags: flagsGiven(c, verdictFlags...),
		FailOn:       s.failOn,
		FileFlags:    flagsGiven(c, fileFlags...),
		Config:       s.config.Text,
		Schemas:      c.StringSlice("schemas"),
		Inputs:       inputPaths(c, s.config.Path),
	}
	for _, objects := range s.checkerOptions.InstallerPolicies {
		var documents []string
		for _, object := range objects {
			documents = append(documents, object.Root.YAML())
		}
		rerun.Policies = append(rerun.Policies, strings.Join(documents, "---\n"))
	}
	if hasFlag(c.Command, "seed") {
		rerun.RoundFlags = flagsGiven(c, roundFlags...)
		rerun.Matrix = matrixOf(c)
		rerun.Environment = installer.PublishableSettings(os.Environ())
	}
	return rerun
}

// rerunWith completes the result of rerunOf with what is known only after the run.
func (s *settings) rerunWith(generated []*repeat.Series) evidence.Rerun {
	rerun := s.rerun
	rerun.Command = s.commandLine()
	rerun.RoundFlags = slices.Concat(rerun.RoundFlags, s.chosenFlags)
	rerun.Series = map[string]evidence.Series{}
	for _, series := range generated {
		rerun.Series[series.ID] = evidence.Series{
			InstallConfig: series.InstallConfig,
			FailedLog:     series.FailedLog,
			IsBuiltIn:     series.IsBuiltIn,
		}
	}
	return rerun
}

// inputPaths returns every path that the command reads.
func inputPaths(c *cli.Context, configPath string) []string {
	return slices.Concat(
		c.Args().Slice(),
		c.StringSlice("install-config"),
		c.StringSlice("installer-policy"),
		c.StringSlice("schemas"),
		[]string{configPath},
	)
}

func hasFlag(command *cli.Command, name string) bool {
	for _, flag := range command.Flags {
		if flag.Names()[0] == name {
			return true
		}
	}
	return false
}

// flagsGiven returns those of the flags that the user set, as --name=value.
func flagsGiven(c *cli.Context, names ...string) []string {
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

// commandLine returns a shell command that repeats this run, without its directoryFlags.
func (s *settings) commandLine() string {
	args := slices.Concat(os.Args[1:], s.chosenFlags)
	var kept []string
	for i := 0; i < len(args); i++ {
		name, _, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		isDirectoryFlag := strings.HasPrefix(args[i], "-") && slices.Contains(directoryFlags, name)
		if !isDirectoryFlag {
			kept = append(kept, args[i])
		} else if !hasValue {
			i++ // the next argument is the value
		}
	}
	return report.ShellCommand("manifestlint", kept...)
}

// invocationID identifies a command line, so that running it again replaces its reports and running another does not.
func invocationID(c *cli.Context) string {
	dir, _ := os.Getwd() // without one, only absolute paths can have been read
	words := append([]string{dir}, c.Args().Slice()...)
	for _, flag := range c.Command.Flags {
		name := flag.Names()[0]
		if !slices.Contains(neutralFlags, name) {
			words = append(words, flagsGiven(c, name)...)
		}
	}
	hash := sha256.Sum256([]byte(strings.Join(words, "\x00")))
	return fmt.Sprintf("%s-%.4x", c.Command.Name, hash)
}
