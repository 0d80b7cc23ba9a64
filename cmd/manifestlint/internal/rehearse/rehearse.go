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
	"errors"
	"fmt"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/hunt"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Plan says what to rehearse.
type Plan struct {
	// Options have the new installer's checker, and CheckerOptions are those from which it was made.
	Options        repeat.Options
	CheckerOptions checker.Options
	// Requests have the new installer's path, and the number of rounds to start with.
	Requests []repeat.Request
	// Base is the path of the installer to compare with. It is empty if Kept has that installer's rounds.
	Base string
	Kept *repeat.Kept
	// MayRun is asked before a config's first round.
	MayRun func(*repeat.Series) bool

	// Examples and HuntProgress are for hunting the new settings.
	Examples     hunt.Examples
	HuntProgress hunt.Progress
}

// Run rehearses until more rounds would decide nothing, or ctx ends. It also returns the new installer's series.
// An error with no outcome means that the kept rounds are not those of the plan's configs.
func Run(ctx context.Context, plan Plan) (*Outcome, []*repeat.Series, error) {
	both := newInstallers(ctx, plan)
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
	if err := both.replayKept(firstBatches); err != nil {
		return nil, nil, err
	}

	outcome := runUntilDecided(ctx, both, firstBatches)
	outcome.Changes = findChanges(outcome.Base, outcome.Current)
	// With a real account, a file could hold a real credential in a form that no pattern recognises.
	if plan.Options.Offline == nil {
		outcome.dropIgnitionDiffs()
	}
	outcome.addRemarks(plan)
	outcome.huntNewSettings(ctx, plan)
	return outcome, prepared, errors.Join(both.base.WriteRecord(), both.current.WriteRecord())
}

// installers is the [batchRunner] that runs the two real installers.
type installers struct {
	plan          Plan
	baseChecker   *checker.Checker
	base, current *repeat.Runner
	seriesByLabel map[string]seriesPair
}

// A seriesPair is the two series of one config.
type seriesPair struct{ base, current *repeat.Series }

func newInstallers(ctx context.Context, plan Plan) *installers {
	plan.Options.Folder = "new"
	plan.Options.FailuresAreFindings = true
	i := &installers{
		plan:          plan,
		baseChecker:   checker.New(plan.CheckerOptions),
		current:       repeat.New(ctx, plan.Options),
		seriesByLabel: map[string]seriesPair{},
	}
	if plan.Kept != nil {
		i.base = i.current.ForReplay(i.baseChecker)
	} else {
		i.base = i.current.WithChecker("base", i.baseChecker)
	}
	return i
}

// prepare prepares a config for both installers. If it is not to be run, the base is nil, and the checker has been told why.
func (i *installers) prepare(request repeat.Request) seriesPair {
	request.Rounds = 0 // each batch adds its own
	request.OtherInstaller = i.plan.Base
	if i.plan.Kept != nil {
		request.OtherRelease = i.plan.Kept.ConfigRelease()
	}
	current := i.current.Prepare(request)
	if current == nil {
		return seriesPair{}
	}
	if !i.plan.MayRun(current) {
		message := current.ID + " was not rehearsed, because it did not pass the check against --installer-policy"
		i.plan.Options.Checker.AddProblem(manifest.Problem{Kind: manifest.ProblemNothing, Series: current.ID, Message: message})
		return seriesPair{current: current}
	}
	if i.plan.Kept == nil {
		request.OtherInstaller = request.Installer
		request.Installer = i.plan.Base
	}
	return seriesPair{base: i.base.Prepare(request), current: current}
}

// replayKept checks the base's kept rounds, if it has any, once it has made sure that they are of the right configs.
func (i *installers) replayKept(batches []batch) error {
	kept := i.plan.Kept
	if kept == nil {
		return nil
	}
	for _, b := range batches {
		if err := kept.Verify(i.seriesByLabel[b.label].base); err != nil {
			return fmt.Errorf("--base: %w", err)
		}
	}
	for _, b := range batches {
		i.base.Replay(i.seriesByLabel[b.label].base, kept)
	}
	return nil
}

// run runs the batches. It alternates between the sides, so that an interrupted rehearsal has something to compare.
func (i *installers) run(batches []batch) (base, current *checker.Result) {
	for _, b := range batches {
		i.plan.Options.Progress.Expect(b.rounds * i.sidesToRun())
	}
	for _, b := range batches {
		pair := i.seriesByLabel[b.label]
		for round := range b.rounds {
			stage := input.StageManifests
			if b.withIgnition && round == 0 {
				stage = input.StageIgnition
			}
			if i.plan.Kept == nil {
				pair.base.Run.Requested++
				i.base.Queue(pair.base, 1, stage)
			}
			pair.current.Run.Requested++
			i.current.Queue(pair.current, 1, stage)
		}
	}
	i.base.Wait()
	i.current.Wait()

	for _, b := range batches {
		pair := i.seriesByLabel[b.label]
		if len(pair.base.Samples.Names()) > 0 && len(pair.current.Samples.Names()) > 0 {
			i.plan.Options.Checker.Replace(pair.current.Series, RemovedRule, findRemovals(pair.base.Samples, pair.current.Samples))
		}
	}
	return i.baseChecker.Result(), i.plan.Options.Checker.Result()
}

func (i *installers) sidesToRun() int {
	if i.plan.Kept != nil {
		return 1
	}
	return 2
}
