package hunt

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
)

// maxGroupSize is how many settings share one config in a placement test.
const maxGroupSize = 12

// A member is one accepted value of a pool's setting.
type member struct {
	setting *setting
	attempt
	// otherValue goes into the default pool, to test that the member's value overrides it. It is empty if there is none.
	otherValue Value
	// otherPrerequisites are what that value needs.
	otherPrerequisites overrides
	// isRepeat is set if an earlier member has the same value, so that this one tests only the override.
	isRepeat bool
	// isFirst is set for one value of each setting, which is enough to tell the pools apart.
	isFirst bool
}

func (m member) hasOtherValue() bool {
	return m.otherValue != "" && m.otherValue != m.value
}

// membersOf returns a member for each pair of an enumeration's accepted values, and for the first value of any other setting.
func membersOf(s *setting) []member {
	accepted := s.accepted()
	var members []member
	for i, a := range accepted {
		if i > 0 && !s.isEnumerated {
			break
		}
		m := member{setting: s, attempt: a, otherValue: s.spareValue, isFirst: i == 0}
		for _, other := range accepted {
			if other.value != a.value && canOverride(a, other) {
				m.otherValue = other.value
				m.otherPrerequisites = other.overrides.prerequisites()
				members = append(members, m)
				m.isRepeat = true
			}
		}
		if !m.isRepeat {
			members = append(members, m)
		}
	}
	return members
}

// canOverride reports whether a value in a pool must leave no trace of another in the default pool.
// That is not so if the other needs a further setting, which the pool would rightly inherit.
func canOverride(own, other attempt) bool {
	isSet := map[string]bool{}
	for _, o := range own.overrides {
		isSet[o.path] = o.value != omitted
	}
	for _, needed := range other.overrides.prerequisites() {
		if needed.value != omitted && !isSet[needed.path] {
			return false
		}
	}
	return len(other.places) >= len(own.places)
}

// A group is members that are accepted in the same places, and fit into one config.
type group []member

// groupsOf puts each member of the settings into the first group that it fits.
func groupsOf(settings []*setting) []group {
	var groups []group
	for _, s := range settings {
		for _, m := range membersOf(s) {
			groups = addToFirstFit(groups, m)
		}
	}
	return groups
}

func addToFirstFit(groups []group, m member) []group {
	for i, g := range groups {
		if g.fits(m) {
			groups[i] = append(g, m)
			return groups
		}
	}
	return append(groups, group{m})
}

func (g group) fits(m member) bool {
	if len(g) >= maxGroupSize || !slices.Equal(g.places(), m.places) {
		return false
	}
	for _, earlier := range g {
		if earlier.setting == m.setting || earlier.isRepeat != m.isRepeat || earlier.allOverrides().conflictsWith(m.allOverrides()) {
			return false
		}
	}
	return true
}

// allOverrides returns what the member sets in the pools, and in the default pool.
func (m member) allOverrides() overrides { return slices.Concat(m.otherPrerequisites, m.overrides) }

// places returns the pools that accept the members.
func (g group) places() []Place {
	return g[0].places
}

func (g group) overrides() overrides {
	var all overrides
	for _, m := range g {
		for _, o := range m.overrides {
			all = all.with(o)
		}
	}
	return all
}

// canTest reports whether a placement could show its symptom for some member.
func (g group) canTest(p placement) bool {
	for _, m := range g {
		if m.canTest(p) {
			return true
		}
	}
	return false
}

func (m member) canTest(p placement) bool {
	switch p.symptom {
	case wrongPool:
		return m.isFirst && !m.isRepeat && len(m.places) > 1
	case noOverride:
		return m.hasOtherValue()
	default:
		return !m.isRepeat
	}
}

// configFor returns the config that sets the group as a placement says.
func (g group) configFor(p placement, platform string) config {
	if p.symptom != noOverride {
		return g.overrides().at(platform, p.place)
	}
	defaults := g.overrides()
	for _, m := range g {
		if m.hasOtherValue() {
			for _, needed := range m.otherPrerequisites {
				defaults = defaults.with(needed)
			}
			defaults = defaults.with(override{path: m.setting.name(), value: m.otherValue, isMadeUp: m.overrides.last().isMadeUp})
		}
	}
	inPools := g.overrides().at(platform, g.places()...)
	return defaults.at(platform, DefaultPool).with(inPools...)
}

// layersToCompare returns the layers in which a placement in the default pool must match the pools. It leaves out what
// the default may rightly decide: a pool that does not accept the value, and if the pools have their own, the cluster's objects.
func (g group) layersToCompare(p placement) []cluster.Layer {
	switch {
	case len(g.places()) == 1:
		return layersOf(g.places()[0])
	case p.symptom == noOverride:
		return machineLayers
	default:
		return allLayers
	}
}
