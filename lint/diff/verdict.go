package diff

import (
	"math"

	"github.com/manifestlint/manifestlint/lint/stats"
)

// A verdict says what a field's values on two sides show.
type verdict int

const (
	// noise is noise.
	noise verdict = iota
	// inconclusive means that the sides differ, by no more than chance would make them.
	inconclusive
	changed
	startedVarying
	stoppedVarying
)

// isChange reports whether chance is ruled out.
func (v verdict) isChange() bool { return v != noise && v != inconclusive }

// counts say how many samples of one side had each value.
type counts map[string]int

func (c counts) total() int {
	total := 0
	for _, count := range c {
		total += count
	}
	return total
}

func (c counts) varies() bool         { return len(c) > 1 }
func (c counts) isAlwaysAbsent() bool { return c[Absent] == c.total() }
func (c counts) isNeverAbsent() bool  { return c[Absent] == 0 }

// sides are one field's values before and after. Neither is empty.
type sides struct {
	before, after counts
	// hasManyValues is set for a placement or an order, which can come out in more ways than a series shows.
	hasManyValues bool
}

// A difference counts if chance would give it less often than this.
const (
	significance = 0.01
	// Many fields are derived from one placement, and each is another chance of a false alarm.
	strictSignificance = 0.001
)

// classify returns the verdict on a field that does not have the same value in every sample.
func (s sides) classify() verdict {
	if s.cameOrWent() || !s.before.varies() && !s.after.varies() {
		return changed
	}
	couldBeOneDistribution := s.hasManyValues || s.shareAValue()
	if s.before.varies() && s.after.varies() {
		if couldBeOneDistribution {
			return noise
		}
		return changed
	}

	constant, other := s.countsAgainstConstantSide()
	// One generation says nothing of whether a field varies.
	isSingleGeneration := constant.Samples == 1
	switch {
	case isSingleGeneration && couldBeOneDistribution:
		return noise
	case stats.Fisher(other, constant) >= significance:
		return inconclusive
	case isSingleGeneration:
		return changed
	case s.after.varies():
		return startedVarying
	default:
		return stoppedVarying
	}
}

// cameOrWent reports whether one side never has the field, and the other always does.
func (s sides) cameOrWent() bool {
	came := s.before.isAlwaysAbsent() && s.after.isNeverAbsent()
	went := s.after.isAlwaysAbsent() && s.before.isNeverAbsent()
	return came || went
}

// clearlyChanged reports whether each side is constant, over too many samples for a varying placement to explain it.
func (s sides) clearlyChanged() bool {
	if s.before.varies() || s.after.varies() {
		return false
	}
	constant, other := s.countsAgainstConstantSide()
	return stats.Fisher(other, constant) < strictSignificance
}

// roundsToSettle returns how many rounds on each side would make an inconclusive difference count,
// if the varying side went on as it has.
func (s sides) roundsToSettle() int {
	_, other := s.countsAgainstConstantSide()
	agreeingShare := float64(other.Samples-other.Hits) / float64(other.Samples)
	for rounds := 2; ; rounds++ {
		agreeing := int(math.Ceil(agreeingShare * float64(rounds)))
		if stats.Fisher(stats.Count{Hits: rounds - agreeing, Samples: rounds}, stats.Count{Samples: rounds}) < significance {
			return rounds
		}
	}
}

func (s sides) shareAValue() bool {
	for value := range s.before {
		if s.after[value] > 0 {
			return true
		}
	}
	return false
}

// countsAgainstConstantSide counts, on each side, the samples that do not have the constant side's value. At least one side must be constant.
func (s sides) countsAgainstConstantSide() (constant, other stats.Count) {
	constantSide := s.before
	otherSide := s.after
	if s.before.varies() {
		constantSide = s.after
		otherSide = s.before
	}
	other = stats.Count{Hits: otherSide.total(), Samples: otherSide.total()}
	for value := range constantSide {
		other.Hits -= otherSide[value]
	}
	return stats.Count{Samples: constantSide.total()}, other
}
