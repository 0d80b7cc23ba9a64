package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A reader builds a Config from the nodes of a file. It continues after a mistake, so that one run shows them all.
type reader struct {
	*Config
	mistakes []error
}

// fail records a mistake.
func (r *reader) fail(at manifest.Position, format string, args ...any) {
	r.mistakes = append(r.mistakes, fmt.Errorf("%s: %s", at.Place(), fmt.Sprintf(format, args...)))
}

// entries returns the entries of an optional map.
func (r *reader) entries(node *manifest.Node) []*manifest.Node {
	if node.IsSet() && !node.IsMap() {
		r.fail(node.Position(), "%s must be a map", node.Path())
		return nil
	}
	return node.Children()
}

// allowKeys records a mistake for each other key of an optional map.
func (r *reader) allowKeys(node *manifest.Node, keys ...string) {
	for _, entry := range r.entries(node) {
		if !slices.Contains(keys, entry.Name()) {
			nearest, _ := manifest.Nearest(entry.Name(), keys)
			r.fail(entry.KeyPosition(), "unknown key %q; did you mean %q?", entry.Name(), nearest)
		}
	}
}

// items returns the items of an optional list.
func (r *reader) items(node *manifest.Node) []*manifest.Node {
	if node.IsSet() && !node.IsList() {
		r.fail(node.Position(), "%s must be a list", node.Path())
	}
	return node.Items()
}

// text returns the text of an optional scalar.
func (r *reader) text(node *manifest.Node) string {
	if node.IsSet() && !node.IsScalar() {
		r.fail(node.Position(), "%s must be a string; put it in quotes", node.Path())
	}
	return node.Text()
}

// requiredText returns the trimmed text of a scalar that must not be empty.
func (r *reader) requiredText(node *manifest.Node) string {
	text := strings.TrimSpace(r.text(node))
	hasWrongType := node.IsMap() || node.IsList() // which has just been recorded
	if text == "" && !hasWrongType {
		r.fail(node.Position(), "%s is required", node.Path())
	}
	return text
}

func (r *reader) severity(node *manifest.Node) lint.Severity {
	var severity lint.Severity
	if err := severity.UnmarshalText([]byte(node.Text())); err != nil {
		r.fail(node.Position(), "%v", err)
	}
	return severity
}

// ruleID returns the text of a scalar that must be the id of a rule.
func (r *reader) ruleID(node *manifest.Node) string {
	id := r.requiredText(node)
	if id == "" {
		return ""
	}
	if _, err := FindRule(r.Rules, id); err != nil {
		r.fail(node.Position(), "%v", err)
	}
	return id
}

// pattern reads a pattern for paths, which is relative to the file's directory.
func (r *reader) pattern(node *manifest.Node) input.Pattern {
	text := r.requiredText(node)
	pattern, err := input.NewPattern(text, filepath.Dir(r.Path))
	if err != nil && text != "" {
		r.fail(node.Position(), "%v", err)
	}
	return pattern
}
