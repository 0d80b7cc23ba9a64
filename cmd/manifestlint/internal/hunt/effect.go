package hunt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// otherLayer is the layer of every object that describes no machine.
const otherLayer cluster.Layer = "other"

var (
	masterLayers  = []cluster.Layer{cluster.LayerCAPI, cluster.LayerMAPI, cluster.LayerCPMS}
	machineLayers = []cluster.Layer{cluster.LayerCAPI, cluster.LayerMAPI, cluster.LayerCPMS, cluster.LayerWorkers}
	allLayers     = []cluster.Layer{cluster.LayerCAPI, cluster.LayerMAPI, cluster.LayerCPMS, cluster.LayerWorkers, otherLayer}
)

// A fieldChange is one field of one object that differs between two generations.
type fieldChange struct {
	layer  cluster.Layer
	object diff.ChangedObject
	// field has no indexes. It is empty for an object that was added or removed.
	field         string
	before, after string
}

// An effect is all that differs between two generations.
type effect []fieldChange

// compareGenerations compares two series of one generation each. It ignores the order of lists.
func compareGenerations(before, after *checker.Series) effect {
	var e effect
	for _, change := range diff.CompareSeries(before.Samples, after.Samples).Changed {
		if change.OrderOnly {
			continue
		}
		for _, object := range change.Objects {
			// Skip the embedded install-config, which repeats every setting, and the bootstrap machine, which rightly omits many.
			if object.Name == "cluster-config-v1" || strings.HasSuffix(object.Name, "-bootstrap") {
				continue
			}
			c := fieldChange{
				layer:  cmp.Or(object.Layer, otherLayer),
				object: object,
				before: change.Before[0].Value,
				after:  change.After[0].Value,
			}
			if change.Field != object.Label {
				c.field = fieldpath.WithoutIndexes(change.Field)
			}
			e = append(e, c)
		}
	}
	return e
}

// in returns the changes in some layers.
func (e effect) in(layers ...cluster.Layer) effect {
	var result effect
	for _, c := range e {
		if slices.Contains(layers, c.layer) {
			result = append(result, c)
		}
	}
	return result
}

// overlapping returns the changes to fields that another effect touches.
func (e effect) overlapping(other effect) effect {
	var result effect
	for _, c := range e {
		if other.touches(c) {
			result = append(result, c)
		}
	}
	return result
}

// without returns the changes to fields that another effect does not touch.
func (e effect) without(other effect) effect {
	var result effect
	for _, c := range e {
		if !other.touches(c) {
			result = append(result, c)
		}
	}
	return result
}

// touches reports whether the effect changes the same field as c, or one above or below it.
func (e effect) touches(c fieldChange) bool {
	for _, own := range e {
		isWholeObject := own.field == "" || c.field == ""
		if own.isInLikeObject(c) && (isWholeObject || pathsOverlap(own.field, c.field)) {
			return true
		}
	}
	return false
}

// reaches reports whether the effect changes any of the layers.
func (e effect) reaches(layers ...cluster.Layer) bool {
	return len(e.in(layers...)) > 0
}

// layers returns the layers that the effect changes, in their usual order.
func (e effect) layers() []cluster.Layer {
	var reached []cluster.Layer
	for _, layer := range allLayers {
		if e.reaches(layer) {
			reached = append(reached, layer)
		}
	}
	return reached
}

// signature returns a text that is equal for effects on the same fields.
func (e effect) signature() string {
	var fields []string
	for _, c := range e {
		fields = append(fields, c.kindAndField())
	}
	slices.Sort(fields)
	return strings.Join(slices.Compact(fields), " ")
}

// describe formats one change of each of the first few fields.
func (e effect) describe(format func(fieldChange) string) string {
	const maxFields = 3
	var parts []string
	seen := map[string]bool{}
	for _, c := range e {
		if !seen[c.kindAndField()] {
			seen[c.kindAndField()] = true
			parts = append(parts, format(c))
		}
	}
	if len(parts) > maxFields {
		parts = append(parts[:maxFields], fmt.Sprintf("and %d more", len(parts)-maxFields))
	}
	return strings.Join(parts, "; ")
}

// isInLikeObject reports whether two changes are in the same object, or in machines of the same layer and kind.
func (c fieldChange) isInLikeObject(other fieldChange) bool {
	if c.layer != other.layer || c.object.Kind != other.object.Kind {
		return false
	}
	return c.layer != otherLayer || c.object.Name == other.object.Name
}

func (c fieldChange) kindAndField() string {
	return c.object.Kind + c.field
}

// location names the field and the object. For a field of a providerSpec, it leaves out the long path to that.
func (c fieldChange) location() string {
	if c.field == "" {
		return c.object.Label
	}
	field := c.field
	if _, inSpec, _ := strings.Cut(field, ".providerSpec.value"); inSpec != "" {
		field = inSpec
	}
	return strings.TrimPrefix(field, ".") + " in " + c.object.Label
}

func formatAsChange(c fieldChange) string {
	return fmt.Sprintf("%s changes from %.120s to %.120s", c.location(), c.before, c.after)
}

func formatAsMismatch(c fieldChange) string {
	return fmt.Sprintf("%s is %.120s instead of %.120s", c.location(), c.after, c.before)
}

func formatAsNewValue(c fieldChange) string {
	return c.location() + " is " + c.after
}
