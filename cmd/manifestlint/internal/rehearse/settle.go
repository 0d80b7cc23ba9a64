package rehearse

import (
	"cmp"
	"context"
	"slices"

	"github.com/manifestlint/manifestlint/lint/checker"
)

// DefaultRounds is what each side gets first. A fault that strikes half of all runs shows in them 15 times in 16.
const DefaultRounds = 4

const (
	// A config gets at most this many times its first rounds.
	mostRoundsFactor = 12
	// Until a fault is established, it is pursued in only so many configs at once: the others then need few rounds.
	mostPursued = 4
)

// A batch is more rounds of one config, for each side.
type batch struct {
	label  string
	rounds int
}

// A stage runs rounds, and gives all that each installer has shown so far.
type stage interface {
	run(batches []batch) (base, current *checker.Result)
}

// settle adds rounds for as long as they can decide something.
func settle(ctx context.Context, on stage, first []batch) *Outcome {
	spent, most := map[string]int{}, map[string]int{}
	for _, b := range first {
		most[b.label] = mostRoundsFactor * max(b.rounds, DefaultRounds)
	}
	for next := first; ; {
		base, current := on.run(next)
		for _, b := range next {
			spent[b.label] += b.rounds
		}
		configs := observe(base, current)
		verdicts := judge(configs)
		next = nil
		for _, label := range pursued(verdicts, func(label string) bool { return spent[label] < most[label] }) {
			// Steps grow, since a fault that is still in doubt is a rare one.
			step := max(2, spent[label]/4)
			next = append(next, batch{label, min(step, most[label]-spent[label])})
		}
		if ctx.Err() != nil {
			current.Errors = append(current.Errors, checker.Interrupted)
		}
		if len(next) == 0 || ctx.Err() != nil {
			return newOutcome(base, current, configs, verdicts)
		}
	}
}

// pursued lists the configs that get more rounds now.
func pursued(verdicts []verdict, hasRoundsLeft func(label string) bool) (labels []string) {
	doubts := slices.DeleteFunc(slices.Clone(verdicts), func(v verdict) bool {
		return !v.inDoubt || v.config.hasErrors || !hasRoundsLeft(v.config.label)
	})
	slices.SortStableFunc(doubts, func(a, b verdict) int { return cmp.Compare(a.chance, b.chance) })
	chosen := map[claim][]string{}
	for _, v := range doubts {
		own := chosen[v.claim]
		if !slices.Contains(own, v.config.label) && (v.isEstablished || len(own) < mostPursued) {
			chosen[v.claim] = append(own, v.config.label)
			labels = append(labels, v.config.label)
		}
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}
