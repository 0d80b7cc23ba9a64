// Package configschema knows the fields of the install-config and the agent-config in each release, and checks a file against them.
//
// The fields are in two text files, with one line for each, parents first:
//
//	platform.azure.outboundType string 4.16-5.0 Loadbalancer NatGateway@4.16-4.19
//
// The words are the path, the type, the first and last release that has the field, and then any enum values. A value
// has releases of its own after an @. In a path, [] is the item of a list, and * the value of a map with free keys.
// A type such as =controlPlane means that the field has the same keys as that one.
package configschema

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint/release"
)

var (
	//go:embed install-config.txt
	installConfigText string
	//go:embed agent-config.txt
	agentConfigText string
)

// The top of each file. They are parsed on first use.
var (
	InstallConfig = sync.OnceValue(func() *Field { return parse(installConfigText) })
	AgentConfig   = sync.OnceValue(func() *Field { return parse(agentConfigText) })
)

// A Field is a key of a config, an item of a list, or the whole file.
type Field struct {
	name     string
	kind     kind
	releases span
	values   []enumValue
	// keys are those of an object, sorted. element describes the items of a list, or the values of a map with free keys.
	keys    []*Field
	element *Field
}

// A kind is a type of JSON Schema, or kindAny.
type kind string

const (
	kindAny     kind = "any"
	kindObject  kind = "object"
	kindArray   kind = "array"
	kindString  kind = "string"
	kindInteger kind = "integer"
	kindBoolean kind = "boolean"
)

type enumValue struct {
	text     string
	releases span
}

// A span is the first and the last supported release that has something.
type span struct{ first, last release.Version }

// includes reports whether the target may be one of the releases. What the newest release has, a later one is taken to have.
func (s span) includes(target release.Target) bool {
	return !s.startsAfter(target) && (s.last == release.Newest() || !s.last.IsBefore(target.First))
}

// startsAfter reports whether the target is certainly too old. Nothing is known of what is older than the oldest release.
func (s span) startsAfter(target release.Target) bool {
	return target.HasRelease() && s.first != release.Oldest() && target.Last.IsBefore(s.first)
}

// key returns the field that the installer's decoder reads a key into, which is in any letter case, or nil.
func (f *Field) key(name string) *Field {
	for _, key := range f.keys {
		if strings.EqualFold(key.name, name) {
			return key
		}
	}
	return nil
}

// valuesFor lists the enum values that the target may accept.
func (f *Field) valuesFor(target release.Target) []string {
	var texts []string
	for _, value := range f.values {
		if value.releases.includes(target) {
			texts = append(texts, value.text)
		}
	}
	return texts
}

func parse(text string) *Field {
	root := &Field{kind: kindObject, releases: span{first: release.Oldest(), last: release.Newest()}}
	byPath := map[string]*Field{"": root}
	var aliases []*Field
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		words := strings.Fields(line)
		field := parseField(words[1], words[2], words[3:])
		byPath[words[0]] = field
		attach(field, words[0], byPath)
		if strings.HasPrefix(words[1], "=") {
			aliases = append(aliases, field)
		}
	}
	for _, alias := range aliases {
		alias.keys = byPath[strings.TrimPrefix(string(alias.kind), "=")].keys
		alias.kind = kindObject
	}
	return root
}

func parseField(kindText, releases string, values []string) *Field {
	field := &Field{kind: kind(kindText), releases: parseSpan(releases)}
	for _, word := range values {
		value := enumValue{text: word, releases: field.releases}
		if text, own, found := strings.Cut(word, "@"); found {
			value = enumValue{text: text, releases: parseSpan(own)}
		}
		field.values = append(field.values, value)
	}
	return field
}

func parseSpan(text string) span {
	first, last, _ := strings.Cut(text, "-")
	return span{first: release.MustParse(first), last: release.MustParse(last)}
}

// attach adds a field to its parent.
func attach(field *Field, path string, byPath map[string]*Field) {
	for _, suffix := range []string{"[]", ".*"} {
		if parent, isElement := strings.CutSuffix(path, suffix); isElement {
			byPath[parent].element = field
			return
		}
	}
	dot := strings.LastIndexByte(path, '.')
	field.name = path[dot+1:]
	parent := byPath[path[:max(dot, 0)]]
	parent.keys = append(parent.keys, field)
}
