package hunt

import "slices"

// shrink makes the configs of a confirmed bug smaller. It removes whole pools, and then single assignments,
// wherever the bug survives that.
func (r *runner) shrink(c *retest) {
	if !c.isConfirmed {
		return
	}
	if !c.needsItsPools {
		r.removePools(c)
	}
	r.removeAssignments(c)

	// The setting that was being tried may have had no part in the bug.
	remaining := c.failingConfig()
	if c.rule != NotAppliedRule && len(remaining) > 0 && !remaining.sets(c.setting) {
		c.setting = remaining.last().settingName()
		c.place = remaining.last().place
	}
}

func (r *runner) removePools(c *retest) {
	for _, pool := range []Place{Compute, ControlPlane} {
		var inPool []assignment
		for _, a := range slices.Concat(c.configs...) {
			if a.place == pool && a.isInPool() {
				inPool = append(inPool, a)
			}
		}
		wasRemoved := r.tryWithout(c, inPool...)
		if wasRemoved && c.place == pool {
			c.place = otherPool(pool)
		}
	}
}

// removeAssignments tries to remove each assignment that all the configs share.
func (r *runner) removeAssignments(c *retest) {
	for _, a := range slices.Clone(c.failingConfig()) {
		// Without the setting itself, it would trivially not be applied.
		isUnderTest := c.rule == NotAppliedRule && a.setting == c.setting
		if !isUnderTest && isInEvery(c.configs, a) {
			r.tryWithout(c, a)
		}
	}
}

func isInEvery(configs []config, a assignment) bool {
	for _, c := range configs {
		if !slices.Contains(c, a) {
			return false
		}
	}
	return true
}

// tryWithout runs the configs without some assignments. If they still show the bug, it keeps them and reports true.
func (r *runner) tryWithout(c *retest, removed ...assignment) bool {
	smaller := make([]config, len(c.configs))
	for i := range c.configs {
		smaller[i] = c.configs[i].without(removed)
	}
	failingText := r.render(smaller[len(smaller)-1])
	isPair := len(smaller) > 1

	// If the text is as it was, there is nothing to run.
	if failingText == r.render(c.failingConfig()) {
		if !isPair {
			c.configs = smaller
		}
		return false
	}
	// Two equal configs would always show that the setting changes nothing.
	if isPair && r.render(smaller[0]) == failingText {
		return false
	}

	trials := make([]*trial, len(smaller))
	for i := len(smaller) - 1; i >= 0; i-- {
		trials[i] = r.tryExactly(smaller[i])
		if trials[i].outcome != c.trials[0].outcome {
			return false
		}
	}
	seen, stillShows := c.detectIn(trials)
	if !stillShows {
		return false
	}
	c.configs = smaller
	c.trials = trials
	c.evidence = seen
	return true
}
