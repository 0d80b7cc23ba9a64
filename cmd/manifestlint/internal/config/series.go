package config

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An environment is one variable, for the series whose labels match a pattern.
type environment struct {
	pattern string
	// entry has the variable's name as its key.
	entry *manifest.Node
}

// EnvOf gives what the file adds to the installer's environment for one series, as NAME=value.
func (c *Config) EnvOf(label string) (variables []string) {
	for _, e := range c.environments {
		if matches, _ := path.Match(e.pattern, label); matches {
			variables = append(variables, e.entry.Name()+"="+e.entry.Text())
		}
	}
	return variables
}

// CheckUntrusted returns an error if the file sets a variable that is not the installer's own. A variable such as
// LD_PRELOAD runs other code, so a file that merely lies in the working directory must not be able to set one.
func (c *Config) CheckUntrusted() error {
	var errs []error
	for _, e := range c.environments {
		if !strings.HasPrefix(e.entry.Name(), installer.VariablePrefix) {
			errs = append(errs, fmt.Errorf("%s: cannot set %s: a config file that was not named may set only %s* variables; if you trust it, add --config %s",
				e.entry.KeyPosition().Place(), e.entry.Name(), installer.VariablePrefix, c.Path))
		}
	}
	return errors.Join(errs...)
}

// publishable writes the file out again for the evidence, without its comments and without the variables that could be secret.
func (c *Config) publishable(root *manifest.Node) string {
	var omitted []*manifest.Node
	var notes strings.Builder
	for _, e := range c.environments {
		if !installer.IsPublishable(e.entry.Name(), e.entry.Text()) {
			omitted = append(omitted, e.entry)
			fmt.Fprintf(&notes, "# %q is left out of series %q, since it could be secret. Export it before you run reproduce.sh.\n", e.entry.Name(), e.pattern)
		}
	}
	return notes.String() + manifest.NewRedactor(nil)(root.YAMLWithout(omitted))
}

func (r *reader) addSeries(entry *manifest.Node) {
	pattern := entry.Name()
	if _, err := path.Match(pattern, ""); err != nil || pattern == "" {
		r.fail(entry.KeyPosition(), "%q is no label, and no pattern such as aws-*", pattern)
	}
	r.allow(entry, "env", "ignore")
	r.addIgnores(entry.Key("ignore"), pattern)
	for _, variable := range r.entries(entry.Key("env")) {
		switch name := variable.Name(); {
		case name == "" || strings.ContainsAny(name, "=\x00"):
			r.fail(variable.KeyPosition(), "%q is no name of a variable", name)
		case installer.NamesASecret(name):
			r.fail(variable.KeyPosition(), "%s may be a secret, and this file goes into the evidence; set it in your own environment", name)
		default:
			r.text(variable) // reports a value that is a map or a list
			r.environments = append(r.environments, environment{pattern, variable})
		}
	}
}

func (r *reader) addIgnores(list *manifest.Node, series string) {
	for _, entry := range r.list(list) {
		r.allow(entry, "rule", "subject", "field", "reason")
		r.Ignores = append(r.Ignores, lint.Ignore{
			Rule: r.ruleID(entry.Key("rule")), Subject: r.text(entry.Key("subject")), Field: r.text(entry.Key("field")), Series: series,
			Reason: r.required(entry.Key("reason")), Position: entry.Position(),
		})
	}
}
