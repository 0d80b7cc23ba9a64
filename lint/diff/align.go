package diff

import (
	"fmt"
	"slices"
	"strconv"
)

// An aligned value has maps where its source had lists, keyed so that matching items of all
// variants share a key. That spares go-cmp its own list matching, which is exponential in depth.
// The exported fields are the ones compared.
type aligned struct {
	Kind     valueKind
	Content  uint64 // of a scalar, with its comma-separated lists sorted
	Order    string // empty if the items stand in the first variant's order
	Children map[string]*aligned

	source *Tree
	index  int // in the source's list, or -1
}

// An aligner remembers, for one place in an object, the items that its variants have had there.
type aligner struct {
	children map[string]*aligner

	slots      int
	firstSlots int // those of the first variant
	seen       bool
	byContent  map[uint64][]int
	byKey      map[string][]int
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

func (a *aligner) align(value *Tree, index int) *aligned {
	out := &aligned{Kind: value.kind, source: value, index: index}
	if value.kind == scalarKind {
		out.Content = value.unordered
		if value.unordered != value.digest {
			out.Order = strconv.FormatUint(value.digest, 16)
		}
		return out
	}
	out.Children = make(map[string]*aligned, len(value.children))
	if value.kind == mapKind {
		for _, child := range value.children {
			out.Children[child.key] = a.child(child.key).align(child, -1)
		}
		return out
	}
	slots := a.assignSlots(value.children)
	for i, item := range value.children {
		key := strconv.Itoa(slots[i])
		out.Children[key] = a.child(key).align(item, i)
	}
	shared := slices.DeleteFunc(slots, func(slot int) bool { return slot >= a.firstSlots })
	if !slices.IsSorted(shared) {
		out.Order = fmt.Sprint(shared)
	}
	return out
}

// assignSlots matches items by content, then by natural key. If as many items as first slots are
// then left over, they pair up in order, so that one edited item reads as an edit.
func (a *aligner) assignSlots(items []*Tree) []int {
	if !a.seen {
		a.seen, a.firstSlots, a.slots = true, len(items), len(items)
		a.byContent, a.byKey = map[uint64][]int{}, map[string][]int{}
	}
	slots, taken := slices.Repeat([]int{-1}, len(items)), map[int]bool{}
	match := func(candidates func(*Tree) []int) {
		// Among equal items, each keeps its own position if it can.
		for i, item := range items {
			if _, found := slices.BinarySearch(candidates(item), i); found && slots[i] < 0 && !taken[i] {
				slots[i], taken[i] = i, true
			}
		}
		for i, item := range items {
			for _, slot := range candidates(item) {
				if slots[i] >= 0 {
					break
				} else if !taken[slot] {
					slots[i], taken[slot] = slot, true
				}
			}
		}
	}
	match(func(item *Tree) []int { return a.byContent[item.unordered] })
	match(func(item *Tree) []int { return a.byKey[item.naturalKey()] })

	var free []int
	for slot := range a.firstSlots {
		if !taken[slot] {
			free = append(free, slot)
		}
	}
	pairUp := len(free) == len(items)-len(taken)
	for i, item := range items {
		switch {
		case slots[i] >= 0:
		case pairUp:
			slots[i], free = free[0], free[1:]
		default:
			slots[i] = a.slots
			a.slots++
		}
		a.byContent[item.unordered] = withSlot(a.byContent[item.unordered], slots[i])
		if key := item.naturalKey(); key != "" {
			a.byKey[key] = withSlot(a.byKey[key], slots[i])
		}
	}
	return slots
}

func withSlot(sorted []int, slot int) []int {
	if at, found := slices.BinarySearch(sorted, slot); !found {
		return slices.Insert(sorted, at, slot)
	}
	return sorted
}
