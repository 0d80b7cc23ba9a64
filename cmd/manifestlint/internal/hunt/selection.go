package hunt

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// This file limits a hunt to the settings that the user named, or to those that are new since another installer.

func (p *Plan) isSelective() bool { return len(p.Settings) > 0 || p.Base != "" }

// readBaseSections is readSectionsOf for the base installer, which may lack the platform or its pools.
func (h *hunter) readBaseSections(t target) ([]section, error) {
	known, err := h.baseSchema.read(".platform", noObject)
	if err != nil || !hasField(known, t.platform) {
		return nil, err
	}
	withPools, err := h.baseSchema.read(".controlPlane.platform", noObject)
	if err != nil {
		return nil, err
	}
	t.hasPools = hasField(withPools, t.platform)
	return h.readSectionsOf(h.baseSchema, t)
}

func (s *section) settings() []fieldChain {
	var all []fieldChain
	for _, key := range s.fields {
		all = append(all, fieldChain{key}.leaves()...)
	}
	return all
}

// selectSettings fills in isLeftOut.
func (h *hunter) selectSettings(s *section, baseSections []section, platform string) {
	inBase := map[string]*field{}
	for _, base := range baseSections {
		if slices.Equal(base.places, s.places) {
			for _, chain := range base.settings() {
				inBase[chain.path()] = chain.last()
			}
		}
	}
	s.isLeftOut = map[string]bool{}
	for _, chain := range s.settings() {
		old := inBase[chain.path()]
		isUnchanged := old != nil && old.takesSameValuesAs(chain.last())
		s.isLeftOut[chain.path()] = isUnchanged || !h.isNamed(chain, s.places, platform)
	}
}

func (f *field) takesSameValuesAs(other *field) bool {
	hasSameChoices := slices.Equal(slices.Sorted(slices.Values(f.choices)), slices.Sorted(slices.Values(other.choices)))
	return f.kind == other.kind && f.isList == other.isList && hasSameChoices
}

// isNamed reports whether [Plan.Settings] selects a setting, by its name in reports or by any of its paths in the install-config.
func (h *hunter) isNamed(chain fieldChain, places []Place, platform string) bool {
	paths := []string{chain.path()}
	if isBothPools(places) {
		places = []Place{ControlPlane, Compute, DefaultPool}
	}
	for _, place := range places {
		paths = append(paths, place.pathPrefix(platform)+chain.path())
	}
	isNamed := len(h.plan.Settings) == 0
	for _, wanted := range h.plan.Settings {
		for _, path := range paths {
			if fieldpath.IsWithin(normalisePath(path), normalisePath(wanted)) {
				h.matchedSettings[wanted] = true
				isNamed = true
			}
		}
	}
	return isNamed
}

// normalisePath lets a path be written as "explain" takes it, or with indexes, and in any case.
func normalisePath(path string) string {
	path = strings.ReplaceAll(fieldpath.WithoutIndexes(strings.ToLower(path)), "[]", "")
	return strings.TrimPrefix(strings.TrimPrefix(path, "."), "installconfig.")
}

func anyHasSettings(sections []section) bool {
	for _, s := range sections {
		for _, isLeftOut := range s.isLeftOut {
			if !isLeftOut {
				return true
			}
		}
	}
	return false
}
