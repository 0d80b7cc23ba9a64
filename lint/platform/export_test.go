package platform

func (s *Source) IsOnOwner() bool    { return s.origin == fromOwner }
func (s *Source) IsOnPlatform() bool { return s.origin == fromPlatform }

// Lists gives, for each place of a row that has details, the path of an item and of the field that names it.
func (s *Source) Lists() (lists [][2]string) {
	for _, at := range s.places {
		one := Source{places: []place{at}}
		lists = append(lists, [2]string{at.path, one.Fields()[0]})
	}
	return lists
}

// HasNoCounterpart is true of a reason that claims as much.
func (e Exemption) HasNoCounterpart() bool { return e.Why == onlyCAPI || e.Why == onlyMAPI }
