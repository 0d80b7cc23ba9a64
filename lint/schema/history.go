package schema

import (
	"sync"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/manifestlint/manifestlint/lint/release"
)

// A history is the schemas that one version of a kind has in different releases and feature sets. It is safe for concurrent use.
type history struct {
	// variants are in order of release, the newest first.
	variants []*variant
	// unions maps a release.Set that spans several variants to their union, as a *variant.
	unions sync.Map
}

// A variant is one schema, and the releases and feature sets that have it.
type variant struct {
	in   release.Set
	load func() *structural.Structural

	loadOnce, rulesOnce sync.Once
	loaded              *structural.Structural
	compiled            *cel.Validator
}

// schema loads the schema when it is first needed.
func (v *variant) schema() *structural.Structural {
	v.loadOnce.Do(func() { v.loaded = v.load() })
	return v.loaded
}

// rules compiles the CEL rules when they are first needed. It returns nil if the schema has none.
func (v *variant) rules() *cel.Validator {
	v.rulesOnce.Do(func() { v.compiled = cel.NewValidator(v.schema(), true, celconfig.PerCallLimit) })
	return v.compiled
}

func (h *history) add(in release.Set, load func() *structural.Structural) {
	h.variants = append(h.variants, &variant{in: in, load: load})
}

// servedIn returns the releases and feature sets that have the version at all.
func (h *history) servedIn() release.Set {
	var set release.Set
	for _, v := range h.variants {
		set |= v.in
	}
	return set
}

// newest returns the schema of the newest release that has the version.
func (h *history) newest() *structural.Structural { return h.variants[0].schema() }

// variantsIn returns the variants that some member of a set has, the newest first.
func (h *history) variantsIn(set release.Set) []*variant {
	var chosen []*variant
	for _, v := range h.variants {
		if v.in&set != 0 {
			chosen = append(chosen, v)
		}
	}
	return chosen
}

// union returns a variant that accepts whatever some member of the set accepts. One of them must have the version.
func (h *history) union(set release.Set) *variant {
	merged := &variant{in: set, load: func() *structural.Structural { return unionOf(h.variantsIn(set)) }}
	stored, _ := h.unions.LoadOrStore(set, merged)
	return stored.(*variant)
}

func unionOf(variants []*variant) *structural.Structural {
	merged := variants[0].schema()
	for _, v := range variants[1:] {
		merged = union(merged, v.schema())
	}
	return merged
}
