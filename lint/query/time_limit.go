package query

import (
	"context"

	"github.com/mikefarah/yq/v4/pkg/yqlib"
)

// addTimeChecks makes each leaf of the expression fail once the time is up, since yq cannot be cancelled.
// Every loop comes back to a leaf. The inner operators are left alone, since yq recognises some by their address.
func (q *Query) addTimeChecks(node *yqlib.ExpressionNode) {
	if node == nil {
		return
	}
	q.addTimeChecks(node.LHS)
	q.addTimeChecks(node.RHS)
	if node.Operation.OperationType.NumArgs > 0 {
		return
	}
	// yq shares its operators between expressions, so change only copies.
	operation := *node.Operation
	operator := *operation.OperationType
	operator.Handler = unlessExpired(q, operator.Handler)
	operation.OperationType = &operator
	node.Operation = &operation
}

// A handler evaluates one operator. It is generic only because yq does not export its navigator's type.
type handler[Navigator any] = func(Navigator, yqlib.Context, *yqlib.ExpressionNode) (yqlib.Context, error)

// unlessExpired wraps a handler in a check of the time limit.
func unlessExpired[Navigator any](q *Query, evaluate handler[Navigator]) handler[Navigator] {
	return func(navigator Navigator, input yqlib.Context, node *yqlib.ExpressionNode) (yqlib.Context, error) {
		if q.expired.Load() {
			return yqlib.Context{}, context.DeadlineExceeded
		}
		return evaluate(navigator, input, node)
	}
}
