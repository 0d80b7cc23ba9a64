package hunt

import (
	"slices"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// A catch is a suspicion that has been run again.
type catch struct {
	suspicion
	evidence
	trials      []*trial
	isConfirmed bool
	// also has the other settings that show it.
	also []string
}

// confirmAll takes the smallest suspicion of each cause. A setting that is not applied is the cause of
// what the rules then find, and one rule's finding is enough for a setting.
func (l *lab) confirmAll(suspicions []suspicion) []*catch {
	// What one trial raised stays in the order of its findings.
	slices.SortStableFunc(suspicions, bySize)
	var chosen []*catch
	for _, s := range suspicions {
		if !l.plan.reports(s.rule) {
			continue
		}
		if at := slices.IndexFunc(chosen, func(c *catch) bool { return c.cause == s.cause }); at < 0 {
			chosen = append(chosen, &catch{suspicion: s})
		} else if earlier := chosen[at]; s.rule == NotAppliedRule && earlier.setting != s.setting && !slices.Contains(earlier.also, s.setting) {
			earlier.also = append(earlier.also, s.setting)
		}
	}
	var confirming sync.WaitGroup
	for _, c := range chosen {
		confirming.Go(func() { l.confirm(c) })
	}
	confirming.Wait()
	var distinct []*catch
	for _, c := range slices.SortedStableFunc(slices.Values(chosen), l.byRank) {
		if !slices.ContainsFunc(distinct, c.followsFrom) {
			distinct = append(distinct, c)
		}
	}
	for _, c := range distinct {
		confirming.Go(func() { l.shrink(c) })
	}
	confirming.Wait()
	return l.withLatePanics(distinct)
}

// withLatePanics adds the panics that first showed while other findings were being confirmed or shrunk.
func (l *lab) withLatePanics(catches []*catch) []*catch {
	if !l.plan.reports(repeat.CrashRule) {
		return catches
	}
	slices.SortStableFunc(l.panics, bySize)
	for _, s := range l.panics {
		if !slices.ContainsFunc(catches, func(c *catch) bool { return c.cause == s.cause }) {
			shown, _ := s.shownBy(s.seenIn)
			catches = append(catches, &catch{suspicion: s, evidence: shown, trials: s.seenIn})
		}
	}
	return catches
}

// byRank puts panics first, then what is not applied, and then the rules' findings in their own order.
func (l *lab) byRank(a, b *catch) int {
	rank := func(c *catch) int {
		own := slices.Index([]string{NotAppliedRule, repeat.CrashRule}, c.rule)
		if own >= 0 {
			return -1 - own
		}
		return l.plan.ruleIndex(c.rule)
	}
	return rank(a) - rank(b)
}

func (c *catch) followsFrom(earlier *catch) bool {
	isOfARule := c.rule != NotAppliedRule && c.rule != repeat.CrashRule
	isAlike := earlier.setting == c.setting || slices.Contains(earlier.also, c.setting)
	if earlier.finding.Severity == lint.Info && c.finding.Severity > lint.Info {
		return false // a remark must not hide a warning or an error
	}
	return isOfARule && isAlike && earlier.isConfirmed && earlier.rule != repeat.CrashRule
}

// confirm runs a suspicion's configs afresh. If a signal prevents that, what was seen first is kept.
func (l *lab) confirm(c *catch) {
	for i := range c.configs {
		c.configs[i] = l.steadying.with(c.configs[i]...)
		c.trials = append(c.trials, l.run(c.configs[i]))
	}
	if c.evidence, c.isConfirmed = c.shownBy(c.trials); !c.isConfirmed {
		c.evidence, _ = c.shownBy(c.seenIn)
		c.trials = c.seenIn
	}
}

// shrink takes away a whole pool, and then each assignment, wherever the finding survives that.
func (l *lab) shrink(c *catch) {
	if !c.isConfirmed {
		return
	}
	for _, pool := range []Place{Compute, ControlPlane} {
		isOfPool := func(a assignment) bool { return a.place == pool && a.isInPool() }
		if !c.needsItsPools && l.tryWithout(c, isOfPool) && c.place == pool {
			c.place = otherPool(pool)
		}
	}
	for _, needless := range slices.Clone(c.last()) {
		isShared := !slices.ContainsFunc(c.configs, func(one config) bool { return !slices.Contains(one, needless) })
		isProbe := needless.setting == c.setting && c.rule == NotAppliedRule
		if isShared && !isProbe {
			l.tryWithout(c, func(a assignment) bool { return a == needless })
		}
	}
	// What was being tried may have had no part in it.
	if left := c.last(); len(left) > 0 && !slices.ContainsFunc(left, func(a assignment) bool { return fieldpath.IsWithin(a.setting, c.setting) }) && c.rule != NotAppliedRule {
		c.setting, c.place = strings.TrimSuffix(left[len(left)-1].setting, "[]"), left[len(left)-1].place
	}
}

// tryWithout keeps the smaller configs, and reports true, if they still show the finding.
func (l *lab) tryWithout(c *catch, isNeedless func(assignment) bool) bool {
	var smaller []config
	for _, one := range c.configs {
		smaller = append(smaller, slices.DeleteFunc(slices.Clone(one), isNeedless))
	}
	last := smaller[len(smaller)-1].text(l.plain)
	// Two configs that are the same would show that nothing changes.
	if len(smaller) > 1 && (last == c.last().text(l.plain) || smaller[0].text(l.plain) == last) {
		return false
	}
	if last == c.last().text(l.plain) {
		c.configs = smaller
		return false
	}
	var trials []*trial
	for _, one := range slices.Backward(smaller) {
		t := l.tryExactly(one)
		if t.outcome != c.trials[0].outcome {
			return false
		}
		trials = slices.Insert(trials, 0, t)
	}
	shown, stillShows := c.shownBy(trials)
	if stillShows {
		c.configs, c.trials, c.evidence = smaller, trials, shown
	}
	return stillShows
}
