package diff

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// This file tells a removal from a move: a value that is gone from one place has moved if it is new in another.

// additions are what the later of two series has, and the earlier lacks.
type additions struct {
	objects map[manifest.Identity]*Tree
	// places lists where each value is new.
	places map[string][]addedValue
}

type addedValue struct {
	object manifest.Identity
	key    string
}

func findAdditions(before, after *Series) additions {
	added := additions{objects: map[manifest.Identity]*Tree{}, places: map[string][]addedValue{}}
	for handle, current := range after.histories {
		id := handle.Value()
		if !id.isObject() || id.object.Name == "cluster-config-v1" {
			continue
		}
		root := current.variants[0].root
		old := before.histories[handle]
		if old == nil {
			added.objects[id.object] = root
			added.addValues(id.object, root, "")
			continue
		}
		// What is new is what would be removed on the way back.
		for _, part := range removedInEveryPair(current, old) {
			added.addValues(id.object, part.tree, part.Name)
		}
	}
	return added
}

func (a additions) addValues(object manifest.Identity, tree *Tree, key string) {
	for _, leaf := range valuesOf(tree, key) {
		a.places[leaf.text] = append(a.places[leaf.text], addedValue{object: object, key: leaf.key})
	}
}

// A leaf is a scalar that is not zero, with the nearest key above it.
type leaf struct{ key, text string }

func leavesOf(tree *Tree, key string) []leaf {
	if tree.kind == scalarKind && !tree.isZero() {
		return []leaf{{key: key, text: tree.text}}
	}
	var leaves []leaf
	for _, child := range tree.children {
		if tree.kind == mapKind {
			key = child.key
		}
		leaves = append(leaves, leavesOf(child, key)...)
	}
	return leaves
}

// valuesOf is leavesOf, except that a lone zero counts.
func valuesOf(tree *Tree, key string) []leaf {
	if tree.kind == scalarKind {
		return []leaf{{key: key, text: tree.text}}
	}
	return leavesOf(tree, key)
}

// hasValuesOf reports whether each value of a removed part is new somewhere else. A common value, such as true or
// the infraID, could be new anywhere by chance, so it must be in the same object or under the same key.
func (a additions) hasValuesOf(removal Removal) bool {
	for _, value := range valuesOf(removal.tree, removal.Name) {
		hasMoved := false
		for _, place := range a.places[value.text] {
			if IsDistinctive(value.text) || place.object == removal.Object.Identity || strings.EqualFold(place.key, value.key) {
				hasMoved = true
			}
		}
		if !hasMoved {
			return false
		}
	}
	return true
}

// IsDistinctive reports whether two fields that have this value are unlikely to have it by chance.
func IsDistinctive(value string) bool {
	const shortest = 9 // longer than true, Disabled and most numbers
	return len(value) >= shortest && !strings.HasSuffix(value, ">") && value != secret.NotShown
}

// hasCopyOf reports whether an object that is gone was renamed, or moved to another namespace or API group: a new one of its kind has its values.
func (a additions) hasCopyOf(object manifest.Identity, root *Tree) bool {
	for other, otherRoot := range a.objects {
		if other.Kind != object.Kind && other.Name != object.Name {
			continue
		}
		hasLeaf := map[leaf]bool{}
		for _, value := range contentOf(otherRoot, other) {
			hasLeaf[value] = true
		}
		isCopy := true
		for _, value := range contentOf(root, object) {
			if !hasLeaf[value] {
				isCopy = false
			}
		}
		if isCopy {
			return true
		}
	}
	return false
}

// contentOf returns an object's values, without its identity.
func contentOf(root *Tree, object manifest.Identity) []leaf {
	var leaves []leaf
	for _, child := range root.children {
		if child.key == "apiVersion" || child.key == "kind" || child.key == "metadata" {
			continue
		}
		for _, value := range leavesOf(child, child.key) {
			if value.text != object.Name {
				leaves = append(leaves, value)
			}
		}
	}
	return leaves
}
