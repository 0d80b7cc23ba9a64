package edit

import (
	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Change sets or removes one field of an object. The field need not exist. An index
// refers to the list as it was before any change, and one past its end adds an item.
type Change struct {
	At *manifest.Node
	// To is nil to remove what is there.
	To *Content
	// PruneEmpty also removes each map and list that a removal leaves empty.
	PruneEmpty bool
}

// Set returns a change that writes a value, or removes one if to is nil.
func Set(at *manifest.Node, to *Content) Change { return Change{At: at, To: to} }

// contentAfter returns what an object holds after some changes.
func contentAfter(root *manifest.Node, changes []Change) *Content {
	content := contentOf(root)
	for _, change := range changes {
		if change.To != nil {
			content.set(change.At.Path(), change.To)
		}
	}
	for _, change := range changes {
		if change.To == nil && change.At.IsSet() {
			content.markRemoved(change.At.Path(), change.PruneEmpty)
		}
	}
	content.dropRemoved()
	return content
}

// set writes a copy of a value at a path, and creates the maps and lists that lead to it.
func (c *Content) set(path fieldpath.Path, value *Content) {
	target := c
	for _, step := range path {
		target = target.ensureChild(step)
	}
	key := target.key
	*target = *value.clone()
	target.key = key
}

// ensureChild returns the child at a step, which it adds if necessary. If the step does not fit
// the content, as a key does not fit a list, the content is first replaced by an empty map or list.
func (c *Content) ensureChild(step fieldpath.Step) *Content {
	needed := listKind
	if step.Kind == fieldpath.Key {
		needed = mapKind
	}
	if c.kind != needed {
		*c = Content{kind: needed, key: c.key}
	}
	if step.Kind == fieldpath.Key && c.child(step.Key) == nil {
		c.children = append(c.children, &Content{key: step.Key})
	}
	if step.Kind == fieldpath.Index {
		// The items that only fill a gap are dropped again at the end.
		for len(c.children) <= step.Index {
			c.children = append(c.children, &Content{isRemoved: true})
		}
	}
	child := c.childAt(step)
	child.isRemoved = false
	return child
}

// childAt returns the child at a step, or nil.
func (c *Content) childAt(step fieldpath.Step) *Content {
	if step.Kind == fieldpath.Key {
		return c.child(step.Key)
	}
	if step.Index < len(c.children) {
		return c.children[step.Index]
	}
	return nil
}

// markRemoved marks the value at a path for dropRemoved. With prunes, it also marks each parent that is left empty.
func (c *Content) markRemoved(path fieldpath.Path, prunes bool) {
	if len(path) == 0 {
		c.isRemoved = true
		return
	}
	child := c.childAt(path[0])
	if child == nil {
		return
	}
	child.markRemoved(path[1:], prunes)
	if prunes && c.areAllChildrenRemoved() {
		c.isRemoved = true
	}
}

func (c *Content) areAllChildrenRemoved() bool {
	for _, child := range c.children {
		if !child.isRemoved {
			return false
		}
	}
	return true
}

// dropRemoved deletes the marked values, at any depth.
func (c *Content) dropRemoved() {
	var kept []*Content
	for _, child := range c.children {
		if !child.isRemoved {
			child.dropRemoved()
			kept = append(kept, child)
		}
	}
	c.children = kept
}
