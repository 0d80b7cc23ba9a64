package platform

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/schema"
)

// put spells one item as a place wants it. It is nil if the place cannot hold it.
func (w writer) put(item Item, at *place, node *manifest.Node) Edits {
	switch {
	case w.origin == fromOwner:
		return Edits{edit.Set(node, edit.Text(item.actual))}
	case !w.shapeAt(node).Exists():
		return nil
	case at.meaning != "" && at.meaning != item.actual:
		return nil
	case at.meaning != "":
		return Edits{edit.Set(node, edit.EmptyMap())}
	case at.name != nil:
		inner := writer{at.name, w.m.within(node), w.shape}
		if ways := inner.writeOne(item); item.Node.IsSet() && len(ways) > 0 {
			return ways[0]
		}
		return nil
	case at.template != "":
		return w.putFields(item, at.template, node)
	case !strings.HasSuffix(strings.ToLower(node.Path().String()), strings.ToLower(lastKeyOf(at.path))) && !strings.HasSuffix(at.path, "]"):
		_, value := splitEntry(item)
		return Edits{edit.Set(node, edit.Text(value))}
	}
	return Edits{edit.Set(node, w.valueFor(node, w.spell(item, node), item.Node))}
}

func lastKeyOf(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

func (w writer) putFields(item Item, template string, node *manifest.Node) (way Edits) {
	fields := templateFields(template)
	texts := unfill(template, item, w.undo(item, node.Get(fields[0])))
	for i, text := range texts {
		field := node.Get(fields[i])
		if text == "" && !strings.Contains(template, "={") {
			way = append(way, edit.Set(field, nil))
		} else {
			way = append(way, edit.Set(field, w.valueFor(field, text, nil)))
		}
	}
	return way
}

// unfill gives the text of each of a template's fields, or nil.
func unfill(template string, item Item, text string) (texts []string) {
	fields := templateFields(template)
	switch {
	case strings.Contains(template, "}{"): // nothing parts the two, but both layers have such a template
		for _, field := range fields {
			texts = append(texts, item.Node.Get(field).Content().Reveal())
		}
		return texts
	case len(fields) == 2 && strings.Contains(template, "}={"):
		key, value := splitEntry(item)
		return []string{key, value}
	}
	literals := regexp.MustCompile(`\{[^}]*\}`).Split(template, -1)
	for i, literal := range literals {
		literals[i] = regexp.QuoteMeta(literal)
	}
	if match := regexp.MustCompile("(?is)^" + strings.Join(literals, "(.*?)") + "$").FindStringSubmatch(text); match != nil {
		return match[1:]
	}
	return nil
}

// splitEntry asks the node where "key=value" parts, since a key may hold that sign too.
func splitEntry(item Item) (key, value string) {
	for _, key := range []string{item.Node.Key("name").Text(), item.Node.Key("key").Text(), item.Node.Name()} {
		if value, found := strings.CutPrefix(item.actual, key+"="); found && key != "" {
			return key, value
		}
	}
	key, value, _ = strings.Cut(item.actual, "=")
	return key, value
}

// undo runs a source's steps backwards, and keeps the case that the other layer had.
func (w writer) undo(item Item, old *manifest.Node) string {
	s := spelling{text: item.actual, theirs: item.written, old: old.Content().Reveal()}
	if at := strings.Index(strings.ToLower(s.theirs), s.text); at >= 0 && len(s.theirs) == len(strings.ToLower(s.theirs)) {
		s.text = s.theirs[at : at+len(s.text)]
	}
	for _, step := range slices.Backward(w.steps) {
		if step.undo != nil {
			s.text = step.undo(w.m, s)
		}
	}
	return s.text
}

// spell lets the API's own list of values decide, if it has one.
func (w writer) spell(item Item, node *manifest.Node) string {
	choices := slices.DeleteFunc(w.shapeAt(node).Choices(), func(choice string) bool { return w.shared(w.m, choice) != item.actual })
	for _, text := range []string{item.written, item.actual, w.undo(item, node)} {
		if choice := choiceLike(text, choices); slices.Contains(choices, choice) {
			return choice
		}
	}
	return w.undo(item, node)
}

func choiceLike(text string, choices []string) string {
	if at := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, text) }); at >= 0 {
		return choices[at]
	}
	return text
}

// valueFor gives a text the type that the API wants, or else the one that the other layer gave it.
func (w writer) valueFor(node *manifest.Node, text string, theirs *manifest.Node) *edit.Content {
	wanted := w.shapeAt(node).ScalarType()
	if theirs != nil {
		wanted = cmp.Or(wanted, theirs.ScalarType())
	}
	if reads, spelt := manifest.ResolveScalar(text); reads == wanted && reads != manifest.NullType {
		return edit.Scalar(reads, spelt)
	}
	return edit.Text(text)
}

// writeTerms writes each condition of a search whole, as a list or with commas.
func (w writer) writeTerms(from Reading) (way Edits) {
	left := slices.Clone(from.Items)
	for i := range w.places {
		var values []string
		var node *manifest.Node
		left = slices.DeleteFunc(left, func(term Item) bool {
			_, value, _ := strings.Cut(term.actual, "=")
			isOwn := w.shared(w.m, strings.ToLower(lastKeyOf(w.places[i].path))+"="+value) == term.actual
			if isOwn {
				values, node = append(values, value), w.nodeAt(w.places[i].path, indexOfPart(term.Node))
			}
			return isOwn
		})
		switch {
		case w.shapeAt(cmp.Or(node, w.m.Spec)).IsList():
			way = append(way, edit.Set(node, edit.Texts(values)))
		case node != nil:
			way = append(way, edit.Set(node, w.valueFor(node, strings.Join(values, ","), nil)))
		}
	}
	return way.and(w.remove(slices.DeleteFunc(w.held(), func(old heldItem) bool {
		return slices.ContainsFunc(way, func(written edit.Change) bool {
			return strings.HasPrefix(old.Node.Path().String(), written.At.Path().String()+"[")
		})
	}), true))
}

// indexOfPart is the index of the nearest item that holds a field, and 0 if there is none.
func indexOfPart(field *manifest.Node) int {
	path := field.Path().String()
	item := path[:max(0, strings.LastIndex(path, "]."))]
	index, _ := strconv.Atoi(item[strings.LastIndexByte(item, '[')+1:])
	return index
}

// cutList gives the path of the first list from which a path takes any number of items.
func cutList(path string) (list string, isList bool) {
	if list, picks, _ := cutSelector(path); picks != nil && !picks.picksOne() {
		return list, true
	}
	list, _, isList = strings.Cut(path, "[]")
	return list, isList
}

// nodeAt finds where a path leads, which may not exist. It takes one item of that list, and the first of any below it.
func (w writer) nodeAt(path string, index int) *manifest.Node {
	root, path := w.start(w.m, path)
	if list, picks, rest := cutSelector(path); picks != nil {
		if picks.picksOne() {
			items := root.Get(list).Items()
			if index = slices.IndexFunc(items, func(item *manifest.Node) bool { return picks.matches(0, item) }); index < 0 {
				index = len(items)
			}
		}
		path = list + "[]" + rest
	}
	return root.Get(strings.ReplaceAll(strings.Replace(path, "[]", "["+strconv.Itoa(index)+"]", 1), "[]", "[0]"))
}

func (w writer) shapeAt(node *manifest.Node) schema.Shape {
	shape := w.shape
	for _, step := range pathStep().FindAllString(strings.TrimPrefix(node.Path().String(), w.m.Spec.Path().String()), -1) {
		if step[0] == '[' && !strings.HasPrefix(step, `["`) {
			shape = shape.Item()
		} else {
			_, shape = shape.Key(step)
		}
	}
	return shape
}
