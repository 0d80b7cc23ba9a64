package diff

import "math"

// A Verdict says what a field's values on two sides show.
type Verdict int

// The verdicts. The last three are changes.
const (
	// Varying is noise.
	Varying Verdict = iota
	// Inconclusive means that the sides differ, by no more than chance would make them.
	Inconclusive
	Changed
	StartedVarying
	StoppedVarying
)

// IsChange reports whether chance is ruled out.
func (v Verdict) IsChange() bool { return v >= Changed }

// Counts say how many samples of one side had each value.
type Counts map[string]int

func (c Counts) total() int {
	total := 0
	for _, count := range c {
		total += count
	}
	return total
}

// Sides are one field's values before and after. Neither is empty.
type Sides struct {
	Before, After Counts
	// ManyValues is set for a placement or an order, which can come out in more ways than a series shows.
	ManyValues bool
}

// A difference counts if chance would give it less often than this.
const (
	significance = 0.01
	// Many fields follow from one placement, and each is another chance of a false alarm.
	strictSignificance = 0.001
)

// Classify gives the verdict on a field that does not have the same value in every sample.
func (s Sides) Classify() Verdict {
	variesBefore, variesAfter := len(s.Before) > 1, len(s.After) > 1
	switch {
	case !variesBefore && !variesAfter, s.CameOrWent():
		return Changed
	case variesBefore && variesAfter && (s.ManyValues || s.shareAValue()):
		return Varying
	case variesBefore && variesAfter:
		return Changed
	}
	test := s.test()
	isChance := test.probability() >= significance
	switch {
	// One generation says nothing of whether a field varies.
	case test.constant == 1 && (s.ManyValues || s.shareAValue()):
		return Varying
	case isChance:
		return Inconclusive
	case test.constant == 1:
		return Changed
	case variesAfter:
		return StartedVarying
	}
	return StoppedVarying
}

// CameOrWent reports whether one side never has the field, and the other always does.
func (s Sides) CameOrWent() bool {
	absentBefore, absentAfter := s.Before[Absent], s.After[Absent]
	return absentBefore == s.Before.total() && absentAfter == 0 || absentAfter == s.After.total() && absentBefore == 0
}

// ClearlyChanged reports whether each side is constant, over too many samples for a varying placement to explain it.
func (s Sides) ClearlyChanged() bool {
	return len(s.Before) == 1 && len(s.After) == 1 && s.test().probability() < strictSignificance
}

// RoundsToSettle is how many rounds on each side would make an inconclusive difference count, if
// the varying side went on as it has.
func (s Sides) RoundsToSettle() int {
	seen := s.test()
	share := float64(seen.alike) / float64(seen.others)
	for rounds := 2; ; rounds++ {
		alike := int(math.Ceil(share * float64(rounds)))
		if (exactTest{constant: rounds, others: rounds, alike: alike}).probability() < significance {
			return rounds
		}
	}
}

func (s Sides) shareAValue() bool {
	for value := range s.Before {
		if s.After[value] > 0 {
			return true
		}
	}
	return false
}

// An exactTest is Fisher's, one-sided, on the constant side's value against all others.
type exactTest struct {
	// The constant side has this many samples. The other side has others, of which alike have the same value.
	constant, others, alike int
}

func (s Sides) test() exactTest {
	constant, other := s.Before, s.After
	if len(constant) > 1 {
		constant, other = other, constant
	}
	test := exactTest{constant: constant.total(), others: other.total()}
	for value := range constant {
		test.alike = other[value]
	}
	return test
}

// probability is how often the constant side would draw only its own value, if all samples were dealt out at random.
func (t exactTest) probability() float64 {
	// Drawing every other value for the other side is the same event, and mostly takes fewer steps.
	probability := 1.0
	for drawn := range t.others - t.alike {
		probability *= float64(t.others-drawn) / float64(t.constant+t.others-drawn)
	}
	return probability
}
