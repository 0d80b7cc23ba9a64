package diff

import (
	"cmp"
	"slices"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// A classifiedChange is a field's values on the two sides, and what they show.
type classifiedChange struct {
	Change
	sides   sides
	verdict verdict
	// derivedFrom names the placement that the change belongs to, or is empty.
	derivedFrom string
}

// matches reports whether a value of --ignore covers the change.
func (c classifiedChange) matches(ignore string) bool {
	return ignore != "" && (ignore == c.derivedFrom || fieldpath.IsWithin(c.Field, ignore))
}

// A changeFinder tells changes from noise, among the fields that differ in a pair of series.
type changeFinder struct {
	// both has the samples of the two sides. Those from firstAfter on are of the second.
	both       *Series
	firstAfter int
	// varyingPlacements has the verdict on each placement that varies on either side.
	// Such a placement is reported in place of the fields that are derived from it.
	varyingPlacements map[string]verdict
	// changedInEveryZone has the details that were reported as changed wherever the machine is, so that they are not reported again for each zone.
	changedInEveryZone map[string]bool
}

// findChanges returns the placements that vary, and then the other differences that are worth reporting, the most telling first.
func findChanges(before, after []*Series) []classifiedChange {
	// The merged series has a store of its own, so that comparing changes neither side, and can be done concurrently.
	f := changeFinder{both: NewSeries(Store{}), varyingPlacements: map[string]verdict{}, changedInEveryZone: map[string]bool{}}
	for _, series := range before {
		f.both.merge(series)
	}
	f.firstAfter = len(f.both.names)
	for _, series := range after {
		f.both.merge(series)
	}
	fields := f.both.varyingFields()
	changes := f.findVaryingPlacements(fields)

	slices.SortStableFunc(fields, func(a, b varyingField) int { return int(f.rankOf(&a) - f.rankOf(&b)) })
	for i := range fields {
		field := &fields[i]
		if field.isPlacement() {
			continue
		}
		// A field that only one side has is in an object that came or went, which is a field of its own.
		change, isOnBothSides := f.classify(field)
		if !isOnBothSides || !f.isWorthReporting(field, change) {
			continue
		}
		changes = append(changes, change)
		if field.isDetail() && field.zone == "" && change.verdict.isChange() {
			f.changedInEveryZone[fieldpath.WithoutIndexes(change.Field)] = true
		}
	}
	return changes
}

// findVaryingPlacements leaves out a placement that only changed. Its fields show that, each at its own path.
func (f *changeFinder) findVaryingPlacements(fields []varyingField) []classifiedChange {
	var changes []classifiedChange
	for i := range fields {
		field := &fields[i]
		if !field.isPlacement() {
			continue
		}
		change, _ := f.classify(field)
		if len(change.Before) > 1 || len(change.After) > 1 {
			change.Objects = objectsDerivedFrom(field.summary, fields)
			f.varyingPlacements[field.summary] = change.verdict
			changes = append(changes, change)
		}
	}
	return changes
}

// A rank orders the changes in a report. A change may also make one of a later rank redundant.
type rank int

const (
	plainFieldRank rank = iota
	workerCountRank
	detailOfEveryZoneRank
	dependsOnPlacementRank
)

func (f *changeFinder) rankOf(field *varyingField) rank {
	_, placementVaries := f.varyingPlacements[field.derivedFrom]
	switch {
	case !field.isDetail() && !placementVaries:
		return plainFieldRank
	case field.summary == workerCount:
		return workerCountRank
	case field.isDetail() && field.zone == "":
		return detailOfEveryZoneRank
	default:
		return dependsOnPlacementRank
	}
}

// classify splits a field's values into the two sides, and gives them a verdict.
func (f *changeFinder) classify(field *varyingField) (change classifiedChange, isOnBothSides bool) {
	change.Change = Change{
		Field:     cmp.Or(field.summary, field.path),
		OrderOnly: field.orderOnly,
		Objects:   []ChangedObject{},
		Before:    f.both.variantsOf(field.values, 0, f.firstAfter),
		After:     f.both.variantsOf(field.values, f.firstAfter, len(f.both.names)),
	}
	if len(change.Before) == 0 || len(change.After) == 0 {
		return change, false
	}
	if !field.isSummary() {
		change.Objects = append(change.Objects, changedObject(field))
	}
	if field.path == "." {
		change.Field = change.Objects[0].Label
	}
	// Ignoring the workers' placement must not hide a change in their number.
	isWorkerCount := field.summary == workerCount
	change.derivedFrom = field.derivedFrom
	if field.isDetail() && !isWorkerCount {
		change.derivedFrom = field.detailOf
	}
	change.sides = sides{
		before:        countsOf(change.Before),
		after:         countsOf(change.After),
		hasManyValues: field.orderOnly || field.isSummary() && !isWorkerCount,
	}
	change.verdict = change.sides.classify()
	if change.verdict == inconclusive {
		change.RoundsToSettle = change.sides.roundsToSettle()
	}
	return change, true
}

// isWorthReporting reports false for a difference that a varying placement, or a change that was already reported, explains.
func (f *changeFinder) isWorthReporting(field *varyingField, change classifiedChange) bool {
	if field.isDetail() {
		return f.isDetailWorthReporting(field, change)
	}
	placement, placementVaries := f.varyingPlacements[field.derivedFrom]
	if !placementVaries || change.sides.cameOrWent() {
		return true
	}
	return !placement.isChange() && change.sides.clearlyChanged() && !f.wasReportedForEveryZone(change)
}

func (f *changeFinder) isDetailWorthReporting(field *varyingField, change classifiedChange) bool {
	placement, placementVaries := f.varyingPlacements[field.detailOf]
	switch {
	case !placementVaries:
		return false // the fields themselves show any change
	case field.summary == workerCount:
		return true
	case !change.verdict.isChange():
		return false
	case field.summary == workerSets:
		return true
	case field.isSummary():
		followsFromCount := field.detailOf == WorkerPlacement && f.changedInEveryZone[workerCount]
		return !placement.isChange() && !followsFromCount
	default:
		return field.zone == "" || !f.wasReportedForEveryZone(change)
	}
}

func (f *changeFinder) wasReportedForEveryZone(change classifiedChange) bool {
	return f.changedInEveryZone[fieldpath.WithoutIndexes(change.Field)]
}

func changedObject(field *varyingField) ChangedObject {
	// A detail is a part of any machine of its pool, so its placement says which role it has.
	r := field.role
	switch field.detailOf {
	case ControlPlanePlacement:
		r = controlPlaneRole
	case WorkerPlacement:
		r = workersRole
	}
	object := ChangedObject{Identity: field.object, Label: objectLabel(field.object), Layer: layerOf(field.object, r)}
	if field.zone != "" {
		object.Label += " in " + field.zone
	}
	return object
}

// objectsDerivedFrom lists the objects in which a placement makes some field vary.
func objectsDerivedFrom(placement string, fields []varyingField) []ChangedObject {
	objects := []ChangedObject{}
	for i := range fields {
		field := &fields[i]
		if field.derivedFrom != placement || field.isSummary() || field.isDetail() {
			continue
		}
		if object := changedObject(field); !slices.Contains(objects, object) {
			objects = append(objects, object)
		}
	}
	return objects
}

func countsOf(variants []Variant) counts {
	byValue := counts{}
	for _, variant := range variants {
		byValue[variant.Value] = len(variant.Generations)
	}
	return byValue
}
