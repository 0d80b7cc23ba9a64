package platform

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/schema"
)

// A Edits is some changes that may make two layers agree. Only reading them again shows whether they do.
type Edits []edit.Change

// PossibleEdits gives the ways to make one side of a match of [Row.Layers] say what the other says, the best first.
// The shape is that of the spec which is to change. If there can be no way, it says why.
func (m *Match) PossibleEdits(toCAPI bool, shape schema.Shape) (ways []Edits, why string) {
	w, from, to := writer{&m.row.MAPI, m.mapi, shape}, m.Have, m.Want
	if toCAPI {
		w, from, to = writer{&m.row.CAPI, m.capi, shape}, m.Want, m.Have
	}
	switch {
	case w.origin == fromInfraCluster:
		return nil, "Cluster API has it in the " + w.m.Table.InfraCluster + ", for the whole cluster; change it there"
	case w.isReadOnly:
		return nil, "it follows from other fields of the other layer"
	case w.places[0].isTerm:
		return []Edits{w.writeTerms(from)}, ""
	case w.takesSeveral() && len(from.Items) > 0:
		return []Edits{w.writeSeveral(from, to, m.row.allowsMore)}, ""
	}
	// Taking a value away may leave the same default, or another.
	ways = []Edits{w.remove(w.held(), true), w.remove(w.held(), false)}
	switch {
	case len(from.Items) != 1:
		return ways, ""
	case from.Omitted:
		return append(ways, w.writeOne(from.Items[0])...), ""
	}
	return append(w.writeOne(from.Items[0]), ways...), ""
}

// A writer puts values where one source reads them.
type writer struct {
	*Source
	m     *View
	shape schema.Shape
}

// A heldItem is one that the file has, with the place in which it was read.
type heldItem struct {
	Item
	at *place
}

func (w writer) held() (all []heldItem) {
	for i := range w.places {
		one := *w.Source
		one.places = w.places[i : i+1]
		for _, item := range one.readPlaces(w.m).Items {
			all = append(all, heldItem{item, &w.places[i]})
		}
	}
	return all
}

func (w writer) takesSeveral() bool {
	_, isList := cutList(w.places[0].path)
	return isList || w.shapeAt(w.nodeAt(w.places[0].path, 0)).IsOpenMap()
}

// writeOne gives a way for each place that could hold an item.
func (w writer) writeOne(item Item) (ways []Edits) {
	for _, at := range w.placesFor(item) {
		elsewhere := slices.DeleteFunc(w.held(), func(old heldItem) bool { return old.at == at })
		if way := w.add(item, at, 0); way != nil {
			ways = append(ways, way.and(w.remove(elsewhere, true)))
		}
	}
	return ways
}

// placesFor prefers the place that is in use, then one with the other layer's key, and then one that is there but blank.
func (w writer) placesFor(item Item) (places []*place) {
	for i := range w.places {
		if at := &w.places[i]; !at.isAbsent && (at.isID == item.isID || at.name != nil) && (at.suits == nil || at.suits(w.m, item.actual)) {
			places = append(places, at)
		}
	}
	rank := func(at *place) int {
		node := w.nodeAt(at.path, 0)
		return slices.Index([]bool{!node.IsEmpty(), node.Name() == item.Node.Name(), node.IsSet(), true}, true)
	}
	slices.SortStableFunc(places, func(a, b *place) int { return rank(a) - rank(b) })
	return places
}

// writeSeveral changes an item in its place where it can, so that its other fields and its comments stay.
func (w writer) writeSeveral(from, to Reading, allowsMore bool) (way Edits) {
	isIn := func(items []Item, one Item) bool {
		return slices.ContainsFunc(items, func(item Item) bool { return item.actual == one.actual })
	}
	missing := from.Lacking(to)
	spare := slices.DeleteFunc(w.held(), func(old heldItem) bool { return isIn(from.Items, old.Item) || !isIn(to.Items, old.Item) })
	if w.ordered {
		missing, spare = inSequence(from.Items, w.held(), spare)
	}
	for _, needsSameKey := range []bool{true, false} {
		missing = slices.DeleteFunc(missing, func(item Item) bool {
			at := slices.IndexFunc(spare, func(old heldItem) bool { return w.canBecome(old, item, needsSameKey) })
			if at >= 0 {
				way = append(way, w.put(item, spare[at].at, spare[at].Node)...)
				spare = slices.Delete(spare, at, at+1)
			}
			return at >= 0
		})
	}
	for nth, item := range missing {
		if places := w.placesFor(item); len(places) > 0 {
			way = append(way, w.add(item, places[0], nth)...)
		}
	}
	if allowsMore {
		return way
	}
	return way.and(w.remove(spare, true))
}

// inSequence gives what is out of place in a list whose order counts, once items that are not wanted have made room.
func inSequence(wanted []Item, held, unwanted []heldItem) (missing []Item, spare []heldItem) {
	going := unwanted[:min(len(unwanted), max(0, len(held)-len(wanted)))]
	held = slices.DeleteFunc(held, func(old heldItem) bool { return slices.Contains(going, old) })
	for i := range max(len(wanted), len(held)) {
		if i < len(wanted) && i < len(held) && wanted[i].actual == held[i].actual {
			continue
		}
		if i < len(wanted) {
			missing = append(missing, wanted[i])
		}
		if i < len(held) {
			spare = append(spare, held[i])
		}
	}
	return missing, append(spare, going...)
}

func (w writer) canBecome(old heldItem, item Item, needsSameKey bool) bool {
	oldKey, _, isEntry := strings.Cut(old.actual, "=")
	if needsSameKey {
		return isEntry && !w.ordered && strings.HasPrefix(item.actual, oldKey+"=")
	}
	_, isList := cutList(old.at.path)
	return isList && (old.isID == item.isID || old.at.name != nil)
}

// add writes an item where there is none, as the nth that is new in its list.
func (w writer) add(item Item, at *place, nth int) Edits {
	index := w.indexFor(item, at, nth)
	node := w.nodeAt(at.path, index)
	if w.shapeAt(node).IsOpenMap() {
		key, _ := splitEntry(item)
		node = node.Key(key)
	}
	way := w.put(item, at, node)
	if way == nil {
		return nil
	}
	for _, companion := range at.companions {
		beside := w.nodeAt(companion.path, index)
		text := companion.text
		if text == "" {
			text = item.Node.Key(beside.Name()).Text()
		}
		if !companion.isFiller || !beside.IsSet() {
			way = append(way, edit.Set(beside, w.valueFor(beside, choiceLike(text, w.shapeAt(beside).Choices()), nil)))
		}
	}
	return way
}

// indexFor is past the end of a place's list, unless the value is only a part of the item at the other layer's index.
func (w writer) indexFor(item Item, at *place, nth int) int {
	list, isList := cutList(at.path)
	switch {
	case !isList:
		return 0
	case at.isPart:
		return indexOfPart(item.Node)
	}
	return len(w.nodeAt(list, 0).Items()) + nth
}

// remove takes a list's whole item, unless more is read in it.
func (w writer) remove(items []heldItem, prunes bool) (way Edits) {
	for _, old := range items {
		node := old.Node
		if list, isList := cutList(old.at.path); isList && !old.at.isPart {
			node = w.wholeItem(w.nodeAt(list, 0), old, items)
		} else {
			for _, companion := range old.at.companions {
				if !companion.isFiller {
					way = append(way, edit.Change{At: w.nodeAt(companion.path, 0), Prunes: prunes})
				}
			}
		}
		way = append(way, edit.Change{At: node, Prunes: prunes})
	}
	return way
}

func (w writer) wholeItem(list *manifest.Node, old heldItem, going []heldItem) *manifest.Node {
	for _, whole := range list.Items() {
		isInside := func(item heldItem) bool { return strings.HasPrefix(item.Node.Path().String(), whole.Path().String()) }
		stays := func(item heldItem) bool {
			return isInside(item) && !slices.ContainsFunc(going, func(gone heldItem) bool { return gone.Node == item.Node })
		}
		if isInside(old) && !slices.ContainsFunc(w.held(), stays) {
			return whole
		}
	}
	return old.Node
}

// and adds removals, but none of what the way has just written.
func (way Edits) and(removals Edits) Edits {
	return append(way, slices.DeleteFunc(removals, func(removal edit.Change) bool {
		return slices.ContainsFunc(way, func(written edit.Change) bool { return written.At.Path().String() == removal.At.Path().String() })
	})...)
}

// Between holds two machines of one layer against each other. It leaves out the details that may be a machine's own.
func (r *Row) Between(a, b *View) []Match {
	return r.withDetails(MatchOf(r.Name, r.Read(a), r.Read(b)), func(detail *Row, have, want Item) []Match {
		if detail.exception != nil {
			return nil
		}
		return detail.Between(a.within(have.Node), b.within(want.Node))
	})
}
