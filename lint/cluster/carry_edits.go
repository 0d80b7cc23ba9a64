package cluster

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// userEdits are the places where someone changed a layer after the installer wrote it.
// A repair from another layer must not undo them.
type userEdits struct {
	// written are the values that were added or changed, and removed the places from which something was deleted.
	written []*manifest.Node
	removed []*manifest.Node
}

// keep records that a node, or its absence, is an edit.
func (e *userEdits) keep(node *manifest.Node) {
	if node == nil {
		return
	}
	if !node.IsSet() {
		e.removed = append(e.removed, node)
		return
	}
	e.written = append(e.written, leavesOf(node)...)
}

// undoneBy returns an edit of the object that the change from before to after would undo, or nil.
func (e *userEdits) undoneBy(before, after *manifest.Object) *manifest.Node {
	had := countLeaves(before.Root)
	has := countLeaves(after.Root)
	for _, node := range e.written {
		if manifest.IdentityOf(node) == before.Identity && has[leafOf(node)] < had[leafOf(node)] {
			return node
		}
	}
	for _, node := range e.removed {
		path := node.Path().WithoutIndexes().String()
		if manifest.IdentityOf(node) == before.Identity && has.within(path) > had.within(path) {
			return node
		}
	}
	return nil
}

// findEdits works out what was edited in the layers that are to follow. The state file tells exactly, unless the installer
// has run again since an edit. Otherwise the bootstrap machine shows most of what the installer gave the masters.
func (k *carrier) findEdits(written []*manifest.Object) *userEdits {
	edits := &userEdits{}
	isComplete := edits.addChangesSince(written, k.followers())
	if !isComplete || k.set.Log != nil && k.set.Log.GeneratedTwice() {
		k.inferEdits(edits)
	}
	return edits
}

// followers lists the objects of the layers that a repair may change.
func (k *carrier) followers() []*manifest.Object {
	c := k.cluster()
	var objects []*manifest.Object
	for _, m := range c.Masters {
		if m.CAPI != nil && k.from != fromCAPI {
			objects = append(objects, m.CAPI.Object)
		}
		if m.CAPI != nil && k.from != fromCAPI && m.CAPI.Owner != nil {
			objects = append(objects, m.CAPI.Owner)
		}
		if m.MAPI != nil && k.from != fromMAPI {
			objects = append(objects, m.MAPI.Object)
		}
	}
	if c.CPMS != nil && k.from != fromCPMS {
		objects = append(objects, c.CPMS.Object)
	}
	return objects
}

// addChangesSince compares objects with those that the installer wrote. It reports false if it did not write one of them.
func (e *userEdits) addChangesSince(written, objects []*manifest.Object) (isComplete bool) {
	isComplete = true
	for _, object := range objects {
		at := slices.IndexFunc(written, func(o *manifest.Object) bool { return o.Identity == object.Identity })
		if at < 0 {
			isComplete = false
			continue
		}
		e.addChanges(written[at].Root, object.Root)
	}
	return isComplete
}

func (e *userEdits) addChanges(original, current *manifest.Node) {
	had := countLeaves(original)
	has := countLeaves(current)
	for _, node := range leavesOf(current) {
		if has[leafOf(node)] > had[leafOf(node)] {
			e.written = append(e.written, node)
		}
	}
	for _, node := range leavesOf(original) {
		path := leafOf(node).path
		if has.within(path) < had.within(path) {
			e.removed = append(e.removed, placeIn(current, node))
		}
	}
}

// placeIn returns the place in another tree that has a node's path.
func placeIn(root, node *manifest.Node) *manifest.Node {
	parent := node.Parent()
	switch {
	case parent == nil:
		return root
	case parent.IsList():
		return placeIn(root, parent).Get(fmt.Sprintf("[%d]", slices.Index(parent.Items(), node)))
	}
	return placeIn(root, parent).Key(node.Name())
}

// A leaf is one value of an object. Its path has no list indexes, so that it stays the same when other items come and go.
type leaf struct{ path, value string }

func leafOf(node *manifest.Node) leaf {
	return leaf{node.Path().WithoutIndexes().String(), node.Content().Reveal()}
}

// leavesOf lists the scalars below a node, and the empty maps, since one such as spotMarketOptions: {} is a setting.
func leavesOf(node *manifest.Node) []*manifest.Node {
	if node.IsScalar() || node.IsMap() && len(node.Children()) == 0 {
		return []*manifest.Node{node}
	}
	var leaves []*manifest.Node
	for _, child := range node.Children() {
		leaves = append(leaves, leavesOf(child)...)
	}
	return leaves
}

type leafCounts map[leaf]int

func countLeaves(root *manifest.Node) leafCounts {
	counts := leafCounts{}
	for _, node := range leavesOf(root) {
		counts[leafOf(node)]++
	}
	return counts
}

// within counts the leaves at or below a path.
func (counts leafCounts) within(path string) int {
	total := 0
	for l, count := range counts {
		if fieldpath.IsWithin(l.path, path) {
			total += count
		}
	}
	return total
}
