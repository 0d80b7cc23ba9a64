// Package parallel runs work on other goroutines, and gives up on it when a context ends.
//
// Some work cannot be interrupted, such as reading a pipe that nobody writes to. It is left running,
// so that the program can still write its report and exit.
package parallel

import (
	"context"
	"iter"
	"runtime"
)

// Await returns the result of the work, or else the context's error as soon as that ends.
func Await[T any](ctx context.Context, work func() (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	go func() {
		value, err := work()
		done <- result{value: value, err: err}
	}()
	select {
	case r := <-done:
		return r.value, r.err
	case <-ctx.Done():
		var zero T
		return zero, ctx.Err()
	}
}

// Map runs work on several items at once, and yields the results in the order of the items, so that nothing depends
// on timing. It works only a few items ahead of the caller, and stops early if the context ends.
func Map[Item, Result any](ctx context.Context, items []Item, work func(Item) Result) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		// The spare goroutines keep the CPUs busy while a result waits for its turn.
		ahead := runtime.GOMAXPROCS(0) + 2
		results := make([]chan Result, len(items))
		started := 0
		for next := range items {
			if ctx.Err() != nil {
				return
			}
			for ; started < min(next+ahead, len(items)); started++ {
				results[started] = start(items[started], work)
			}
			select {
			case result := <-results[next]:
				results[next] = nil
				if !yield(result) {
					return
				}
			case <-ctx.Done():
				return
			}
		}
	}
}

func start[Item, Result any](item Item, work func(Item) Result) chan Result {
	result := make(chan Result, 1)
	busy.Add(1)
	go func() {
		defer busy.Add(-1)
		result <- work(item)
	}()
	return result
}
