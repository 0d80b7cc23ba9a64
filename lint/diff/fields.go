package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unique"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Field is one place that does not hold the same value in every sample.
type Field struct {
	Object manifest.Identity
	Role   Role
	// Fact is set instead of Object and Path for a derived fact.
	Fact string
	// Follows names the fact that the field follows from, if there is one. A fact follows from itself.
	Follows string
	// DetailOf and Zone are those of the [Object].
	DetailOf, Zone string
	// Path is a yq path, and "." for an object that is only sometimes there.
	Path      string
	OrderOnly bool
	manifest.Position
	Variants []SampledValue
}

// A SampledValue is one of a field's values.
type SampledValue struct {
	Value   string
	Samples []int
}

// Absent is the value of a field or object that is not there.
const Absent = "(absent)"

// Fields lists what differs, sorted by object and path. Derived facts come first.
func (f *VariantSet) Fields() []Field {
	var fields []Field
	for _, handle := range slices.SortedFunc(maps.Keys(f.histories), byObject) {
		key, h := handle.Value(), f.histories[handle]
		for _, field := range f.fieldsOf(key, h) {
			field.Object, field.Role, field.Fact = key.id, h.role, key.fact
			field.DetailOf, field.Zone = key.detailOf, key.zone
			switch {
			case key.fact != "":
				field.Path, field.Follows = "", key.fact
			case key.path != "":
				field.Path = joinPaths(key.path, field.Path)
			}
			fields = append(fields, field)
		}
	}
	return fields
}

func (f *VariantSet) fieldsOf(key objectKey, h *history) []Field {
	if key.detailOf != "" {
		return h.differences()
	}
	return append(f.presence(h), h.differences()...)
}

func joinPaths(outer, inner string) string {
	if inner == "." || strings.HasPrefix(inner, ".[") {
		return outer + inner[1:]
	}
	return outer + inner
}

func byObject(a, b unique.Handle[objectKey]) int {
	x, y := a.Value(), b.Value()
	return cmp.Or(strings.Compare(x.id.Kind, y.id.Kind), strings.Compare(x.fact, y.fact), strings.Compare(x.id.Group, y.id.Group),
		strings.Compare(x.id.Namespace, y.id.Namespace), strings.Compare(x.id.Name, y.id.Name),
		strings.Compare(x.detailOf, y.detailOf), strings.Compare(x.path, y.path), strings.Compare(x.zone, y.zone), x.repeat-y.repeat)
}

func (f *VariantSet) presence(h *history) []Field {
	var present []int
	for _, v := range h.variants {
		present = append(present, v.samples...)
	}
	if len(present) == len(f.samples) {
		return nil
	}
	slices.Sort(present)
	absent := slices.DeleteFunc(slices.Clone(f.samples), func(sample int) bool {
		_, found := slices.BinarySearch(present, sample)
		return found
	})
	return []Field{{
		Path: ".", Follows: h.follows, Position: h.variants[0].position(h.variants[0].root),
		Variants: []SampledValue{{"(present)", present}, {Absent, absent}},
	}}
}

func (v *variant) position(value *Tree) manifest.Position {
	return manifest.Position{File: v.file, Line: int(value.line), Column: int(value.column)}
}

// The derived facts.
const (
	ControlPlanePlacement = "control-plane placement"
	BootstrapPlacement    = "bootstrap placement"
	WorkerPlacement       = "worker placement"
	// WorkerCount and WorkerSets are details of the workers' placement.
	WorkerSets  = "worker sets"
	WorkerCount = "worker count"
)
