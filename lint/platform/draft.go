package platform

import (
	"cmp"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A draft is an item that is being put together. It stops growing at the first part that is unknown.
type draft struct {
	Item
	unknown manifest.Reason
}

func (d *draft) write(literal string) {
	if d.unknown == "" {
		d.Text += literal
		d.actual += literal
	}
}

func (d *draft) writeValue(node *manifest.Node, fallback string) {
	switch {
	case d.unknown != "":
	case node.IsPlaceholder():
		d.unknown = manifest.PlaceholderReason
	case len(node.Children()) > 0:
		d.unknown = manifest.WrongTypeReason
	default:
		d.Text += cmp.Or(node.Content().String(), fallback)
		d.actual += cmp.Or(node.Content().Reveal(), fallback)
	}
}

// writeReading takes a reading of one value.
func (d *draft) writeReading(r Reading) {
	d.unknown = r.Unknown
	if len(r.Items) > 0 {
		d.Text, d.actual, d.isID = r.Items[0].Text, r.Items[0].actual, r.Items[0].isID
	}
}

// fill replaces each {path} or {path|fallback} of a template by that field.
func (d *draft) fill(template string, field func(path string) *manifest.Node) {
	for template != "" {
		literal, rest, hasField := strings.Cut(template, "{")
		d.write(literal)
		if !hasField {
			break
		}
		var inner string
		inner, template, _ = strings.Cut(rest, "}")
		path, fallback, _ := strings.Cut(inner, "|")
		d.writeValue(field(path), fallback)
	}
}

func templateFields(template string) []string {
	var paths []string
	for _, part := range strings.Split(template, "{")[1:] {
		paths = append(paths, part[:strings.IndexAny(part, "|}")])
	}
	return paths
}

// termsOf reads one condition of a search. One API gives several values as a list, and the other with commas.
func termsOf(condition *manifest.Node) []draft {
	values := condition.Items()
	if !condition.IsList() {
		values = []*manifest.Node{condition}
	}
	var terms []draft
	for _, value := range values {
		for text := range strings.SplitSeq(value.Text(), ",") {
			if text != "" {
				term := draft{Item: Item{Node: value}}
				term.write(strings.ToLower(condition.Name()) + "=" + text)
				term.unknown = manifest.ValueOf(value).Unknown
				terms = append(terms, term)
			}
		}
	}
	return terms
}
