// Package query runs a user's yq expression, which may see one redacted object and nothing else.
package query

import (
	"time"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Match is one result of a query.
type Match struct {
	// Node is where the result comes from. For a computed result it is the nearest known node.
	Node *manifest.Node
	// Text is the result, if it is a scalar.
	Text string
}

// Select evaluates the query on a private copy of the object. Past the time limit, its error is
// [context.DeadlineExceeded]. Time spent waiting for other queries does not count.
func (q *Query) Select(object *manifest.Object, limit time.Duration) ([]Match, error) {
	copied := manifest.CopyForYQ(object.Root)
	results, err := q.evaluate(copied.Root, limit)
	var matches []Match
	for _, result := range results {
		match := Match{Node: copied.Origin(result)}
		if result.Tag != "!!null" {
			match.Text = result.Value
		}
		matches = append(matches, match)
	}
	return matches, err
}
