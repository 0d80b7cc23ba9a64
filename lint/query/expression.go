package query

import (
	"container/list"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mikefarah/yq/v4/pkg/yqlib"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// yqLock guards every use of yqlib, which writes to its globals, and to a parsed expression, as it works.
var yqLock sync.Mutex

// forbiddenOperators maps each operator that reaches outside its input to the end of its error message.
var forbiddenOperators = map[string]string{
	"ENV":         "read the environment",
	"ENVSUBST":    "read the environment",
	"LOAD":        "read files",
	"LOAD_STRING": "read files",
	"SYSTEM":      "run programs",
	"EVAL":        "use eval",
	"NOW":         "use the current time",
	"SHUFFLE":     "use shuffle, which is random",
}

// maxIndex limits a literal index. yq pads a list up to any index that it reads, and running out of memory cannot be recovered from.
const maxIndex = 10_000

// A Query is a parsed yq expression. It is safe for concurrent use.
type Query struct {
	root *yqlib.ExpressionNode
	// expired is set when the time is up for the evaluation that holds yqLock.
	expired *atomic.Bool
}

// Compile parses an expression, and rejects one that reaches outside its input.
func Compile(text string) (query *Query, err error) {
	yqLock.Lock()
	defer yqLock.Unlock()
	defer recoverInto(&err)
	manifest.ConfigureYQ()
	yqlib.InitExpressionParser()
	root, err := yqlib.ExpressionParser.ParseExpression(text)
	if err != nil {
		return nil, err
	}
	if root == nil {
		return nil, errors.New("the expression is empty")
	}
	if err := checkOperators(root, false); err != nil {
		return nil, err
	}
	query = &Query{root: root}
	query.addTimeChecks(root)
	return query, nil
}

// checkOperators returns an error for a forbidden operator, or for too large an index. isIndex is set inside the brackets of .a[...].
func checkOperators(node *yqlib.ExpressionNode, isIndex bool) error {
	if node == nil {
		return nil
	}
	operator, _, _ := strings.Cut(node.Operation.OperationType.Type, "_NO_") // ENVSUBST_NO_EMPTY and the like
	if what, forbidden := forbiddenOperators[operator]; forbidden {
		return fmt.Errorf("the expression must not %s", what)
	}
	if isIndex {
		index, err := strconv.ParseFloat(node.Operation.StringValue, 64)
		if err == nil && index > maxIndex {
			return fmt.Errorf("a list index must not be greater than %d", maxIndex)
		}
	}
	if err := checkOperators(node.LHS, isIndex); err != nil {
		return err
	}
	return checkOperators(node.RHS, isIndex || operator == "TRAVERSE_ARRAY")
}

// recoverInto turns a panic of yqlib into an error. It must be deferred.
func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("yq failed on the expression: %v", cause)
	}
}

// evaluate returns the expression's results. It may change the input. Past the limit, its error is [context.DeadlineExceeded].
func (q *Query) evaluate(input *yqlib.CandidateNode, limit time.Duration) (results []*yqlib.CandidateNode, err error) {
	yqLock.Lock()
	defer yqLock.Unlock()
	defer recoverInto(&err)
	expired := &atomic.Bool{}
	q.expired = expired
	timer := time.AfterFunc(limit, func() { expired.Store(true) })
	defer timer.Stop()

	inputs := list.New()
	inputs.PushBack(input)
	output, err := yqlib.NewDataTreeNavigator().GetMatchingNodes(yqlib.Context{MatchingNodes: inputs}, q.root)
	if expired.Load() { // some operators drop their operands' errors
		return nil, context.DeadlineExceeded
	}
	if err != nil {
		return nil, err
	}
	for element := output.MatchingNodes.Front(); element != nil; element = element.Next() {
		if result, isNode := element.Value.(*yqlib.CandidateNode); isNode {
			results = append(results, result)
		}
	}
	return results, nil
}
