package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// valuesAt groups the samples by the value that they have at one place.
func (h *history) valuesAt(trees []*aligned) []SampledValue {
	variants, firsts := groupBy(h, trees, func(tree *aligned) uint64 {
		if tree == nil {
			return 0
		}
		return tree.source.digest
	})
	showAll := func(show func(*Tree) string) {
		for i, tree := range firsts {
			variants[i].Value = Absent
			if tree != nil {
				variants[i].Value = show(tree.source)
			}
		}
	}
	showAll((*Tree).String)
	if looksRepeated(variants) {
		showAll((*Tree).typedString)
	}
	return tellApart(variants)
}

// ordersAt groups the samples by the order that the items have at one place.
func (h *history) ordersAt(trees []*aligned) []SampledValue {
	variants, firsts := groupBy(h, trees, func(tree *aligned) string { return tree.Order })
	for i, tree := range firsts {
		variants[i].Value = orderOf(tree.source)
	}
	return tellApart(variants)
}

// groupBy gives a variant, not yet with its text, for each key, and the first tree that has that key.
func groupBy[Key comparable](h *history, trees []*aligned, keyOf func(*aligned) Key) (variants []SampledValue, firsts []*aligned) {
	indexOf := map[Key]int{}
	for i, tree := range trees {
		key := keyOf(tree)
		index, seen := indexOf[key]
		if !seen {
			index = len(variants)
			indexOf[key] = index
			variants = append(variants, SampledValue{})
			firsts = append(firsts, tree)
		}
		variants[index].Samples = append(variants[index].Samples, h.variants[i].samples...)
	}
	return variants, firsts
}

func orderOf(value *Tree) string {
	if value.kind == scalarKind {
		return value.text
	}
	labels := make([]string, len(value.children))
	for i, item := range value.children {
		labels[i] = cmp.Or(item.naturalKey(), item.String())
	}
	return strings.Join(labels, ", ")
}

func looksRepeated(variants []SampledValue) bool {
	seen := map[string]bool{}
	for _, v := range variants {
		seen[v.Value] = true
	}
	return len(seen) < len(variants)
}

// tellApart numbers the variants that differ only in what is not shown, in the order in which they were met.
func tellApart(variants []SampledValue) []SampledValue {
	dropCommonLines(variants)
	alike := map[string]int{}
	for _, v := range variants {
		alike[v.Value]++
	}
	met := map[string]int{}
	for i, v := range variants {
		if alike[v.Value] > 1 {
			met[v.Value]++
			variants[i].Value = fmt.Sprintf("%s (value %d)", v.Value, met[v.Value])
		}
	}
	return variants
}

// dropCommonLines cuts long texts down to the part that differs.
func dropCommonLines(variants []SampledValue) {
	lines := make([][]string, len(variants))
	for i, v := range variants {
		lines[i] = strings.Split(v.Value, "\n")
		if len(lines[i]) == 1 {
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
