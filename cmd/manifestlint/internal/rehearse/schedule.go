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
	// withIgnition is set if the first of the rounds goes on to create Ignition configs.
	withIgnition bool
}

// A batchRunner runs batches, and returns each installer's result of all its rounds so far.
type batchRunner interface {
	run(batches []batch) (base, current *checker.Result)
}

// A budget counts the rounds of one config, on each side.
type budget struct {
	used, limit int
	// ignitionUsed counts those of the rounds that were to create Ignition configs.
	ignitionUsed int
}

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
			if b.withIgnition {
				updated.ignitionUsed++
			}
			budgets[b.label] = updated
		}
		comparisons := pairResults(base, current)
		verdicts := classify(comparisons)
		ignition := compareIgnition(base, current)
		if ctx.Err() != nil {
			current.Errors = append(current.Errors, checker.Interrupted)
			return newOutcome(base, current, comparisons, verdicts, ignition)
		}
		batches = addIgnitionRounds(nextBatches(verdicts, budgets), ignition.configsToRepeat(budgets))
		if len(batches) == 0 {
			return newOutcome(base, current, comparisons, verdicts, ignition)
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

// addIgnitionRounds makes one round of each of some configs create Ignition configs. It adds a round where there is none.
func addIgnitionRounds(batches []batch, labels []string) []batch {
	hasBatch := map[string]bool{}
	for i := range batches {
		hasBatch[batches[i].label] = true
		batches[i].withIgnition = slices.Contains(labels, batches[i].label)
	}
	for _, label := range labels {
		if !hasBatch[label] {
			batches = append(batches, batch{label: label, rounds: 1, withIgnition: true})
		}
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
