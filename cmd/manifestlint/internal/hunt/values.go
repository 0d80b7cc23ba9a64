package hunt

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A bench tries the settings under one key of a scope, in turn, so that each gains from the repairs that the others needed.
type bench struct {
	*lab
	examples table
	// home is where its settings are tried first.
	home []Place

	gates   []string
	learned map[string][]Value // by setting, in place of made-up values
}

// valuesOf gives at least one value to try.
func (b *bench) valuesOf(l leaf) (values []Value, areMadeUp bool) {
	f := l.field()
	switch {
	case b.examples.of(l).Values != nil:
		return b.examples.of(l).Values, false
	case b.learned[l.name()] != nil:
		return b.learned[l.name()], f.choices == nil
	case f.choices != nil:
		return f.choices, false
	case f.kind == "boolean" && !f.isList:
		return []Value{"true", "false"}, false
	}
	return asItems(f, madeUp(l)), true
}

func madeUp(l leaf) []Value {
	word := "hunt" + strings.ToLower(l.field().name)
	switch f := l.field(); {
	case f.kind == "integer":
		return []Value{"256", "512"}
	case f.kind == "":
		return []Value{"2", "4"}
	case f.kind == "object":
		return []Value{Value(`{"hunt":"` + word + `1"}`), Value(`{"hunt":"` + word + `2"}`)}
	case f.format == "ip" || f.format == "ipv4":
		return []Value{`"10.0.0.21"`, `"10.0.0.22"`}
	}
	return []Value{quoted(word + "1"), quoted(word + "2")}
}

// uuidsFor gives each setting version 4 UUIDs of its own.
func uuidsFor(l leaf) []Value {
	digest := sha256.Sum256([]byte(l.name()))
	return asItems(l.field(), []Value{quoted(fmt.Sprintf("%.4x-0000-4000-8000-000000000001", digest)), quoted(fmt.Sprintf("%.4x-0000-4000-8000-000000000002", digest))})
}

// asItems makes a list of each value, if the field takes lists.
func asItems(f *field, values []Value) []Value {
	if !f.isList {
		return values
	}
	lists := make([]Value, len(values))
	for i, value := range values {
		lists[i] = "[" + value + "]"
	}
	return lists
}

// isEnumeration reports whether each pair of the setting's values is to be compared, and not only one.
func (b *bench) isEnumeration(l leaf) bool {
	values, _ := b.valuesOf(l)
	return l.field().choices != nil || l.field().kind == "boolean" || len(values) > 2
}

// requiredBeside lists what the objects around a setting require, and the plain config lacks.
func (b *bench) requiredBeside(l leaf) (required []leaf) {
	var descend func(chain []*field)
	descend = func(chain []*field) {
		for _, f := range chain[len(chain)-1].fields {
			inner := append(slices.Clone(chain), f)
			switch {
			case !f.isRequired || slices.Contains(l.chain, f) || b.isInPlain(pathOf(inner)):
			case b.examples.of(leaf{inner}).Skip != "":
			case len(f.fields) == 0:
				required = append(required, leaf{inner})
			default:
				descend(inner)
			}
		}
	}
	for depth := range len(l.chain) - 1 {
		descend(l.chain[:depth+1])
	}
	return required
}

func (b *bench) isInPlain(setting string) bool {
	return recipe{{path: setting, value: omitted}}.at(b.platform, b.home...).text(b.plain) != config{}.text(b.plain)
}

// recipeFor gives a value of a setting, and all that it needs.
func (b *bench) recipeFor(l leaf, value Value) (r recipe) {
	for _, gate := range b.gates {
		r = r.with(edit{path: "/featureSet", value: `"CustomNoUpgrade"`}).with(edit{path: "/featureGates[+]", value: quoted(gate + "=true")})
	}
	for _, sibling := range b.requiredBeside(l) {
		values, areMadeUp := b.valuesOf(sibling)
		r = r.with(edit{sibling.name(), values[0], areMadeUp})
	}
	example := b.examples.of(l)
	for _, companions := range []map[string]Value{example.With, example.When[value.String()]} {
		for _, path := range slices.Sorted(maps.Keys(companions)) {
			r = r.with(edit{path: path, value: companions[path]})
		}
	}
	_, isMadeUp := b.valuesOf(l)
	return r.with(edit{l.name(), value, isMadeUp})
}
