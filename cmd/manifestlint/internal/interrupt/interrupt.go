// Package interrupt gives up on work that a signal cannot end, such as reading a pipe that nobody writes to.
package interrupt

import (
	"context"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Problem is what the report of an interrupted run says.
var Problem = manifest.Problem{Kind: manifest.ProblemInterrupted, Message: "the run was interrupted; this report covers only what was finished"}

// Await gives the work's result, or else the context's error as soon as that ends. The work is then left running.
func Await[T any](ctx context.Context, work func() (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	go func() {
		value, err := work()
		done <- result{value, err}
	}()
	select {
	case r := <-done:
		return r.value, r.err
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	}
}
