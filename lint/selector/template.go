package selector

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// A Template builds a text from the fields of a map, as in "{name}={value}".
//
// "{lun|0}" is the field lun, or 0 if that is blank. A field with several values, such as "{mirrors[]}", gives a text for each.
type Template string

// A templateField is what is written between one pair of braces.
type templateField struct {
	path, fallback string
}

// cut returns the text before the first field, that field, and what follows it. It reports false if there is no field.
func (t Template) cut() (literal string, field templateField, rest Template, found bool) {
	literal, afterBrace, found := strings.Cut(string(t), "{")
	inner, afterField, _ := strings.Cut(afterBrace, "}")
	field.path, field.fallback, _ = strings.Cut(inner, "|")
	return literal, field, Template(afterField), found
}

// Parts returns the paths of the template's fields, and the texts around them. There is one more text than there are paths.
func (t Template) Parts() (literals, paths []string) {
	for {
		literal, field, rest, found := t.cut()
		literals = append(literals, literal)
		if !found {
			return literals, paths
		}
		paths = append(paths, field.path)
		t = rest
	}
}

// fillTemplate returns the items that a field's template gives for one map.
func (r *run[S]) fillTemplate(field *Field[S], node *manifest.Node) []Item {
	if node.IsEmpty() {
		return nil
	}
	items := []Item{NewItem("", node)}
	template := field.Template
	for {
		literal, next, rest, found := template.cut()
		for i := range items {
			items[i].add(manifest.Value{Text: secret.Plain(literal)})
		}
		if !found {
			return items
		}
		items = combine(items, r.templateValues(field, node, next))
		template = rest
	}
}

// templateValues returns the values of one field of a template.
func (r *run[S]) templateValues(field *Field[S], node *manifest.Node, inner templateField) []manifest.Value {
	nodes, location := r.findInside(field, node, inner.path)
	if len(nodes) == 0 {
		nodes = []*manifest.Node{location}
	}
	var values []manifest.Value
	for _, found := range nodes {
		value := r.scalar(found)
		if !value.IsGiven() {
			value.Text = secret.Plain(inner.fallback)
		}
		if value.IsGiven() || !r.SkipIncomplete {
			values = append(values, value)
		}
	}
	return values
}

// findInside is [Find] for a path that starts at one of a field's nodes.
// Outside a list it asks the root, which may take each key of a map from somewhere else.
func (r *run[S]) findInside(field *Field[S], node *manifest.Node, path string) (nodes []*manifest.Node, location *manifest.Node) {
	if _, inList := cutKeys(field.Path); inList != "" {
		return Find(node, path)
	}
	return Find(r.root, field.Path+"."+path)
}

// combine returns each of the items followed by each of the values.
func combine(items []Item, values []manifest.Value) []Item {
	combined := make([]Item, 0, len(items)*len(values))
	for _, item := range items {
		for _, value := range values {
			longer := item
			longer.add(value)
			combined = append(combined, longer)
		}
	}
	return combined
}
