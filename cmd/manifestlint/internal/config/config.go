// Package config reads and validates the config file, .manifestlint.yaml.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/hunt"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// A Config is what a file asks for.
type Config struct {
	// Rules are the built-in ones and then the user's own, with their severities overridden.
	Rules    []lint.Rule
	Disable  []string
	Ignores  []lint.Ignore
	Exclude  []input.Pattern
	Fields   []cluster.Field
	Examples hunt.Examples
	// Release and FeatureSet are for input that does not state its own. They may be zero.
	Release    release.Version
	FeatureSet release.FeatureSet
	// JUnitSuite and JUnitPrefix name the suite, and start the name of each case.
	JUnitSuite, JUnitPrefix string
	// Path is the file's name, and Text is the file as the evidence keeps it. Both are empty if there is no file.
	Path, Text string

	variables []seriesVariable
}

// Default returns the config of a user who has no file.
func Default(builtIn []lint.Rule) *Config {
	return &Config{Rules: builtIn, JUnitSuite: "manifestlint"}
}

// FileName is the name of a config file that is found without being named.
const FileName = ".manifestlint.yaml"

// Find returns the path of the nearest config file, or "". It looks in the working directory, and then in its parents up to the root
// of the Git repository. Outside a repository it looks no further, since a file in /tmp, say, could be anybody's and turn rules off.
func Find() string {
	root := cmp.Or(RepositoryRoot(), ".")
	for dir := "."; ; dir = filepath.Join(dir, "..") {
		if path := filepath.Join(dir, FileName); exists(path) {
			return path
		}
		if dir == root {
			return ""
		}
	}
}

// RepositoryRoot returns the relative path of the Git repository that holds the working directory, or "".
func RepositoryRoot() string {
	for dir := "."; ; dir = filepath.Join(dir, "..") {
		if exists(filepath.Join(dir, ".git")) {
			return dir
		}
		if isFileSystemRoot(dir) {
			return ""
		}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// isFileSystemRoot reports whether a directory is its own parent, or has none that can be read.
func isFileSystemRoot(dir string) bool {
	info, err := os.Stat(dir)
	parent, parentErr := os.Stat(filepath.Join(dir, ".."))
	return err != nil || parentErr != nil || os.SameFile(info, parent)
}

// Load reads a file. Its error lists every mistake, each with its line.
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
	if root.Key("baseline").IsSet() && root.Key("entries").IsSet() {
		return nil, fmt.Errorf("%s is a baseline, and not a config file; pass it with --baseline", path)
	}
	r := reader{Config: Default(slices.Clone(builtIn))}
	r.Path = path
	r.allowKeys(root, "disable", "severity", "ignore", "exclude", "junit", "rules", "fields", "series", "examples", "release", "featureSet")

	// The user's own rules come first, since the other keys may name them.
	for _, entry := range r.items(root.Key("rules")) {
		r.addRule(entry)
	}
	for _, entry := range r.items(root.Key("disable")) {
		r.Disable = append(r.Disable, r.ruleID(entry))
	}
	for _, entry := range r.entries(root.Key("severity")) {
		r.overrideSeverity(entry)
	}
	r.addIgnores(root.Key("ignore"), "")
	for _, entry := range r.items(root.Key("exclude")) {
		r.Exclude = append(r.Exclude, r.pattern(entry))
	}
	for _, entry := range r.entries(root.Key("series")) {
		r.addSeries(entry)
	}
	for _, entry := range r.items(root.Key("fields")) {
		r.addField(entry)
	}
	r.addExamples(root.Key("examples"))
	r.readJUnit(root.Key("junit"))
	r.readRelease(root.Key("release"))
	r.readFeatureSet(root.Key("featureSet"))

	r.Text = r.publishableText(root)
	return r.Config, errors.Join(r.mistakes...)
}

// overrideSeverity makes one severity both the usual and the highest of a rule.
func (r *reader) overrideSeverity(entry *manifest.Node) {
	index, err := FindRule(r.Rules, entry.Name())
	if err != nil {
		r.fail(entry.KeyPosition(), "%v", err)
		return
	}
	rule := &r.Rules[index]
	rule.Severity = r.severity(entry)
	rule.DefaultSeverity = 0
	rule.SeverityInRound = 0
}

// addIgnores reads a list of ignores. The pattern of their series is empty if they apply to all.
func (r *reader) addIgnores(list *manifest.Node, seriesPattern string) {
	for _, entry := range r.items(list) {
		r.allowKeys(entry, "rule", "subject", "field", "file", "reason")
		var files input.Pattern
		if file := entry.Key("file"); file.IsSet() {
			files = r.pattern(file)
		}
		r.Ignores = append(r.Ignores, lint.Ignore{
			Rule:     r.ruleID(entry.Key("rule")),
			Subject:  r.text(entry.Key("subject")),
			Field:    r.text(entry.Key("field")),
			Files:    files,
			Series:   seriesPattern,
			Reason:   r.requiredText(entry.Key("reason")),
			Position: entry.Position(),
		})
	}
}

func (r *reader) readJUnit(junit *manifest.Node) {
	r.allowKeys(junit, "suite", "prefix")
	r.JUnitSuite = cmp.Or(r.text(junit.Key("suite")), r.JUnitSuite)
	r.JUnitPrefix = r.text(junit.Key("prefix"))
}

func (r *reader) readRelease(node *manifest.Node) {
	if !node.IsSet() {
		return
	}
	// The text is as it was typed, so 4.20 needs no quotes.
	version, ok := release.Parse(r.text(node))
	if !ok {
		r.fail(node.Position(), "release must be an OpenShift release, such as \"4.18\"")
	}
	r.Release = version
}

func (r *reader) readFeatureSet(node *manifest.Node) {
	if !node.IsSet() {
		return
	}
	r.FeatureSet = release.ParseFeatureSet(r.text(node))
	if r.FeatureSet == "" {
		r.fail(node.Position(), "featureSet must be one of %v", release.FeatureSets)
	}
}

// FindRule returns a rule's index, or -1 and an error that names the nearest id.
func FindRule(rules []lint.Rule, id string) (int, error) {
	ids := make([]string, len(rules))
	for i, rule := range rules {
		ids[i] = rule.ID
		if rule.ID == id {
			return i, nil
		}
	}
	nearest, _ := manifest.Nearest(id, ids)
	return -1, fmt.Errorf("unknown rule %q; did you mean %q?", id, nearest)
}
