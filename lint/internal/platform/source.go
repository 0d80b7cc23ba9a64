package platform

import (
	"cmp"
	"strings"

	"github.com/manifestlint/manifestlint/lint/internal/scalar"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

type origin int

const (
	fromSpec origin = iota
	fromOwner
	fromPool
	fromPlatform
)

// A Source says where one layer keeps a setting, and how to bring it to a form that all layers share.
// Its paths are those of path.go. A map reads as its "key=value" entries. Several values compare as
// a set, unless ordered.
type Source struct {
	origin    origin
	paths     []string
	firstOnly bool   // use only the first path that has a value
	template  string // builds one value out of a map's fields
	steps     []step
	fallback  string // the provider's default
	ordered   bool
	isChoice  bool
}

// A step rewrites one value, or drops it by returning "".
type step struct {
	note  string // for the docs
	apply func(m *Machine, text string) string
}

// IsDefined reports whether the layer has the setting at all.
func (s Source) IsDefined() bool { return len(s.paths) > 0 }

// IsChoice reports whether this is an install-config's list from which each machine takes one.
func (s Source) IsChoice() bool { return s.isChoice }

// Read gives the setting of one machine.
func (s Source) Read(m *Machine) Reading {
	if !s.IsDefined() {
		return Reading{Value: Value{Node: m.Spec}, Omitted: true}
	}
	if s.origin == fromOwner && m.OwnerSpec == nil {
		return Reading{Value: Value{Node: m.Spec, Unknown: "an infrastructure machine has no CAPI Machine beside it"}}
	}
	r := Reading{ordered: s.ordered}
	for _, path := range s.paths {
		if s.firstOnly && r.hasItems() {
			break
		}
		holder, nodes := find(s.start(m, path))
		if r.Node == nil || !r.hasItems() && len(nodes) > 0 {
			r.Node = holder
		}
		if holder.Scalar().Placeholder {
			r.Unknown = PlaceholderReason
		}
		for _, node := range nodes {
			s.collect(&r, m, node)
		}
	}
	r.Omitted = !r.hasItems()
	if r.Omitted && s.fallback != "" {
		r.Items = []Item{{Text: s.fallback, Node: r.Node, actual: s.fallback}}
	}
	return r.summed()
}

// start gives the node at which a path starts, and what is then left of the path.
func (s Source) start(m *Machine, path string) (*manifest.Node, string) {
	switch s.origin {
	case fromOwner:
		return m.OwnerSpec, path
	case fromPlatform:
		return m.Config, path
	case fromPool:
		// The installer merges field by field, and replaces a list whole.
		head, _, _ := strings.Cut(path, "[")
		return m.PoolSetting(head), path[len(head):]
	default:
		return m.Spec, path
	}
}

// collect adds what one node holds to a reading.
func (s Source) collect(r *Reading, m *Machine, node *manifest.Node) {
	inConfig := s.origin == fromPool || s.origin == fromPlatform
	switch {
	case inConfig && IsUnset(node):
	case node.Scalar().Placeholder:
		r.Unknown = PlaceholderReason
	case s.template != "":
		if !node.IsEmpty() {
			s.add(r, m, fill(s.template, node))
		}
	case node.IsMap():
		for _, entry := range node.Children() {
			item := draft{Item: Item{Node: entry}}
			item.write(entry.Name() + "=")
			item.writeValue(entry, "")
			s.add(r, m, item)
		}
	default:
		item := draft{Item: Item{Node: node}}
		item.writeValue(node, "")
		s.add(r, m, item)
	}
}

func (s Source) add(r *Reading, m *Machine, item draft) {
	if item.unknown != "" {
		// Where the start of an item says which one it is, the others can still be compared.
		isNamed := item.unknown == PlaceholderReason && item.actual != "" && !s.ordered
		if isNamed {
			r.openItems = append(r.openItems, item.actual)
		} else {
			r.Unknown = cmp.Or(r.Unknown, item.unknown)
		}
		return
	}
	for _, step := range s.steps {
		if item.actual != "" {
			item.actual = step.apply(m, item.actual)
			item.Text = cmp.Or(step.apply(m, item.Text), item.Text)
		}
	}
	if item.actual != "" {
		r.Items = append(r.Items, item.Item)
	}
}

// A draft is an item that is being put together. It stops growing at the first part that is unknown.
type draft struct {
	Item
	unknown string
}

func (d *draft) write(literal string) {
	if d.unknown == "" {
		d.Text += literal
		d.actual += literal
	}
}

func (d *draft) writeValue(node *manifest.Node, fallback string) {
	value := node.Scalar()
	switch {
	case d.unknown != "":
	case value.Placeholder:
		d.unknown = PlaceholderReason
	case len(node.Children()) > 0:
		d.unknown = WrongTypeReason
	default:
		d.Text += cmp.Or(value.Shown, fallback)
		d.actual += cmp.Or(scalar.Actual(value), fallback)
	}
}

// fill replaces each {path} or {path|fallback} of a template by that field of a map.
func fill(template string, node *manifest.Node) draft {
	item := draft{Item: Item{Node: node}}
	for template != "" {
		literal, rest, hasField := strings.Cut(template, "{")
		item.write(literal)
		if !hasField {
			break
		}
		var field string
		field, template, _ = strings.Cut(rest, "}")
		path, fallback, _ := strings.Cut(field, "|")
		item.writeValue(node.Get(path), fallback)
	}
	return item
}
