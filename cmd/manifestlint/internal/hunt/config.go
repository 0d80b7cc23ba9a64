package hunt

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// An assignment is an override in one place. Its path starts at the top of the config.
type assignment struct {
	override
	// setting is the path that the override had, without any prefix.
	setting string
	place   Place
}

// settingName returns the name that a finding gives the setting. That of a list's first item is the list's own.
func (a assignment) settingName() string {
	return strings.TrimSuffix(a.setting, "[]")
}

func (a assignment) isInPool() bool {
	return fieldpath.IsWithin(a.path, string(ControlPlane)) || fieldpath.IsWithin(a.path, string(Compute))
}

// A config is an install-config, as the assignments that turn the platform's plain one into it.
// The last assignment is the one that is being tried.
type config []assignment

func (c config) last() assignment {
	return c[len(c)-1]
}

// with returns a copy with more assignments. It leaves out those that the config already has.
func (c config) with(more ...assignment) config {
	result := slices.Clone(c)
	for _, a := range more {
		if !result.has(a.override) {
			result = append(result, a)
		}
	}
	return result
}

// without returns a copy that lacks some assignments.
func (c config) without(removed []assignment) config {
	var result config
	for _, a := range c {
		if !slices.Contains(removed, a) {
			result = append(result, a)
		}
	}
	return result
}

func (c config) has(o override) bool {
	for _, a := range c {
		if a.override == o {
			return true
		}
	}
	return false
}

// sets reports whether the config assigns a setting, or something in it.
func (c config) sets(setting string) bool {
	for _, a := range c {
		if fieldpath.IsWithin(a.setting, setting) {
			return true
		}
	}
	return false
}

// A document is a YAML mapping.
type document = map[string]any

// render applies the assignments to the text of a plain config.
func (c config) render(plain []byte) string {
	var root any
	_ = yaml.Load(plain, &root) // a built-in config always parses
	for _, a := range c {
		var value any
		_ = yaml.Load([]byte(cmp.Or(a.value, omitted)), &value) // a Value is JSON, which always parses
		root = assign(root, fieldpath.Parse(a.path), value)
	}

	// An assignment may have created a pool, and the installer requires each to have a name.
	top, _ := root.(document)
	setMissingName(top["controlPlane"], "master")
	if pools, _ := top["compute"].([]any); len(pools) > 0 {
		setMissingName(pools[0], "worker")
	}
	text, _ := yaml.Dump(root) // what was decoded can be encoded
	return string(text)
}

func setMissingName(pool any, name string) {
	settings, isDocument := pool.(document)
	if isDocument && settings["name"] == nil {
		settings["name"] = name
	}
}

// assign sets the value at a path below a node, and returns the changed node. It creates the maps and lists
// that lead to the value. A nil value removes its key, and creates nothing.
func assign(node any, path fieldpath.Path, value any) any {
	if len(path) == 0 {
		return value
	}
	if node == nil && value == nil {
		return nil
	}
	step := path[0]
	list, _ := node.([]any)
	switch step.Kind {
	case fieldpath.Key:
		return assignInMap(node, step.Key, path[1:], value)
	case fieldpath.Append:
		return append(list, value)
	case fieldpath.Every:
		if len(list) == 0 {
			list = []any{nil}
		}
		list[0] = assign(list[0], path[1:], value)
		return list
	default:
		// An example cannot use the other kinds of step. As a key, the step shows up in the installer's error.
		return assignInMap(node, step.String(), path[1:], value)
	}
}

func assignInMap(node any, key string, rest fieldpath.Path, value any) document {
	object, isDocument := node.(document)
	if !isDocument {
		object = document{}
	}
	object[key] = assign(object[key], rest, value)
	if object[key] == nil {
		delete(object, key)
	}
	return object
}
