package edit

import (
	"slices"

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

// nextDifferences returns some differences between a file's objects and what they should hold, or nil if there is none.
// They can be removed in this order without parsing the text again, since no splice moves the place of a later one.
func nextDifferences(objects []*manifest.Object, wanted []*Content) []difference {
	for i, object := range objects {
		if wanted[i].isHeldBy(object.Root) {
			continue
		}
		scalars := changedScalars(object.Root, wanted[i])
		if len(scalars) == 0 {
			return []difference{differenceIn(object.Root, wanted[i])}
		}
		slices.Reverse(scalars)
		return scalars
	}
	return nil
}

// changedScalars returns the scalars that should become other scalars, in the order of the file.
// It leaves out a list that is to grow or shrink, since its items may only have moved.
func changedScalars(parent *manifest.Node, want *Content) []difference {
	isSameList := parent.IsList() && want.kind == listKind && len(parent.Children()) == len(want.children)
	isMap := parent.IsMap() && want.kind == mapKind
	if !isSameList && !isMap {
		return nil
	}
	var found []difference
	for i, child := range parent.Children() {
		wanted := want.counterpartOf(child, i)
		switch {
		case wanted == nil:
			continue
		case !child.IsScalar() || wanted.kind != scalarKind:
			found = append(found, changedScalars(child, wanted)...)
		case !wanted.isHeldBy(child):
			found = append(found, difference{action: replaceChild, parent: parent, index: i, value: wanted})
		}
	}
	return found
}

// differenceIn returns one difference between two maps or two lists that are not equal.
// Additions come before removals, so that the map or the list is never empty.
func differenceIn(parent *manifest.Node, want *Content) difference {
	var d difference
	if parent.IsMap() {
		d = differenceInMap(parent, want)
	} else {
		d = differenceInList(parent.Children(), want.children)
	}
	d.parent = parent
	if d.action != replaceChild {
		return d
	}
	// Edit inside the child if possible, which keeps more of its text.
	old := d.child()
	if withoutChildren(old).kind == d.value.kind && len(old.Children()) > 0 && len(d.value.children) > 0 {
		return differenceIn(old, d.value)
	}
	return d
}

func differenceInMap(have *manifest.Node, want *Content) difference {
	for _, entry := range want.children {
		if !hasKey(have, entry.key) {
			return difference{action: addChild, index: indexForKey(have.Children(), entry.key), value: entry}
		}
	}
	for i, entry := range have.Children() {
		wanted := want.child(entry.Name())
		if wanted == nil {
			return difference{action: removeChild, index: i}
		}
		if !wanted.isHeldBy(entry) {
			return difference{action: replaceChild, index: i, value: wanted}
		}
	}
	panic("edit: the maps do not differ")
}

// hasKey reports whether a map has a key in exactly this case.
func hasKey(parent *manifest.Node, key string) bool {
	return slices.ContainsFunc(parent.Children(), func(entry *manifest.Node) bool { return entry.Name() == key })
}

// indexForKey returns where to add a key to a map. It keeps sorted keys sorted, as the installer writes them, but never puts one first.
func indexForKey(entries []*manifest.Node, key string) int {
	for i := 1; i < len(entries); i++ {
		if entries[i-1].Name() < key && key < entries[i].Name() {
			return i
		}
	}
	return len(entries)
}

func differenceInList(have []*manifest.Node, want []*Content) difference {
	index := 0
	for index < min(len(have), len(want)) && want[index].isHeldBy(have[index]) {
		index++
	}
	// An item that turns up later in the longer list has only moved.
	if len(have) > len(want) {
		if index == len(want) || slices.ContainsFunc(have[index+1:], want[index].isHeldBy) {
			return difference{action: removeChild, index: index}
		}
	}
	if len(have) < len(want) {
		if index == len(have) || isAmong(have[index], want[index+1:]) {
			return difference{action: addChild, index: index, value: want[index]}
		}
	}
	return difference{action: replaceChild, index: index, value: want[index]}
}

func isAmong(node *manifest.Node, items []*Content) bool {
	for _, item := range items {
		if item.isHeldBy(node) {
			return true
		}
	}
	return false
}
