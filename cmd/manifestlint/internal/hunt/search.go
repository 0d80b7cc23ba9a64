package hunt

import (
	"slices"
	"sync"
)

// search tries every setting of the sections, and confirms the candidates that this finds.
func (r *runner) search(sections []section) ([]Row, []*retest) {
	var rows []Row
	var candidates []candidate
	for _, s := range sections {
		settings := r.probeSection(s)
		for _, probed := range settings {
			candidates = append(candidates, r.pairCandidates(probed)...)
		}
		if isBothPools(s.places) {
			candidates = append(candidates, r.testPlacements(settings)...)
		}
		for _, probed := range settings {
			rows = append(rows, r.rowsOf(probed)...)
		}
		for _, result := range mapAll(omissionsOf(settings), r.tryOmission) {
			rows = append(rows, result.rows...)
			candidates = append(candidates, result.candidates...)
		}
	}
	candidates = append(candidates, r.trialCandidates()...)
	return rows, r.confirmAll(candidates)
}

// probeSection probes the keys of a section concurrently, and the settings under each key in turn.
func (r *runner) probeSection(s section) []*setting {
	settingsByKey := mapAll(s.fields, func(key *field) []*setting {
		return newProber(r, s).probeAll(key)
	})
	return slices.Concat(settingsByKey...)
}

// mapAll runs work on all the items at once, and returns the results in order. The pool limits how many installers run.
//
// parallel.Map does not fit here. It works only a few items ahead, which would leave the pool idle behind a slow key,
// and it drops the remaining results after an interruption, which a hunt still reports.
func mapAll[Item, Result any](items []Item, work func(Item) Result) []Result {
	results := make([]Result, len(items))
	var running sync.WaitGroup
	for i, item := range items {
		running.Go(func() { results[i] = work(item) })
	}
	running.Wait()
	return results
}
