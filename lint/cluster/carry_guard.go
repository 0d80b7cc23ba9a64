package cluster

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// A conflictError says that a change would undo an edit in a following layer.
type conflictError struct{ edit *manifest.Node }

func (e *conflictError) Error() string {
	return fmt.Sprintf("it was edited in the %s too, at %s; --force overwrites that", manifest.IdentityOf(e.edit).Kind, e.edit.Position().Place())
}

// checkLosses returns an error if going from the current draft to the next would lose something that the user did not mean to lose.
func (k *carrier) checkLosses(next draft) error {
	if err := k.checkRequired(next); err != nil {
		return err
	}
	for i, after := range next.set.Objects {
		before := k.set.Objects[i]
		if before == after {
			continue
		}
		if k.slip != nil && deletesSomething(before, after) {
			return k.slipError()
		}
		if edit := k.userEdits.undoneBy(before, after); edit != nil {
			k.conflicts = append(k.conflicts, edit)
			return &conflictError{edit}
		}
	}
	return nil
}

// checkRequired rejects the deletion of a field that every machine needs. The leading layer has lost it by mistake.
func (k *carrier) checkRequired(next draft) error {
	c := k.cluster()
	after := next.model.Clusters[k.index].machinesAndTemplate()
	for i, m := range c.machinesAndTemplate() {
		if m.Unreadable != "" || i >= len(after) || after[i].Spec == nil {
			continue
		}
		for _, path := range slices.Concat(c.table.Essential.Of(m.forTable), platform.Required) {
			if !m.Spec.Get(path).IsEmpty() && after[i].Spec.Get(path).IsEmpty() {
				return fmt.Errorf("every machine needs %s, so it is not deleted; put it back in the layer that lost it", path)
			}
		}
	}
	return nil
}

func deletesSomething(before, after *manifest.Object) bool {
	had := countLeaves(before.Root)
	has := countLeaves(after.Root)
	for l := range had {
		if has.within(l.path) < had.within(l.path) {
			return true
		}
	}
	return false
}

// findSlip returns a misspelt or misplaced key of the leading layer, or nil. The setting that it was
// meant for then looks deleted, so nothing is deleted from the other layers.
func (k *carrier) findSlip() *manifest.Node {
	for _, m := range k.cluster().Masters {
		if leader := k.readableForms(m)[k.from]; leader != nil && len(leader.slips) > 0 {
			return leader.slips[0]
		}
	}
	return nil
}

func (k *carrier) slipError() error {
	return fmt.Errorf("it is not deleted, since the key %q at %s is misspelt or misplaced; correct that first", k.slip.Name(), k.slip.KeyPosition().Place())
}

// isInConflict reports whether a value is, holds or is a part of an edit that was left alone. It is then not passed on to the third layer.
func (k *carrier) isInConflict(node *manifest.Node) bool {
	if node == nil {
		return false
	}
	path := node.Path().WithoutIndexes().String()
	for _, edit := range k.conflicts {
		edited := edit.Path().WithoutIndexes().String()
		if manifest.IdentityOf(edit) == manifest.IdentityOf(node) && (fieldpath.IsWithin(path, edited) || fieldpath.IsWithin(edited, path)) {
			return true
		}
	}
	return false
}
