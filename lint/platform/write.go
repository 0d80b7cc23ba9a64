package platform

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/schema"
	"github.com/manifestlint/manifestlint/lint/selector"
)

// This file writes one value in the form and the type that its field needs.

// add writes an item where there is none, as the nth that is new in its list. It returns nil if the target cannot hold it.
func (w *writer) add(item selector.Item, t *target, nth int) Edits {
	index := w.indexFor(item, t, nth)
	node := w.nodeAt(t.path, index)
	if w.shapeAt(node).IsOpenMap() {
		key, _ := splitEntry(item)
		node = node.Key(key)
	}
	edits := w.put(item, t, node)
	if edits == nil {
		return nil
	}
	for _, c := range t.companions {
		field := w.nodeAt(fieldpath.Parse(c.path), index)
		if c.onlyIfUnset && field.IsSet() {
			continue
		}
		text := cmp.Or(c.text, item.Node.Key(field.Name()).Text())
		if choice, found := findChoice(w.shapeAt(field).Choices(), text); found {
			text = choice
		}
		edits = append(edits, edit.Set(field, w.typed(field, text, manifest.NullType)))
	}
	return edits
}

// indexFor returns the index in the target's list at which to add an item. That is past the end,
// unless the value is only a part of an item, which then has the same index as in the other layer.
func (w *writer) indexFor(item selector.Item, t *target, nth int) int {
	switch {
	case t.list == nil:
		return 0
	case t.isPartOfItem:
		return indexOfEnclosingItem(item.Node)
	default:
		return len(w.nodeAt(t.list, 0).Items()) + nth
	}
}

// put writes an item to a node, in the target's format. It returns nil if the target cannot hold it.
func (w *writer) put(item selector.Item, t *target, node *manifest.Node) Edits {
	switch {
	case w.source.origin == fromOwner:
		return Edits{edit.Set(node, edit.Text(item.Text.Reveal()))}
	case !w.shapeAt(node).Exists():
		return nil
	case t.IfPresent != "":
		if t.IfPresent != item.Text.Reveal() {
			return nil
		}
		return Edits{edit.Set(node, edit.EmptyMap())}
	case t.name != nil:
		alternatives := newWriter(t.name, w.view.within(node), w.shape).writeOne(item)
		if !item.Node.IsSet() || len(alternatives) == 0 {
			return nil
		}
		return alternatives[0]
	case t.Template != "":
		return w.putTemplate(item, t.Template, node)
	case w.isMapEntry(t, node):
		_, value := splitEntry(item)
		return Edits{edit.Set(node, edit.Text(value))}
	default:
		return Edits{edit.Set(node, w.typed(node, w.textFor(item, node), item.Node.ScalarType()))}
	}
}

// isMapEntry reports whether a node is an entry of the map that the target names, and not the target itself.
func (w *writer) isMapEntry(t *target, node *manifest.Node) bool {
	endsInKey := t.path[len(t.path)-1].Kind == fieldpath.Key
	return endsInKey && len(node.Path()) > len(w.root.Path())+len(t.path)
}

// putTemplate writes an item to the fields of a map.
func (w *writer) putTemplate(item selector.Item, template selector.Template, node *manifest.Node) Edits {
	literals, paths := template.Parts()
	// In "{key}={value}" a blank value is one all the same. In any other template, the field is then left out.
	keepsBlanks := strings.Contains(string(template), "={")
	var edits Edits
	for i, text := range splitByTemplate(item, w.undoSteps(item, node.Get(paths[0])), literals, paths) {
		field := node.Get(paths[i])
		if text == "" && !keepsBlanks {
			edits = append(edits, edit.Set(field, nil))
		} else {
			edits = append(edits, edit.Set(field, w.typed(field, text, manifest.NullType)))
		}
	}
	return edits
}

// splitByTemplate returns the text of each of a template's fields, or nil if the text does not fit the template.
func splitByTemplate(item selector.Item, text string, literals, paths []string) []string {
	separators := literals[1:len(paths)]
	if slices.Contains(separators, "") {
		// Nothing separates two of the fields, but then both layers have the same template.
		var texts []string
		for _, path := range paths {
			texts = append(texts, item.Node.Get(path).Content().Reveal())
		}
		return texts
	}
	if slices.Equal(separators, []string{"="}) {
		key, value := splitEntry(item)
		return []string{key, value}
	}

	var quoted []string
	for _, literal := range literals {
		quoted = append(quoted, regexp.QuoteMeta(literal))
	}
	match := regexp.MustCompile("(?is)^" + strings.Join(quoted, "(.*?)") + "$").FindStringSubmatch(text)
	if match == nil {
		return nil
	}
	return match[1:]
}

// splitEntry splits "key=value". It takes the key from the item's node if it can, since a key may contain that sign too.
func splitEntry(item selector.Item) (key, value string) {
	entry := item.Text.Reveal()
	for _, key := range []string{item.Node.Key("name").Text(), item.Node.Key("key").Text(), item.Node.Name()} {
		value, found := strings.CutPrefix(entry, key+"=")
		if found && key != "" {
			return key, value
		}
	}
	key, value, _ = strings.Cut(entry, "=")
	return key, value
}

// textFor returns an item's text as a field needs it. If the API lists the field's values, one of those is preferred.
func (w *writer) textFor(item selector.Item, field *manifest.Node) string {
	shared := item.Text.Reveal()
	var choices []string
	for _, choice := range w.shapeAt(field).Choices() {
		if w.source.selector.Apply(w.view, choice) == shared {
			choices = append(choices, choice)
		}
	}
	own := w.undoSteps(item, field)
	for _, text := range []string{item.Original.Reveal(), shared, own} {
		if choice, found := findChoice(choices, text); found {
			return choice
		}
	}
	return own
}

// findChoice returns the first of the choices that equals a text in any case.
func findChoice(choices []string, text string) (choice string, found bool) {
	for _, choice := range choices {
		if strings.EqualFold(choice, text) {
			return choice, true
		}
	}
	return "", false
}

// undoSteps runs the source's steps backwards, for an item that is to be written to a field.
func (w *writer) undoSteps(item selector.Item, field *manifest.Node) string {
	value := newValue{inOtherLayer: item.Original.Reveal(), replaces: field.Content().Reveal()}
	value.text = restoreCase(item.Text.Reveal(), value.inOtherLayer)
	for _, undo := range slices.Backward(w.source.inverses) {
		value.text = undo(w.view, value)
	}
	return value.text
}

// restoreCase returns a text as the original has it, if it is a part of the original in lower case.
func restoreCase(text, original string) string {
	lower := strings.ToLower(original)
	start := strings.Index(lower, text)
	if start < 0 || len(lower) != len(original) {
		return text
	}
	return original[start : start+len(text)]
}

// typed gives a text the type that the API wants for a field. If the API does not say, it uses the fallback.
func (w *writer) typed(field *manifest.Node, text string, fallback manifest.ScalarType) *edit.Content {
	wanted := cmp.Or(w.shapeAt(field).ScalarType(), fallback)
	actual, normalized := manifest.ResolveScalar(text)
	if actual == wanted && actual != manifest.NullType {
		return edit.Scalar(actual, normalized)
	}
	return edit.Text(text)
}

// listIn returns the start of a path, up to the first list from which it takes any number of items. It returns nil if there is none.
func listIn(path fieldpath.Path) fieldpath.Path {
	for i, step := range path {
		if step.Kind == fieldpath.Every || step.Kind == fieldpath.AllButFirst || step.Kind == fieldpath.WhereNot {
			return path[:i]
		}
	}
	return nil
}

// nodeAt returns the node to which a path leads, which may not be set. It takes the item with this index
// from the first list that the path takes several from, and the first item from any list below that.
func (w *writer) nodeAt(path fieldpath.Path, index int) *manifest.Node {
	node := w.root
	for _, step := range path {
		switch step.Kind {
		case fieldpath.Key:
			node = node.Key(step.Key)
		case fieldpath.Index:
			node = node.Item(step.Index)
		case fieldpath.Where:
			node = selectedOrNewItem(node, step)
			index = 0
		default:
			node = node.Item(index)
			index = 0
		}
	}
	return node
}

// selectedOrNewItem returns the first item of a list that a step selects, or else the one past its end.
func selectedOrNewItem(list *manifest.Node, step fieldpath.Step) *manifest.Node {
	for _, item := range list.Items() {
		if item.IsSelectedBy(step) {
			return item
		}
	}
	return list.Item(len(list.Items()))
}

// indexOfEnclosingItem returns the index of the nearest item of a list that has the field as or below one of its keys, or else 0.
func indexOfEnclosingItem(field *manifest.Node) int {
	path := field.Path()
	for i := len(path) - 2; i >= 0; i-- {
		if path[i].Kind == fieldpath.Index && path[i+1].Kind == fieldpath.Key {
			return path[i].Index
		}
	}
	return 0
}

// shapeAt returns the API type of a field of the machine's spec.
func (w *writer) shapeAt(field *manifest.Node) schema.Shape {
	path := field.Path()
	if specPath := w.view.Spec.Path(); path.IsWithin(specPath) {
		path = path[len(specPath):]
	}
	shape := w.shape
	for _, step := range path {
		if step.Kind == fieldpath.Index {
			shape = shape.Item()
		} else {
			_, shape = shape.Key(step.Key)
		}
	}
	return shape
}
