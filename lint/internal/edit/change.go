package edit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Change gives one place of an object a value. The place need not exist: a list's
// index is that of the list before any change, and one past its end adds an item.
type Change struct {
	At *manifest.Node
	// To is nil to remove what is there.
	To *Value
	// Prunes also removes each map and list that a removal leaves empty.
	Prunes bool
}

// Set is a change that writes a value, or removes one if that is nil.
func Set(at *manifest.Node, to *Value) Change { return Change{At: at, To: to} }

// A step is a key, or else an index.
type step struct {
	key   string
	index int
}

const noIndex = -1

// stepsOf reads a path of [manifest.Node.Path].
func stepsOf(path string) (steps []step) {
	for path = strings.TrimPrefix(path, "."); path != ""; path = strings.TrimPrefix(path, ".") {
		inner, isBracketed := strings.CutPrefix(path, "[")
		if quoted, err := strconv.QuotedPrefix(inner); isBracketed && err == nil {
			key, _ := strconv.Unquote(quoted)
			steps, path = append(steps, step{key, noIndex}), inner[len(quoted)+1:]
		} else if isBracketed {
			digits, rest, _ := strings.Cut(inner, "]")
			index, _ := strconv.Atoi(digits)
			steps, path = append(steps, step{index: index}), rest
		} else {
			end := strings.IndexAny(path+".", ".[")
			steps, path = append(steps, step{path[:end], noIndex}), path[end:]
		}
	}
	return steps
}

// changed gives what an object holds after some changes.
func changed(root *manifest.Node, changes []Change) *Value {
	wanted := copyOf(root)
	for _, change := range changes {
		if change.To != nil {
			place := wanted.reach(stepsOf(change.At.Path()))
			key := place.key
			*place = *change.To.clone()
			place.key = key
		}
	}
	for _, change := range changes {
		if change.To == nil && change.At.IsSet() {
			wanted.remove(stepsOf(change.At.Path()), change.Prunes)
		}
	}
	wanted.sweep()
	return wanted
}

// reach makes what is missing on the way.
func (v *Value) reach(steps []step) *Value {
	for _, next := range steps {
		needed := listKind
		if next.index == noIndex {
			needed = mapKind
		}
		if v.kind != needed {
			*v = Value{kind: needed, key: v.key}
		}
		for len(v.children) <= next.index {
			v.children = append(v.children, &Value{isGone: true})
		}
		if next.index == noIndex && v.child(next.key) == nil {
			v.children = append(v.children, &Value{key: next.key})
		}
		v = v.at(next)
		v.isGone = false
	}
	return v
}

func (v *Value) at(next step) *Value {
	switch {
	case next.index == noIndex:
		return v.child(next.key)
	case next.index < len(v.children):
		return v.children[next.index]
	}
	return nil
}

func (v *Value) remove(steps []step, prunes bool) {
	if len(steps) == 0 {
		v.isGone = true
		return
	}
	if inner := v.at(steps[0]); inner != nil {
		inner.remove(steps[1:], prunes)
		v.isGone = v.isGone || prunes && !slices.ContainsFunc(v.children, func(child *Value) bool { return !child.isGone })
	}
}

func (v *Value) sweep() {
	v.children = slices.DeleteFunc(v.children, func(child *Value) bool { return child.isGone })
	for _, child := range v.children {
		child.sweep()
	}
}
