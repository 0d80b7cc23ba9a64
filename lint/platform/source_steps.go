package platform

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// This file has the steps, which bring a source's value to the form that all layers share. They run in the order written.

// then adds a step, which drops a value by returning "".
func (s Source) then(apply func(m *View, text string) string) Source {
	s.selector = s.selector.Then("", apply)
	return s
}

// undoneBy says how fix reverses the last step. Without it, fix writes the shared form.
func (s Source) undoneBy(undo inverse) Source {
	s.inverses = append(slices.Clip(s.inverses), undo)
	return s
}

// mapValues translates values. It takes pairs: this layer's value, and then the shared one. Any other value stays as it is.
func (s Source) mapValues(pairs ...string) Source {
	var mapping valueMapping
	for pair := range slices.Chunk(pairs, 2) {
		mapping.own = append(mapping.own, pair[0])
		mapping.shared = append(mapping.shared, pair[1])
	}
	return s.then(mapping.toShared).undoneBy(mapping.toOwn)
}

// A valueMapping pairs a layer's own values with the shared ones, by index.
type valueMapping struct {
	own, shared []string
}

func (v valueMapping) toShared(_ *View, text string) string {
	if i := slices.Index(v.own, text); i >= 0 {
		return v.shared[i]
	}
	return text
}

func (v valueMapping) toOwn(_ *View, value newValue) string {
	if i := slices.Index(v.shared, value.text); i >= 0 {
		return v.own[i]
	}
	return value.text
}

// enabledAsBool reads Enabled and Disabled as the boolean that the other layer has.
func (s Source) enabledAsBool() Source { return s.mapValues("Enabled", "true", "Disabled", "false") }

// anyCase ignores the case of the value.
func (s Source) anyCase() Source { return s.then(toLower) }

func toLower(_ *View, text string) string { return strings.ToLower(text) }

// without drops values that have no effect, or that every provider adds. They may contain [InfraIDMark].
func (s Source) without(values ...string) Source {
	return s.then(func(m *View, text string) string {
		for _, value := range values {
			if m.withInfraID(value) == text {
				return ""
			}
		}
		return text
	})
}

// unlessEqualTo drops a value that equals another field of the same object, in any case.
func (s Source) unlessEqualTo(otherPath string) Source {
	origin := s.origin
	return s.then(func(m *View, text string) string {
		if strings.EqualFold(origin.root(m).Get(otherPath).Text(), text) {
			return ""
		}
		return text
	})
}

// lastSegment keeps what follows the last slash, for something that can be given by its name or by its path.
func (s Source) lastSegment() Source {
	return s.then(baseName).undoneBy(inSameDirectory)
}

func baseName(_ *View, text string) string { return path.Base(text) }

func inSameDirectory(_ *View, value newValue) string {
	return path.Join(path.Dir(value.replaces), value.text)
}

// cleanPath ignores doubled and trailing slashes.
func (s Source) cleanPath() Source { return s.then(cleanedPath) }

func cleanedPath(_ *View, text string) string { return path.Clean(text) }

// quantity reads a Kubernetes quantity such as 16Gi. If a unit is given, it reads a bare number in that unit.
func (s Source) quantity(unit string) Source {
	normalize := func(_ *View, text string) string { return Quantity(text + unit) }
	return s.then(normalize).undoneBy(asInOtherLayer)
}

func asInOtherLayer(_ *View, value newValue) string { return cmp.Or(value.inOtherLayer, value.text) }
