package manifest

// A Filter selects objects by their API group and kind.
type Filter struct {
	// Group and Kind may be [Any].
	Group, Kind string
	// Where narrows the filter further. It may be nil, and must be safe for concurrent use.
	Where func(*Object) bool
}

// Any matches every group, or every kind, in a [Filter].
const Any = "*"

// Matches reports whether the filter selects the object.
func (f Filter) Matches(o *Object) bool {
	if f.Group != Any && f.Group != o.Group {
		return false
	}
	if f.Kind != Any && f.Kind != o.Kind {
		return false
	}
	return f.Where == nil || f.Where(o)
}

// MatchesAny reports whether one of the filters selects the object.
func MatchesAny(filters []Filter, o *Object) bool {
	for _, filter := range filters {
		if filter.Matches(o) {
			return true
		}
	}
	return false
}
