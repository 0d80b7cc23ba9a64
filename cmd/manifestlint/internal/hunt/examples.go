package hunt

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// A Value is a setting's value, as JSON.
type Value string

// omitted removes a setting.
const omitted Value = "null"

// UnmarshalYAML converts any YAML value to JSON.
func (v *Value) UnmarshalYAML(node *yaml.Node) error {
	var decoded any
	if err := node.Decode(&decoded); err != nil {
		return err
	}
	text, err := json.Marshal(decoded)
	*v = Value(text)
	return err
}

// String returns the JSON, or for a string, its text without quotes.
func (v Value) String() string {
	if !strings.HasPrefix(string(v), `"`) {
		return string(v)
	}
	var text string
	if err := json.Unmarshal([]byte(v), &text); err != nil {
		return string(v)
	}
	return text
}

// inMessage returns the value with quotes around a string. It escapes nothing, so that redaction still recognises a secret.
func (v Value) inMessage() string {
	if strings.HasPrefix(string(v), `"`) {
		return `"` + v.String() + `"`
	}
	return string(v)
}

// bare returns a scalar, or the only item of a list, as a message would quote it.
func (v Value) bare() string {
	return strings.Trim(v.String(), `["]`)
}

func quoted(text string) Value {
	encoded, _ := json.Marshal(text) // a string always encodes
	return Value(encoded)
}

// A Scope is a part of the install-config.
type Scope string

// The scopes.
const (
	ScopePool Scope = "pool"
	// ScopeEdge has the examples that replace those of ScopePool in an edge pool. A platform without any has no such pool.
	ScopeEdge     Scope = "edge"
	ScopePlatform Scope = "platform"
	ScopeConfig   Scope = "config"
)

// AnyPlatform is the key of the examples that apply to every platform.
const AnyPlatform = "any"

// Examples are by platform, scope and setting. The example of an object applies to every setting in it.
type Examples map[string]map[Scope]map[string]Example

// An Example says how to try a setting, where the schema does not tell. docs/hunt.md describes it.
type Example struct {
	Values []Value
	// With are the settings that this one needs, and When those that one of its values needs.
	With map[string]Value
	When map[string]map[string]Value
	// Skip says why the setting is not to be tried.
	Skip string
	// Expected has the reason for each symptom that is not a bug.
	Expected map[Symptom]string
}

//go:embed examples.yaml
var examplesText []byte

var builtInExamples = sync.OnceValue(func() Examples {
	var examples Examples
	if err := yaml.Load(examplesText, &examples, yaml.WithKnownFields(true)); err != nil {
		panic(fmt.Errorf("examples.yaml: %w", err)) // a test loads it
	}
	return examples
})

// An exampleTable has the examples of one scope, by the paths of their settings in lower case: the installer ignores case.
type exampleTable map[string]Example

// newExampleTable returns the examples of some platforms. The user's own replace the built-in ones.
func newExampleTable(own Examples, scope Scope, platforms ...string) exampleTable {
	t := exampleTable{}
	for _, examples := range []Examples{builtInExamples(), own} {
		for _, platform := range platforms {
			for path, example := range examples[platform][scope] {
				t.set(path, example)
			}
		}
	}
	return t
}

func (t exampleTable) set(path string, example Example) {
	t[strings.ToLower(path)] = example
}

// lookUp returns a setting's example, with what it inherits from the examples of the objects around it.
func (t exampleTable) lookUp(chain fieldChain) Example {
	merged := Example{With: map[string]Value{}, Expected: map[Symptom]string{}}
	for depth := range chain {
		example := t[strings.ToLower(chain[:depth+1].path())]
		merged.Values = example.Values
		merged.When = example.When
		maps.Copy(merged.With, example.With)
		maps.Copy(merged.Expected, example.Expected)
		// A setting with values of its own is tried even if the object around it is skipped.
		if example.Skip != "" || example.Values != nil {
			merged.Skip = example.Skip
		}
	}
	return merged
}

// mentions reports whether there is an example for a setting, or for something in it.
func (t exampleTable) mentions(path string) bool {
	path = strings.ToLower(path)
	for name := range t {
		if fieldpath.IsWithin(name, path) {
			return true
		}
	}
	return false
}

// skipsAllOf reports whether nothing in an object is to be tried, so that there is no need to ask what is in it.
func (t exampleTable) skipsAllOf(object string) bool {
	object = strings.ToLower(object)
	for name := range t {
		if name != object && fieldpath.IsWithin(name, object) {
			return false
		}
	}
	return t[object].Skip != ""
}
