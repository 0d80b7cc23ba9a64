package hunt

// A section is the settings of one scope.
type section struct {
	// places are where its settings are tried first.
	places   []Place
	fields   []*field
	examples exampleTable
}

// readSections asks the installer for a platform's pool settings, its own settings, and the top-level ones.
func (h *hunter) readSections(t target) ([]section, error) {
	var sections []section
	if t.hasPools {
		pool, err := h.readPoolSection(t.platform)
		if err != nil {
			return nil, err
		}
		sections = append(sections, pool)
	}
	platform, err := h.readPlatformSection(t.platform)
	if err != nil {
		return nil, err
	}
	top, err := h.readTopSection(t)
	if err != nil {
		return nil, err
	}
	return append(sections, platform, top), nil
}

func (h *hunter) readPoolSection(platform string) (section, error) {
	fields, err := h.schema.read(".controlPlane.platform."+platform, everyObject)
	if err != nil {
		return section{}, err
	}
	return section{places: bothPools, fields: fields, examples: newExampleTable(h.plan.Examples, ScopePool, platform)}, nil
}

// readPlatformSection leaves out the default pool, whose settings are those of the pool section.
func (h *hunter) readPlatformSection(platform string) (section, error) {
	s := section{places: []Place{InPlatform}, examples: newExampleTable(h.plan.Examples, ScopePlatform, platform)}
	isWanted := func(object string) bool {
		return object != string(DefaultPool) && !s.examples.skipsAllOf(object)
	}
	fields, err := h.schema.read(".platform."+platform, isWanted)
	if err != nil {
		return section{}, err
	}
	for _, f := range fields {
		if f.name != string(DefaultPool) {
			s.fields = append(s.fields, f)
		}
	}
	return s, nil
}

// readTopSection returns the top-level settings that have examples.
// On the first platform it also returns the others, so that they are listed as untried.
func (h *hunter) readTopSection(t target) (section, error) {
	platforms := []string{t.platform}
	if t.isFirst {
		platforms = []string{AnyPlatform, t.platform}
	}
	s := section{places: []Place{InConfig}, examples: newExampleTable(h.plan.Examples, ScopeConfig, platforms...)}
	if !t.isFirst && len(s.examples) == 0 {
		return s, nil
	}
	fields, err := h.schema.read("", s.examples.mentions)
	if err != nil {
		return section{}, err
	}
	s.fields = s.skipFieldsWithoutExamples(fields, nil, t.isFirst)
	return s, nil
}

// skipFieldsWithoutExamples marks each field that has no example as skipped, and returns the fields that are to be listed.
// A "platform" key is not listed as skipped, since the other sections cover what is in it.
func (s *section) skipFieldsWithoutExamples(fields []*field, parent fieldChain, listsSkipped bool) []*field {
	var listed []*field
	for _, f := range fields {
		chain := parent.child(f)
		hadFields := len(f.fields) > 0
		f.fields = s.skipFieldsWithoutExamples(f.fields, chain, listsSkipped)
		if hadFields && len(f.fields) == 0 {
			continue // its examples are for settings that this installer lacks
		}
		if s.examples.mentions(chain.path()) {
			listed = append(listed, f)
			continue
		}
		s.examples.set(chain.path(), Example{Skip: "no example value is configured"})
		if listsSkipped && f.name != "platform" {
			listed = append(listed, f)
		}
	}
	return listed
}
