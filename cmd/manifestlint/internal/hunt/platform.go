package hunt

import (
	"slices"
	"sync"
)

// A section is the settings of one scope.
type section struct {
	home     []Place
	fields   []*field
	examples table
}

// steadying takes away what is known to vary by itself. On AWS the workers' zones come from a map,
// which does not show if every zone gets the same number.
var steadying = map[string]recipe{"aws": {{path: "compute[].replicas", value: "60"}}}

// warmUp runs the plain config twice, to learn its layers and what still varies.
func (l *lab) warmUp() (failed *trial) {
	l.steadying = steadying[l.platform].at(l.platform, InConfig)
	var second *trial
	var running sync.WaitGroup
	running.Go(func() { second = l.run(l.steadying) })
	plain := l.try(nil)
	running.Wait()
	for _, t := range []*trial{plain, second} {
		if !t.generated() {
			return t
		}
	}
	l.layers, l.noise = plain.series.Samples.Layers(), differences(plain.series, second.series)
	return nil
}

// search tries every setting of some sections, and confirms what that finds.
func (l *lab) search(sections []section) (rows []Row, catches []*catch) {
	var suspicions []suspicion
	for _, s := range sections {
		settings := l.probeAll(s)
		for _, one := range settings {
			suspicions = append(suspicions, l.suspectPairs(one)...)
		}
		if slices.Equal(s.home, bothPools) {
			suspicions = append(suspicions, l.tellPlacesApart(settings)...)
		}
		for _, one := range settings {
			rows = append(rows, l.rowsOf(one)...)
		}
		for _, found := range inParallel(omissionsOf(settings), l.tryOmission) {
			rows, suspicions = append(rows, found.rows...), append(suspicions, found.suspicions...)
		}
	}
	return rows, l.confirmAll(append(suspicions, l.suspectTrials()...))
}

func (l *lab) probeAll(s section) []*setting {
	return slices.Concat(inParallel(s.fields, func(key *field) (settings []*setting) {
		b := &bench{lab: l, examples: s.examples, home: s.home, learned: map[string][]Value{}}
		for _, one := range leavesOf(key, nil) {
			settings = append(settings, b.probe(one, s.home))
		}
		return settings
	})...)
}

// inParallel keeps the order. The pool of rounds limits how many installers run.
func inParallel[T, R any](items []T, work func(T) R) []R {
	results := make([]R, len(items))
	var working sync.WaitGroup
	for i, item := range items {
		working.Go(func() { results[i] = work(item) })
	}
	working.Wait()
	return results
}
