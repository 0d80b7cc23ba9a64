package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A trail is a tree of the aligned keys under which something differs.
type trail struct {
	value, order bool
	next         map[string]*trail
}

// A trailReporter is the go-cmp reporter that records trails.
type trailReporter struct {
	root  trail
	steps gocmp.Path
}

func (r *trailReporter) PushStep(step gocmp.PathStep) { r.steps = append(r.steps, step) }
func (r *trailReporter) PopStep()                     { r.steps = r.steps[:len(r.steps)-1] }

func (r *trailReporter) Report(result gocmp.Result) {
	if result.Equal() {
		return
	}
	at := &r.root
	for _, step := range r.steps {
		if index, ok := step.(gocmp.MapIndex); ok {
			key := index.Key().String()
			if at.next == nil {
				at.next = map[string]*trail{}
			}
			if at.next[key] == nil {
				at.next[key] = &trail{}
			}
			at = at.next[key]
		}
	}
	if field, ok := r.steps.Last().(gocmp.StructField); ok && field.Name() == "Order" {
		at.order = true
	} else {
		at.value = true
	}
}

// differences compares each variant with the first, and then reads every differing place in all of them.
func (h *history) differences() []Field {
	if len(h.variants) < 2 {
		return nil
	}
	var root aligner
	var reporter trailReporter
	options := gocmp.Options{
		cmpopts.IgnoreUnexported(aligned{}),
		gocmp.FilterValues(func(a, b *aligned) bool { return a != nil && b != nil && a.source.digest == b.source.digest }, gocmp.Ignore()),
	}
	trees := make([]*aligned, len(h.variants))
	for i, v := range h.variants {
		trees[i] = root.align(v.root, -1)
		gocmp.Equal(trees[0], trees[i], options, gocmp.Reporter(&reporter))
	}
	return h.follow(&reporter.root, trees, yqPath{node: &manifest.Node{}}, "")
}

// follow visits one place in every variant. Where a whole value differs, its parts are not listed.
func (h *history) follow(at *trail, trees []*aligned, path yqPath, topic string) []Field {
	first := slices.IndexFunc(trees, func(tree *aligned) bool { return tree != nil })
	source := trees[first].source
	topic = cmp.Or(source.topic, topic)
	field := Field{Path: path.String(), Topic: topic, Position: h.variants[first].position(source)}
	if at.value {
		field.Variants = h.tabulate(trees, func(tree *aligned) string { return tree.source.String() }, nil)
		return []Field{field}
	}
	var fields []Field
	if at.order {
		field.OrderOnly = true
		field.Variants = h.tabulate(trees, orderOf, func(tree *aligned) string { return tree.Order })
		fields = append(fields, field)
	}
	if source.embedded {
		path = path.intoString()
	}
	for _, key := range slices.SortedFunc(maps.Keys(at.next), byKey) {
		children := make([]*aligned, len(trees))
		for i, tree := range trees {
			children[i] = tree.Children[key]
		}
		child := children[slices.IndexFunc(children, func(tree *aligned) bool { return tree != nil })]
		fields = append(fields, h.follow(at.next[key], children, path.to(key, child.index), topic)...)
	}
	return fields
}

func byKey(a, b string) int {
	if strings.Trim(a+b, "0123456789") == "" {
		return cmp.Or(len(a)-len(b), strings.Compare(a, b))
	}
	return strings.Compare(a, b)
}

// tabulate groups the samples by identity, or if that is nil by what show gives.
func (h *history) tabulate(trees []*aligned, show, identity func(*aligned) string) []Variant {
	var variants []Variant
	indexOf := map[string]int{}
	for i, tree := range trees {
		text := Absent
		if tree != nil {
			text = show(tree)
		}
		id := text
		if identity != nil {
			id = identity(tree)
		}
		if _, seen := indexOf[id]; !seen {
			indexOf[id], variants = len(variants), append(variants, Variant{Value: text})
		}
		variants[indexOf[id]].Samples = append(variants[indexOf[id]].Samples, h.variants[i].samples...)
	}
	dropCommonLines(variants)
	return variants
}

func orderOf(tree *aligned) string {
	if tree.Kind == scalarKind {
		return tree.source.text
	}
	labels := make([]string, len(tree.source.children))
	for i, item := range tree.source.children {
		labels[i] = cmp.Or(item.naturalKey(), item.String())
	}
	return strings.Join(labels, ", ")
}

// dropCommonLines cuts long texts down to the part that differs.
func dropCommonLines(variants []Variant) {
	lines := make([][]string, len(variants))
	for i, v := range variants {
		if lines[i] = strings.Split(v.Value, "\n"); len(lines[i]) == 1 {
			return
		}
	}
	allShare := func(line func([]string) string) bool {
		return !slices.ContainsFunc(lines, func(own []string) bool { return len(own) < 2 || line(own) != line(lines[0]) })
	}
	for allShare(func(own []string) string { return own[0] }) {
		for i := range lines {
			lines[i] = lines[i][1:]
		}
	}
	for allShare(func(own []string) string { return own[len(own)-1] }) {
		for i := range lines {
			lines[i] = lines[i][:len(lines[i])-1]
		}
	}
	for i := range variants {
		variants[i].Value = strings.Join(lines[i], "\n")
	}
}

// A yqPath is built from nodes that are not set, so that it is spelt as every other path is.
type yqPath struct {
	outer string // the path to the string that holds the document
	node  *manifest.Node
}

func (p yqPath) to(key string, index int) yqPath {
	if index >= 0 {
		return yqPath{p.outer, p.node.Get(fmt.Sprintf("[%d]", index))}
	}
	return yqPath{p.outer, p.node.Key(key)}
}

func (p yqPath) intoString() yqPath { return yqPath{p.String() + " | from_yaml | ", &manifest.Node{}} }
func (p yqPath) String() string     { return p.outer + p.node.Path() }
