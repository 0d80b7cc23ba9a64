// Package rehearse runs two installers on the same configs, and says what the newer one breaks,
// mends and changes. docs/rehearse.md gives the method.
package rehearse

import (
	"context"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Plan is what to rehearse.
type Plan struct {
	// Options have the new installer's linter, and Requests its path and the first rounds.
	Options  repeat.Options
	Requests []repeat.Request
	// Base is the installer to compare with.
	Base       string
	BaseLinter *checker.Checker
	// MayRun is asked before a config's first round.
	MayRun func(*repeat.Series) bool
}

// Run rehearses until every difference is settled, or ctx ends. It also returns the new installer's series.
func Run(ctx context.Context, plan Plan) (*Outcome, []*repeat.Series) {
	plan.Options.Folder, plan.Options.FailuresAreFindings = "new", true
	both := &installers{plan: plan, current: repeat.New(ctx, plan.Options), pairs: map[string]pair{}}
	both.base = both.current.WithChecker("base", plan.BaseLinter)
	var prepared []*repeat.Series
	var first []batch
	for _, request := range plan.Requests {
		p := both.prepare(request)
		if p.current != nil {
			prepared = append(prepared, p.current)
		}
		if p.base != nil {
			both.pairs[request.Label] = p
			first = append(first, batch{request.Label, request.Rounds})
		}
	}
	outcome := settle(ctx, both, first)
	outcome.Changes = changesOf(outcome.Base, outcome.Current)
	return outcome, prepared
}

// installers are the two real ones.
type installers struct {
	plan          Plan
	base, current *repeat.Runner
	pairs         map[string]pair
}

type pair struct{ base, current *repeat.Series }

// prepare gives no base for a config that is not to be run. The linter has then been told why.
func (i *installers) prepare(request repeat.Request) pair {
	request.Rounds = 0
	current := i.current.Prepare(request)
	if current == nil {
		return pair{}
	}
	if !i.plan.MayRun(current) {
		i.plan.Options.Checker.Fail(manifest.Problem{Kind: manifest.ProblemNothing, Series: current.ID, Message: current.ID + " was not rehearsed, because of the installer's policy"})
		return pair{current: current}
	}
	request.Installer = i.plan.Base
	return pair{i.base.Prepare(request), current}
}

// run takes the sides in turn, so that an interrupted rehearsal has something to compare.
func (i *installers) run(batches []batch) (base, current *checker.Result) {
	for _, b := range batches {
		i.plan.Options.Progress.Expect(2 * b.rounds)
	}
	for _, b := range batches {
		p := i.pairs[b.label]
		p.base.Run.Requested += b.rounds
		p.current.Run.Requested += b.rounds
		for range b.rounds {
			i.base.Queue(p.base, 1)
			i.current.Queue(p.current, 1)
		}
	}
	i.base.Wait()
	i.current.Wait()
	return i.plan.BaseLinter.Result(), i.plan.Options.Checker.Result()
}
