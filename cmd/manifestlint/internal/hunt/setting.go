package hunt

// A setting is a field that takes a value, with all that its trials have shown.
type setting struct {
	chain   fieldChain
	example Example
	// places are those of its section.
	places []Place
	// isEnumerated is set if the schema lists its values, or if its example or an error of the installer has more than two.
	isEnumerated bool
	attempts     []attempt
	pairs        []pair
	// spareValue is a second value that there was no need to try. It is empty if there is none.
	spareValue Value
	// placements has what became of each value when it was tried in only one place.
	placements map[placedValue]placementResult
}

// An attempt is one value of a setting, and its last trial.
type attempt struct {
	value     Value
	overrides overrides
	places    []Place
	trial     *trial
}

// A pair is two generations whose configs differ in one setting. The first may lack the setting.
type pair struct {
	before, after attempt
	// places are those that accept both values.
	places []Place
	effect effect
}

// name returns the setting's path within its scope.
func (s *setting) name() string {
	return s.chain.path()
}

func (s *setting) isOfPools() bool {
	return isBothPools(s.places)
}

// accepted returns the attempts that have a generation.
func (s *setting) accepted() []attempt {
	var accepted []attempt
	for _, a := range s.attempts {
		if a.trial.generated() {
			accepted = append(accepted, a)
		}
	}
	return accepted
}

// effect returns every change that the setting was seen to make.
func (s *setting) effect() effect {
	var all effect
	for _, p := range s.pairs {
		all = append(all, p.effect...)
	}
	return all
}

// expects reports whether the setting's example gives a reason why a symptom is not a bug.
func (s *setting) expects(symptom Symptom) bool {
	return s.example.Expected[symptom] != ""
}
