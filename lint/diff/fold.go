package diff

import (
	"unique"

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
	Root    *Tree

	// DetailOf names a placement. A detail shows a change that the placement would hide if it varied,
	// and is of no use otherwise. Samples that lack it are left out of its comparison.
	DetailOf string
	// Path is set for a detail that is a part of an object, and Zone if it is compared only within that zone.
	Path, Zone string
}

// Fact makes the value of a derived fact.
func Fact(text string, at manifest.Position) *Tree {
	value := &Tree{line: int32(at.Line), column: int32(at.Column)}
	value.setScalar(manifest.StringType, text, text)
	value.unordered = value.digest
	return value
}

// A Store lets folds share equal objects, so that many short series cost little more than one.
type Store map[[2]uint64]*Tree

// A VariantSet holds each distinct variant of each object once, with the samples that had it.
type VariantSet struct {
	store     Store
	histories map[unique.Handle[objectKey]]*history
	samples   []int
}

type objectKey struct {
	id             manifest.Identity
	fact, detailOf string
	path, zone     string
	repeat         int // of an identity within one generation
}

type history struct {
	role     Role
	follows  string
	variants []*variant
	byDigest map[uint64]*variant // made once there is a second variant
}

type variant struct {
	file    string
	root    *Tree
	samples []int
}

// NewVariantSet starts an empty fold.
func NewVariantSet(store Store) *VariantSet {
	return &VariantSet{store: store, histories: map[unique.Handle[objectKey]]*history{}}
}

// Add folds in one generation, as the sample with the given number.
func (f *VariantSet) Add(sample int, objects []Object) {
	f.samples = append(f.samples, sample)
	repeats := make(map[objectKey]int, len(objects))
	for _, object := range objects {
		key := objectKey{id: object.ID, fact: object.Fact, detailOf: object.DetailOf, path: object.Path, zone: object.Zone}
		earlier := repeats[key]
		repeats[key]++
		key.repeat = earlier
		v := f.variantOf(unique.Make(key), object)
		v.samples = append(v.samples, sample)
	}
}

// Merge adds another fold's samples, with an offset to keep their numbers apart.
func (f *VariantSet) Merge(other *VariantSet, offset int) {
	appendShifted := func(to, samples []int) []int {
		for _, sample := range samples {
			to = append(to, offset+sample)
		}
		return to
	}
	f.samples = appendShifted(f.samples, other.samples)
	for key, h := range other.histories {
		for _, from := range h.variants {
			v := f.variantOf(key, Object{Role: h.role, Follows: h.follows, File: from.file, Root: from.root})
			v.samples = appendShifted(v.samples, from.samples)
		}
	}
}

// Roles gives the role of each object that some sample has.
func (f *VariantSet) Roles() map[manifest.Identity]Role {
	roles := map[manifest.Identity]Role{}
	for handle, h := range f.histories {
		if key := handle.Value(); key.fact == "" && key.detailOf == "" {
			roles[key.id] = h.role
		}
	}
	return roles
}

func (f *VariantSet) variantOf(key unique.Handle[objectKey], object Object) *variant {
	h := f.histories[key]
	if h == nil {
		h = &history{role: object.Role, follows: object.Follows}
		f.histories[key] = h
	}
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
