package hunt

import (
	"slices"
	"strings"
)

// A prober tries the settings under one key of a scope. It takes them in turn, so that each
// benefits from what the installer's errors said about the earlier ones.
type prober struct {
	*runner
	examples  exampleTable
	isLeftOut map[string]bool
	// sectionPlaces are where the settings were meant to be tried, and places where they are tried first.
	// The two differ once the installer has said that the key is only for workers.
	sectionPlaces, places []Place
	// featureGates are those that the installer has asked for.
	featureGates []string
	// learned has the values that replace made-up ones, by setting.
	learned map[string][]Value
}

func newProber(r *runner, s section) *prober {
	return &prober{runner: r, examples: s.examples, isLeftOut: s.isLeftOut, sectionPlaces: s.places, places: s.places, learned: map[string][]Value{}}
}

func (p *prober) probeAll(key *field) []*setting {
	var settings []*setting
	for _, chain := range (fieldChain{key}).leaves() {
		if p.isLeftOut[chain.path()] {
			continue
		}
		s := &setting{
			chain:      chain,
			example:    p.examples.lookUp(chain),
			places:     p.sectionPlaces,
			placements: map[placedValue]placementResult{},
		}
		if s.example.Skip == "" {
			p.probe(s)
		}
		settings = append(settings, s)
	}
	return settings
}

// probe tries a setting's values, and compares their generations. A pool's setting is set in both pools at once.
func (p *prober) probe(s *setting) {
	first := p.attemptValue(s.chain, 0)
	s.attempts = []attempt{first}
	values, _ := p.valuesOf(s.chain)

	// Every pair of an enumeration's values is compared. For any other setting, one pair is enough.
	s.isEnumerated = s.chain.last().isEnumerated() || len(values) > 2
	if !s.isEnumerated {
		if !first.trial.generated() {
			return
		}
		if cheap, ok := p.symptomlessPairWithAbsence(s, first); ok {
			s.pairs = []pair{cheap}
			s.spareValue = values[len(values)-1]
			return
		}
	}

	for index := 1; index < len(values); index++ {
		s.attempts = append(s.attempts, p.attemptValue(s.chain, index))
	}
	s.pairs = p.pairsOf(s)
}

// symptomlessPairWithAbsence compares a value of an optional setting with its absence, which usually needs no further run.
// It reports false if that shows a symptom, because the value may just be some layer's default.
func (p *prober) symptomlessPairWithAbsence(s *setting, a attempt) (pair, bool) {
	if s.chain.last().isRequired {
		return pair{}, false
	}
	result, ok := p.pairWithAbsence(a)
	return result, ok && len(p.symptomsOf(s, result)) == 0
}

// pairsOf compares each accepted value with each other one. If there is only one, it compares that with its absence,
// unless it is the default, which would rightly have no effect.
func (p *prober) pairsOf(s *setting) []pair {
	accepted := s.accepted()
	var pairs []pair
	for i, after := range accepted {
		for _, before := range accepted[:i] {
			if compared, ok := p.compare(before, after); ok {
				pairs = append(pairs, compared)
			}
		}
	}
	if len(accepted) != 1 || accepted[0].value == s.chain.last().byDefault {
		return pairs
	}
	compared, ok := p.pairWithAbsence(accepted[0])
	// The schema seldom names the default. Where the installer rejects all of several choices but one, that one is it.
	isDefault := s.isEnumerated && len(s.attempts) > 1 && len(compared.effect) == 0
	if ok && !isDefault {
		pairs = append(pairs, compared)
	}
	return pairs
}

// pairWithAbsence compares a value with the same config without the setting. It reports false if the installer needs the setting.
func (p *prober) pairWithAbsence(after attempt) (pair, bool) {
	before := attempt{value: omitted, overrides: after.overrides.prerequisites(), places: after.places}
	before.trial = p.tryAt(before.overrides, before.places...)
	if !before.trial.generated() {
		return pair{}, false
	}
	return p.compare(before, after)
}

// compare reports false if no place accepts both values, or if they make the same config.
func (p *prober) compare(before, after attempt) (pair, bool) {
	var places []Place
	for _, place := range after.places {
		if slices.Contains(before.places, place) {
			places = append(places, place)
		}
	}
	if len(places) == 0 || before.trial == after.trial {
		return pair{}, false
	}
	e := p.effectOf(before.trial, after.trial)
	if len(before.places) != len(after.places) {
		// The pool that accepted only one of the values says nothing about the pair.
		e = e.in(append(layersOf(places[0]), otherLayer)...)
	}
	return pair{before: before, after: after, places: places, effect: e}, true
}

// attemptValue tries one of a setting's values until the installer accepts it, or nothing is left to try.
// It takes an index, because a rejection may teach it better values.
func (p *prober) attemptValue(chain fieldChain, index int) attempt {
	const maxTries = 4
	var a attempt
	for range maxTries {
		values, _ := p.valuesOf(chain)
		a = attempt{value: values[min(index, len(values)-1)], places: p.places}
		a.overrides = p.overridesFor(chain, a.value)
		a.trial = p.tryAt(a.overrides, a.places...)
		if a.trial.outcome != Rejected {
			return a
		}
		hasLearned := p.learnFromRejection(chain, a.trial.failedLog)
		if !hasLearned {
			break
		}
	}

	for _, guess := range p.guesses(chain, a) {
		guess.trial = p.tryAt(guess.overrides, guess.places...)
		if guess.trial.generated() {
			return guess
		}
	}
	return a
}

// guesses returns what else to try after an error that gives no hint: one pool alone,
// or another value of a required sibling's enumeration.
func (p *prober) guesses(chain fieldChain, rejected attempt) []attempt {
	const maxGuesses = 4
	var guesses []attempt
	if isBothPools(rejected.places) {
		// An error that names a pool would only come again for that pool.
		if !strings.Contains(rejected.trial.failedLog, "compute[0]") {
			guesses = append(guesses, attempt{value: rejected.value, overrides: rejected.overrides, places: []Place{Compute}})
		}
		if !strings.Contains(rejected.trial.failedLog, "controlPlane.") {
			guesses = append(guesses, attempt{value: rejected.value, overrides: rejected.overrides, places: []Place{ControlPlane}})
		}
	}
	for _, sibling := range p.requiredSiblings(chain) {
		for _, choice := range sibling.last().choices {
			changed := override{path: sibling.path(), value: choice}
			if slices.Contains(rejected.overrides, changed) {
				continue
			}
			// The setting itself is added again, so that it stays last.
			list := rejected.overrides.with(changed).with(rejected.overrides.last())
			guesses = append(guesses, attempt{value: rejected.value, overrides: list, places: rejected.places})
		}
	}
	return guesses[:min(len(guesses), maxGuesses)]
}
