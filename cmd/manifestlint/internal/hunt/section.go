package hunt

import (
	"maps"
	"strings"
)

// A section is the settings of one scope.
type section struct {
	// places are where its settings are tried first.
	places   []Place
	fields   []*field
	examples exampleTable
	// isLeftOut has the paths of the settings that the plan does not select.
	isLeftOut map[string]bool
}

// readSections asks the installer for a platform's pool settings, its own settings, and the top-level ones.
func (h *hunter) readSections(t target) ([]section, error) {
	sections, err := h.readSectionsOf(h.schema, t)
	if err != nil {
		return nil, err
	}
	var baseSections []section
	if h.plan.Base != "" {
		baseSections, err = h.readBaseSections(t)
		if err != nil {
			return nil, err
		}
	}
	for i := range sections {
		h.selectSettings(&sections[i], baseSections, t.platform)
	}
	return sections, nil
}

func (h *hunter) readSectionsOf(source schema, t target) ([]section, error) {
	var sections []section
	if t.hasPools {
		fields, err := source.read(".controlPlane.platform."+t.platform, everyObject)
		if err != nil {
			return nil, err
		}
		pool := section{places: bothPools, fields: fields, examples: newExampleTable(h.plan.Examples, ScopePool, t.platform)}
		sections = append(sections, pool)
		if edge := newExampleTable(h.plan.Examples, ScopeEdge, t.platform); len(edge) > 0 {
			sections = append(sections, edgeSection(pool, edge))
		}
	}
	platform, err := h.readPlatformSection(source, t.platform)
	if err != nil {
		return nil, err
	}
	top, err := h.readTopSection(source, t)
	if err != nil {
		return nil, err
	}
	return append(sections, platform, top), nil
}

// edgeSection returns the pool settings again, to be tried in an edge pool. The installer builds that pool's machines with code of its own.
func edgeSection(pool section, ownExamples exampleTable) section {
	examples := maps.Clone(pool.examples)
	maps.Copy(examples, ownExamples)
	return section{places: []Place{Edge}, fields: pool.fields, examples: examples}
}

// readPlatformSection leaves out the default pool, whose settings are those of the pool section.
func (h *hunter) readPlatformSection(source schema, platform string) (section, error) {
	s := section{places: []Place{InPlatform}, examples: newExampleTable(h.plan.Examples, ScopePlatform, platform)}
	isWanted := func(object string) bool {
		return object != string(DefaultPool) && h.needsFieldsOf(s, object)
	}
	fields, err := source.read(".platform."+platform, isWanted)
	s.fields = withoutField(fields, string(DefaultPool))
	return s, err
}

// needsFieldsOf reports whether to ask what is in an object. Even in one that is skipped, a selective hunt has to find what it was asked for.
func (h *hunter) needsFieldsOf(s section, object string) bool {
	return h.plan.isSelective() || !s.examples.skipsAllOf(object)
}

// readTopSection returns the top-level settings, and those that all pools share. The first platform
// gets them all. The others get only those for which they have an example of their own.
func (h *hunter) readTopSection(source schema, t target) (section, error) {
	platforms := []string{t.platform}
	if t.isFirst {
		platforms = []string{AnyPlatform, t.platform}
	}
	s := section{places: []Place{InConfig}, examples: newExampleTable(h.plan.Examples, ScopeConfig, platforms...)}
	if !t.isFirst && len(s.examples) == 0 {
		return s, nil
	}
	isWanted := func(object string) bool {
		return !isPlatformKey(object) && h.needsFieldsOf(s, object) && (t.isFirst || s.examples.mentions(object))
	}
	fields, err := source.read("", isWanted)
	s.fields = s.topFields(fields, nil, t.isFirst)
	return s, err
}

// isPlatformKey reports whether a path is that of the platform's own settings, which the other sections cover.
func isPlatformKey(path string) bool {
	return path == "platform" || strings.HasSuffix(path, ".platform")
}

// topFields returns the fields that belong in the top section.
func (s *section) topFields(fields []*field, parent fieldChain, wantsAll bool) []*field {
	var kept []*field
	for _, f := range fields {
		chain := parent.child(f)
		hadFields := len(f.fields) > 0
		f.fields = s.topFields(f.fields, chain, wantsAll)
		if hadFields && len(f.fields) == 0 {
			continue // its examples are for settings that this installer lacks
		}
		if !isPlatformKey(chain.path()) && (wantsAll || s.examples.mentions(chain.path())) {
			kept = append(kept, f)
		}
	}
	return kept
}

func withoutField(fields []*field, name string) []*field {
	var others []*field
	for _, f := range fields {
		if f.name != name {
			others = append(others, f)
		}
	}
	return others
}
