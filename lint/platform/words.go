package platform

import (
	"cmp"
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

// except switches the comparison of the layers off for some machines.
func (r Row) except(note string, holds func(capi, mapi *View) bool) Row {
	r.exception = &exception{note, holds}
	return r
}

// usually names a difference that the installer itself writes.
func (r Row) usually(usual Usual) Row {
	r.usual = &usual
	return r
}

// atLeast lets Machine API have more items than Cluster API.
func (r Row) atLeast() Row {
	r.allowsMore = true
	return r
}

// each compares the items that both lists have. The paths of these rows start at an item.
func (r Row) each(noun string, details ...Row) Row {
	r.noun, r.Details = noun, details
	return r
}

func at(paths ...string) Source {
	var s Source
	for _, path := range paths {
		s.places = append(s.places, place{path: path})
	}
	return s
}

func (s Source) from(origin origin) Source {
	s.origin = origin
	return s
}

func (s Source) first() Source {
	s.firstOnly = true
	return s
}

func firstOf(paths ...string) Source        { return at(paths...).first() }
func ownersDomain() Source                  { return at("failureDomain").from(fromOwner) }
func onInfraCluster(paths ...string) Source { return at(paths...).from(fromInfraCluster) }
func inPool(paths ...string) Source         { return firstOf(paths...).from(fromPool) }
func inPlatform(path string) Source         { return at(path).from(fromPlatform) }

func (s Source) withPlaces(change func(*place)) Source {
	s.places = slices.Clone(s.places)
	for i := range s.places {
		change(&s.places[i])
	}
	return s
}

// id is for a layer that can also give the thing's name. An id and a name cannot be compared.
func id(paths ...string) Source { return at(paths...).withPlaces(func(p *place) { p.isID = true }) }

// present reads a field that turns something on by being there.
func present(path, meaning string) Source {
	return Source{places: []place{{path: path, meaning: meaning}}}
}

// terms reads some conditions of a search.
func terms(filter string, keys ...string) Source {
	return at(below(filter, keys)...).withPlaces(func(p *place) { p.isTerm = true }).part()
}

// as builds each value from a map's fields. "{lun|0}" is the field lun, or 0 if that is omitted.
func (s Source) as(template string) Source {
	return s.withPlaces(func(p *place) { p.template = template })
}

// by names each item of a list by what another source reads in it.
func (s Source) by(name Source) Source { return s.withPlaces(func(p *place) { p.name = &name }) }

// and adds the places of another source.
func (s Source) and(other Source) Source {
	s.places = slices.Concat(s.places, other.places)
	return s
}

func (s Source) orElse(other Source) Source { return s.and(other).first() }

// or gives the provider's default.
func (s Source) or(text string) Source {
	s.defaults = append(slices.Clone(s.defaults), fallback{text: text})
	return s
}

func (s Source) orBy(note string, of func(*View) string) Source {
	s.defaults = append(slices.Clone(s.defaults), fallback{computed: &computed{note, of}})
	return s
}

// orWhen gives the default for a machine that has some value in another field.
func (s Source) orWhen(path, value, text string) Source {
	return s.orBy(fmt.Sprintf("`%s` if `%s` is `%s`", text, path, value), func(m *View) string {
		if m.field(path).Text() == value {
			return text
		}
		return ""
	})
}

// ifSet is for a blank that says nothing, since the provider then looks the value up.
func (s Source) ifSet() Source {
	s.isOptional = true
	return s
}

func (s Source) unknownIf(note, reason string, holds func(*View) bool) Source {
	s.doubt = &computed{note, func(m *View) string {
		if holds(m) {
			return reason
		}
		return ""
	}}
	return s
}

// plus adds the values that the layer's provider gives every master.
func (s Source) plus(values ...string) Source {
	return s.plusBy(code(values), func(m *View) []string {
		if !m.IsMaster {
			return nil
		}
		return values
	})
}

func (s Source) plusBy(note string, of func(*View) []string) Source {
	s.implied = &implied{note, of}
	return s
}

func (s Source) reading(paths ...string) Source {
	s.alsoReads = slices.Concat(s.alsoReads, paths)
	return s
}

func (s Source) inOrder() Source {
	s.ordered = true
	return s
}

// firstPerKey keeps only the first "key=value" item that has a key.
func (s Source) firstPerKey() Source {
	s.firstOfEachKey = true
	return s
}

// choices marks an install-config list from which each machine takes one.
func (s Source) choices() Source {
	s.isChoice = true
	return s
}

func (s Source) then(note string, apply func(*View, string) string) Source {
	s.steps = append(slices.Clone(s.steps), step{note: note, apply: apply})
	return s
}

// undoneBy says how to write what the last step reads.
func (s Source) undoneBy(undo func(*View, spelling) string) Source {
	s.steps = slices.Clone(s.steps)
	s.steps[len(s.steps)-1].undo = undo
	return s
}

// beside names a field that is written, and removed, with the value.
func (s Source) beside(path, text string) Source {
	return s.withPlaces(func(p *place) { p.companions = append(slices.Clone(p.companions), companion{path: path, text: text}) })
}

// needing names a field that the API wants too, and the installer's value for it.
func (s Source) needing(path, text string) Source {
	return s.withPlaces(func(p *place) { p.companions = append(slices.Clone(p.companions), companion{path, text, true}) })
}

// suiting limits what is written to the source's places.
func (s Source) suiting(suits func(*View, string) bool) Source {
	return s.withPlaces(func(p *place) { p.suits = suits })
}

func (s Source) part() Source { return s.withPlaces(func(p *place) { p.isPart = true }) }

func (s Source) readOnly() Source {
	s.isReadOnly = true
	return s
}

// spelt takes pairs of this layer's spelling and the shared one.
func (s Source) spelt(pairs ...string) Source {
	var notes []string
	for pair := range slices.Chunk(pairs, 2) {
		notes = append(notes, fmt.Sprintf("`%s` is `%s`", pair[0], pair[1]))
	}
	translate := func(text string, from, to int) string {
		for pair := range slices.Chunk(pairs, 2) {
			if pair[from] == text {
				return pair[to]
			}
		}
		return text
	}
	return s.then(strings.Join(notes, ", "), func(_ *View, text string) string { return translate(text, 0, 1) }).
		undoneBy(func(_ *View, s spelling) string { return translate(s.text, 1, 0) })
}

// enabled reads a policy as the boolean that the other layer has.
func (s Source) enabled() Source { return s.spelt("Enabled", "true", "Disabled", "false") }

func (s Source) anyCase() Source {
	return s.then("in any case", func(_ *View, text string) string { return strings.ToLower(text) })
}

// without drops values that have no effect, or that every provider adds.
func (s Source) without(values ...string) Source {
	return s.then("without "+code(values), func(m *View, text string) string {
		if slices.ContainsFunc(values, func(value string) bool { return m.expand(value) == text }) {
			return ""
		}
		return text
	})
}

// apartFrom drops a value that equals another field of the machine or, if the source is on it, of the infrastructure cluster.
func (s Source) apartFrom(other string) Source {
	return s.then("blank if it equals `"+other+"`", func(m *View, text string) string {
		if holder, path := s.start(m, other); strings.EqualFold(holder.Get(path).Text(), text) {
			return ""
		}
		return text
	})
}

func (s Source) lastSegment() Source {
	return s.then("last segment", func(_ *View, text string) string { return path.Base(text) }).
		undoneBy(func(_ *View, s spelling) string { return path.Join(path.Dir(s.old), s.text) })
}

func (s Source) cleanPath() Source {
	return s.then("as a clean path", func(_ *View, text string) string { return path.Clean(text) })
}

// quantity reads a Kubernetes quantity, or a number in the given unit.
func (s Source) quantity(unit string) Source {
	return s.then(strings.TrimSuffix("as a quantity in "+unit, " in "), func(_ *View, text string) string { return Quantity(text + unit) }).
		undoneBy(func(_ *View, s spelling) string { return cmp.Or(s.theirs, s.text) })
}

func capiOnly(why string, paths ...string) Exemption { return Exemption{Paths{CAPI: paths}, why} }
func mapiOnly(why string, paths ...string) Exemption { return Exemption{Paths{MAPI: paths}, why} }
