package repair

import (
	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A leaf is one value of an object. Its path has no list indexes, so that it stays the same when other items come and go.
type leaf struct {
	path  string
	value string // not redacted
}

func leafOf(node *manifest.Node) leaf {
	return leaf{path: node.Path().WithoutIndexes().String(), value: node.Content().Reveal()}
}

// leavesOf lists the scalars below a node, and the empty maps, since one such as spotMarketOptions: {} is a setting.
func leavesOf(node *manifest.Node) []*manifest.Node {
	isEmptyMap := node.IsMap() && len(node.Children()) == 0
	if node.IsScalar() || isEmptyMap {
		return []*manifest.Node{node}
	}
	var leaves []*manifest.Node
	for _, child := range node.Children() {
		leaves = append(leaves, leavesOf(child)...)
	}
	return leaves
}

// leafCounts says how often an object has each leaf.
type leafCounts struct {
	byLeaf map[leaf]int
	paths  []fieldpath.Path // of every leaf, without indexes
}

func countLeaves(root *manifest.Node) leafCounts {
	counts := leafCounts{byLeaf: map[leaf]int{}}
	for _, node := range leavesOf(root) {
		counts.byLeaf[leafOf(node)]++
		counts.paths = append(counts.paths, node.Path().WithoutIndexes())
	}
	return counts
}

// of counts the leaves that have the node's path and value.
func (counts leafCounts) of(node *manifest.Node) int { return counts.byLeaf[leafOf(node)] }

// within counts the leaves at or below the node's path.
func (counts leafCounts) within(node *manifest.Node) int {
	outer := node.Path().WithoutIndexes()
	total := 0
	for _, path := range counts.paths {
		if path.IsWithin(outer) {
			total++
		}
	}
	return total
}
