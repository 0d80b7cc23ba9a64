package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// valuesAt groups the samples by the value that they have at one place.
func (h *history) valuesAt(trees []*alignedTree) []sampledValue {
	digests := make([]uint64, len(trees))
	for i, tree := range trees {
		if tree != nil {
			digests[i] = tree.source.digest
		}
	}
	values, examples := groupSamples(h, trees, digests)
	describe(values, examples, false)
	if hasRepeatedText(values) {
		describe(values, examples, true) // they may differ only in type, as 1 and "1" do
	}
	return makeDistinct(values)
}

func describe(values []sampledValue, examples []*alignedTree, showTypes bool) {
	for i, example := range examples {
		values[i].text = Absent
		if example != nil {
			values[i].text = example.source.format(showTypes)
		}
	}
}

// ordersAt groups the samples by the order that the items have at one place.
func (h *history) ordersAt(trees []*alignedTree) []sampledValue {
	orders := make([]string, len(trees))
	for i, tree := range trees {
		orders[i] = tree.Order
	}
	values, examples := groupSamples(h, trees, orders)
	for i, example := range examples {
		values[i].text = describeOrder(example.source)
	}
	return makeDistinct(values)
}

// groupSamples takes a tree and a key for each variant. For each distinct key, it returns
// a value that has its samples and no text yet, and the first tree that has that key.
func groupSamples[Key comparable](h *history, trees []*alignedTree, keys []Key) (values []sampledValue, examples []*alignedTree) {
	indexOf := map[Key]int{}
	for i, key := range keys {
		index, seen := indexOf[key]
		if !seen {
			index = len(values)
			indexOf[key] = index
			values = append(values, sampledValue{})
			examples = append(examples, trees[i])
		}
		values[index].samples = append(values[index].samples, h.variants[i].samples...)
	}
	return values, examples
}

func describeOrder(tree *Tree) string {
	if tree.kind == scalarKind {
		return tree.text
	}
	labels := make([]string, len(tree.children))
	for i, item := range tree.children {
		labels[i] = cmp.Or(item.itemName(), item.String())
	}
	return strings.Join(labels, ", ")
}

func countTexts(values []sampledValue) map[string]int {
	counts := map[string]int{}
	for _, value := range values {
		counts[value.text]++
	}
	return counts
}

func hasRepeatedText(values []sampledValue) bool { return len(countTexts(values)) < len(values) }

// makeDistinct cuts long texts down to the lines that differ, and numbers the values that differ only in what is not shown.
func makeDistinct(values []sampledValue) []sampledValue {
	dropCommonLines(values)
	counts := countTexts(values)
	numbers := map[string]int{}
	for i, value := range values {
		if counts[value.text] > 1 {
			numbers[value.text]++
			values[i].text = fmt.Sprintf("%s (value %d)", value.text, numbers[value.text])
		}
	}
	return values
}

// dropCommonLines removes the lines with which all the texts start or end. It leaves each at least one.
func dropCommonLines(values []sampledValue) {
	texts := make([][]string, len(values))
	for i, value := range values {
		texts[i] = strings.Split(value.text, "\n")
	}
	dropCommonStart(texts)
	for _, lines := range texts {
		slices.Reverse(lines)
	}
	dropCommonStart(texts)
	for i, lines := range texts {
		slices.Reverse(lines)
		values[i].text = strings.Join(lines, "\n")
	}
}

func dropCommonStart(texts [][]string) {
	for {
		for _, lines := range texts {
			if len(lines) < 2 || lines[0] != texts[0][0] {
				return
			}
		}
		for i := range texts {
			texts[i] = texts[i][1:]
		}
	}
}
