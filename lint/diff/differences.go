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

// A differenceTree holds the aligned keys under which something differs.
type differenceTree struct {
	value, order bool
	next         map[string]*differenceTree
}

// A differenceReporter is the go-cmp reporter that records where values differ.
type differenceReporter struct {
	root  differenceTree
	steps gocmp.Path
}

func (r *differenceReporter) PushStep(step gocmp.PathStep) { r.steps = append(r.steps, step) }
func (r *differenceReporter) PopStep()                     { r.steps = r.steps[:len(r.steps)-1] }

func (r *differenceReporter) Report(result gocmp.Result) {
	if result.Equal() {
		return
	}
	at := &r.root
	for _, step := range r.steps {
		if index, ok := step.(gocmp.MapIndex); ok {
			key := index.Key().String()
			if at.next == nil {
				at.next = map[string]*differenceTree{}
			}
			if at.next[key] == nil {
				at.next[key] = &differenceTree{}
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
	var reporter differenceReporter
	options := gocmp.Options{
		cmpopts.IgnoreUnexported(aligned{}),
		gocmp.FilterValues(func(a, b *aligned) bool { return a != nil && b != nil && a.source.digest == b.source.digest }, gocmp.Ignore()),
	}
	trees := make([]*aligned, len(h.variants))
	for i, v := range h.variants {
		trees[i] = root.align(v.root, -1)
		gocmp.Equal(trees[0], trees[i], options, gocmp.Reporter(&reporter))
	}
	return h.fieldsAt(&reporter.root, trees, yqPath{node: &manifest.Node{}}, "")
}

// fieldsAt visits one place in every variant. Where a whole value differs, its parts are not listed.
func (h *history) fieldsAt(at *differenceTree, trees []*aligned, path yqPath, follows string) []Field {
	first := slices.IndexFunc(trees, func(tree *aligned) bool { return tree != nil })
	source := trees[first].source
	follows = cmp.Or(source.follows, follows)
	field := Field{Path: path.String(), Follows: follows, Position: h.variants[first].position(source)}
	if at.value {
		field.Variants = h.valuesAt(trees)
		return []Field{field}
	}
	var fields []Field
	if at.order {
		field.OrderOnly = true
		field.Variants = h.ordersAt(trees)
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
		fields = append(fields, h.fieldsAt(at.next[key], children, path.to(key, child.index), follows)...)
	}
	return fields
}

func byKey(a, b string) int {
	if strings.Trim(a+b, "0123456789") == "" {
		return cmp.Or(len(a)-len(b), strings.Compare(a, b))
	}
	return strings.Compare(a, b)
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
func (p yqPath) String() string     { return p.outer + p.node.Path().String() }
