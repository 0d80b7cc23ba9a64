package rehearse

import (
	"cmp"
	"context"
	"slices"

	"github.com/manifestlint/manifestlint/lint/checker"
)

// DefaultRounds is how many rounds each side gets first. A bug that occurs in half of all runs shows in them 15 times in 16.
const DefaultRounds = 4

const (
	// maxRoundsFactor limits a config's rounds to this many times its first rounds.
	maxRoundsFactor = 12
	// maxConfigsPerHypothesis is in how many configs at once a hypothesis is tested until it is confirmed.
	// After that, the other configs need few rounds.
	maxConfigsPerHypothesis = 4
)

// A batch is more rounds of one config, for each side.
type batch struct {
	label  string
	rounds int
}

// A batchRunner runs batches, and returns each installer's result of all its rounds so far.
type batchRunner interface {
	run(batches []batch) (base, current *checker.Result)
}

// A budget counts the rounds of one config, on each side.
type budget struct{ used, limit int }

// runUntilDecided runs the first batches, and then adds rounds for as long as they can decide something.
func runUntilDecided(ctx context.Context, runner batchRunner, batches []batch) *Outcome {
	budgets := map[string]budget{}
	for _, b := range batches {
		budgets[b.label] = budget{limit: maxRoundsFactor * max(b.rounds, DefaultRounds)}
	}
	for {
		base, current := runner.run(batches)
		for _, b := range batches {
			updated := budgets[b.label]
			updated.used += b.rounds
			budgets[b.label] = updated
		}
		comparisons := pairResults(base, current)
		verdicts := classify(comparisons)
		if ctx.Err() != nil {
			current.Errors = append(current.Errors, checker.Interrupted)
			return newOutcome(base, current, comparisons, verdicts)
		}
		batches = nextBatches(verdicts, budgets)
		if len(batches) == 0 {
			return newOutcome(base, current, comparisons, verdicts)
		}
	}
}

func nextBatches(verdicts []verdict, budgets map[string]budget) []batch {
	var batches []batch
	for _, label := range configsToRetest(verdicts, budgets) {
		b := budgets[label]
		// The batches grow, since a finding that is still undecided is a rare one.
		rounds := max(2, b.used/4)
		batches = append(batches, batch{label: label, rounds: min(rounds, b.limit-b.used)})
	}
	return batches
}

// configsToRetest returns the sorted labels of the configs that get more rounds now.
// For each hypothesis, it prefers the configs with the strongest evidence.
func configsToRetest(verdicts []verdict, budgets map[string]budget) []string {
	var pending []verdict
	for _, v := range verdicts {
		b := budgets[v.comparison.label]
		if v.isPending && !v.comparison.hasErrors && b.used < b.limit {
			pending = append(pending, v)
		}
	}
	slices.SortStableFunc(pending, compareByPValue)

	var labels []string
	labelsByHypothesis := map[hypothesis][]string{}
	for _, v := range pending {
		label := v.comparison.label
		chosen := labelsByHypothesis[v.hypothesis]
		if slices.Contains(chosen, label) {
			continue
		}
		if v.isConfirmed || len(chosen) < maxConfigsPerHypothesis {
			labelsByHypothesis[v.hypothesis] = append(chosen, label)
			labels = append(labels, label)
		}
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}

func compareByPValue(a, b verdict) int {
	return cmp.Compare(a.pValue, b.pValue)
}
