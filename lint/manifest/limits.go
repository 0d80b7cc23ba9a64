package manifest

import (
	"bytes"
	"fmt"
	"io"
)

// The limits of docs/input.md. The YAML decoder needs about 1 KB for each node, so the first two
// are applied before it runs.
const (
	maxFileBytes = 40 << 20
	// A file may hold baseNodes, and one more for each bytesPerNode of its size. Indented
	// manifests spend 25 bytes or more on a node; only dense input comes near.
	baseNodes    = 300_000
	bytesPerNode = 12

	maxDepth      = 100
	maxAliasNodes = 100_000

	// Files above this size are decoded one at a time, to bound peak memory.
	largeFileBytes = 1 << 20
)

func readLimited(reader io.Reader) ([]byte, *Problem) {
	const usualSize = 4 << 10 // room to read most manifests in one call
	buffer := bytes.NewBuffer(make([]byte, 0, usualSize))
	if _, err := buffer.ReadFrom(io.LimitReader(reader, maxFileBytes+1)); err != nil {
		return nil, readProblem(err)
	}
	if buffer.Len() > maxFileBytes {
		return nil, &Problem{Kind: kindLimit, Message: fmt.Sprintf("the file is over the size limit of %d MiB; split it", maxFileBytes>>20)}
	}
	return buffer.Bytes(), nil
}

// checkNodeCount estimates the nodes from the punctuation that can start one.
func checkNodeCount(data []byte) *Problem {
	limit := baseNodes + len(data)/bytesPerNode
	if len(data) <= limit {
		return nil
	}
	nodes := 0
	previous := byte('\n')
	for _, b := range data {
		switch b {
		case ',', '[', '{':
			nodes++
		case '\n', '\r':
			if previous != '\n' && previous != '\r' && previous != ',' && previous != '[' && previous != '{' {
				nodes++
			}
		case ' ':
			if previous == '-' || previous == '?' {
				nodes++
			}
		}
		previous = b
	}
	if nodes <= limit {
		return nil
	}
	return &Problem{Kind: kindLimit, Message: fmt.Sprintf(
		"the file has about %d nodes, over the node limit of %d for its size; split it", nodes, limit)}
}
