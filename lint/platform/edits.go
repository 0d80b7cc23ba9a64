package platform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/schema"
	"github.com/manifestlint/manifestlint/lint/selector"
)

// This file decides which fields must change so that one layer has the other's value. write.go writes each of them.

// Edits are some changes that may make two layers agree. Only reading the layers again shows whether they do.
type Edits []edit.Change

// PossibleEdits returns the alternatives for giving one side of a match of [Row.CompareLayers] the other's value, the best first.
// The shape is that of the spec which is to change. If the setting cannot be written at all, it says why.
func (m *Match) PossibleEdits(toCAPI bool, shape schema.Shape) (alternatives []Edits, whyNone string) {
	view := m.mapi
	wanted := m.Have
	current := m.Want
	if toCAPI {
		view = m.capi
		wanted = m.Want
		current = m.Have
	}
	source := m.row.side(toCAPI)
	if source.origin == fromInfraCluster {
		return nil, "Cluster API sets this for the whole cluster; change it in the " + view.Table.InfraCluster
	}
	if source.isReadOnly {
		return nil, "the other layer derives this from other fields; change those instead"
	}

	w := newWriter(source, view, shape)
	if w.targets[0].isSearchTerm {
		return []Edits{w.writeSearchTerms(wanted.Items)}, ""
	}
	if w.takesSeveral() && len(wanted.Items) > 0 {
		return []Edits{w.writeSeveral(wanted, current, m.row.allowsMoreMAPI)}, ""
	}

	// Taking a value away may leave the same default, or another. So may taking away the map that held it.
	removals := []Edits{w.remove(w.existing, true), w.remove(w.existing, false)}
	if len(wanted.Items) != 1 {
		return removals, ""
	}
	if wanted.Omitted {
		return append(removals, w.writeOne(wanted.Items[0])...), ""
	}
	return append(w.writeOne(wanted.Items[0]), removals...), ""
}

// A writer puts values where one source reads them in one machine.
type writer struct {
	source *Source
	view   *View
	// root is where the source's paths start, and shape is the API type of the view's Spec.
	root    *manifest.Node
	shape   schema.Shape
	targets []*target
	// existing are the values that the file has now, in all of the targets.
	existing []existingItem
}

// A target is one of a source's fields, to which a value may be written.
type target struct {
	selector.Field[*View]
	fieldHints
	path fieldpath.Path
	// list is the first list from which the path takes any number of items. It is nil if there is none.
	list fieldpath.Path
}

// An existingItem is a value that the file has, with the target in which it was read.
type existingItem struct {
	selector.Item
	target *target
}

func newWriter(source *Source, view *View, shape schema.Shape) *writer {
	w := &writer{source: source, view: view, root: source.origin.node(view), shape: shape}
	for i, field := range source.selector.Fields {
		t := &target{Field: field, fieldHints: source.hints[i], path: fieldpath.Parse(field.Path)}
		t.list = listIn(t.path)
		w.targets = append(w.targets, t)

		alone := source.selector
		alone.Fields = []selector.Field[*View]{field}
		alone.Defaults = nil
		for _, item := range alone.Select(view, w.root).Items {
			w.existing = append(w.existing, existingItem{Item: item, target: t})
		}
	}
	return w
}

// canHold reports whether the target is for ids if the item is one, and otherwise for names. A named item has fields for both.
func (t *target) canHold(item selector.Item) bool { return t.IsID == item.IsID || t.name != nil }

// takesSeveral reports whether the source reads a list or a map of values.
func (w *writer) takesSeveral() bool {
	first := w.targets[0]
	return first.list != nil || w.shapeAt(w.nodeAt(first.path, 0)).IsOpenMap()
}

// writeOne returns an alternative for each target that could hold an item. Each also clears the other targets.
func (w *writer) writeOne(item selector.Item) []Edits {
	var alternatives []Edits
	for _, t := range w.targetsFor(item) {
		edits := w.add(item, t, 0)
		if edits == nil {
			continue
		}
		var elsewhere []existingItem
		for _, old := range w.existing {
			if old.target != t {
				elsewhere = append(elsewhere, old)
			}
		}
		alternatives = append(alternatives, edits.withRemovals(w.remove(elsewhere, true)))
	}
	return alternatives
}

// targetsFor returns the targets that accept an item, the best first.
func (w *writer) targetsFor(item selector.Item) []*target {
	var targets []*target
	for _, t := range w.targets {
		if t.isMissing || !t.canHold(item) {
			continue
		}
		if t.accepts == nil || t.accepts(w.view, item.Text.Reveal()) {
			targets = append(targets, t)
		}
	}
	slices.SortStableFunc(targets, func(a, b *target) int { return cmp.Compare(w.rank(a, item), w.rank(b, item)) })
	return targets
}

// The ranks of a target, the best first.
const (
	rankInUse = iota
	rankSameKeyAsOtherLayer
	rankBlank
	rankAbsent
)

func (w *writer) rank(t *target, item selector.Item) int {
	node := w.nodeAt(t.path, 0)
	switch {
	case !node.IsEmpty():
		return rankInUse
	case node.Name() == item.Node.Name():
		return rankSameKeyAsOtherLayer
	case node.IsSet():
		return rankBlank
	default:
		return rankAbsent
	}
}

// writeSeveral makes a list or a map have the wanted items. Where it can, it overwrites an item that is not wanted,
// so that the item's other fields and its comments stay.
func (w *writer) writeSeveral(wanted, current Reading, keepsExtra bool) Edits {
	missing := wanted.NotIn(current)
	var extra []existingItem
	for _, old := range w.existing {
		// An item that the match does not have could not be compared, and stays.
		if indexOfText(wanted.Items, old.Text) < 0 && indexOfText(current.Items, old.Text) >= 0 {
			extra = append(extra, old)
		}
	}
	if w.source.selector.Ordered {
		missing, extra = outOfOrder(wanted.Items, w.existing, extra)
	}

	plan := listEdit{missing: missing, extra: extra}
	if !w.source.selector.Ordered {
		w.overwrite(&plan, hasSameKey)
	}
	w.overwrite(&plan, isReusableListItem)
	for nth, item := range plan.missing {
		if targets := w.targetsFor(item); len(targets) > 0 {
			plan.edits = append(plan.edits, w.add(item, targets[0], nth)...)
		}
	}
	if keepsExtra {
		return plan.edits
	}
	return plan.edits.withRemovals(w.remove(plan.extra, true))
}

// A listEdit is the edits to a list or a map so far, and what is still to be added to it and removed from it.
type listEdit struct {
	edits   Edits
	missing []selector.Item
	extra   []existingItem
}

// overwrite writes each missing item over the first extra one that it can replace.
func (w *writer) overwrite(plan *listEdit, canReplace func(item selector.Item, old existingItem) bool) {
	var stillMissing []selector.Item
	for _, item := range plan.missing {
		i := 0
		for i < len(plan.extra) && !canReplace(item, plan.extra[i]) {
			i++
		}
		if i == len(plan.extra) {
			stillMissing = append(stillMissing, item)
			continue
		}
		plan.edits = append(plan.edits, w.put(item, plan.extra[i].target, plan.extra[i].Node)...)
		plan.extra = slices.Delete(plan.extra, i, i+1)
	}
	plan.missing = stillMissing
}

// hasSameKey reports whether both items are "key=value", with one key.
func hasSameKey(item selector.Item, old existingItem) bool {
	key, _, isEntry := strings.Cut(old.Text.Reveal(), "=")
	return isEntry && strings.HasPrefix(item.Text.Reveal(), key+"=")
}

func isReusableListItem(item selector.Item, old existingItem) bool {
	return old.target.list != nil && (old.IsID == item.IsID || old.target.name != nil)
}

// outOfOrder compares a list whose order counts, position by position. If the list is too long, some of the unwanted items
// are taken out first, which may bring the others into place.
func outOfOrder(wanted []selector.Item, existing, unwanted []existingItem) (missing []selector.Item, extra []existingItem) {
	excess := max(0, len(existing)-len(wanted))
	removed := unwanted[:min(len(unwanted), excess)]
	var kept []existingItem
	for _, old := range existing {
		if !slices.Contains(removed, old) {
			kept = append(kept, old)
		}
	}
	for i := range max(len(wanted), len(kept)) {
		if i < len(wanted) && i < len(kept) && wanted[i].Text.Equal(kept[i].Text) {
			continue
		}
		if i < len(wanted) {
			missing = append(missing, wanted[i])
		}
		if i < len(kept) {
			extra = append(extra, kept[i])
		}
	}
	return missing, append(extra, removed...)
}

// remove returns the edits that take some values away. With prunes, the maps and lists that this empties go too.
func (w *writer) remove(items []existingItem, prunes bool) Edits {
	var edits Edits
	for _, old := range items {
		if old.target.list != nil && !old.target.isPartOfItem {
			edits = append(edits, edit.Change{At: w.nodeToRemove(old, items), PruneEmpty: prunes})
			continue
		}
		for _, c := range old.target.companions {
			if !c.onlyIfUnset {
				edits = append(edits, edit.Change{At: w.nodeAt(fieldpath.Parse(c.path), 0), PruneEmpty: prunes})
			}
		}
		edits = append(edits, edit.Change{At: old.Node, PruneEmpty: prunes})
	}
	return edits
}

// nodeToRemove returns the whole item of the list that holds a value, unless that also holds a value that is to stay.
func (w *writer) nodeToRemove(old existingItem, removed []existingItem) *manifest.Node {
	for _, listItem := range w.nodeAt(old.target.list, 0).Items() {
		if isWithin(old.Node, listItem) && !w.keepsValueIn(listItem, removed) {
			return listItem
		}
	}
	return old.Node
}

func (w *writer) keepsValueIn(listItem *manifest.Node, removed []existingItem) bool {
	for _, old := range w.existing {
		if isWithin(old.Node, listItem) && !hasNode(removed, old.Node) {
			return true
		}
	}
	return false
}

func hasNode(items []existingItem, node *manifest.Node) bool {
	for _, item := range items {
		if item.Node == node {
			return true
		}
	}
	return false
}

// isWithin compares paths, since a node that is yet to be written has no identity.
func isWithin(inner, outer *manifest.Node) bool { return inner.Path().IsWithin(outer.Path()) }

// withRemovals adds the removals, except those of fields that the edits write.
func (e Edits) withRemovals(removals Edits) Edits {
	all := slices.Clone(e)
	for _, removal := range removals {
		if !e.writes(removal.At) {
			all = append(all, removal)
		}
	}
	return all
}

func (e Edits) writes(node *manifest.Node) bool {
	for _, change := range e {
		if slices.Equal(change.At.Path(), node.Path()) {
			return true
		}
	}
	return false
}
