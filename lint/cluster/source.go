package cluster

import (
	"cmp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

type origin int

const (
	fromSpec origin = iota
	fromOwner
	fromPool
	fromPlatform
)

// A source says where one layer keeps a setting, and how to bring it to a form that all layers share.
//
// In a path, "[]" is every item of a list, "[1:]" all but the first, and "[?key=value]" or
// "[?key!=value]" those that have, or lack, that value. A map reads as its "key=value" entries.
// Several values compare as a set, unless ordered.
type source struct {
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

func (s source) isDefined() bool { return len(s.paths) > 0 }

// A reading is what a source gives for one machine.
type reading struct {
	Value
	items   []Value
	omitted bool // the value is the provider's default, or there is none
}

func (s source) read(m *Machine) reading {
	if !s.isDefined() {
		return reading{Value: Value{Node: m.Spec}, omitted: true}
	}
	if s.origin == fromOwner && m.Owner == nil {
		return reading{Value: Value{Node: m.Spec, Unknown: "an infrastructure machine has no CAPI Machine beside it"}}
	}
	var r reading
	for _, path := range s.paths {
		if s.firstOnly && len(r.items) > 0 {
			break
		}
		holder, nodes := s.find(m, path)
		if r.Node == nil || len(r.items) == 0 && len(nodes) > 0 {
			r.Node = holder
		}
		if holder.IsUnknown() {
			r.Unknown = placeholderReason
		}
		for _, node := range nodes {
			s.collect(&r, m, node)
		}
	}
	if r.omitted = len(r.items) == 0; r.omitted && s.fallback != "" {
		r.items = []Value{{Text: s.fallback, Node: r.Node}}
	}
	if !s.ordered {
		slices.SortStableFunc(r.items, func(a, b Value) int { return strings.Compare(a.Text, b.Text) })
		r.items = slices.CompactFunc(r.items, func(a, b Value) bool { return a.Text == b.Text })
	}
	if len(r.items) == 1 {
		r.Node = r.items[0].Node
	}
	if r.Unknown == "" {
		r.Text = joinTexts(r.items)
	}
	return r
}

func joinTexts(values []Value) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = value.Text
	}
	return strings.Join(texts, ", ")
}

// find gives the values at a path, and the node that holds them or should.
func (s source) find(m *Machine, path string) (holder *manifest.Node, values []*manifest.Node) {
	root := m.Spec
	switch s.origin {
	case fromSpec:
	case fromOwner:
		root = m.ownerSpec()
	case fromPlatform:
		root = m.cluster.Config.Platform()
	case fromPool:
		// The installer merges field by field, and replaces a list whole.
		pool, _ := m.cluster.Config.Pool(m.Pool)
		head, _, _ := strings.Cut(path, "[")
		root, path = pool.Setting(head), path[len(head):]
	}
	open := max(strings.Index(path, "[?"), strings.Index(path, "[1:]"))
	if open < 0 {
		head, _, _ := strings.Cut(path, "[]")
		return root.Get(head), root.All(path)
	}
	selector, rest, _ := strings.Cut(path[open+1:], "]")
	key, want, _ := strings.Cut(strings.TrimPrefix(selector, "?"), "=")
	key, negated := strings.CutSuffix(key, "!")
	holder = root.Get(path[:open])
	for i, item := range holder.Items() {
		if selector == "1:" && i > 0 || selector != "1:" && (item.Key(key).Text() == want) != negated {
			if values = append(values, item.All(rest)...); !negated && selector != "1:" {
				holder = item.Get(rest)
			}
		}
	}
	return holder, values
}

func (s source) collect(r *reading, m *Machine, node *manifest.Node) {
	add := func(at *manifest.Node, text string) {
		for _, step := range s.steps {
			if text != "" {
				text = step.apply(m, text)
			}
		}
		if text != "" {
			r.items = append(r.items, Value{Text: text, Node: at})
		}
	}
	text := func(part *manifest.Node) string {
		value := valueOf(part)
		r.Unknown = cmp.Or(r.Unknown, value.Unknown)
		return value.Text
	}
	switch {
	case s.origin >= fromPool && isUnset(node):
	case node.IsUnknown():
		r.Unknown = placeholderReason
	case s.template != "":
		if !node.IsEmpty() {
			add(node, fill(s.template, func(path string) string { return text(node.Get(path)) }))
		}
	case node.IsMap():
		for _, entry := range node.Children() {
			add(entry, entry.Name()+"="+text(entry))
		}
	default:
		add(node, text(node))
	}
}

// fill replaces each {path} of a template.
func fill(template string, lookUp func(path string) string) string {
	var out strings.Builder
	for part := range strings.SplitSeq(template, "{") {
		if path, literal, found := strings.Cut(part, "}"); found {
			path, fallback, _ := strings.Cut(path, "|")
			part = cmp.Or(lookUp(path), fallback) + literal
		}
		out.WriteString(part)
	}
	return out.String()
}
