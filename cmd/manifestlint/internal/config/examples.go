package config

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/hunt"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// addExamples reads the examples for hunt, which are by platform, scope and setting.
func (r *reader) addExamples(all *manifest.Node) {
	r.allowKeys(all, append(matrix.Platforms(), hunt.AnyPlatform)...)
	r.Examples = hunt.Examples{}
	for _, platform := range r.entries(all) {
		r.allowKeys(platform, string(hunt.ScopePool), string(hunt.ScopeEdge), string(hunt.ScopePlatform), string(hunt.ScopeConfig))
		scopes := map[hunt.Scope]map[string]hunt.Example{}
		for _, scope := range r.entries(platform) {
			examples := map[string]hunt.Example{}
			for _, setting := range r.entries(scope) {
				examples[setting.Name()] = r.example(setting)
			}
			scopes[hunt.Scope(scope.Name())] = examples
		}
		r.Examples[platform.Name()] = scopes
	}
}

func (r *reader) example(node *manifest.Node) hunt.Example {
	mistakesBefore := len(r.mistakes)
	r.validateExample(node)
	if len(r.mistakes) > mistakesBefore {
		return hunt.Example{}
	}
	var example hunt.Example
	if err := yaml.Load([]byte(node.YAML()), &example); err != nil {
		r.fail(node.Position(), "%s is not a valid example: %v", node.Path(), err)
	}
	return example
}

func (r *reader) validateExample(node *manifest.Node) {
	r.allowKeys(node, "values", "with", "when", "skip", "expected")
	r.allowKeys(node.Key("expected"), hunt.Symptoms()...)
	values := node.Key("values")
	items := r.items(values)
	if values.IsSet() && len(items) == 0 {
		r.fail(values.Position(), "%s needs at least one value", values.Path())
	}

	prerequisites := r.entries(node.Key("with"))
	for _, forValue := range r.entries(node.Key("when")) {
		prerequisites = slices.Concat(prerequisites, r.entries(forValue))
	}
	for _, prerequisite := range prerequisites {
		isOnlyPunctuation := strings.Trim(prerequisite.Name(), "./[]+") == ""
		if isOnlyPunctuation {
			r.fail(prerequisite.KeyPosition(), "%q is not the path of an install-config setting", prerequisite.Name())
		}
	}
}
