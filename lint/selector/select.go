package selector

import (
	"cmp"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// A Result is what a selector read from one document.
type Result struct {
	// Items are the known values in the order of the file, repeats included, or else the default.
	Items []Item
	// Node is where the values are, or should be. It is nil only if the selector has no field.
	Node *manifest.Node
	// Unknown says why the set of values as a whole cannot be known. It is empty if it can.
	Unknown manifest.Reason
	// Partial has the known start, such as "owner=", of each value that ends in a placeholder. The other values can still be compared.
	Partial []string
	// Omitted is set if the document has no value, known or partial. Any item is then a default.
	Omitted bool
	// IsComputedDefault is set if that default depends on the scope.
	IsComputedDefault bool
}

func (r *Result) hasValues() bool { return len(r.Items) > 0 || len(r.Partial) > 0 }

// A run is one call of [Selector.Select].
type run[S any] struct {
	Selector[S]
	scope  S
	root   Root
	result Result
}

// Select reads the values from a document.
func (s Selector[S]) Select(scope S, root Root) Result {
	r := run[S]{Selector: s, scope: scope, root: root}
	for i := range s.Fields {
		r.readField(&s.Fields[i])
		if s.FirstOnly && r.result.hasValues() {
			break
		}
	}

	result := r.result
	if result.hasValues() {
		return result
	}
	result.Omitted = true
	if text, isComputed := s.Default(scope); text != "" {
		result.Items = []Item{NewItem(text, result.Node)}
		result.IsComputedDefault = isComputed
	}
	return result
}

// Default returns the first default that applies, or "".
func (s Selector[S]) Default(scope S) (text string, isComputed bool) {
	for _, candidate := range s.Defaults {
		text := candidate.Text
		if candidate.Compute != nil {
			text = candidate.Compute(scope)
		}
		if text != "" {
			return text, candidate.Compute != nil
		}
	}
	return "", false
}

// Apply passes a text through the steps. It returns "" if one of them drops it.
func (s Selector[S]) Apply(scope S, text string) string {
	for _, step := range s.Steps {
		if text != "" {
			text = step.Apply(scope, text)
		}
	}
	return text
}

func (r *run[S]) readField(field *Field[S]) {
	nodes, location := Find(r.root, field.Path)
	if r.isPlaceholder(location) {
		r.result.Unknown = manifest.PlaceholderReason
	}
	hadValues := r.result.hasValues()
	for _, node := range nodes {
		if r.passesFilters(node) {
			r.readNode(field, node)
		}
	}

	// The result is located at the first field with a value, or else at the first that is there but blank, or else at the first.
	if hadValues {
		return
	}
	if r.result.Node == nil || r.result.hasValues() {
		r.result.Node = location
	} else if location.IsSet() && !r.result.Node.IsSet() {
		r.result.Node = location
	}
}

func (r *run[S]) isPlaceholder(node *manifest.Node) bool { return !r.Literal && node.IsPlaceholder() }

func (r *run[S]) passesFilters(node *manifest.Node) bool {
	for _, filter := range r.Filters {
		if !filter.Keep(node) {
			return false
		}
	}
	return true
}

// readNode adds the values of one node, in the field's format.
func (r *run[S]) readNode(field *Field[S], node *manifest.Node) {
	switch {
	case r.isPlaceholder(node):
		r.result.Unknown = manifest.PlaceholderReason
	case field.IfPresent != "":
		r.add(field, NewItem(field.IfPresent, node))
	case field.Reader != nil:
		r.add(field, field.Reader(node)...)
	case field.NamedBy != nil:
		r.add(field, r.nameOf(field, node))
	case field.Template != "":
		r.add(field, r.fillTemplate(field, node)...)
	case field.Entries && node.IsMap():
		for _, entry := range node.Children() {
			r.add(field, r.scalarItem(entry.Name()+"=", entry))
		}
	default:
		r.add(field, r.scalarItem("", node))
	}
}

func (r *run[S]) scalar(node *manifest.Node) manifest.Value {
	if r.Literal {
		return literalOf(node)
	}
	return contentOf(node)
}

func (r *run[S]) scalarItem(prefix string, node *manifest.Node) Item {
	item := NewItem(prefix, node)
	item.add(r.scalar(node))
	return item
}

// nameOf returns an item for the node, with the text that the field's NamedBy finds inside it.
func (r *run[S]) nameOf(field *Field[S], node *manifest.Node) Item {
	names := field.NamedBy.Select(r.scope, node)
	var item Item
	for i, name := range names.Items {
		if i == 0 || name.String() < item.String() {
			item = name
		}
	}
	item.Node = node
	item.Unknown = names.Unknown
	return item
}

func (r *run[S]) add(field *Field[S], items ...Item) {
	for _, item := range items {
		item.IsID = item.IsID || field.IsID
		switch {
		case !item.IsKnown():
			r.addUnknown(item)
		case r.Separator == "":
			r.addKnown(item)
		default:
			for _, piece := range split(item.Text, r.Separator) {
				item.Text = piece
				r.addKnown(item)
			}
		}
	}
}

func (r *run[S]) addUnknown(item Item) {
	// Where the start of an item says which one it is, the others can still be compared.
	startIsKnown := item.Unknown == manifest.PlaceholderReason && !item.Text.IsEmpty()
	if startIsKnown && !r.Ordered {
		r.result.Partial = append(r.result.Partial, item.String())
		return
	}
	r.result.Unknown = cmp.Or(r.result.Unknown, item.Unknown)
}

// addKnown applies the steps, and adds the item unless they leave it empty.
func (r *run[S]) addKnown(item Item) {
	item.Original = item.Text
	item.Text = item.Text.Map(func(text string) string { return r.Apply(r.scope, text) })
	if item.Text.IsEmpty() {
		return
	}
	// A step may drop the redacted text and keep the full one. There must still be something to show.
	if item.String() == "" {
		item.Text = item.Original
	}
	r.result.Items = append(r.result.Items, item)
}

// split cuts a text at each separator. A separator may itself have been redacted, so a piece
// in which something is hidden compares as the whole text does.
func split(text secret.Text, separator string) []secret.Text {
	var pieces []secret.Text
	for piece := range strings.SplitSeq(text.String(), separator) {
		if text.IsHidden() && strings.Contains(piece, secret.Mark) {
			pieces = append(pieces, shownAs(text, piece))
		} else {
			pieces = append(pieces, secret.Plain(piece))
		}
	}
	return pieces
}

// shownAs returns a text that compares as a hidden one does, and prints as shown.
func shownAs(hidden secret.Text, shown string) secret.Text {
	return hidden.Map(func(text string) string {
		if text == hidden.String() {
			return shown
		}
		return text
	})
}
