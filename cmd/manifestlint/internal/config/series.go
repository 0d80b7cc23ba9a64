package config

import (
	"path"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/rounds"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An environment is one variable, for the series whose labels match a pattern.
type environment struct{ pattern, variable string }

// EnvOf gives what the file adds to the installer's environment for one series, as NAME=value.
func (c *Config) EnvOf(label string) (variables []string) {
	for _, e := range c.environments {
		if matches, _ := path.Match(e.pattern, label); matches {
			variables = append(variables, e.variable)
		}
	}
	return variables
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
		case rounds.NamesASecret(name):
			r.fail(variable.KeyPosition(), "%s may be a secret, and this file goes into the evidence; set it in your own environment", name)
		default:
			r.environments = append(r.environments, environment{pattern, name + "=" + r.text(variable)})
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
