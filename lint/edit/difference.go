package edit

import (
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An action is what has to happen to one child of a map or a list.
type action uint8

const (
	replaceChild action = iota
	addChild
	removeChild
)

// A difference is one child of a map or a list that is not as it should be.
type difference struct {
	action action
	parent *manifest.Node
	// index is the child's own or, for addChild, that of the child before which it goes.
	index int
	// value is what the child should hold. It is nil for removeChild.
	value *Content
}

// child returns the node to be replaced or removed.
func (d difference) child() *manifest.Node { return d.parent.Children()[d.index] }

// previous returns the child before index, which must not be 0.
func (d difference) previous() *manifest.Node { return d.parent.Children()[d.index-1] }

// firstDifference returns one difference between a file's objects and what they should hold. It reports false if there is none.
func firstDifference(objects []*manifest.Object, wanted []*Content) (difference, bool) {
	for i, object := range objects {
		if !wanted[i].equals(contentOf(object.Root)) {
			return differenceIn(object.Root, wanted[i]), true
		}
	}
	return difference{}, false
}

// differenceIn returns one difference between two maps or two lists that are not equal.
// Additions come before removals, so that the map or the list is never empty.
func differenceIn(parent *manifest.Node, want *Content) difference {
	have := contentOf(parent)
	var d difference
	if parent.IsMap() {
		d = differenceInMap(have, want)
	} else {
		d = differenceInList(have.children, want.children)
	}
	d.parent = parent
	if d.action != replaceChild {
		return d
	}
	// Edit inside the child if possible, which keeps more of its text.
	old := have.children[d.index]
	if old.kind == d.value.kind && len(old.children) > 0 && len(d.value.children) > 0 {
		return differenceIn(d.child(), d.value)
	}
	return d
}

func differenceInMap(have, want *Content) difference {
	for _, entry := range want.children {
		if have.child(entry.key) == nil {
			return difference{action: addChild, index: indexForKey(have, entry.key), value: entry}
		}
	}
	for i, entry := range have.children {
		wanted := want.child(entry.key)
		if wanted == nil {
			return difference{action: removeChild, index: i}
		}
		if !entry.equals(wanted) {
			return difference{action: replaceChild, index: i, value: wanted}
		}
	}
	panic("edit: the maps do not differ")
}

// indexForKey returns where to add a key to a map. It keeps sorted keys sorted, as the installer writes them, but never puts one first.
func indexForKey(parent *Content, key string) int {
	for i := 1; i < len(parent.children); i++ {
		if parent.children[i-1].key < key && key < parent.children[i].key {
			return i
		}
	}
	return len(parent.children)
}

func differenceInList(have, want []*Content) difference {
	index := 0
	for index < min(len(have), len(want)) && have[index].equals(want[index]) {
		index++
	}
	// An item that turns up later in the longer list has only moved.
	if len(have) > len(want) {
		if index == len(want) || containsEqual(have[index+1:], want[index]) {
			return difference{action: removeChild, index: index}
		}
	}
	if len(have) < len(want) {
		if index == len(have) || containsEqual(want[index+1:], have[index]) {
			return difference{action: addChild, index: index, value: want[index]}
		}
	}
	return difference{action: replaceChild, index: index, value: want[index]}
}

func containsEqual(items []*Content, wanted *Content) bool {
	for _, item := range items {
		if wanted.equals(item) {
			return true
		}
	}
	return false
}
