package repair

import (
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// userEdits are the places where someone changed a target layer after the installer wrote it. A repair must not undo them.
type userEdits struct {
	// written are the values that were added or changed.
	written []*manifest.Node
	// removed are the places from which something was deleted.
	removed []*manifest.Node
}

// protect records that a node, or its absence, is an edit. The node may be nil.
func (e *userEdits) protect(node *manifest.Node) {
	switch {
	case node == nil:
		return
	case node.IsSet():
		e.written = append(e.written, leavesOf(node)...)
	default:
		e.removed = append(e.removed, node)
	}
}

// undoneBy returns an edit of the object that the change from before to after would undo, or nil.
func (e *userEdits) undoneBy(before, after *manifest.Object) *manifest.Node {
	written := nodesIn(before, e.written)
	removed := nodesIn(before, e.removed)
	if len(written) == 0 && len(removed) == 0 {
		return nil
	}
	had := countLeaves(before.Root)
	has := countLeaves(after.Root)
	for _, node := range written {
		if has.of(node) < had.of(node) {
			return node
		}
	}
	for _, node := range removed {
		if has.within(node) > had.within(node) {
			return node
		}
	}
	return nil
}

// nodesIn picks the nodes that belong to an object, or to an earlier copy of it.
func nodesIn(object *manifest.Object, nodes []*manifest.Node) []*manifest.Node {
	var own []*manifest.Node
	for _, node := range nodes {
		if manifest.IdentityOf(node) == object.Identity {
			own = append(own, node)
		}
	}
	return own
}

// findUserEdits works out what was edited in the target layers. The original objects, from the state file, tell exactly.
// The edits have to be inferred if an object is not among them, or if the installer has run again and so saved an edit as its own.
func (p *planner) findUserEdits() *userEdits {
	edits := &userEdits{}
	log := p.draft.model.Input.Log
	isExact := log == nil || !log.GeneratedTwice()
	for _, object := range p.targetObjects() {
		if written := findObject(p.original, object.Identity); written != nil {
			edits.addChanges(written.Root, object.Root)
		} else {
			isExact = false
		}
	}
	if !isExact {
		p.inferUserEdits(edits)
	}
	return edits
}

func findObject(objects []*manifest.Object, identity manifest.Identity) *manifest.Object {
	for _, object := range objects {
		if object.Identity == identity {
			return object
		}
	}
	return nil
}

// targetObjects lists the objects that the repair may change.
func (p *planner) targetObjects() []*manifest.Object {
	var objects []*manifest.Object
	for _, m := range p.cluster().MachinesAndTemplate() {
		isControlPlane := m.Role == cluster.RoleMaster || m.Role == cluster.RoleTemplate
		if !isControlPlane || m.Layer == p.From {
			continue
		}
		objects = append(objects, m.Object)
		if m.Owner != nil {
			objects = append(objects, m.Owner)
		}
	}
	return objects
}

// addChanges records the differences between an object as the installer wrote it and as it is now.
func (e *userEdits) addChanges(original, current *manifest.Node) {
	if edit.Equal(original, current) {
		return
	}
	had := countLeaves(original)
	has := countLeaves(current)
	for _, node := range leavesOf(current) {
		if has.of(node) > had.of(node) {
			e.written = append(e.written, node)
		}
	}
	for _, node := range leavesOf(original) {
		if has.within(node) < had.within(node) {
			e.removed = append(e.removed, current.At(node.Path()))
		}
	}
}
