package diff

import (
	"maps"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/schema"
)

// This file finds what one installer always wrote, and another never writes.

// A Removal is an object, or a part of one, that every sample before has, and no sample after.
type Removal struct {
	Object ChangedObject
	// Field is empty if the whole object is gone. For an item, it is the path of the list.
	Field string
	// Part names what is gone from the field, if that is a list or a text with several settings.
	Part string
	// Name is the last key on the way to what is gone, and Value is what was there.
	Name, Value string
	// Position is where the object was before.
	Position manifest.Position

	tree *Tree
	// isNowZero is set if the field is still there, as false or 0.
	isNowZero bool
}

// FindRemovals compares two series. It leaves out what has only moved, been renamed or been replaced, and what was zero already.
func FindRemovals(before, after *Series) []Removal {
	if len(before.names) == 0 || len(after.names) == 0 {
		return nil
	}
	added := findAdditions(before, after)
	var removals []Removal
	for _, handle := range slices.SortedFunc(maps.Keys(before.histories), compareIDs) {
		id := handle.Value()
		old := before.histories[handle]
		if !id.isObject() || old.sampleCount() < len(before.names) {
			continue
		}
		object := ChangedObject{Identity: id.object, Label: objectLabel(id.object), Layer: layerOf(id.object, old.role)}
		first := old.variants[0]
		current := after.histories[handle]
		if current == nil {
			if !added.hasCopyOf(id.object, first.root) {
				removals = append(removals, Removal{Object: object, Value: id.object.Name, Position: first.positionOf(first.root), tree: first.root})
			}
			continue
		}
		// The embedded install-config only repeats the input.
		if id.object.Name == "cluster-config-v1" {
			continue
		}
		for _, removal := range removedInEveryPair(old, current) {
			removal.Object = object
			removal.Position = first.positionOf(removal.tree)
			if removal.losesValue(first.root) && !added.hasValuesOf(removal) {
				removals = append(removals, removal)
			}
		}
	}
	return removals
}

// losesValue decides the cases with a false or a 0. In most fields that is the same as no value: Go writes it for a field
// that nothing sets, or leaves it out if the field is marked omitempty. Where the API tells the two apart, it is a value like any other.
func (r Removal) losesValue(root *Tree) bool {
	switch {
	case r.isNowZero:
		return !r.zeroIsAValue(root)
	case r.tree.isZero() && !r.tree.isEmpty():
		return r.zeroIsAValue(root)
	default:
		return true
	}
}

func (r Removal) zeroIsAValue(root *Tree) bool {
	if r.Field == ".spec.replicas" {
		return true
	}
	// The CRDs of Cluster API's providers do not say so, but nearly all their optional booleans are pointers.
	if r.Object.Group == "infrastructure.cluster.x-k8s.io" {
		return r.tree.scalarType == manifest.BoolType && strings.HasPrefix(r.Field, ".spec.")
	}
	outer, inner, isInProviderSpec := strings.Cut(r.Field, ".providerSpec.value")
	if !isInProviderSpec {
		return false
	}
	kind := root
	for _, step := range fieldpath.Parse(outer + ".providerSpec.value.kind") {
		kind = kind.child(step.Key)
		if kind == nil {
			return false
		}
	}
	shape := schema.Builtin().ProviderSpec(kind.text)
	for _, step := range fieldpath.Parse(inner) {
		if step.Kind == fieldpath.Key {
			_, shape = shape.Key(step.Key)
		} else {
			shape = shape.Item()
		}
	}
	return shape.IsPointer()
}

func (id entryID) isObject() bool { return id.summary == "" && id.detailOf == "" }

func (h *history) sampleCount() int {
	count := 0
	for _, variant := range h.variants {
		count += len(variant.samples)
	}
	return count
}

// removedInEveryPair returns the parts that each old variant of an object has, and each current one lacks.
func removedInEveryPair(old, current *history) []Removal {
	removals := missingParts(old.variants[0].root, current.variants[0].root, nil)
	for _, before := range old.variants {
		for _, after := range current.variants {
			if len(removals) == 0 {
				return nil
			}
			isMissing := map[[2]string]bool{}
			for _, removal := range missingParts(before.root, after.root, nil) {
				isMissing[removal.key()] = true
			}
			var kept []Removal
			for _, removal := range removals {
				if isMissing[removal.key()] {
					kept = append(kept, removal)
				}
			}
			removals = kept
		}
	}
	return removals
}

func (r Removal) key() [2]string { return [2]string{fieldpath.WithoutIndexes(r.Field), r.Part} }

// missingParts returns the largest parts of one tree that are absent or empty in another, which may be nil.
func missingParts(before, after *Tree, path fieldpath.Path) []Removal {
	if after != nil && before.digest == after.digest {
		return nil
	}
	if key := lastKey(path); before.kind == mapKind && (key == "labels" || key == "matchLabels") {
		return missingLabels(before, after, path)
	}
	if before.isEmpty() {
		return nil
	}
	if after == nil || after.isEmpty() {
		if before.kind != mapKind || !before.isZero() {
			return []Removal{{Field: path.String(), Name: lastKey(path), Value: before.String(), tree: before}}
		}
		after = &Tree{kind: mapKind} // whether a zero is a value is decided for each field
	}
	if before.isEmbedded {
		path = path.Child(fieldpath.Step{Kind: fieldpath.Embedded})
	}
	switch {
	case before.kind != after.kind:
		return nil // it was replaced
	case before.kind == listKind:
		return missingItems(before, after, path)
	case before.kind == scalarKind && after.isZero() && !before.isZero():
		return []Removal{{Field: path.String(), Name: lastKey(path), Value: before.String(), tree: before, isNowZero: true}}
	case before.kind == scalarKind:
		return missingInText(before, after, path)
	}
	var removals []Removal
	for _, child := range before.children {
		removals = append(removals, missingParts(child, after.child(child.key), path.Child(fieldpath.Step{Key: child.key}))...)
	}
	return removals
}

// missingLabels returns the labels that are gone or have lost their value. One with no value still counts, since a selector can match it.
func missingLabels(before, after *Tree, path fieldpath.Path) []Removal {
	var removals []Removal
	for _, label := range before.children {
		var match *Tree
		if after != nil {
			match = after.child(label.key)
		}
		if match == nil || match.isEmpty() && !label.isEmpty() {
			field := path.Child(fieldpath.Step{Key: label.key})
			removals = append(removals, Removal{Field: field.String(), Name: label.key, Value: label.String(), tree: label})
		}
	}
	return removals
}

// missingItems matches the items of two lists by content and then by name. The others count as gone only if the list is shorter.
func missingItems(before, after *Tree, path fieldpath.Path) []Removal {
	slots := newSlotTable(len(before.children))
	slots.assign(before.children)
	matches := map[int]*Tree{}
	for i, slot := range slots.assign(after.children) {
		matches[slot] = after.children[i]
	}

	var removals []Removal
	for i, item := range before.children {
		match := matches[i]
		switch {
		case match == nil && len(after.children) < len(before.children) && !item.isZero():
			part := item.itemName()
			if part == "" {
				part = item.String()
			}
			removals = append(removals, Removal{Field: path.String(), Part: part, Name: lastKey(path), Value: item.String(), tree: item})
		case match != nil && !isReplacedBy(item, match):
			removals = append(removals, missingParts(item, match, path.Child(fieldpath.Step{Kind: fieldpath.Index, Index: i}))...)
		}
	}
	return removals
}

// isReplacedBy reports whether a list's item is another one altogether: it has another name, or other keys and nothing in common.
func isReplacedBy(item, other *Tree) bool {
	for _, key := range []string{"name", "id", "key", "path", "description"} {
		name := item.child(key)
		otherName := other.child(key)
		if name != nil && otherName != nil && !otherName.isEmpty() {
			return name.digest != otherName.digest
		}
	}
	hasNewKey := false
	for _, child := range other.children {
		own := item.child(child.key)
		if own != nil && own.digest == child.digest {
			return false
		}
		if own == nil {
			hasNewKey = true
		}
	}
	return hasNewKey
}

func lastKey(path fieldpath.Path) string {
	for _, step := range slices.Backward(path) {
		if step.Kind == fieldpath.Key {
			return step.Key
		}
	}
	return ""
}

// isEmpty reports whether a tree has no scalar but null and "".
func (t *Tree) isEmpty() bool {
	for _, child := range t.children {
		if !child.isEmpty() {
			return false
		}
	}
	return t.text == "" || t.scalarType == manifest.NullType && t.text == "null"
}

// isZero is isEmpty, but also allows false and 0.
func (t *Tree) isZero() bool {
	for _, child := range t.children {
		if !child.isZero() {
			return false
		}
	}
	return t.kind != scalarKind || t.isEmpty() || t.scalarType != manifest.StringType && (t.text == "0" || t.text == "false")
}
