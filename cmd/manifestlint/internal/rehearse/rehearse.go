// Package rehearse runs two installers on the same configs, and reports what the new one breaks, fixes and changes.
//
// Many installer bugs occur in only some runs, so one run of each installer proves little. Each config first gets
// a few rounds on each side. For every finding, the package counts the rounds of each side that have it, and asks
// Fisher's exact test whether chance explains the difference. Configs with an undecided difference get more rounds,
// up to a limit. Each finding then is a regression, fixed, existing or inconclusive. docs/rehearse.md has the details.
//
// Ignition configs cost three times as much and hardly vary, so they have a simpler test of their own, in ignition.go.
package rehearse

import (
	"context"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Plan says what to rehearse.
type Plan struct {
	// Options have the new installer's checker.
	Options repeat.Options
	// Requests have the new installer's path, and the number of rounds to start with.
	Requests []repeat.Request
	// Base is the path of the installer to compare with.
	Base        string
	BaseChecker *checker.Checker
	// MayRun is asked before a config's first round.
	MayRun func(*repeat.Series) bool
}

// Run rehearses until more rounds would decide nothing, or ctx ends. It also returns the new installer's series.
func Run(ctx context.Context, plan Plan) (*Outcome, []*repeat.Series) {
	plan.Options.Folder = "new"
	plan.Options.FailuresAreFindings = true
	current := repeat.New(ctx, plan.Options)
	both := &installers{
		plan:          plan,
		base:          current.WithChecker("base", plan.BaseChecker),
		current:       current,
		seriesByLabel: map[string]seriesPair{},
	}

	withIgnition := plan.Options.Stage == input.StageIgnition
	var prepared []*repeat.Series
	var firstBatches []batch
	for _, request := range plan.Requests {
		pair := both.prepare(request)
		if pair.current != nil {
			prepared = append(prepared, pair.current)
		}
		if pair.base != nil {
			both.seriesByLabel[request.Label] = pair
			firstBatches = append(firstBatches, batch{label: request.Label, rounds: request.Rounds, withIgnition: withIgnition})
		}
	}

	outcome := runUntilDecided(ctx, both, firstBatches)
	outcome.Changes = findChanges(outcome.Base, outcome.Current)
	// With a real account, a file could hold a real credential in a form that no pattern recognises.
	if plan.Options.Offline == nil {
		outcome.dropIgnitionDiffs()
	}
	return outcome, prepared
}

// installers is the [batchRunner] that runs the two real installers.
type installers struct {
	plan          Plan
	base, current *repeat.Runner
	seriesByLabel map[string]seriesPair
}

// A seriesPair is the two series of one config.
type seriesPair struct{ base, current *repeat.Series }

// prepare prepares a config for both installers. If it is not to be run, the base is nil, and the checker has been told why.
func (i *installers) prepare(request repeat.Request) seriesPair {
	request.Rounds = 0 // each batch adds its own
	request.OtherInstaller = i.plan.Base
	current := i.current.Prepare(request)
	if current == nil {
		return seriesPair{}
	}
	if !i.plan.MayRun(current) {
		message := current.ID + " was not rehearsed, because it did not pass the check against --installer-policy"
		i.plan.Options.Checker.AddProblem(manifest.Problem{Kind: manifest.ProblemNothing, Series: current.ID, Message: message})
		return seriesPair{current: current}
	}
	request.OtherInstaller = request.Installer
	request.Installer = i.plan.Base
	return seriesPair{base: i.base.Prepare(request), current: current}
}

// run runs the batches. It alternates between the sides, so that an interrupted rehearsal has something to compare.
func (i *installers) run(batches []batch) (base, current *checker.Result) {
	for _, b := range batches {
		i.plan.Options.Progress.Expect(2 * b.rounds)
	}
	for _, b := range batches {
		pair := i.seriesByLabel[b.label]
		pair.base.Run.Requested += b.rounds
		pair.current.Run.Requested += b.rounds
		for round := range b.rounds {
			stage := input.StageManifests
			if b.withIgnition && round == 0 {
				stage = input.StageIgnition
			}
			i.base.Queue(pair.base, 1, stage)
			i.current.Queue(pair.current, 1, stage)
		}
	}
	i.base.Wait()
	i.current.Wait()
	return i.plan.BaseChecker.Result(), i.plan.Options.Checker.Result()
}
