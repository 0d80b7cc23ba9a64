package hunt

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// valuesOf returns at least one value to try for a setting.
func (p *prober) valuesOf(chain fieldChain) (values []Value, areMadeUp bool) {
	f := chain.last()
	example := p.examples.lookUp(chain)
	learned := p.learned[chain.path()]
	switch {
	case example.Values != nil:
		return example.Values, false
	case learned != nil:
		return learned, f.choices == nil
	case f.choices != nil:
		return f.choices, false
	case f.kind == "boolean" && !f.isList:
		return []Value{"true", "false"}, false
	default:
		return asItems(f, madeUpValues(f)), true
	}
}

// madeUpPrefix starts every string that is made up.
const madeUpPrefix = "hunt"

// madeUpValues returns two values of a field's type.
func madeUpValues(f *field) []Value {
	word := madeUpPrefix + strings.ToLower(f.name)
	switch {
	case f.kind == "integer":
		return []Value{"256", "512"}
	case f.kind == "":
		return []Value{"2", "4"}
	case f.kind == "object":
		return []Value{Value(`{"hunt":"` + word + `1"}`), Value(`{"hunt":"` + word + `2"}`)}
	case f.format == "ip" || f.format == "ipv4":
		return []Value{`"10.0.0.21"`, `"10.0.0.22"`}
	default:
		return []Value{quoted(word + "1"), quoted(word + "2")}
	}
}

// uuidsFor returns two version 4 UUIDs that no other setting gets.
func uuidsFor(chain fieldChain) []Value {
	digest := sha256.Sum256([]byte(chain.path()))
	prefix := fmt.Sprintf("%.4x-0000-4000-8000-", digest)
	return asItems(chain.last(), []Value{quoted(prefix + "000000000001"), quoted(prefix + "000000000002")})
}

// asItems wraps each value in a list, if the field takes lists.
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

// overridesFor returns the overrides that set a value, with all that the setting needs.
func (p *prober) overridesFor(chain fieldChain, value Value) overrides {
	var list overrides
	for _, gate := range p.featureGates {
		list = list.with(override{path: "/featureSet", value: `"CustomNoUpgrade"`})
		list = list.with(override{path: "/featureGates[+]", value: quoted(gate + "=true")})
	}
	for _, sibling := range p.requiredSiblings(chain) {
		values, areMadeUp := p.valuesOf(sibling)
		list = list.with(override{path: sibling.path(), value: values[0], isMadeUp: areMadeUp})
	}
	example := p.examples.lookUp(chain)
	for _, needed := range []map[string]Value{example.With, example.When[value.String()]} {
		for _, path := range slices.Sorted(maps.Keys(needed)) {
			list = list.with(override{path: path, value: needed[path]})
		}
	}
	_, isMadeUp := p.valuesOf(chain)
	return list.with(override{path: chain.path(), value: value, isMadeUp: isMadeUp})
}

// requiredSiblings returns the settings that the objects around a setting require, and the plain config lacks.
func (p *prober) requiredSiblings(chain fieldChain) []fieldChain {
	var required []fieldChain
	for depth := 1; depth < len(chain); depth++ {
		required = append(required, p.requiredIn(chain[:depth], chain)...)
	}
	return required
}

// requiredIn returns the settings that an object requires, and the plain config lacks. It leaves out the fields that lead to one setting.
func (p *prober) requiredIn(object, except fieldChain) []fieldChain {
	var required []fieldChain
	for _, f := range object.last().fields {
		if !f.isRequired || slices.Contains(except, f) {
			continue
		}
		inner := object.child(f)
		if p.isInPlainConfig(inner) || p.examples.lookUp(inner).Skip != "" {
			continue
		}
		if len(f.fields) == 0 {
			required = append(required, inner)
		} else {
			required = append(required, p.requiredIn(inner, except)...)
		}
	}
	return required
}

// isInPlainConfig reports whether the plain config has a setting, by seeing whether removing it changes the text.
func (p *prober) isInPlainConfig(chain fieldChain) bool {
	removal := overrides{{path: chain.path(), value: omitted}}
	return p.render(removal.at(p.platform, p.places...)) != p.render(nil)
}
