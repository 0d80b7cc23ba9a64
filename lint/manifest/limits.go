package manifest

import "fmt"

// The limits of docs/input.md. The YAML decoder needs about 1 KB for each node, so the node limit
// is applied before it runs.
const (
	// A file may hold baseNodes, and one more for each bytesPerNode of its size. Indented
	// manifests spend 25 bytes or more on a node; only dense input comes near.
	baseNodes    = 300_000
	bytesPerNode = 12

	maxDepth      = 100
	maxAliasNodes = 100_000

	// Files above this size are decoded one at a time, to bound peak memory.
	largeFileBytes = 1 << 20
)

var tooDeep = fmt.Sprintf("values are nested deeper than the depth limit of %d levels", maxDepth)

// checkNodeCount returns a problem if a text has too many nodes for its size.
func checkNodeCount(data []byte) *Problem {
	limit := baseNodes + len(data)/bytesPerNode
	if len(data) <= limit { // each node takes at least a byte
		return nil
	}
	nodes := countNodes(data)
	if nodes <= limit {
		return nil
	}
	message := fmt.Sprintf("the file has about %d YAML nodes, which exceeds the node limit of %d for a file of its size; split it", nodes, limit)
	return &Problem{Kind: ProblemLimit, Message: message}
}
