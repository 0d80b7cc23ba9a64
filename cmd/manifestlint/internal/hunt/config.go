package hunt

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// A Place is where in the install-config a setting is tried.
type Place string

// The first three take a pool's settings.
const (
	ControlPlane Place = "controlPlane"
	Compute      Place = "compute"
	DefaultPool  Place = "defaultMachinePlatform"
	InPlatform   Place = "platform"
	InConfig     Place = "config"
)

var bothPools = []Place{ControlPlane, Compute}

// An edit sets one value. Its path starts at the place where the setting is tried; or with "../", at
// the machine pool; or with "/", at the top. In a path, [] is a list's first item, and [+] a further one.
type edit struct {
	path  string
	value Value
	// isMadeUp is set for a value that is no example, so that a rule may well object to it.
	isMadeUp bool
}

// A recipe is what it takes to try one value of a setting, which comes last.
type recipe []edit

// with replaces what the recipe had at that path, or below it.
func (r recipe) with(e edit) recipe {
	rest := slices.DeleteFunc(slices.Clone(r), func(earlier edit) bool {
		return earlier == e || fieldpath.IsWithin(earlier.path, e.path) && !strings.HasSuffix(e.path, "[+]")
	})
	return append(rest, e)
}

// conflictsWith reports whether two recipes cannot go into one config.
func (r recipe) conflictsWith(other recipe) bool {
	return slices.ContainsFunc(r, func(a edit) bool {
		return slices.ContainsFunc(other, func(b edit) bool {
			overlap := fieldpath.IsWithin(a.path, b.path) || fieldpath.IsWithin(b.path, a.path)
			return overlap && !strings.HasSuffix(a.path, "[+]") && (a.path != b.path || a.value != b.value)
		})
	})
}

// An assignment is an edit that has been put in its place. Its path starts at the top.
type assignment struct {
	edit
	// setting is the path as the recipe had it.
	setting string
	place   Place
}

func (a assignment) isInPool() bool {
	return fieldpath.IsWithin(a.path, string(ControlPlane)) || fieldpath.IsWithin(a.path, string(Compute))
}

// A config is the platform's plain one, with some assignments.
type config []assignment

// at puts a recipe in each of some places.
func (r recipe) at(platform string, places ...Place) (c config) {
	for _, e := range r {
		for _, place := range places {
			for _, path := range resolve(e.path, platform, place) {
				c = c.with(assignment{edit{path, e.value, e.isMadeUp}, strings.TrimLeft(e.path, "./"), place})
			}
		}
	}
	return c
}

func (c config) with(more ...assignment) config {
	c = slices.Clone(c)
	for _, a := range more {
		if !slices.ContainsFunc(c, func(earlier assignment) bool { return earlier.edit == a.edit }) {
			c = append(c, a)
		}
	}
	return c
}

func resolve(path, platform string, place Place) []string {
	pools := map[Place][]string{ControlPlane: {"controlPlane."}, Compute: {"compute[]."}}[place]
	if fromTop, found := strings.CutPrefix(path, "/"); found {
		return []string{fromTop}
	}
	if inPool, found := strings.CutPrefix(path, "../"); found {
		if pools == nil {
			return []string{"controlPlane." + inPool, "compute[]." + inPool}
		}
		return []string{pools[0] + inPool}
	}
	switch place {
	case ControlPlane, Compute:
		return []string{pools[0] + "platform." + platform + "." + path}
	case DefaultPool:
		return []string{"platform." + platform + ".defaultMachinePlatform." + path}
	case InPlatform:
		return []string{"platform." + platform + "." + path}
	default:
		return []string{path}
	}
}

type document = map[string]any

// text applies the assignments to a plain config.
func (c config) text(plain []byte) string {
	var root any
	_ = yaml.Load(plain, &root) // it is built in
	for _, a := range c {
		var value any
		_ = yaml.Load([]byte(cmp.Or(a.value, omitted)), &value) // it is JSON
		root = assign(root, strings.Split(strings.ReplaceAll(a.path, "[", ".["), "."), value)
	}
	top, _ := root.(document)
	pools, _ := top["compute"].([]any)
	for name, pool := range map[string]any{"master": top["controlPlane"], "worker": first(pools)} {
		if settings, ok := pool.(document); ok && settings["name"] == nil {
			settings["name"] = name
		}
	}
	text, _ := yaml.Dump(root) // it has only what was decoded
	return string(text)
}

func first(list []any) any {
	if len(list) == 0 {
		return nil
	}
	return list[0]
}

// assign makes what is missing on the way. A nil value removes its key, and makes nothing.
func assign(node any, steps []string, value any) any {
	if len(steps) == 0 {
		return value
	}
	if node == nil && value == nil {
		return nil
	}
	list, _ := node.([]any)
	switch steps[0] {
	case "[+]":
		return append(list, value)
	case "[]":
		return append([]any{assign(first(list), steps[1:], value)}, list[min(1, len(list)):]...)
	}
	object, isObject := node.(document)
	if !isObject {
		object = document{}
	}
	if object[steps[0]] = assign(object[steps[0]], steps[1:], value); object[steps[0]] == nil {
		delete(object, steps[0])
	}
	return object
}
