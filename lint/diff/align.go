package diff

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// An alignedTree has maps where its source had lists, keyed so that the matching items of all variants share a key.
// That spares go-cmp its own matching of lists, which is exponential in their depth. go-cmp compares the exported fields.
type alignedTree struct {
	Kind     treeKind
	Content  uint64 // of a scalar, with its comma-separated lists sorted
	Order    string // empty if the items are in the first variant's order
	Children map[string]*alignedTree

	source *Tree
	// step leads to this value from its parent, in the source.
	step fieldpath.Step
}

// An aligner aligns the values that the variants of an object have at one place.
type aligner struct {
	children map[string]*aligner
	// slots is nil until a variant has had a list here.
	slots *slotTable
}

func (a *aligner) child(key string) *aligner {
	if a.children == nil {
		a.children = map[string]*aligner{}
	}
	if a.children[key] == nil {
		a.children[key] = &aligner{}
	}
	return a.children[key]
}

func (a *aligner) align(tree *Tree, step fieldpath.Step) *alignedTree {
	aligned := &alignedTree{Kind: tree.kind, source: tree, step: step}
	switch tree.kind {
	case scalarKind:
		aligned.Content = tree.unorderedDigest
		if tree.unorderedDigest != tree.digest {
			aligned.Order = strconv.FormatUint(tree.digest, 16)
		}
	case mapKind:
		aligned.Children = make(map[string]*alignedTree, len(tree.children))
		for _, child := range tree.children {
			aligned.Children[child.key] = a.child(child.key).align(child, fieldpath.Step{Key: child.key})
		}
	case listKind:
		a.alignItems(aligned, tree.children)
	}
	return aligned
}

func (a *aligner) alignItems(aligned *alignedTree, items []*Tree) {
	if a.slots == nil {
		a.slots = newSlotTable(len(items))
	}
	aligned.Children = make(map[string]*alignedTree, len(items))
	var order []int // of the items that the first variant has too
	for i, slot := range a.slots.assign(items) {
		key := strconv.Itoa(slot)
		aligned.Children[key] = a.child(key).align(items[i], fieldpath.Step{Kind: fieldpath.Index, Index: i})
		if slot < a.slots.inFirstVariant {
			order = append(order, slot)
		}
	}
	if !slices.IsSorted(order) {
		aligned.Order = fmt.Sprint(order)
	}
}

// A slotTable numbers the items that the variants have had in one list. Matching items get the same number, their slot.
type slotTable struct {
	count, inFirstVariant int
	// These list, in order, the slots that an item with this content or name has had.
	byContent map[uint64][]int
	byName    map[string][]int
}

func newSlotTable(firstLength int) *slotTable {
	return &slotTable{count: firstLength, inFirstVariant: firstLength, byContent: map[uint64][]int{}, byName: map[string][]int{}}
}

const noSlot = -1

// assign returns the slot of each item of one variant. It matches items by content, and then by name. If as many items
// as slots of the first variant are then left over, they pair up in order, so that one edited item reads as an edit.
func (t *slotTable) assign(items []*Tree) []int {
	slots := slices.Repeat([]int{noSlot}, len(items))
	taken := map[int]bool{}
	withSameContent := make([][]int, len(items))
	withSameName := make([][]int, len(items))
	for i, item := range items {
		withSameContent[i] = t.byContent[item.unorderedDigest]
		withSameName[i] = t.byName[item.itemName()]
	}
	takeSlots(slots, taken, withSameContent)
	takeSlots(slots, taken, withSameName)

	var free []int
	for slot := range t.inFirstVariant {
		if !taken[slot] {
			free = append(free, slot)
		}
	}
	pairsUp := len(free) == len(items)-len(taken)
	for i, item := range items {
		switch {
		case slots[i] == noSlot && pairsUp:
			slots[i] = free[0]
			free = free[1:]
		case slots[i] == noSlot:
			slots[i] = t.count
			t.count++
		}
		t.remember(item, slots[i])
	}
	return slots
}

// takeSlots gives each item that has no slot yet one of its candidates that is not taken.
func takeSlots(slots []int, taken map[int]bool, candidates [][]int) {
	// Among equal items, each keeps its own position if it can.
	for i := range slots {
		_, isCandidate := slices.BinarySearch(candidates[i], i)
		if isCandidate && slots[i] == noSlot && !taken[i] {
			slots[i] = i
			taken[i] = true
		}
	}
	for i := range slots {
		if slots[i] != noSlot {
			continue
		}
		for _, slot := range candidates[i] {
			if !taken[slot] {
				slots[i] = slot
				taken[slot] = true
				break
			}
		}
	}
}

func (t *slotTable) remember(item *Tree, slot int) {
	t.byContent[item.unorderedDigest] = withSlot(t.byContent[item.unorderedDigest], slot)
	if name := item.itemName(); name != "" {
		t.byName[name] = withSlot(t.byName[name], slot)
	}
}

func withSlot(sorted []int, slot int) []int {
	at, found := slices.BinarySearch(sorted, slot)
	if found {
		return sorted
	}
	return slices.Insert(sorted, at, slot)
}
