package platform

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/selector"
)

// This file has the functions that build a Source. Each method returns a changed copy.
// Package selector gives the order in which a source does its work. Those that rewrite a value are in source_steps.go.

// Where the values are.

// noField is the side of a row or of a pair that has no such setting.
var noField = Source{}

// at reads all of some paths in the machine's spec. A map reads as its "key=value" entries.
func at(paths ...string) Source {
	return Source{selector: selector.At[*View](paths...).Entries(), hints: make([]fieldHints, len(paths))}
}

// firstOf reads the first of some paths that has a value.
func firstOf(paths ...string) Source {
	s := at(paths...)
	s.selector.FirstOnly = true
	return s
}

// id is like at, for the id of something that can also be given by name. An id is never compared with a name.
func id(paths ...string) Source { return at(paths...).asID() }

// ifPresent reads a field that turns something on by being there, as a fixed text.
func ifPresent(path, text string) Source {
	s := at(path)
	s.selector = s.selector.IfPresent(text)
	return s
}

// onInfraCluster is like at, in the spec of the CAPI infrastructure cluster.
func onInfraCluster(paths ...string) Source { return at(paths...).from(fromInfraCluster) }

// ownerFailureDomain reads the zone that the CAPI Machine has for its infrastructure machine.
func ownerFailureDomain() Source { return at("failureDomain").from(fromOwner) }

// inPool is like firstOf, in the install-config's pool.
func inPool(paths ...string) Source { return firstOf(paths...).from(fromPool) }

// inPlatform is like at, in the platform's section of the install-config.
func inPlatform(path string) Source { return at(path).from(fromPlatform) }

// from starts the paths in another object than the machine's spec.
func (s Source) from(origin origin) Source {
	s.origin = origin
	if origin == fromPool || origin == fromPlatform {
		s.selector = s.selector.Keep("", isChosen)
	}
	return s
}

// and adds the fields of another source, but not its steps or defaults.
func (s Source) and(other Source) Source {
	s.selector = s.selector.And(other.selector)
	s.hints = slices.Concat(s.hints, other.hints)
	return s
}

// orElse is like and, but only the first field that has a value is read.
func (s Source) orElse(other Source) Source {
	s = s.and(other)
	s.selector.FirstOnly = true
	return s
}

// alsoReads lists fields that bear on the value without being a part of it, so that they count as covered.
func (s Source) alsoReads(paths ...string) Source {
	s.otherPaths = slices.Concat(s.otherPaths, paths)
	return s
}

// How a node becomes a value.

// as builds each value from the fields of a map, as in "{name}={value}".
func (s Source) as(template selector.Template) Source {
	s.selector = s.selector.As(template)
	return s
}

// namedBy reads each item of a list as the value that another source finds inside it.
func (s Source) namedBy(name Source) Source {
	s.selector = s.selector.NamedBy(name.selector)
	s.hints = slices.Clone(s.hints)
	for i := range s.hints {
		s.hints[i].name = &name
	}
	return s
}

// asID marks the values as ids.
func (s Source) asID() Source {
	s.selector.Fields = slices.Clone(s.selector.Fields)
	for i := range s.selector.Fields {
		s.selector.Fields[i].IsID = true
	}
	return s
}

// What a blank means.

// or gives the provider's default, in the shared form. It may contain [InfraIDMark].
func (s Source) or(text string) Source {
	s.selector = s.selector.Or(text)
	return s
}

// orComputed gives a default that depends on the rest of the machine. If compute returns "", the next default is tried.
func (s Source) orComputed(compute func(*View) string) Source {
	s.selector = s.selector.OrComputed("", compute)
	return s
}

// orWhen gives the default for a machine that has some value in another field.
func (s Source) orWhen(path, value, text string) Source {
	return s.orComputed(func(m *View) string {
		if m.field(path).Text() == value {
			return text
		}
		return ""
	})
}

// ifSet compares the setting only if it has a value. It is for a blank that the provider fills in by looking the value up.
func (s Source) ifSet() Source {
	s.isOptional = true
	return s
}

// unknownIf makes the setting unknown on some machines.
// The note follows "is not compared" in the manual, and the reason is for the report.
func (s Source) unknownIf(note string, reason manifest.Reason, applies func(*View) bool) Source {
	s.unknown = &unknownWhen{note: note, reason: reason, applies: applies}
	return s
}

// How several values are compared. Without these, they are a set.

// inOrder compares the values as a list, in which order and repeats count.
func (s Source) inOrder() Source {
	s.selector.Ordered = true
	return s
}

// firstPerKey keeps only the first of the "key=value" items that have one key.
func (s Source) firstPerKey() Source {
	s.hasUniqueKeys = true
	return s
}

// anyOne marks an install-config's list from which each machine takes one value.
func (s Source) anyOne() Source {
	s.isChoice = true
	return s
}

// plusOnMasters adds the values that the layer's provider gives every master. They may contain [InfraIDMark].
func (s Source) plusOnMasters(values ...string) Source {
	return s.plusComputed(func(m *View) []string {
		if !m.IsMaster {
			return nil
		}
		return values
	})
}

// plusComputed adds the values that the layer's provider gives a machine.
func (s Source) plusComputed(compute func(*View) []string) Source {
	s.implicit = compute
	return s
}

// How fix writes a value. These change nothing in how it is read. Most sources need none of them.

// alsoWrite names a field that is written, and removed, together with the value.
// If the text is empty, the field is copied from the other layer's item.
func (s Source) alsoWrite(path, text string) Source {
	return s.withCompanion(companion{path: path, text: text})
}

// alsoWriteIfUnset names a field that the API requires too, and the installer's value for it. The user's own value is kept.
func (s Source) alsoWriteIfUnset(path, text string) Source {
	return s.withCompanion(companion{path: path, text: text, onlyIfUnset: true})
}

func (s Source) withCompanion(c companion) Source {
	s.hints = slices.Clone(s.hints)
	for i := range s.hints {
		s.hints[i].companions = append(slices.Clip(s.hints[i].companions), c)
	}
	return s
}

// writeIf limits the values that are written to the fields so far. The others go to a field that orElse adds.
func (s Source) writeIf(accepts func(m *View, text string) bool) Source {
	s.hints = slices.Clone(s.hints)
	for i := range s.hints {
		s.hints[i].accepts = accepts
	}
	return s
}

// partOfItem says that a value is one field of a list's item, so that writing or removing it leaves the item's other fields.
func (s Source) partOfItem() Source {
	s.hints = slices.Clone(s.hints)
	for i := range s.hints {
		s.hints[i].isPartOfItem = true
	}
	return s
}

// readOnly says that the value follows from other fields, and cannot be written.
func (s Source) readOnly() Source {
	s.isReadOnly = true
	return s
}
