package lint

import (
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"
)

// inOrder runs work on several inputs at once, and hands the outputs to use in input order, so
// that the result does not depend on timing. It gives up on work that outlasts ctx, and never
// calls use once it has returned.
func inOrder[In, Out any](ctx context.Context, inputs []In, work func(In) Out, use func(Out)) {
	var using sync.Mutex
	useUnlessEnded := func(output Out) {
		using.Lock()
		defer using.Unlock()
		if ctx.Err() == nil {
			use(output)
		}
	}
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		var group errgroup.Group
		// The spare ones keep the CPUs busy while an output waits for its turn.
		group.SetLimit(runtime.GOMAXPROCS(0) + 2)
		previous := make(chan struct{})
		close(previous)
		for _, item := range inputs {
			if ctx.Err() != nil {
				break
			}
			turn, done := previous, make(chan struct{})
			previous = done
			group.Go(func() error {
				defer close(done)
				output := work(item)
				<-turn
				useUnlessEnded(output)
				return nil
			})
		}
		_ = group.Wait() // no work fails
	}()
	select {
	case <-finished:
	case <-ctx.Done():
		using.Lock() // waits for a use that has begun
		defer using.Unlock()
	}
}

// unlessEnded is inOrder for one piece of work.
func unlessEnded[Out any](ctx context.Context, work func() Out, use func(Out)) {
	inOrder(ctx, []func() Out{work}, func(work func() Out) Out { return work() }, use)
}
