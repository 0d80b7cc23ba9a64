package platform

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// The words from which the platforms' tables are written.

func row(name string, capi, mapi Source, config ...Source) Row {
	r := Row{Name: name, Pair: Pair{capi, mapi}}
	if len(config) > 0 {
		r.Config = config[0]
	}
	return r
}

// alike is a row whose path is the same in both layers.
func alike(name string, both Source, config ...Source) Row { return row(name, both, both, config...) }

func (r Row) except(unless func(*Cluster) bool) Row {
	r.unless = unless
	return r
}

func at(paths ...string) Source      { return Source{paths: paths} }
func firstOf(paths ...string) Source { return Source{paths: paths, firstOnly: true} }
func onOwner(path string) Source     { return Source{origin: fromOwner, paths: []string{path}} }
func inPool(path string) Source      { return Source{origin: fromPool, paths: []string{path}} }
func inPlatform(path string) Source  { return Source{origin: fromPlatform, paths: []string{path}} }

// or gives the provider's default.
func (s Source) or(fallback string) Source {
	s.fallback = fallback
	return s
}

// as builds each value from a map's fields. "{lun|0}" is the field lun, or 0 if that is omitted.
func (s Source) as(template string) Source {
	s.template = template
	return s
}

func (s Source) inOrder() Source {
	s.ordered = true
	return s
}

// choices marks an install-config list from which each machine takes one.
func (s Source) choices() Source {
	s.isChoice = true
	return s
}

func (s Source) then(note string, apply func(*Machine, string) string) Source {
	s.steps = append(slices.Clone(s.steps), step{note, apply})
	return s
}

// spelt takes pairs of this layer's spelling and the shared one.
func (s Source) spelt(pairs ...string) Source {
	var notes []string
	for pair := range slices.Chunk(pairs, 2) {
		notes = append(notes, fmt.Sprintf("`%s` is `%s`", pair[0], pair[1]))
	}
	return s.then(strings.Join(notes, ", "), func(_ *Machine, text string) string {
		for pair := range slices.Chunk(pairs, 2) {
			if pair[0] == text {
				return pair[1]
			}
		}
		return text
	})
}

// enabled reads a policy as the boolean that the other layer has.
func (s Source) enabled() Source { return s.spelt("Enabled", "true", "Disabled", "false") }

func (s Source) anyCase() Source {
	return s.then("in any case", func(_ *Machine, text string) string { return strings.ToLower(text) })
}

// without drops the values that only this layer has to write out.
func (s Source) without(values ...string) Source {
	return s.then("without `"+strings.Join(values, "`, `")+"`", func(m *Machine, text string) string {
		if slices.ContainsFunc(values, func(value string) bool { return strings.ReplaceAll(value, InfraIDMark, m.InfraID) == text }) {
			return ""
		}
		return text
	})
}

func (s Source) lastSegment() Source {
	return s.then("last segment", func(_ *Machine, text string) string { return path.Base(text) })
}

func (s Source) cleanPath() Source {
	return s.then("as a clean path", func(_ *Machine, text string) string { return path.Clean(text) })
}

// quantity reads a Kubernetes quantity, or a number in the given unit.
func (s Source) quantity(unit string) Source {
	return s.then(strings.TrimSuffix("as a quantity in "+unit, " in "), func(_ *Machine, text string) string { return Quantity(text + unit) })
}
