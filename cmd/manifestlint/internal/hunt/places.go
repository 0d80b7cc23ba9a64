package hunt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint/cluster"
)

// A pool's setting has so far been tried in both pools at once. It must do the same in each alone and in the
// default pool, and win over the default. To save runs, that is tested for several settings in one config, and
// only a setting whose own fields come out differently is tried by itself.

const largestGroup = 12

// A member is one accepted value of a setting.
type member struct {
	*setting
	attempt
	// rival is another of its values, for the default pool. It is empty if there is none.
	rival Value
	// isFirst is set for one value of each setting, which is enough to tell the pools apart.
	isFirst bool
}

type group []member

// A placement is one of the ways to set a group that must equal setting it in its pools.
type placement struct {
	symptom Symptom
	place   Place
}

var placements = []placement{{wrongPool, ControlPlane}, {wrongPool, Compute}, {weakDefault, DefaultPool}, {noOverride, DefaultPool}}

func groupsOf(settings []*setting) (groups []group) {
	for _, s := range settings {
		accepted := s.accepted()
		for i, a := range accepted {
			if i > 0 && s.field().choices == nil && s.field().kind != "boolean" {
				break
			}
			m := member{setting: s, attempt: a, rival: s.spare, isFirst: i == 0}
			// A rival that needs other companions would not be accepted with these.
			if next := accepted[(i+1)%len(accepted)]; slices.Equal(next.recipe[:len(next.recipe)-1], a.recipe[:len(a.recipe)-1]) && len(next.places) >= len(a.places) {
				m.rival = cmp.Or(m.rival, next.value)
			}
			if at := slices.IndexFunc(groups, func(g group) bool { return g.admits(m) }); at >= 0 {
				groups[at] = append(groups[at], m)
			} else {
				groups = append(groups, group{m})
			}
		}
	}
	return groups
}

func (g group) admits(m member) bool {
	return len(g) < largestGroup && slices.Equal(g[0].places, m.places) &&
		!slices.ContainsFunc(g, func(earlier member) bool { return earlier.recipe.conflictsWith(m.recipe) })
}

func (g group) recipe() (all recipe) {
	for _, m := range g {
		for _, e := range m.recipe {
			all = all.with(e)
		}
	}
	return all
}

// configFor is nil if the placement has nothing to say of the group.
func (g group) configFor(p placement, platform string) config {
	switch p.symptom {
	case wrongPool:
		if len(g[0].places) == 1 || !slices.ContainsFunc(g, func(m member) bool { return m.isFirst }) {
			return nil
		}
	case noOverride:
		rivals := g.recipe()
		for _, m := range g {
			if m.hasRival() {
				rivals = rivals.with(edit{m.name(), m.rival, m.recipe[len(m.recipe)-1].isMadeUp})
			}
		}
		if !slices.ContainsFunc(g, member.hasRival) {
			return nil
		}
		return rivals.at(platform, DefaultPool).with(g.recipe().at(platform, g[0].places...)...)
	default:
	}
	return g.recipe().at(platform, p.place)
}

func (m member) hasRival() bool { return m.rival != "" && m.rival != m.value }

// A placer tests groups, and gathers what it finds. It is safe for concurrent use.
type placer struct {
	*lab
	mu         sync.Mutex
	suspicions []suspicion
}

func (l *lab) tellPlacesApart(settings []*setting) []suspicion {
	p := &placer{lab: l}
	var testing sync.WaitGroup
	for _, g := range groupsOf(settings) {
		for _, way := range placements {
			testing.Go(func() { p.test(g, way) })
		}
	}
	testing.Wait()
	return p.suspicions
}

func (p *placer) test(g group, way placement) {
	if len(g) == 0 || g.configFor(way, p.platform) == nil {
		return
	}
	inPools := p.try(g.recipe().at(p.platform, g[0].places...))
	if !inPools.generated() {
		p.split(g, way)
		return
	}
	placed := p.try(g.configFor(way, p.platform))
	switch {
	case len(g) == 1:
		p.judge(g[0], way, inPools, placed)
	case placed.generated():
		wrong := p.wrongIn(g, way, inPools, placed)
		for _, m := range g {
			if slices.ContainsFunc(wrong, m.effect().touches) {
				p.test(group{m}, way)
			} else {
				p.record(m, way, result{outcome: Landed})
			}
		}
	default:
		p.sortOutRefusal(g, way, placed)
	}
}

// sortOutRefusal needs no more runs for the settings that the error names.
func (p *placer) sortOutRefusal(g group, way placement, placed *trial) {
	isNamed := func(m member) bool {
		return placed.outcome == Refused && len(m.places) == 1 && strings.Contains(placed.log, "."+m.chain[0].name)
	}
	if !slices.ContainsFunc(g, isNamed) {
		p.split(g, way)
		return
	}
	for _, m := range g {
		if isNamed(m) {
			p.record(m, way, result{outcome: Refused, reason: placed.reason})
		}
	}
	p.test(slices.DeleteFunc(slices.Clone(g), isNamed), way)
}

func (p *placer) split(g group, way placement) {
	if len(g) > 1 {
		p.test(g[:len(g)/2], way)
		p.test(g[len(g)/2:], way)
	}
}

// wrongIn gives the fields that a placement gets wrong.
func (p *placer) wrongIn(g group, way placement, inPools, placed *trial) effect {
	if way.symptom != wrongPool {
		return p.effectOf(inPools, placed).in(g[0].layersJudged(way)...)
	}
	wrong := p.effectOf(inPools, placed).in(layersOf(way.place)...)
	if bare := p.try(g.recipe().outsidePools().at(p.platform, way.place)); bare.generated() {
		wrong = append(wrong, p.effectOf(bare, placed).in(layersOf(otherPool(way.place))...)...)
	}
	return wrong
}

// layersJudged leaves out what the default may rightly decide: a pool that would not take the value,
// and beside a pool's own value, whatever is for the whole cluster.
func (m member) layersJudged(way placement) []cluster.Layer {
	switch {
	case len(m.places) == 1:
		return layersOf(m.places[0])
	case way.symptom == noOverride:
		return machineLayers
	}
	return allLayers
}

func otherPool(pool Place) Place {
	if pool == Compute {
		return ControlPlane
	}
	return Compute
}

func (r recipe) outsidePools() recipe {
	return slices.DeleteFunc(slices.Clone(r), func(e edit) bool { return e.path[0] != '/' })
}

func (p *placer) record(m member, way placement, r result) {
	p.mu.Lock()
	defer p.mu.Unlock()
	// That a default does not give way says nothing of where it lands.
	if way.symptom != noOverride {
		m.apart[placedValue{way.place, m.value}] = r
	}
}

// judge looks at one setting by itself.
func (p *placer) judge(m member, way placement, inPools, placed *trial) {
	if !placed.generated() {
		p.record(m, way, result{outcome: placed.outcome, reason: placed.reason})
		return
	}
	wrong := p.wrongIn(group{m}, way, inPools, placed).where(m.effect().touches)
	if len(wrong) == 0 {
		p.record(m, way, result{outcome: Landed})
		return
	}
	p.record(m, way, result{outcome: Partial, wrong: wrong.layers(), reason: m.example.Expected[way.symptom]})
	if len(m.unexpected(way.symptom)) > 0 {
		suspected := p.suspect(m, way, placed, wrong)
		p.mu.Lock()
		defer p.mu.Unlock()
		p.suspicions = append(p.suspicions, suspected)
	}
}

func (p *placer) suspect(m member, way placement, placed *trial, wrong effect) suspicion {
	reference, layers := m.recipe.at(p.platform, m.places...), m.layersJudged(way)
	said := evidence{
		message:  fmt.Sprintf("%s, as %s, does less in defaultMachinePlatform than in the pools", m.name(), m.value),
		expected: "the same manifests as with the setting in each pool",
	}
	switch leak := layersOf(otherPool(way.place)); {
	case way.symptom == noOverride:
		said.message = fmt.Sprintf("%s, as %s in a pool, does not override %s in defaultMachinePlatform", m.name(), m.value, m.rival)
		said.expected = "the same manifests as with no default"
	case way.symptom == wrongPool && wrong.reaches(leak...):
		reference, layers = m.recipe.outsidePools().at(p.platform, way.place), leak
		said.message = fmt.Sprintf("%s, as %s in %s, reaches %s", m.name(), m.value, way.place, nameLayers(wrong.in(leak...).layers(), " and "))
		said.expected = "the other pool's machines stay as they were"
	case way.symptom == wrongPool:
		layers = layersOf(way.place)
		said.message = fmt.Sprintf("%s, as %s in %s, is applied only if %s has it too", m.name(), m.value, way.place, otherPool(way.place))
		said.expected = "this pool's machines are the same as with the setting in both pools"
	}
	return suspicion{
		rule: NotAppliedRule, setting: m.name(), place: way.place, cause: fmt.Sprint(way.symptom, m.chain[0].name, wrong.signature()),
		configs: []config{reference, group{m}.configFor(way, p.platform)}, needsItsPools: true,
		seenIn: []*trial{p.try(reference), placed},
		shows: func(trials []*trial) (evidence, bool) {
			again := p.effectOf(trials[0], trials[1]).in(layers...).where(m.effect().touches)
			return evidence{message: said.message, expected: said.expected, got: again.describe(spot.asMiss)}, len(again) > 0
		},
	}
}
