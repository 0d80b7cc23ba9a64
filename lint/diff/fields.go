package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unique"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A varyingField is one place that does not hold the same value in every sample.
type varyingField struct {
	// In entryID, path is the field's own yq path. It is "." for an object that is only sometimes there, and empty for a summary.
	entryID
	role role
	// derivedFrom names the placement that decides the field, if there is one. A summary is derived from itself.
	derivedFrom string
	orderOnly   bool
	position    manifest.Position
	values      []sampledValue
}

// A sampledValue is one of a field's values, and the samples that had it.
type sampledValue struct {
	text    string
	samples []int
}

// Absent is the value of a field or object that is not there.
const Absent = "(absent)"

func (f *varyingField) isDetail() bool    { return f.detailOf != "" }
func (f *varyingField) isSummary() bool   { return f.summary != "" }
func (f *varyingField) isPlacement() bool { return f.isSummary() && !f.isDetail() }

// varyingFields lists what differs among the samples, sorted by object and path. The summaries come first.
func (s *Series) varyingFields() []varyingField {
	var fields []varyingField
	for _, handle := range slices.SortedFunc(maps.Keys(s.histories), compareIDs) {
		id := handle.Value()
		h := s.histories[handle]
		var found []varyingField
		if id.detailOf == "" {
			found = s.varyingPresence(h)
		}
		found = append(found, h.differences(fieldpath.Parse(id.path))...)
		for _, field := range found {
			path := field.path
			field.entryID = id
			field.role = h.role
			if field.isSummary() {
				field.derivedFrom = id.summary
			} else {
				field.path = path
			}
			fields = append(fields, field)
		}
	}
	return fields
}

func compareIDs(first, second unique.Handle[entryID]) int {
	a := first.Value()
	b := second.Value()
	return cmp.Or(
		strings.Compare(a.object.Kind, b.object.Kind),
		strings.Compare(a.summary, b.summary),
		strings.Compare(a.object.Group, b.object.Group),
		strings.Compare(a.object.Namespace, b.object.Namespace),
		strings.Compare(a.object.Name, b.object.Name),
		strings.Compare(a.detailOf, b.detailOf),
		strings.Compare(a.path, b.path),
		strings.Compare(a.zone, b.zone),
		a.repeat-b.repeat,
	)
}

// varyingPresence returns one field if only some samples have the entry, and otherwise nothing.
func (s *Series) varyingPresence(h *history) []varyingField {
	isPresent := make([]bool, len(s.names))
	for _, variant := range h.variants {
		for _, sample := range variant.samples {
			isPresent[sample] = true
		}
	}
	if !slices.Contains(isPresent, false) {
		return nil
	}
	present := sampledValue{text: "(present)"}
	absent := sampledValue{text: Absent}
	for sample := range isPresent {
		if isPresent[sample] {
			present.samples = append(present.samples, sample)
		} else {
			absent.samples = append(absent.samples, sample)
		}
	}
	first := h.variants[0]
	return []varyingField{{
		entryID:     entryID{path: "."},
		derivedFrom: h.derivedFrom,
		position:    first.positionOf(first.root),
		values:      []sampledValue{present, absent},
	}}
}

func (v *entryVariant) positionOf(tree *Tree) manifest.Position {
	return manifest.Position{File: v.file, Line: int(tree.line), Column: int(tree.column)}
}
