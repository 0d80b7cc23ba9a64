package hunt

import (
	"slices"
)

// A setting is a leaf, with all that trying it has shown.
type setting struct {
	leaf
	example Example
	// home is where it was meant to be tried.
	home     []Place
	attempts []attempt
	pairs    []pair
	// spare is a second value that there was no need to try. It is empty if there is none.
	spare Value
	// apart has what became of a value in the places where it was tried by itself, or in a group.
	apart map[placedValue]result
}

type placedValue struct {
	place Place
	value Value
}

// A pair is two generations that differ in one setting. The first may lack it.
type pair struct {
	before, after attempt
	// places are those that accept both.
	places []Place
	effect effect
}

func (s *setting) accepted() []attempt {
	return slices.DeleteFunc(slices.Clone(s.attempts), func(a attempt) bool { return !a.generated() })
}

// effect is every field that the setting was seen to change.
func (s *setting) effect() (all effect) {
	for _, p := range s.pairs {
		all = append(all, p.effect...)
	}
	return all
}

// probe finds out where a setting lands. A pool's is set in both pools at once; places.go tells them apart.
func (b *bench) probe(l leaf, home []Place) *setting {
	s := &setting{leaf: l, example: b.examples.of(l), home: home, apart: map[placedValue]result{}}
	if s.example.Skip != "" {
		return s
	}
	s.attempts = []attempt{b.attempt(l, 0)}
	values, _ := b.valuesOf(l)
	if !b.isEnumeration(l) {
		if !s.attempts[0].generated() {
			return s
		}
		// Where its absence is a second value that costs nothing, that will do, unless the first may be some layer's default.
		if !l.field().isRequired && b.compareWithAbsence(s) && len(b.symptomsOf(s, s.pairs[0])) == 0 {
			s.spare = values[len(values)-1]
			return s
		}
	}
	for nth := 1; nth < len(values); nth++ {
		s.attempts = append(s.attempts, b.attempt(l, nth))
	}
	s.pairs = nil
	accepted := s.accepted()
	for i, after := range accepted {
		for _, before := range accepted[:i] {
			b.compare(s, before, after)
		}
	}
	if len(accepted) == 1 {
		b.compareWithAbsence(s)
	}
	return s
}

// compareWithAbsence reports false if the installer will not do without the setting.
func (b *bench) compareWithAbsence(s *setting) bool {
	after := s.accepted()[0]
	before := attempt{value: omitted, recipe: after.recipe[:len(after.recipe)-1], places: after.places}
	before.trial = b.try(before.recipe.at(b.platform, before.places...))
	if before.generated() {
		b.compare(s, before, after)
	}
	return len(s.pairs) > 0
}

func (b *bench) compare(s *setting, before, after attempt) {
	places := slices.DeleteFunc(slices.Clone(after.places), func(place Place) bool { return !slices.Contains(before.places, place) })
	if len(places) == 0 || before.trial == after.trial {
		return
	}
	p := pair{before: before, after: after, places: places, effect: b.effectOf(before.trial, after.trial)}
	if len(before.places) != len(after.places) {
		// The pool that took only one of the values says nothing of the pair.
		p.effect = p.effect.in(append(layersOf(places[0]), other)...)
	}
	s.pairs = append(s.pairs, p)
}
