// Package config reads .manifestlint.yaml.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/hunt"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Config is what a file asks for.
type Config struct {
	// Rules are the built-in ones and then the user's own, with their severities overridden.
	Rules    []lint.Rule
	Disable  []string
	Ignores  []lint.Ignore
	Fields   []cluster.Field
	Examples hunt.Examples
	// JUnitSuite and JUnitPrefix name the suite, and start the name of each case.
	JUnitSuite, JUnitPrefix string
	// Path is the file's name, and Text is the file as the evidence keeps it. Both are empty if there is no file.
	Path, Text string

	environments []environment
}

// Default is the config of a user who has no file.
func Default(builtIn []lint.Rule) *Config { return &Config{Rules: builtIn, JUnitSuite: "manifestlint"} }

// Load reads a file. Its error gives every mistake, each with its line.
func Load(path string, builtIn []lint.Rule) (*Config, error) {
	data, err := input.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parse(path, data, builtIn)
}

func parse(path string, data []byte, builtIn []lint.Rule) (*Config, error) {
	root, err := manifest.ParseSettings(path, data)
	if err != nil {
		return nil, err
	}
	r := reader{Config: Default(slices.Clone(builtIn))}
	r.Path = path
	r.allow(root, "disable", "severity", "ignore", "junit", "rules", "fields", "series", "examples")
	for _, entry := range r.list(root.Key("rules")) {
		r.addRule(entry)
	}
	for _, entry := range r.list(root.Key("disable")) {
		r.Disable = append(r.Disable, r.ruleID(entry))
	}
	for _, entry := range r.entries(root.Key("severity")) {
		if index := r.ruleIndex(entry.Name(), entry.KeyPosition()); index >= 0 {
			rule := &r.Rules[index]
			rule.Severity, rule.Usual, rule.InRound = r.severity(entry), 0, 0
		}
	}
	r.addIgnores(root.Key("ignore"), "")
	for _, entry := range r.entries(root.Key("series")) {
		r.addSeries(entry)
	}
	for _, entry := range r.list(root.Key("fields")) {
		r.addField(entry)
	}
	r.addExamples(root.Key("examples"))
	junit := root.Key("junit")
	r.allow(junit, "suite", "prefix")
	r.JUnitSuite, r.JUnitPrefix = cmp.Or(r.text(junit.Key("suite")), r.JUnitSuite), r.text(junit.Key("prefix"))
	r.Text = r.publishable(root)
	return r.Config, errors.Join(r.mistakes...)
}

// A reader carries on past a mistake, so that one run shows them all.
type reader struct {
	*Config
	mistakes []error
}

func (r *reader) fail(at manifest.Position, format string, args ...any) {
	r.mistakes = append(r.mistakes, fmt.Errorf("%s: %s", at.Place(), fmt.Sprintf(format, args...)))
}

func (r *reader) entries(node *manifest.Node) []*manifest.Node {
	if node.IsSet() && !node.IsMap() {
		r.fail(node.Position(), "%s must be a map", node.Path().String())
		return nil
	}
	return node.Children()
}

func (r *reader) allow(node *manifest.Node, keys ...string) {
	for _, entry := range r.entries(node) {
		if !slices.Contains(keys, entry.Name()) {
			nearest, _ := manifest.Nearest(entry.Name(), keys)
			r.fail(entry.KeyPosition(), "unknown key %q; the nearest is %q", entry.Name(), nearest)
		}
	}
}

func (r *reader) list(node *manifest.Node) []*manifest.Node {
	if node.IsSet() && !node.IsList() {
		r.fail(node.Position(), "%s must be a list", node.Path().String())
	}
	return node.Items()
}

func (r *reader) text(node *manifest.Node) string {
	if node.IsSet() && !node.IsScalar() {
		r.fail(node.Position(), "%s must be text; put it in quotes", node.Path().String())
	}
	return node.Text()
}

func (r *reader) required(node *manifest.Node) string {
	text := strings.TrimSpace(r.text(node))
	if text == "" && !node.IsMap() && !node.IsList() {
		r.fail(node.Position(), "%s is required", node.Path().String())
	}
	return text
}

func (r *reader) severity(node *manifest.Node) (severity lint.Severity) {
	if err := severity.UnmarshalText([]byte(node.Text())); err != nil {
		r.fail(node.Position(), "%v", err)
	}
	return severity
}

func (r *reader) ruleID(node *manifest.Node) string {
	id := r.required(node)
	if id != "" {
		r.ruleIndex(id, node.Position())
	}
	return id
}

func (r *reader) ruleIndex(id string, at manifest.Position) int {
	index, err := FindRule(r.Rules, id)
	if err != nil {
		r.fail(at, "%v", err)
	}
	return index
}

// FindRule gives a rule's index, or -1 and an error that names the nearest id.
func FindRule(rules []lint.Rule, id string) (int, error) {
	ids := make([]string, len(rules))
	for i, rule := range rules {
		ids[i] = rule.ID
		if rule.ID == id {
			return i, nil
		}
	}
	nearest, _ := manifest.Nearest(id, ids)
	return -1, fmt.Errorf("unknown rule %q; the nearest is %q", id, nearest)
}
