package rehearse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/diff"
)

// A Change is one change to the manifests, with all the configs that show it.
type Change struct {
	diff.Change
	// Category is the key under which diff would list it.
	Category string `json:"category"`
	// Misses is set for a new field of the masters. It has the layers in which nothing like it is new.
	Misses []cluster.Layer `json:"misses,omitempty"`
}

// Changed is the category of a value that is another now. The others started or stopped varying.
const Changed = "changed"

const absent = "(absent)"

func changesOf(base, current *checker.Result) []Change {
	all := []Change{}
	indexOf := map[string]int{}
	byLabel := map[string]*checker.Series{}
	for _, series := range current.Series {
		byLabel[series.ID] = series
	}
	for _, before := range base.Series {
		for _, change := range changesBetween(before, byLabel[before.ID]) {
			key := fmt.Sprintf("%q", [][]string{{change.Category, change.Field, fmt.Sprint(change.Misses)}, valuesOf(change.Before), valuesOf(change.After)})
			if index, seen := indexOf[key]; seen {
				all[index].merge(change)
			} else {
				indexOf[key] = len(all)
				all = append(all, change)
			}
		}
	}
	return all
}

func changesBetween(before, after *checker.Series) (changes []Change) {
	comparison := diff.CompareSeries(before.Samples, after.Samples)
	add := func(category string, list []diff.Change) {
		for _, change := range list {
			change.Series = []string{after.ID}
			changes = append(changes, Change{Change: change, Category: category})
		}
	}
	add(Changed, comparison.Changed)
	for i := range changes {
		changes[i].Misses = layersMissed(changes[i].Change, comparison.Changed, after.Samples.Layers())
	}
	add("startedVarying", comparison.StartedVarying)
	add("stoppedVarying", comparison.StoppedVarying)
	return changes
}

// layersMissed takes a new field of another layer for the same one if it has its name or its value, since the layers spell things differently.
func layersMissed(field diff.Change, all []diff.Change, layers []cluster.Layer) []cluster.Layer {
	layers = slices.DeleteFunc(layers, func(layer cluster.Layer) bool { return layer == cluster.LayerWorkers })
	isIn := func(change diff.Change, layer cluster.Layer) bool {
		return slices.ContainsFunc(change.Objects, func(o diff.ChangedObject) bool { return o.Layer == layer })
	}
	if !isNewField(field) || !slices.ContainsFunc(layers, func(layer cluster.Layer) bool { return isIn(field, layer) }) {
		return nil
	}
	return slices.DeleteFunc(layers, func(layer cluster.Layer) bool {
		return slices.ContainsFunc(all, func(other diff.Change) bool {
			isAlike := strings.EqualFold(lastKey(other.Field), lastKey(field.Field)) || strings.EqualFold(other.After[0].Value, field.After[0].Value)
			return isNewField(other) && isIn(other, layer) && isAlike
		})
	})
}

func isNewField(change diff.Change) bool {
	return strings.HasPrefix(change.Field, ".spec.") && !strings.Contains(change.Field, ".metadata.") &&
		slices.Equal(valuesOf(change.Before), []string{absent})
}

func lastKey(field string) string { return field[strings.LastIndexByte(field, '.')+1:] }

func valuesOf(variants []diff.Variant) []string {
	values := make([]string, len(variants))
	for i, variant := range variants {
		values[i] = variant.Value
	}
	slices.Sort(values)
	return values
}

// merge takes in the same change of another config.
func (c *Change) merge(other Change) {
	c.Series = slices.Compact(append(c.Series, other.Series...))
	for _, object := range other.Objects {
		if !slices.Contains(c.Objects, object) {
			c.Objects = append(c.Objects, object)
		}
	}
	join := func(own, others []diff.Variant) {
		for _, variant := range others {
			same := &own[slices.IndexFunc(own, func(v diff.Variant) bool { return v.Value == variant.Value })]
			same.Generations = append(same.Generations, variant.Generations...)
		}
	}
	join(c.Before, other.Before)
	join(c.After, other.After)
}
