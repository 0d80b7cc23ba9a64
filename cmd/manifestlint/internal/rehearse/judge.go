package rehearse

import (
	"math"
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
)

// A difference counts if chance would give it less often than this.
const (
	// This is shared out among all the faults that chance has a part in.
	significance = 0.002
	// Once a fault is established in one config, it takes less to say that another has it too.
	furtherSignificance = 0.02
	// A fault that both sides have gets more rounds only while its rise is at least this unlikely to be chance,
	// or while only the new installer has it in every round.
	suspectedRise = 0.1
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

	// The rest is set if only one side has the fault, or if its rate seems to have risen. chance is how often that would happen if the installers were alike.
	claim                  claim
	chance                 float64
	inDoubt, isEstablished bool
}

// judge classes all that either side has shown.
func judge(configs []*config) []verdict {
	var verdicts []verdict
	inSomeBase := familiesInBase(configs)
	for _, c := range configs {
		if c.isSkipped() {
			continue
		}
		for _, s := range c.current.sightings {
			verdicts = append(verdicts, c.judgeCurrent(s, inSomeBase))
		}
		for _, s := range c.base.sightings {
			// Where nothing is generated any more, that is the news. But a clean rejection is how a panic is often fixed.
			isRejectedNow := s.fault.rule == repeat.CrashRule && c.current.countOf(rejection).isAll()
			if isRejectedNow || !c.current.neverGenerates() {
				verdicts = append(verdicts, c.judgeBase(s))
			}
		}
	}
	resolveDoubts(verdicts, significance/float64(max(1, countUnsteady(configs))))
	return verdicts
}

// familiesInBase returns the faults and families that the base has in any config.
func familiesInBase(configs []*config) map[fault]bool {
	families := map[fault]bool{}
	for _, c := range configs {
		for f := range c.base.struck {
			families[f] = true
		}
	}
	return families
}

func (c *config) judgeCurrent(s sighting, inSomeBase map[fault]bool) verdict {
	switch {
	case c.failsAsBefore(s.fault):
		return verdict{sighting: s, config: c, class: existing}
	case c.base.has(s.fault):
		return c.compareRates(s)
	case c.isNew() && inSomeBase[s.fault.family()]:
		return verdict{sighting: s, config: c, class: existing}
	case c.isNew():
		return verdict{sighting: s, config: c, class: regression}
	}
	return c.doubt(s, regression, c.current, c.base)
}

// compareRates classes a fault that both sides have. It is a regression if the new installer has it more often than chance explains.
func (c *config) compareRates(s sighting) verdict {
	v := verdict{sighting: s, config: c, class: existing}
	// The family leaves out which master is affected, and the fault itself shows a spread to another one.
	for _, weighed := range []fault{s.fault.family(), s.fault} {
		before := c.base.countOf(weighed)
		after := c.current.countOf(weighed)
		chance := fisher(after, before)
		seemsToRise := chance < suspectedRise || after.isAll() && before.Failed < before.Samples
		if seemsToRise && (!v.inDoubt || chance < v.chance) {
			v.inDoubt = true
			v.claim = claim{weighed, regression}
			v.chance = chance
		}
		if !c.current.countOf(s.fault).isAll() {
			break
		}
	}
	return v
}

func (c *config) judgeBase(s sighting) verdict {
	switch {
	case c.current.has(s.fault):
		return verdict{sighting: s, config: c, class: existing}
	case !s.fault.isFailure() && !c.current.judges(s.fault.rule):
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
		if !own.countOf(weighed).isAll() && claimed == regression {
			return c.compareRates(s)
		}
		if !own.countOf(weighed).isAll() {
			return verdict{sighting: s, config: c, class: existing}
		}
	}
	return verdict{
		sighting: s, config: c, class: untilSettled, inDoubt: true, claim: claim{weighed, claimed},
		chance: fisher(own.countOf(weighed), other.countOf(weighed)),
	}
}

// fisher is Fisher's exact test, one-sided: how often one side would get at least its share of the failures if they were dealt out at random.
func fisher(own, other Count) float64 {
	failures := own.Failed + other.Failed
	ways := logChoose(own.Samples+other.Samples, failures)
	chance := 0.0
	for dealt := own.Failed; dealt <= min(failures, own.Samples); dealt++ {
		chance += math.Exp(logChoose(own.Samples, dealt) + logChoose(other.Samples, failures-dealt) - ways)
	}
	return chance
}

func logChoose(n, k int) float64 {
	all, _ := math.Lgamma(float64(n + 1))
	chosen, _ := math.Lgamma(float64(k + 1))
	rest, _ := math.Lgamma(float64(n - k + 1))
	return all - chosen - rest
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
