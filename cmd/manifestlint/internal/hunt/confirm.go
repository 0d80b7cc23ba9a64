package hunt

import (
	"cmp"
	"slices"
	"sync"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
)

// A retest is a candidate that was chosen to be run again, and what that showed.
type retest struct {
	candidate
	isConfirmed bool
	// trials are those of the candidate's configs, or the original ones if it was not confirmed.
	trials   []*trial
	evidence observation
	// otherSettings have the same cause.
	otherSettings []string
}

// confirmAll runs the best candidate of each cause again, drops those that another explains, and shrinks the rest.
func (r *runner) confirmAll(candidates []candidate) []*retest {
	chosen := r.chooseOnePerCause(candidates)
	var running sync.WaitGroup
	for _, c := range chosen {
		running.Go(func() { r.confirm(c) })
	}
	running.Wait()

	distinct := r.withoutConsequences(chosen)
	for _, c := range distinct {
		running.Go(func() { r.shrink(c) })
	}
	running.Wait()
	return r.withLatePanics(distinct)
}

// chooseOnePerCause returns the best candidate of each cause whose rule is enabled.
func (r *runner) chooseOnePerCause(candidates []candidate) []*retest {
	// The sort is stable, so the candidates of one trial stay in the order of its findings.
	slices.SortStableFunc(candidates, compareCandidates)
	var chosen []*retest
	byCause := map[cause]*retest{}
	for _, c := range candidates {
		if !r.plan.isEnabled(c.rule) {
			continue
		}
		best := byCause[c.cause]
		if best == nil {
			byCause[c.cause] = &retest{candidate: c}
			chosen = append(chosen, byCause[c.cause])
		} else if c.rule == NotAppliedRule && !best.covers(c.setting) {
			best.otherSettings = append(best.otherSettings, c.setting)
		}
	}
	return chosen
}

func (c *retest) covers(setting string) bool {
	return c.setting == setting || slices.Contains(c.otherSettings, setting)
}

// confirm runs a candidate's configs afresh. If they do not show the bug, perhaps because of a signal, it keeps what was seen first.
func (r *runner) confirm(c *retest) {
	for i := range c.configs {
		c.configs[i] = r.stabilizers.with(c.configs[i]...)
		c.trials = append(c.trials, r.run(c.configs[i]))
	}
	c.evidence, c.isConfirmed = c.detectIn(c.trials)
	if !c.isConfirmed {
		c.useOriginalTrials()
	}
}

func (c *retest) useOriginalTrials() {
	c.trials = c.seenIn
	c.evidence, _ = c.detectIn(c.seenIn)
}

// withoutConsequences sorts the confirmations by rule, and drops each that an earlier one explains.
func (r *runner) withoutConsequences(all []*retest) []*retest {
	slices.SortStableFunc(all, r.compareByRule)
	var distinct []*retest
	for _, c := range all {
		if !c.isExplainedBy(distinct) {
			distinct = append(distinct, c)
		}
	}
	return distinct
}

func (r *runner) compareByRule(a, b *retest) int {
	return cmp.Compare(r.ruleRank(a.rule), r.ruleRank(b.rule))
}

// ruleRank puts panics first, then settings that are not applied, and then the ordinary rules in their own order.
func (r *runner) ruleRank(rule string) int {
	switch rule {
	case repeat.CrashRule:
		return -2
	case NotAppliedRule:
		return -1
	default:
		return r.plan.ruleIndex(rule)
	}
}

// isExplainedBy reports whether an ordinary rule's finding adds nothing to an earlier one for the same setting.
// A setting that is not applied is the cause of what the rules then find, and one rule's finding is enough for a setting.
func (c *retest) isExplainedBy(earlier []*retest) bool {
	if c.rule == NotAppliedRule || c.rule == repeat.CrashRule {
		return false
	}
	for _, other := range earlier {
		// An info finding must not hide a warning or an error.
		if other.evidence.finding.Severity == lint.Info && c.evidence.finding.Severity > lint.Info {
			continue
		}
		if other.isConfirmed && other.rule != repeat.CrashRule && other.covers(c.setting) {
			return true
		}
	}
	return false
}

// withLatePanics adds the panics that were first seen while other candidates were being confirmed or shrunk.
func (r *runner) withLatePanics(confirmations []*retest) []*retest {
	if !r.plan.isEnabled(repeat.CrashRule) {
		return confirmations
	}
	known := map[cause]bool{}
	for _, c := range confirmations {
		known[c.cause] = true
	}
	slices.SortStableFunc(r.panics, compareCandidates)
	for _, panicked := range r.panics {
		if known[panicked.cause] {
			continue
		}
		known[panicked.cause] = true
		late := &retest{candidate: panicked}
		late.useOriginalTrials()
		confirmations = append(confirmations, late)
	}
	return confirmations
}
