package rehearse

import (
	"slices"
)

// A difference counts if chance would give it less often than this.
const (
	// This is shared out among all the faults that chance has a part in.
	significance = 0.002
	// Once a fault is established in one config, it takes less to say that another has it too.
	furtherSignificance = 0.02
)

type class int

const (
	inconclusive class = iota
	regression
	fixed
	existing
)

// A claim is that a fault is a regression, or is fixed.
type claim struct {
	fault fault
	class class
}

// A verdict classes one fault of one config.
type verdict struct {
	sighting
	config *config
	class  class

	// The rest is set if only one side has the fault. chance is how often that would happen if the installers were alike.
	claim                  claim
	chance                 float64
	inDoubt, isEstablished bool
}

// judge classes all that either side has shown.
func judge(configs []*config) []verdict {
	var verdicts []verdict
	for _, c := range configs {
		for _, s := range c.current.sightings {
			verdicts = append(verdicts, c.judgeCurrent(s, configs))
		}
		for _, s := range c.base.sightings {
			// Where nothing is generated any more, that is the news.
			if s.fault == noGeneration || !c.current.neverGenerates() {
				verdicts = append(verdicts, c.judgeBase(s))
			}
		}
	}
	resolveDoubts(verdicts, significance/float64(max(1, countUnsteady(configs))))
	return verdicts
}

func (c *config) judgeCurrent(s sighting, all []*config) verdict {
	baseHasItsLike := func(other *config) bool { return other.base.has(s.fault.family()) }
	switch {
	case c.base.has(s.fault), c.isNew() && slices.ContainsFunc(all, baseHasItsLike):
		return verdict{sighting: s, config: c, class: existing}
	case c.isNew():
		return verdict{sighting: s, config: c, class: regression}
	}
	return c.doubt(s, regression, c.current, c.base)
}

func (c *config) judgeBase(s sighting) verdict {
	switch {
	case c.current.has(s.fault):
		return verdict{sighting: s, config: c, class: existing}
	case s.fault != noGeneration && !c.current.judges(s.fault.rule):
		// A fault that can no longer be seen is not thereby mended.
		return verdict{sighting: s, config: c, class: inconclusive}
	}
	return c.doubt(s, fixed, c.base, c.current)
}

// doubt weighs a fault that one side has, and the other lacks.
func (c *config) doubt(s sighting, claimed class, own, other *side) verdict {
	weighed, untilSettled := s.fault.family(), inconclusive
	if other.has(weighed) {
		weighed, untilSettled = s.fault, existing
		// Both have its like on another master, say. That is news only if chance does not choose the master.
		if len(own.struck[weighed]) < own.samples(weighed) {
			return verdict{sighting: s, config: c, class: existing}
		}
	}
	return verdict{
		sighting: s, config: c, class: untilSettled, inDoubt: true, claim: claim{weighed, claimed},
		chance: allOnOneSide(len(own.struck[weighed]), own.samples(weighed), other.samples(weighed)),
	}
}

// allOnOneSide is Fisher's exact test: how often all the rounds that were struck would be one side's, if they were dealt out at random.
func allOnOneSide(struck, own, others int) float64 {
	chance := 1.0
	for dealt := range struck {
		chance *= float64(own-dealt) / float64(own+others-dealt)
	}
	return chance
}

// countUnsteady counts the families of faults that some round of their config lacks. Each is a chance of a false alarm.
func countUnsteady(configs []*config) int {
	count := 0
	for _, c := range configs {
		unsteady := map[fault]bool{}
		for _, s := range slices.Concat(c.base.sightings, c.current.sightings) {
			f := s.fault.family()
			if len(c.base.struck[f])+len(c.current.struck[f]) < c.base.samples(f)+c.current.samples(f) {
				unsteady[f] = true
			}
		}
		count += len(unsteady)
	}
	return count
}

func resolveDoubts(verdicts []verdict, threshold float64) {
	established := map[claim]bool{}
	for _, v := range verdicts {
		if v.inDoubt && v.chance < threshold {
			established[v.claim] = true
		}
	}
	for i := range verdicts {
		v := &verdicts[i]
		v.isEstablished = established[v.claim]
		if v.inDoubt && v.isEstablished && v.chance < furtherSignificance {
			v.class, v.inDoubt = v.claim.class, false
		}
	}
}
