package hunt

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// A Value is a setting's value, as JSON.
type Value string

// omitted takes a setting away.
const omitted Value = "null"

// UnmarshalYAML takes any value.
func (v *Value) UnmarshalYAML(node *yaml.Node) error {
	var decoded any
	if err := node.Decode(&decoded); err != nil {
		return err
	}
	text, err := json.Marshal(decoded)
	*v = Value(text)
	return err
}

// String leaves out the quotes of a plain text.
func (v Value) String() string {
	var text string
	if strings.HasPrefix(string(v), `"`) && json.Unmarshal([]byte(v), &text) == nil {
		return text
	}
	return string(v)
}

func quoted(text string) Value {
	encoded, _ := json.Marshal(text) // a string always encodes
	return Value(encoded)
}

// A Scope is a part of the install-config.
type Scope string

// The scopes.
const (
	ScopePool     Scope = "pool"
	ScopePlatform Scope = "platform"
	ScopeConfig   Scope = "config"
)

// AnyPlatform has the examples that hold on every platform.
const AnyPlatform = "any"

// Examples are by platform, scope and setting. One for an object holds for all that is in it.
type Examples map[string]map[Scope]map[string]Example

// An Example says what the schema does not. docs/hunt.md describes it.
type Example struct {
	Values []Value
	// With are the settings that this one needs, and When those that one of its values needs.
	With map[string]Value
	When map[string]map[string]Value
	// Skip says why the setting is not to be tried.
	Skip string
	// Expected gives the reason for each symptom that is no fault.
	Expected map[Symptom]string
}

//go:embed examples.yaml
var examplesText []byte

var builtInExamples = sync.OnceValue(func() (examples Examples) {
	if err := yaml.Load(examplesText, &examples, yaml.WithKnownFields(true)); err != nil {
		panic(fmt.Errorf("examples.yaml: %w", err)) // a test loads it
	}
	return examples
})

// A table is the examples of one scope of one platform, by their settings in lower case: the installer ignores case.
type table map[string]Example

// tableOf lets the user's examples replace the built-in ones.
func tableOf(own Examples, platforms []string, scope Scope) table {
	merged := table{}
	for _, examples := range []Examples{builtInExamples(), own} {
		for _, platform := range platforms {
			for setting, example := range examples[platform][scope] {
				merged[strings.ToLower(setting)] = example
			}
		}
	}
	return merged
}

// of gives a leaf's example, with what it takes over from the objects that hold it.
func (t table) of(l leaf) Example {
	merged := Example{With: map[string]Value{}, Expected: map[Symptom]string{}}
	for depth := range l.chain {
		example := t[strings.ToLower(pathOf(l.chain[:depth+1]))]
		merged.Values, merged.When = example.Values, example.When
		maps.Copy(merged.With, example.With)
		maps.Copy(merged.Expected, example.Expected)
		// Values of its own bring a setting back from an object that is skipped.
		if example.Skip != "" || example.Values != nil {
			merged.Skip = example.Skip
		}
	}
	return merged
}

// mentions reports whether there is an example for a setting, or for something in it.
func (t table) mentions(setting string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(t)), func(name string) bool { return fieldpath.IsWithin(name, strings.ToLower(setting)) })
}

// skipsWhole reports whether nothing in an object is to be tried, so that there is no need to ask what is in it.
func (t table) skipsWhole(object string) bool {
	object = strings.ToLower(object)
	inner := maps.Clone(t)
	delete(inner, object)
	return t[object].Skip != "" && !inner.mentions(object)
}
