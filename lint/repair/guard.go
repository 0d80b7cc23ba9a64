package repair

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// This file rejects the edits that would lose something that the user did not mean to lose.

// checkLosses returns an error if going from the current draft to the next would delete a required
// field, pass on a deletion that comes from a misspelled key, or undo a user's edit.
func (p *planner) checkLosses(next draft) error {
	if err := p.checkRequiredFields(next); err != nil {
		return err
	}
	for i, after := range next.model.Input.Objects {
		before := p.draft.model.Input.Objects[i]
		if before == after {
			continue
		}
		if p.misspelledKey != nil && deletesSomething(before, after) {
			return p.misspelledKeyError()
		}
		if undone := p.userEdits.undoneBy(before, after); undone != nil {
			p.conflicts = append(p.conflicts, undone)
			edited := manifest.IdentityOf(undone)
			return fmt.Errorf("it was also edited in the %s, at %s; run fix again with --from %s to keep that edit, or use --force to overwrite it; an earlier fix counts as an edit",
				edited.Kind, undone.Position().Place(), cluster.LayerOf(edited))
		}
	}
	return nil
}

// checkRequiredFields rejects the deletion of a field that every machine needs. The source layer has lost it by mistake.
func (p *planner) checkRequiredFields(next draft) error {
	c := p.cluster()
	after := next.model.Clusters[p.clusterIndex].MachinesAndTemplate()
	for i, m := range c.MachinesAndTemplate() {
		if !m.IsReadable() || i >= len(after) || after[i].Spec == nil || after[i].Spec == m.Spec {
			continue
		}
		for _, path := range slices.Concat(c.Table.Essential.Of(m.View), platform.Required) {
			if !m.Spec.Get(path).IsEmpty() && after[i].Spec.Get(path).IsEmpty() {
				return fmt.Errorf("not deleted, because every machine requires %s; restore it in the file that is missing it", path)
			}
		}
	}
	return nil
}

func deletesSomething(before, after *manifest.Object) bool {
	had := countLeaves(before.Root)
	has := countLeaves(after.Root)
	for _, node := range leavesOf(before.Root) {
		if has.within(node) < had.within(node) {
			return true
		}
	}
	return false
}

// findMisspelledKey returns a misspelled or misplaced key of the source layer, or nil. The setting that it was
// meant for then looks deleted, so nothing may be deleted from the other layers.
func (p *planner) findMisspelledKey() *manifest.Node {
	for _, master := range p.cluster().Masters {
		source := readableLayers(master)[p.From]
		if source != nil && len(source.DroppedKeys) > 0 {
			return source.DroppedKeys[0]
		}
	}
	return nil
}

func (p *planner) misspelledKeyError() error {
	key := p.misspelledKey
	return fmt.Errorf("not deleted, because the key %q at %s is misspelled or misplaced; correct that first",
		key.Name(), key.KeyPosition().Place())
}

// isInConflict reports whether a value is, holds or is a part of a user's edit that was left alone.
// Such a value is not passed on to the third layer. The node may be nil.
func (p *planner) isInConflict(node *manifest.Node) bool {
	if node == nil || len(p.conflicts) == 0 {
		return false
	}
	path := node.Path().WithoutIndexes()
	for _, conflict := range p.conflicts {
		if manifest.IdentityOf(conflict) != manifest.IdentityOf(node) {
			continue
		}
		edited := conflict.Path().WithoutIndexes()
		if path.IsWithin(edited) || edited.IsWithin(path) {
			return true
		}
	}
	return false
}
