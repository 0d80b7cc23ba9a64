package config

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A seriesVariable is an environment variable for the series whose labels match a pattern.
type seriesVariable struct {
	pattern string
	// entry has the variable's name as its key.
	entry *manifest.Node
}

// EnvOf returns the variables that the file adds to the installer's environment for one series, as NAME=value.
func (c *Config) EnvOf(label string) []string {
	var env []string
	for _, v := range c.variables {
		matches, _ := path.Match(v.pattern, label) // addSeries has checked the pattern
		if matches {
			env = append(env, v.entry.Name()+"="+v.entry.Text())
		}
	}
	return env
}

// CheckUntrusted returns an error if the file sets a variable that is not the installer's own. A variable such as
// LD_PRELOAD runs other code, so a file that merely lies in the working directory must not be able to set one.
func (c *Config) CheckUntrusted() error {
	const format = "%s: cannot set %s: a config file that was found automatically may set only %s* variables; if you trust it, add --config %s"
	var errs []error
	for _, v := range c.variables {
		if !strings.HasPrefix(v.entry.Name(), installer.VariablePrefix) {
			errs = append(errs, fmt.Errorf(format, v.entry.KeyPosition().Place(), v.entry.Name(), installer.VariablePrefix, c.Path))
		}
	}
	return errors.Join(errs...)
}

// publishableText returns the file for the evidence, without its comments and without the variables that could be secret.
func (c *Config) publishableText(root *manifest.Node) string {
	const noteFormat = "# %q is left out of series %q, since it could be secret. Export it before you run reproduce.sh.\n"
	var omitted []*manifest.Node
	var notes strings.Builder
	for _, v := range c.variables {
		if !installer.IsPublishable(v.entry.Name(), v.entry.Text()) {
			omitted = append(omitted, v.entry)
			fmt.Fprintf(&notes, noteFormat, v.entry.Name(), v.pattern)
		}
	}
	redact := manifest.NewRedactor(nil)
	return notes.String() + redact(root.YAMLWithout(omitted))
}

// addSeries reads the ignores and the variables for the series that match the entry's key.
func (r *reader) addSeries(entry *manifest.Node) {
	pattern := entry.Name()
	if _, err := path.Match(pattern, ""); err != nil || pattern == "" {
		r.fail(entry.KeyPosition(), "%q is not a series name, or a pattern such as aws-*", pattern)
	}
	r.allowKeys(entry, "env", "ignore")
	r.addIgnores(entry.Key("ignore"), pattern)
	for _, variable := range r.entries(entry.Key("env")) {
		r.addVariable(pattern, variable)
	}
}

func (r *reader) addVariable(pattern string, entry *manifest.Node) {
	name := entry.Name()
	if name == "" || strings.ContainsAny(name, "=\x00") {
		r.fail(entry.KeyPosition(), "%q is not a valid name for an environment variable", name)
		return
	}
	if installer.NamesASecret(name) {
		r.fail(entry.KeyPosition(), "%s may be a secret, and this file goes into the evidence; set it in your own environment", name)
		return
	}
	r.text(entry) // reports a value that is a map or a list
	r.variables = append(r.variables, seriesVariable{pattern: pattern, entry: entry})
}
