package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unique"

	"github.com/manifestlint/manifestlint/lint/internal/scalar"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Role says which part of a cluster an object describes.
type Role uint8

// The roles.
const (
	Other Role = iota
	ControlPlane
	Workers
)

// An Object is one object of a generation, masked. It may also be a fact that the model derived
// from several objects, such as where the workers stand.
type Object struct {
	ID   manifest.Identity
	Role Role
	// Fact is the name of a derived fact, which then has no ID. Other values may follow from it.
	Fact string
	// Follows names the fact that the object's coming and going may follow from.
	Follows string
	File    string
	Root    *Value
}

// Fact makes the value of a derived fact.
func Fact(text string, at manifest.Position) *Value {
	value := &Value{line: int32(at.Line), column: int32(at.Column)}
	value.setScalar(scalar.String, text, text)
	value.unordered = value.digest
	return value
}

// A Store lets folds share equal objects, so that many short series cost little more than one.
type Store map[[2]uint64]*Value

// A Fold holds each distinct variant of each object once, with the samples that had it.
type Fold struct {
	store     Store
	histories map[unique.Handle[objectKey]]*history
	samples   []int
}

type objectKey struct {
	id     manifest.Identity
	fact   string
	repeat int // of an identity within one generation
}

type history struct {
	role     Role
	follows  string
	variants []*variant
	byDigest map[uint64]*variant // made once there is a second variant
}

type variant struct {
	file    string
	root    *Value
	samples []int
}

// NewFold starts an empty fold.
func NewFold(store Store) *Fold {
	return &Fold{store: store, histories: map[unique.Handle[objectKey]]*history{}}
}

// Add folds in one generation, as the sample with the given number.
func (f *Fold) Add(sample int, objects []Object) {
	f.samples = append(f.samples, sample)
	repeats := make(map[objectKey]int, len(objects))
	for _, object := range objects {
		key := objectKey{id: object.ID, fact: object.Fact}
		earlier := repeats[key]
		repeats[key]++
		key.repeat = earlier
		handle := unique.Make(key)
		if f.histories[handle] == nil {
			f.histories[handle] = &history{role: object.Role, follows: object.Follows}
		}
		v := f.variantOf(f.histories[handle], object)
		v.samples = append(v.samples, sample)
	}
}

func (f *Fold) variantOf(h *history, object Object) *variant {
	if len(h.variants) > 0 && h.variants[0].root.digest == object.Root.digest {
		return h.variants[0]
	}
	if known := h.byDigest[object.Root.digest]; known != nil {
		return known
	}
	storeKey := [2]uint64{object.Root.digest, object.Root.layout()}
	if f.store[storeKey] == nil {
		f.store[storeKey] = object.Root
	}
	v := &variant{file: object.File, root: f.store[storeKey]}
	h.variants = append(h.variants, v)
	if len(h.variants) == 2 {
		h.byDigest = map[uint64]*variant{}
	}
	if len(h.variants) > 1 {
		h.byDigest[v.root.digest] = v
	}
	return v
}

// A Field is one place that does not hold the same value in every sample.
type Field struct {
	Object manifest.Identity
	Role   Role
	// Fact is set instead of Object and Path for a derived fact.
	Fact string
	// Follows names the fact that the field follows from, if there is one. A fact follows from itself.
	Follows string
	// Path is a yq path, and "." for an object that is only sometimes there.
	Path      string
	OrderOnly bool
	manifest.Position
	Variants []Variant
}

// A Variant is one of a field's values.
type Variant struct {
	Value   string
	Samples []int
}

// Absent is the value of a field or object that is not there.
const Absent = "(absent)"

// Fields lists what differs, sorted by object and path. Derived facts come first.
func (f *Fold) Fields() []Field {
	var fields []Field
	for _, handle := range slices.SortedFunc(maps.Keys(f.histories), byObject) {
		key, h := handle.Value(), f.histories[handle]
		for _, field := range append(f.presence(h), h.differences()...) {
			field.Object, field.Role, field.Fact = key.id, h.role, key.fact
			if key.fact != "" {
				field.Path, field.Follows = "", key.fact
			}
			fields = append(fields, field)
		}
	}
	return fields
}

func byObject(a, b unique.Handle[objectKey]) int {
	x, y := a.Value(), b.Value()
	return cmp.Or(strings.Compare(x.id.Kind, y.id.Kind), strings.Compare(x.fact, y.fact), strings.Compare(x.id.Group, y.id.Group),
		strings.Compare(x.id.Namespace, y.id.Namespace), strings.Compare(x.id.Name, y.id.Name), x.repeat-y.repeat)
}

func (f *Fold) presence(h *history) []Field {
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
		Variants: []Variant{{"(present)", present}, {Absent, absent}},
	}}
}

func (v *variant) position(value *Value) manifest.Position {
	return manifest.Position{File: v.file, Line: int(value.line), Column: int(value.column)}
}

// The derived facts.
const (
	ControlPlanePlacement = "control-plane placement"
	BootstrapPlacement    = "bootstrap placement"
	WorkerPlacement       = "worker placement"
	// WorkerCount shows a change in the total that a varying placement would hide.
	WorkerCount = "worker count"
)
