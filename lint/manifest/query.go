package manifest

import (
	"container/list"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/mikefarah/yq/v4/pkg/yqlib"
)

// A Query is a yq expression that sees one redacted object at a time, and nothing else.
type Query struct {
	expression *yqlib.ExpressionNode
}

// A Match is one result of a query.
type Match struct {
	// Node is where the result comes from. For a computed result it is the nearest thing known.
	Node *Node
	// Text is the result, if it is a scalar.
	Text string
}

// yqlib writes to its globals, and to a parsed expression, as it works.
var yqTurn sync.Mutex

var refusedOperators = map[string]string{
	"ENV": "read the environment", "ENVSUBST": "read the environment",
	"LOAD": "read files", "LOAD_STRING": "read files", "SYSTEM": "run programs",
	"EVAL": "use eval", "NOW": "depend on the time", "SHUFFLE": "depend on chance",
}

// yq pads a list up to any index that it reads, and running out of memory cannot be recovered from.
const maxQueryIndex = 10_000

// CompileQuery parses an expression, and refuses one that reaches outside its object.
func CompileQuery(text string) (query *Query, err error) {
	yqTurn.Lock()
	defer yqTurn.Unlock()
	defer recoverInto(&err)
	yamlPreferences()
	yqlib.InitExpressionParser()
	expression, err := yqlib.ExpressionParser.ParseExpression(text)
	if err != nil {
		return nil, err
	}
	if expression == nil {
		return nil, errors.New("the expression is empty")
	}
	return &Query{expression}, vetExpression(expression, false)
}

func vetExpression(node *yqlib.ExpressionNode, isIndex bool) error {
	if node == nil {
		return nil
	}
	operator, _, _ := strings.Cut(node.Operation.OperationType.Type, "_NO_") // ENVSUBST_NO_EMPTY and the like
	if what, refused := refusedOperators[operator]; refused {
		return fmt.Errorf("an expression may not %s", what)
	}
	if index, err := strconv.ParseFloat(node.Operation.StringValue, 64); isIndex && err == nil && index > maxQueryIndex {
		return fmt.Errorf("an index may not be above %d", maxQueryIndex)
	}
	if err := vetExpression(node.LHS, isIndex); err != nil {
		return err
	}
	return vetExpression(node.RHS, isIndex || operator == "TRAVERSE_ARRAY")
}

func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("yq gave up: %v", cause)
	}
}

// Select evaluates the query on a private copy of the object. It is safe for concurrent use.
func (q *Query) Select(object *Object) (matches []Match, err error) {
	origins := map[*yqlib.CandidateNode]*Node{}
	input := list.New()
	input.PushBack(object.Root.toYQ(origins))
	for copied, node := range origins {
		// from_yaml would take a string's aliases as they come, cycles and all.
		if strings.Contains(node.text, "*") && strings.Contains(node.text, "&") {
			if _, problem := parseEmbedded(node, node.text); problem != nil && problem.Kind == kindLimit {
				copied.Value = redacted
			}
		}
	}

	yqTurn.Lock()
	defer yqTurn.Unlock()
	defer recoverInto(&err)
	output, err := yqlib.NewDataTreeNavigator().GetMatchingNodes(yqlib.Context{MatchingNodes: input}, q.expression)
	if err != nil {
		return nil, err
	}
	for element := output.MatchingNodes.Front(); element != nil; element = element.Next() {
		if result, ok := element.Value.(*yqlib.CandidateNode); ok {
			match := Match{Node: originOf(result, origins, object.Root)}
			if result.Tag != "!!null" {
				match.Text = result.Value
			}
			matches = append(matches, match)
		}
	}
	return matches, nil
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
