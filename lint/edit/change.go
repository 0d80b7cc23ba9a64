package edit

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Change gives one place of an object a value. The place need not exist: a list's
// index is that of the list before any change, and one past its end adds an item.
type Change struct {
	At *manifest.Node
	// To is nil to remove what is there.
	To *Content
	// Prunes also removes each map and list that a removal leaves empty.
	Prunes bool
}

// Set is a change that writes a value, or removes one if that is nil.
func Set(at *manifest.Node, to *Content) Change { return Change{At: at, To: to} }

// changed gives what an object holds after some changes.
func changed(root *manifest.Node, changes []Change) *Content {
	wanted := copyOf(root)
	for _, change := range changes {
		if change.To != nil {
			place := wanted.reach(change.At.Path())
			key := place.key
			*place = *change.To.clone()
			place.key = key
		}
	}
	for _, change := range changes {
		if change.To == nil && change.At.IsSet() {
			wanted.remove(change.At.Path(), change.Prunes)
		}
	}
	wanted.sweep()
	return wanted
}

// reach makes what is missing on the way.
func (v *Content) reach(steps fieldpath.Path) *Content {
	for _, next := range steps {
		needed := listKind
		if next.Kind == fieldpath.Key {
			needed = mapKind
		}
		if v.kind != needed {
			*v = Content{kind: needed, key: v.key}
		}
		for next.Kind == fieldpath.Index && len(v.children) <= next.Index {
			v.children = append(v.children, &Content{isGone: true})
		}
		if next.Kind == fieldpath.Key && v.child(next.Key) == nil {
			v.children = append(v.children, &Content{key: next.Key})
		}
		v = v.at(next)
		v.isGone = false
	}
	return v
}

func (v *Content) at(next fieldpath.Step) *Content {
	switch {
	case next.Kind == fieldpath.Key:
		return v.child(next.Key)
	case next.Index < len(v.children):
		return v.children[next.Index]
	}
	return nil
}

func (v *Content) remove(steps fieldpath.Path, prunes bool) {
	if len(steps) == 0 {
		v.isGone = true
		return
	}
	if inner := v.at(steps[0]); inner != nil {
		inner.remove(steps[1:], prunes)
		v.isGone = v.isGone || prunes && !slices.ContainsFunc(v.children, func(child *Content) bool { return !child.isGone })
	}
}

func (v *Content) sweep() {
	v.children = slices.DeleteFunc(v.children, func(child *Content) bool { return child.isGone })
	for _, child := range v.children {
		child.sweep()
	}
}
