package hunt

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// An override's path starts at the place where the setting is tried, unless it has one of these prefixes.
const (
	fromTopPrefix  = "/"
	fromPoolPrefix = "../"
)

// An override sets one value of the plain config.
type override struct {
	// path has the syntax of package fieldpath. Here [] is only a list's first item, and [+] is a further one.
	path  string
	value Value
	// isMadeUp is set for a value that comes from no example or enumeration, so that a rule may well object to it.
	isMadeUp bool
}

// appends reports whether the override adds an item to a list, and so replaces nothing.
func (o override) appends() bool {
	path := fieldpath.Parse(o.path)
	return len(path) > 0 && path[len(path)-1].Kind == fieldpath.Append
}

// conflictsWith reports whether two overrides cannot go into one config.
func (o override) conflictsWith(other override) bool {
	isSame := o.path == other.path && o.value == other.value
	if isSame || o.appends() {
		return false
	}
	return pathsOverlap(o.path, other.path)
}

// pathsOverlap reports whether two paths are equal, or one lies below the other.
func pathsOverlap(a, b string) bool {
	return fieldpath.IsWithin(a, b) || fieldpath.IsWithin(b, a)
}

// overrides are all that it takes to try one value of a setting. The setting itself comes last.
type overrides []override

func (list overrides) last() override {
	return list[len(list)-1]
}

// prerequisites returns all but the setting itself.
func (list overrides) prerequisites() overrides {
	return list[:len(list)-1]
}

// with returns a copy with one more override, which replaces those at its path and below.
func (list overrides) with(added override) overrides {
	var result overrides
	for _, earlier := range list {
		isReplaced := fieldpath.IsWithin(earlier.path, added.path) && !added.appends()
		if earlier != added && !isReplaced {
			result = append(result, earlier)
		}
	}
	return append(result, added)
}

// conflictsWith reports whether two lists cannot go into one config.
func (list overrides) conflictsWith(others overrides) bool {
	for _, o := range list {
		for _, other := range others {
			if o.conflictsWith(other) {
				return true
			}
		}
	}
	return false
}

// outsidePools returns the overrides whose paths start at the top of the config.
func (list overrides) outsidePools() overrides {
	var result overrides
	for _, o := range list {
		if strings.HasPrefix(o.path, fromTopPrefix) {
			result = append(result, o)
		}
	}
	return result
}

// edgePool turns the first compute pool into an edge pool, and adds the worker pool that the installer needs beside it.
// Only AWS has such pools. The number of workers is that of stabilizersByPlatform.
var edgePool = overrides{
	{path: "../name", value: `"edge"`},
	{path: "zones", value: `["us-east-1-nyc-1a"]`},
	{path: "/compute[+]", value: `{"name":"worker","replicas":60}`},
}

// at returns the config that has the overrides in each of the places.
func (list overrides) at(platform string, places ...Place) config {
	var c config
	if slices.Contains(places, Edge) {
		list = slices.Concat(edgePool, list)
	}
	for _, o := range list {
		setting := strings.TrimLeft(o.path, "./")
		for _, place := range places {
			for _, path := range place.resolve(o.path, platform) {
				resolved := override{path: path, value: o.value, isMadeUp: o.isMadeUp}
				c = c.with(assignment{override: resolved, setting: setting, place: place})
			}
		}
	}
	return c
}
