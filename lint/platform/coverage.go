package platform

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// commonMAPIFields stand in every provider spec, and describe no machine.
var commonMAPIFields = []string{"apiVersion", "kind", "metadata"}

// Fields lists the paths that the table accounts for in each layer: those that a row reads, and those that are exempt.
func (t *Table) Fields() (read, exempt Paths) {
	for _, r := range slices.Concat([]Row{{Pair: t.Zone}, {Pair: t.Subnet}}, t.Rows) {
		if r.CAPI.origin == fromSpec {
			read.CAPI = append(read.CAPI, r.fields(func(r *Row) *Source { return &r.CAPI })...)
		}
		read.MAPI = append(read.MAPI, r.fields(func(r *Row) *Source { return &r.MAPI })...)
	}
	exempt.MAPI = slices.Clone(commonMAPIFields)
	for _, exemption := range t.Exempt {
		exempt.CAPI, exempt.MAPI = append(exempt.CAPI, exemption.CAPI...), append(exempt.MAPI, exemption.MAPI...)
	}
	return read, exempt
}

func (r *Row) fields(side func(*Row) *Source) []string {
	paths := side(r).Fields()
	for _, list := range side(r).places {
		// What is only tested for being there accounts for nothing below it.
		if list.meaning != "" {
			paths[slices.Index(paths, list.path)] += "."
		}
		for i := range r.Details {
			paths = append(paths, below(list.path, r.Details[i].fields(side))...)
		}
	}
	return paths
}

// A Coverage is a set of paths, as a tree. An item of a list is under "[0]" or "[1:]".
type Coverage struct {
	isWhole bool
	below   map[string]*Coverage
}

type layerCoverage struct{ capi, mapi *Coverage }

// Coverage gives what the table accounts for in one layer.
func (t *Table) Coverage(isCAPI bool) *Coverage {
	t.coverOnce.Do(func() {
		read, exempt := t.Fields()
		t.covered = layerCoverage{CoverageOf(slices.Concat(read.CAPI, exempt.CAPI)), CoverageOf(slices.Concat(read.MAPI, exempt.MAPI))}
	})
	if isCAPI {
		return t.covered.capi
	}
	return t.covered.mapi
}

var pathStep = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[[^\]]*\]|[^.\[]+|\.$`) })

// CoverageOf takes paths that stand for all below them, unless they end in a dot.
func CoverageOf(paths []string) *Coverage {
	root := &Coverage{}
	for _, path := range paths {
		root.add(pathStep().FindAllString(path, -1))
	}
	return root
}

func (c *Coverage) add(steps []string) {
	switch {
	case len(steps) == 0:
		c.isWhole = true
	case steps[0] == ".":
	case steps[0] == "[0]" || steps[0] == "[1:]" || steps[0][0] != '[':
		c.at(strings.ToLower(steps[0])).add(steps[1:])
	default:
		for _, position := range []string{"[0]", "[1:]"} {
			item := c.at(position)
			if condition, isPicked := strings.CutPrefix(steps[0], "[?"); isPicked {
				item.add([]string{condition[:strings.IndexAny(condition, "!=")]})
			}
			item.add(steps[1:])
		}
	}
}

func (c *Coverage) at(step string) *Coverage {
	if c.below[step] == nil {
		if c.below == nil {
			c.below = map[string]*Coverage{}
		}
		c.below[step] = &Coverage{}
	}
	return c.below[step]
}

// Holds reports whether a path such as "disks[].size" is covered, in some item of each list.
func (c *Coverage) Holds(path string) bool { return c.holds(pathStep().FindAllString(path, -1)) }

func (c *Coverage) holds(steps []string) bool {
	switch {
	case c == nil || c.isWhole || len(steps) == 0:
		return c != nil && c.isWhole
	case steps[0] == "[]":
		return c.below["[0]"].holds(steps[1:]) || c.below["[1:]"].holds(steps[1:])
	}
	return c.below[strings.ToLower(steps[0])].holds(steps[1:])
}

// Outside lists the outermost values of a spec that hold something, and that none of the coverages has.
func Outside(spec *manifest.Node, coverages ...*Coverage) []*manifest.Node {
	var found []*manifest.Node
	for i, child := range spec.Children() {
		step := strings.ToLower(child.Name())
		if spec.IsList() {
			step = []string{"[0]", "[1:]"}[min(i, 1)]
		}
		var inner []*Coverage
		for _, c := range coverages {
			if c.below[step] != nil {
				inner = append(inner, c.below[step])
			}
		}
		switch {
		case len(inner) == 0 && !child.IsEmpty():
			found = append(found, child)
		case len(inner) > 0 && !slices.ContainsFunc(inner, func(c *Coverage) bool { return c.isWhole }):
			found = append(found, Outside(child, inner...)...)
		}
	}
	return found
}
