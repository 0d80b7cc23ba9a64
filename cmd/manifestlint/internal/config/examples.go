package config

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/hunt"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func (r *reader) addExamples(all *manifest.Node) {
	r.allow(all, append(matrix.Platforms(), hunt.AnyPlatform)...)
	r.Examples = hunt.Examples{}
	for _, platform := range r.entries(all) {
		r.allow(platform, string(hunt.ScopePool), string(hunt.ScopePlatform), string(hunt.ScopeConfig))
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

func (r *reader) example(node *manifest.Node) (example hunt.Example) {
	earlier := len(r.mistakes)
	r.allow(node, "values", "with", "when", "skip", "expected")
	r.allow(node.Key("expected"), hunt.Symptoms()...)
	if values := node.Key("values"); values.IsSet() && len(r.list(values)) == 0 {
		r.fail(values.Position(), "%s needs at least one value", values.Path().String())
	}
	companions := r.entries(node.Key("with"))
	for _, ofValue := range r.entries(node.Key("when")) {
		companions = slices.Concat(companions, r.entries(ofValue))
	}
	for _, companion := range companions {
		if strings.Trim(companion.Name(), "./[]+") == "" {
			r.fail(companion.KeyPosition(), "%q is no path of a setting", companion.Name())
		}
	}
	if len(r.mistakes) > earlier {
		return example
	}
	if err := yaml.Load([]byte(node.YAML()), &example); err != nil {
		r.fail(node.Position(), "%s is no example: %v", node.Path().String(), err)
	}
	return example
}
