package hunt

import (
	"fmt"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint/cluster"
)

// A placement is a way to set a pool's setting that must have the same effect as setting it in both pools.
type placement struct {
	// symptom is what a difference would mean.
	symptom Symptom
	place   Place
}

var allPlacements = []placement{
	{symptom: wrongPool, place: ControlPlane},
	{symptom: wrongPool, place: Compute},
	{symptom: weakDefault, place: DefaultPool},
	{symptom: noOverride, place: DefaultPool},
}

// A placedValue is one value of a setting, in one place.
type placedValue struct {
	place Place
	value Value
}

// A placementResult is what became of a value that was set in only one place.
type placementResult struct {
	outcome Outcome
	reason  string
	// wrongLayers are those that differ from what the value does in both pools together.
	wrongLayers []cluster.Layer
}

// A placementTester tests groups, and gathers what it finds. It is safe for concurrent use.
type placementTester struct {
	*runner
	// resultsMu guards the candidates, and the placements of every setting.
	resultsMu  sync.Mutex
	candidates []candidate
}

// testPlacements tests pool settings that have so far been tried in both pools at once. Each must do the same
// in each pool alone and in the default pool, and must win over the default.
//
// To save runs, several settings share a config. A setting is tried alone only if its own fields come out differently.
func (r *runner) testPlacements(settings []*setting) []candidate {
	tester := &placementTester{runner: r}
	var running sync.WaitGroup
	for _, g := range groupsOf(settings) {
		for _, p := range allPlacements {
			running.Go(func() { tester.testGroup(g, p) })
		}
	}
	running.Wait()
	return tester.candidates
}

func (t *placementTester) testGroup(g group, p placement) {
	if !g.canTest(p) {
		return
	}
	inPools := t.tryAt(g.overrides(), g.places()...)
	if !inPools.generated() {
		t.testHalves(g, p)
		return
	}
	placed := t.try(g.configFor(p, t.platform))
	if len(g) == 1 {
		t.classify(g[0], p, inPools, placed)
		return
	}
	if !placed.generated() {
		t.narrowDownFailure(g, p, placed)
		return
	}

	wrong := t.wrongChanges(g, p, inPools, placed)
	for _, m := range g {
		if len(wrong.overlapping(m.setting.effect())) > 0 {
			t.testGroup(group{m}, p)
		} else {
			t.record(m, p, placementResult{outcome: Landed})
		}
	}
}

func (t *placementTester) testHalves(g group, p placement) {
	if len(g) > 1 {
		t.testGroup(g[:len(g)/2], p)
		t.testGroup(g[len(g)/2:], p)
	}
}

// narrowDownFailure finds the members that kept a group's config from generating.
// Those that the installer's error names need no further run. If it names none, the group is halved.
func (t *placementTester) narrowDownFailure(g group, p placement, placed *trial) {
	var rest group
	for _, m := range g {
		isNamed := strings.Contains(placed.failedLog, "."+m.setting.chain[0].name)
		if placed.outcome == Rejected && len(m.places) == 1 && isNamed {
			t.record(m, p, placementResult{outcome: Rejected, reason: placed.reason})
		} else {
			rest = append(rest, m)
		}
	}
	if len(rest) == len(g) {
		t.testHalves(g, p)
		return
	}
	t.testGroup(rest, p)
}

// wrongChanges returns the fields that a placement gets wrong.
func (t *placementTester) wrongChanges(g group, p placement, inPools, placed *trial) effect {
	differences := t.effectOf(inPools, placed)
	if p.symptom != wrongPool {
		return differences.in(g.layersToCompare(p)...)
	}

	// The pool's own machines must be as with the setting in both pools, and the other's as with the setting in neither.
	wrong := differences.in(layersOf(p.place)...)
	inNeither := t.tryAt(g.overrides().outsidePools(), p.place)
	if inNeither.generated() {
		leaked := t.effectOf(inNeither, placed).in(layersOf(otherPool(p.place))...)
		wrong = append(wrong, leaked...)
	}
	return wrong
}

// classify records the result of a member that was tried alone, and adds a candidate if that is a bug.
func (t *placementTester) classify(m member, p placement, inPools, placed *trial) {
	if !placed.generated() {
		t.record(m, p, placementResult{outcome: placed.outcome, reason: placed.reason})
		return
	}
	wrong := t.wrongChanges(group{m}, p, inPools, placed).overlapping(m.setting.effect())
	if len(wrong) == 0 {
		t.record(m, p, placementResult{outcome: Landed})
		return
	}
	t.record(m, p, placementResult{outcome: Partial, wrongLayers: wrong.layers(), reason: m.setting.example.Expected[p.symptom]})
	if m.setting.expects(p.symptom) {
		return
	}

	c := t.newCandidate(m, p, placed, wrong)
	t.resultsMu.Lock()
	defer t.resultsMu.Unlock()
	t.candidates = append(t.candidates, c)
}

func (t *placementTester) record(m member, p placement, result placementResult) {
	// Whether a pool overrides the default says nothing about where either value lands.
	if p.symptom == noOverride {
		return
	}
	t.resultsMu.Lock()
	defer t.resultsMu.Unlock()
	m.setting.placements[placedValue{place: p.place, value: m.value}] = result
}

func (t *placementTester) newCandidate(m member, p placement, placed *trial, wrong effect) candidate {
	alone := group{m}
	reference := m.overrides.at(t.platform, m.places...)
	d := placementDetector{runner: t.runner, setting: m.setting, layers: alone.layersToCompare(p)}
	subject := fmt.Sprintf("setting %s to %s", m.setting.name(), m.value.inMessage())
	otherLayers := layersOf(otherPool(p.place))
	switch {
	case p.symptom == weakDefault:
		d.message = subject + " in defaultMachinePlatform does not have the same effect as setting it in each machine pool"
		d.expected = "the same manifests as when it is set in each machine pool"
	case p.symptom == noOverride:
		d.message = fmt.Sprintf("%s in a machine pool does not override %s in defaultMachinePlatform", subject, m.otherValue.inMessage())
		d.expected = "the same manifests as without the value in defaultMachinePlatform"
	case wrong.reaches(otherLayers...):
		reference = m.overrides.outsidePools().at(t.platform, p.place)
		d.layers = otherLayers
		d.message = fmt.Sprintf("%s in %s also changes %s", subject, p.place, joinLayerTitles(wrong.in(otherLayers...).layers(), " and "))
		d.expected = "the machines of the other pool do not change"
	default:
		d.layers = layersOf(p.place)
		d.message = fmt.Sprintf("%s in %s takes effect only if it is also set in %s", subject, p.place, otherPool(p.place))
		d.expected = "this pool's machines are the same as when it is set in both pools"
	}
	return candidate{
		rule:          NotAppliedRule,
		setting:       m.setting.name(),
		place:         p.place,
		symptoms:      []Symptom{p.symptom},
		cause:         notAppliedCause(m.setting, fmt.Sprint(p.symptom, wrong.signature())),
		configs:       []config{reference, alone.configFor(p, t.platform)},
		seenIn:        []*trial{t.try(reference), placed},
		detector:      d,
		needsItsPools: true,
	}
}

// A placementDetector looks for differences in a setting's own fields, in layers that should have none.
type placementDetector struct {
	runner            *runner
	setting           *setting
	layers            []cluster.Layer
	message, expected string
}

func (d placementDetector) detect(trials []*trial) (observation, bool) {
	wrong := d.runner.effectOf(trials[0], trials[1]).in(d.layers...).overlapping(d.setting.effect())
	return observation{message: d.message, expected: d.expected, got: wrong.describe(formatAsMismatch)}, len(wrong) > 0
}
