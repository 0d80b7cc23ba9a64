package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// A differenceTree holds the keys of the aligned trees under which something differs.
type differenceTree struct {
	valueDiffers, orderDiffers bool
	children                   map[string]*differenceTree
}

func (t *differenceTree) child(key string) *differenceTree {
	if t.children == nil {
		t.children = map[string]*differenceTree{}
	}
	if t.children[key] == nil {
		t.children[key] = &differenceTree{}
	}
	return t.children[key]
}

// A differenceReporter is the go-cmp reporter that records where aligned trees differ.
type differenceReporter struct {
	root  differenceTree
	steps gocmp.Path
}

func (r *differenceReporter) PushStep(step gocmp.PathStep) { r.steps = append(r.steps, step) }
func (r *differenceReporter) PopStep()                     { r.steps = r.steps[:len(r.steps)-1] }

func (r *differenceReporter) Report(result gocmp.Result) {
	if result.Equal() {
		return
	}
	at := &r.root
	for _, step := range r.steps {
		if index, isKey := step.(gocmp.MapIndex); isKey {
			at = at.child(index.Key().String())
		}
	}
	if field, isField := r.steps.Last().(gocmp.StructField); isField && field.Name() == "Order" {
		at.orderDiffers = true
	} else {
		at.valueDiffers = true
	}
}

func haveSameDigest(a, b *alignedTree) bool {
	return a != nil && b != nil && a.source.digest == b.source.digest
}

// differences compares each variant with the first, and then reads every differing place in all of them.
// The path is that of the entry within its object.
func (h *history) differences(path fieldpath.Path) []varyingField {
	if len(h.variants) < 2 {
		return nil
	}
	var root aligner
	var reporter differenceReporter
	options := gocmp.Options{
		cmpopts.IgnoreUnexported(alignedTree{}),
		gocmp.FilterValues(haveSameDigest, gocmp.Ignore()),
		gocmp.Reporter(&reporter),
	}
	trees := make([]*alignedTree, len(h.variants))
	for i, variant := range h.variants {
		trees[i] = root.align(variant.root, fieldpath.Step{})
		gocmp.Equal(trees[0], trees[i], options)
	}
	return h.fieldsAt(&reporter.root, trees, path, "")
}

// fieldsAt visits one place in every variant; a tree is nil where its variant lacks the place.
// Where a whole value differs, its parts are not listed.
func (h *history) fieldsAt(at *differenceTree, trees []*alignedTree, path fieldpath.Path, derivedFrom string) []varyingField {
	first := firstPresent(trees)
	source := trees[first].source
	field := varyingField{
		entryID:     entryID{path: path.String()},
		derivedFrom: cmp.Or(source.derivedFrom, derivedFrom),
		position:    h.variants[first].positionOf(source),
	}
	if at.valueDiffers {
		field.values = h.valuesAt(trees)
		return []varyingField{field}
	}
	var fields []varyingField
	if at.orderDiffers {
		field.orderOnly = true
		field.values = h.ordersAt(trees)
		fields = append(fields, field)
	}
	if source.isEmbedded {
		path = path.Child(fieldpath.Step{Kind: fieldpath.Embedded})
	}
	for _, key := range slices.SortedFunc(maps.Keys(at.children), compareAlignedKeys) {
		children := make([]*alignedTree, len(trees))
		for i, tree := range trees {
			children[i] = tree.Children[key]
		}
		step := children[firstPresent(children)].step
		fields = append(fields, h.fieldsAt(at.children[key], children, path.Child(step), field.derivedFrom)...)
	}
	return fields
}

// firstPresent returns the index of the first tree that is not nil. There always is one where something differs.
func firstPresent(trees []*alignedTree) int {
	first := 0
	for trees[first] == nil {
		first++
	}
	return first
}

// compareAlignedKeys sorts a list's slots as numbers, and a map's keys as text.
func compareAlignedKeys(a, b string) int {
	if isNumber(a) && isNumber(b) {
		return cmp.Or(len(a)-len(b), strings.Compare(a, b))
	}
	return strings.Compare(a, b)
}

func isNumber(key string) bool { return strings.Trim(key, "0123456789") == "" }
