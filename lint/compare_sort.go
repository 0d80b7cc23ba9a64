package lint

import (
	"cmp"
	"slices"

	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// A changeSorter tells changes from noise, among the fields that differ in a pair of series.
type changeSorter struct {
	before, after map[int]string // the samples' names

	// A placement that varies on either side stands for the fields that follow from it.
	varying map[string]diff.Verdict
	// reported holds the changes that hold for every zone, so that they are not said again of each.
	reported map[string]bool
}

// A judgedChange is a field's values on the two sides, and what they show.
type judgedChange struct {
	Change
	sides   diff.Sides
	verdict diff.Verdict
	follows string
}

func (j judgedChange) isIgnoredBy(ignored string) bool {
	return ignored != "" && (ignored == j.follows || fieldpath.IsWithin(j.Field, ignored))
}

// sort gives the placements first, and then the rest, the most telling first.
func (s *changeSorter) sort(fields []diff.Field) []judgedChange {
	s.varying, s.reported = map[string]diff.Verdict{}, map[string]bool{}
	changes := s.varyingPlacements(fields)
	rest := slices.DeleteFunc(slices.Clone(fields), isPlacement)
	slices.SortStableFunc(rest, func(a, b diff.Field) int { return s.rankOf(a) - s.rankOf(b) })
	for _, field := range rest {
		// A field that only one side has is in an object that came or went, which is a field of its own.
		change, onBothSides := s.judge(field)
		if !onBothSides || !s.isNews(field, change) {
			continue
		}
		changes = append(changes, change)
		if field.DetailOf != "" && field.Zone == "" && change.verdict.IsChange() {
			s.reported[fieldpath.WithoutIndexes(change.Field)] = true
		}
	}
	return changes
}

func isPlacement(field diff.Field) bool { return field.Fact != "" && field.DetailOf == "" }

// varyingPlacements leaves out a placement that only changed, which is shown by its fields, each at its path.
func (s *changeSorter) varyingPlacements(fields []diff.Field) []judgedChange {
	var changes []judgedChange
	for _, field := range fields {
		if !isPlacement(field) {
			continue
		}
		if change, _ := s.judge(field); len(change.Before) > 1 || len(change.After) > 1 {
			change.Objects = objectsFollowing(field.Fact, fields)
			s.varying[field.Fact] = change.verdict
			changes = append(changes, change)
		}
	}
	return changes
}

func (s *changeSorter) rankOf(field diff.Field) int {
	_, followsVarying := s.varying[field.Follows]
	switch {
	case field.DetailOf == "" && !followsVarying:
		return 0
	case field.Fact == diff.WorkerCount:
		return 1
	case field.DetailOf != "" && field.Zone == "":
		return 2
	}
	return 3
}

func (s *changeSorter) judge(field diff.Field) (change judgedChange, onBothSides bool) {
	change.Change = Change{
		Field: cmp.Or(field.Fact, field.Path), OrderOnly: field.OrderOnly, Objects: []ChangedObject{},
		Before: variantsOf(field.Variants, s.before), After: variantsOf(field.Variants, s.after),
	}
	if len(change.Before) == 0 || len(change.After) == 0 {
		return change, false
	}
	if field.Fact == "" {
		change.Objects = append(change.Objects, changedObject(field))
	}
	if field.Path == "." {
		change.Field = change.Objects[0].Label
	}
	change.follows = field.Follows
	if field.DetailOf != "" && field.Fact != diff.WorkerCount {
		change.follows = field.DetailOf
	}
	hasManyValues := isPlacement(field) || field.OrderOnly || field.Fact != "" && field.Fact != diff.WorkerCount
	change.sides = diff.Sides{Before: countsOf(change.Before), After: countsOf(change.After), ManyValues: hasManyValues}
	change.verdict = change.sides.Classify()
	if change.verdict == diff.Inconclusive {
		change.RoundsToSettle = change.sides.RoundsToSettle()
	}
	return change, true
}

func (s *changeSorter) isNews(field diff.Field, change judgedChange) bool {
	if field.DetailOf != "" {
		return s.isDetailNews(field, change)
	}
	placement, standsForIt := s.varying[field.Follows]
	if !standsForIt || change.sides.CameOrWent() {
		return true
	}
	return !placement.IsChange() && change.sides.ClearlyChanged() && !s.reported[fieldpath.WithoutIndexes(change.Field)]
}

func (s *changeSorter) isDetailNews(field diff.Field, change judgedChange) bool {
	placement, varies := s.varying[field.DetailOf]
	switch {
	case !varies:
		return false
	case field.Fact == diff.WorkerCount:
		return true
	case !change.verdict.IsChange():
		return false
	case field.Fact == diff.WorkerSets:
		return true
	case field.Fact != "":
		followsFromCount := field.DetailOf == diff.WorkerPlacement && s.reported[diff.WorkerCount]
		return !placement.IsChange() && !followsFromCount
	}
	return field.Zone == "" || !s.reported[fieldpath.WithoutIndexes(change.Field)]
}

func changedObject(field diff.Field) ChangedObject {
	object := ChangedObject{Identity: field.Object, Label: objectLabel(field.Object), Layer: layerOf(field.Object, roleOf(field))}
	if field.Zone != "" {
		object.Label += " in " + field.Zone
	}
	return object
}

// roleOf looks to the placement for a detail, which stands for a part of any machine of its pool.
func roleOf(field diff.Field) diff.Role {
	switch field.DetailOf {
	case diff.ControlPlanePlacement:
		return diff.ControlPlane
	case diff.WorkerPlacement:
		return diff.Workers
	}
	return field.Role
}

func objectsFollowing(fact string, fields []diff.Field) []ChangedObject {
	objects := []ChangedObject{}
	for _, field := range fields {
		follows := field.Follows == fact && field.Fact == "" && field.DetailOf == ""
		if object := changedObject(field); follows && !slices.Contains(objects, object) {
			objects = append(objects, object)
		}
	}
	return objects
}

func countsOf(variants []Variant) diff.Counts {
	counts := diff.Counts{}
	for _, variant := range variants {
		counts[variant.Value] = len(variant.Generations)
	}
	return counts
}
