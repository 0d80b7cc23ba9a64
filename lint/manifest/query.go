package manifest

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/mikefarah/yq/v4/pkg/yqlib"

	"github.com/manifestlint/manifestlint/lint/internal/query"
	"github.com/manifestlint/manifestlint/lint/internal/redact"
)

// A Query is a yq expression that sees one redacted object at a time, and nothing else.
type Query struct {
	expression *query.Expression
}

// A Match is one result of a query.
type Match struct {
	// Node is where the result comes from. For a computed result it is the nearest thing known.
	Node *Node
	// Text is the result, if it is a scalar.
	Text string
}

// CompileQuery parses an expression, and refuses one that reaches outside its object.
func CompileQuery(text string) (*Query, error) {
	expression, err := query.Compile(text)
	if err != nil {
		return nil, err
	}
	return &Query{expression}, nil
}

// Select evaluates the query on a private copy of the object. It is safe for concurrent use.
func (q *Query) Select(object *Object) ([]Match, error) { return q.SelectWithin(object, math.MaxInt64) }

// SelectWithin is Select with a time limit, past which its error is [context.DeadlineExceeded].
// Time spent waiting for other queries does not count.
func (q *Query) SelectWithin(object *Object, limit time.Duration) ([]Match, error) {
	origins := map[*yqlib.CandidateNode]*Node{}
	input := object.Root.toYQ(origins)
	for copied, node := range origins {
		if node.holdsAliasBomb() {
			copied.Value = redact.Mark
		}
	}
	results, err := q.expression.Evaluate(input, limit)
	var matches []Match
	for _, result := range results {
		match := Match{Node: originOf(result, origins, object.Root)}
		if result.Tag != "!!null" {
			match.Text = result.Value
		}
		matches = append(matches, match)
	}
	return matches, err
}

// holdsAliasBomb finds a string that from_yaml must not see, since it takes aliases as they come, cycles and all.
func (n *Node) holdsAliasBomb() bool {
	if !strings.Contains(n.text, "*") || !strings.Contains(n.text, "&") {
		return false
	}
	_, problem := parseEmbedded(n, n.text)
	return problem != nil && problem.Kind == kindLimit
}

// originOf follows a result's keys down from the nearest node that was in the object. That also
// places a key that yq made up when it was asked for a missing one.
func originOf(result *yqlib.CandidateNode, origins map[*yqlib.CandidateNode]*Node, root *Node) *Node {
	switch {
	case result == nil:
		return root
	case origins[result] != nil:
		return origins[result]
	}
	parent := originOf(result.Parent, origins, root)
	if result.Key == nil || result.Parent == nil {
		return parent
	}
	if parent.kind == stringKind {
		parent, _ = parent.Embedded(parent.text)
	}
	if index, err := strconv.Atoi(result.Key.Value); err == nil && result.Parent.Kind == yqlib.SequenceNode {
		return parent.item(index)
	}
	return parent.Key(result.Key.Value)
}
