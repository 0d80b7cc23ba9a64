package rehearse

import (
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/stats"
)

// These are thresholds for the p-value of a difference between the sides.
const (
	// confirmAlpha confirms a hypothesis. It is divided among all the findings that depend on chance.
	confirmAlpha = 0.002
	// alphaOnceConfirmedElsewhere is enough for another config, once a hypothesis is confirmed in one.
	alphaOnceConfirmedElsewhere = 0.02
	// moreRoundsAlpha is enough for a finding that both sides have to get more rounds.
	moreRoundsAlpha = 0.1
)

// A class says how a finding differs between the installers.
type class int

const (
	inconclusive class = iota
	regression
	fixed
	existing
)

// A hypothesis says that a key or a family is a regression, or is fixed.
type hypothesis struct {
	key   lint.Key
	class class
}

// A verdict is the class of one finding in one config.
type verdict struct {
	keyedFinding
	comparison *comparison
	// class is provisional while isPending is set.
	class class

	// The other fields are set only if one side lacks the finding, or its rate seems to have risen.

	hypothesis hypothesis
	// pValue is how often the sides would differ this much if the installers were alike.
	pValue float64
	// isPending is set while more rounds could confirm the hypothesis for this config.
	isPending bool
	// isConfirmed is set if the hypothesis is confirmed in this config or another.
	isConfirmed bool
}

// classify returns a verdict for each finding of either side.
func classify(comparisons []*comparison) []verdict {
	var verdicts []verdict
	inAnyBase := keysInBase(comparisons)
	for _, c := range comparisons {
		if c.isSkipped() {
			continue
		}
		for _, f := range c.current.firstFindings {
			verdicts = append(verdicts, c.classifyCurrent(f, inAnyBase))
		}
		for _, f := range c.base.firstFindings {
			if c.couldBeFixed(f.key) {
				verdicts = append(verdicts, c.classifyBase(f))
			}
		}
	}
	tests := max(1, countIntermittent(comparisons))
	confirmHypotheses(verdicts, confirmAlpha/float64(tests))
	return verdicts
}

// keysInBase returns the keys and families that the base has in any config.
func keysInBase(comparisons []*comparison) map[lint.Key]bool {
	keys := map[lint.Key]bool{}
	for _, c := range comparisons {
		for key := range c.base.roundsWith {
			keys[key] = true
		}
	}
	return keys
}

// couldBeFixed reports whether the absence of a base finding from the new installer's rounds would mean anything.
// It would not if that installer generates nothing, except that a panic is often fixed by rejecting the config.
func (c *comparison) couldBeFixed(key lint.Key) bool {
	if key.Rule == repeat.CrashRule && c.current.isInEveryRound(rejectionFamily) {
		return true
	}
	return !c.current.neverGenerates()
}

// decided returns a verdict that needs no test.
func (c *comparison) decided(f keyedFinding, result class) verdict {
	return verdict{keyedFinding: f, comparison: c, class: result}
}

// classifyCurrent classifies a finding of the new installer.
func (c *comparison) classifyCurrent(f keyedFinding, inAnyBase map[lint.Key]bool) verdict {
	switch {
	case c.failsAsBefore(f.key):
		return c.decided(f, existing)
	case c.base.has(f.key):
		return c.testForRise(f)
	case c.isNew() && inAnyBase[familyOf(f.key)]:
		return c.decided(f, existing)
	case c.isNew():
		return c.decided(f, regression)
	default:
		return c.testOneSided(f, regression, c.current, c.base)
	}
}

// classifyBase classifies a finding of the base.
func (c *comparison) classifyBase(f keyedFinding) verdict {
	if c.current.has(f.key) {
		return c.decided(f, existing)
	}
	// A finding is not fixed just because its rule can no longer check anything.
	if !checker.IsAboutFailure(f.key.Rule) && !c.current.hasChecked(f.key.Rule) {
		return c.decided(f, inconclusive)
	}
	return c.testOneSided(f, fixed, c.base, c.current)
}

// testForRise tests a finding that both sides have. It is a regression if the new installer has it more often than chance explains.
func (c *comparison) testForRise(f keyedFinding) verdict {
	// The family ignores which master is affected. The key itself shows a spread to another master.
	keys := []lint.Key{familyOf(f.key)}
	if c.current.isInEveryRound(f.key) {
		keys = append(keys, f.key)
	}

	v := c.decided(f, existing)
	for _, key := range keys {
		before := c.base.count(key)
		pValue := stats.Fisher(c.current.count(key), before)
		hasBecomeConstant := c.current.isInEveryRound(key) && before.Hits < before.Samples
		seemsToRise := pValue < moreRoundsAlpha || hasBecomeConstant
		if !seemsToRise {
			continue
		}
		if !v.isPending || pValue < v.pValue {
			v.isPending = true
			v.hypothesis = hypothesis{key: key, class: regression}
			v.pValue = pValue
		}
	}
	return v
}

// testOneSided tests a finding that one side has, and the other lacks.
func (c *comparison) testOneSided(f keyedFinding, suspected class, with, without *side) verdict {
	key := familyOf(f.key)
	provisional := inconclusive
	if without.has(key) {
		// Both sides have the family, but on different masters, say. That is a difference only if chance does not choose the master.
		key = f.key
		provisional = existing
		if !with.isInEveryRound(key) {
			if suspected == regression {
				return c.testForRise(f)
			}
			return c.decided(f, existing)
		}
	}
	return verdict{
		keyedFinding: f,
		comparison:   c,
		class:        provisional,
		hypothesis:   hypothesis{key: key, class: suspected},
		pValue:       stats.Fisher(with.count(key), without.count(key)),
		isPending:    true,
	}
}

// countIntermittent counts, in each config, the families that some of its rounds lack. Each could cause a false alarm.
func countIntermittent(comparisons []*comparison) int {
	total := 0
	for _, c := range comparisons {
		intermittent := map[lint.Key]bool{}
		for _, f := range slices.Concat(c.base.firstFindings, c.current.firstFindings) {
			family := familyOf(f.key)
			before := c.base.count(family)
			after := c.current.count(family)
			if before.Hits+after.Hits < before.Samples+after.Samples {
				intermittent[family] = true
			}
		}
		total += len(intermittent)
	}
	return total
}

// confirmHypotheses confirms each hypothesis whose p-value is below the threshold in some config.
// It then decides the pending verdicts of those hypotheses that have enough evidence of their own.
func confirmHypotheses(verdicts []verdict, threshold float64) {
	confirmed := map[hypothesis]bool{}
	for _, v := range verdicts {
		if v.isPending && v.pValue < threshold {
			confirmed[v.hypothesis] = true
		}
	}
	for i := range verdicts {
		v := &verdicts[i]
		v.isConfirmed = confirmed[v.hypothesis]
		if v.isPending && v.isConfirmed && v.pValue < alphaOnceConfirmedElsewhere {
			v.class = v.hypothesis.class
			v.isPending = false
		}
	}
}
