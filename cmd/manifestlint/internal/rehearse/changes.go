package rehearse

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Change is one change to the manifests, with all the configs that have it.
type Change struct {
	diff.Change
	// Category is the key under which diff would list it.
	Category string `json:"category"`
	// Misses is set for a new field of the masters. It lists the layers that have no similar new field.
	Misses []cluster.Layer `json:"misses,omitempty"`
	// Content is the masked YAML of an object that was added, from the first config that has it.
	Content string `json:"content,omitempty"`
}

// The categories of a change.
const (
	// Changed means that a field has another value now.
	Changed        = "changed"
	startedVarying = "startedVarying"
	stoppedVarying = "stoppedVarying"
)

// findChanges compares the manifests of each config. It lists a change once, however many configs have it.
func findChanges(base, current *checker.Result) []Change {
	currentByLabel := map[string]*checker.Series{}
	for _, series := range current.Series {
		currentByLabel[series.ID] = series
	}

	changes := []Change{}
	indexByIdentity := map[string]int{}
	for _, before := range base.Series {
		for _, change := range changesBetween(before, currentByLabel[before.ID]) {
			identity := change.identity()
			if index, seen := indexByIdentity[identity]; seen {
				changes[index].merge(change)
				continue
			}
			indexByIdentity[identity] = len(changes)
			changes = append(changes, change)
		}
	}
	return changes
}

// changesBetween compares the two series of one config.
func changesBetween(before, after *checker.Series) []Change {
	differences := diff.CompareSeries(before.Samples, after.Samples)
	var changes []Change
	for _, change := range differences.Changed {
		missed := layersMissed(change, differences.Changed, after.Samples.Layers())
		found := Change{Change: change, Category: Changed, Misses: missed}
		if found.isWholeObject() && found.isAddition() {
			found.Content = after.Samples.YAML(change.Objects[0].Identity)
		}
		changes = append(changes, found)
	}
	for _, change := range differences.StartedVarying {
		changes = append(changes, Change{Change: change, Category: startedVarying})
	}
	for _, change := range differences.StoppedVarying {
		changes = append(changes, Change{Change: change, Category: stoppedVarying})
	}
	for i := range changes {
		changes[i].Series = []string{after.ID}
	}
	return changes
}

// identity returns a text that is equal for the same change in different configs.
func (c *Change) identity() string {
	return fmt.Sprintf("%q %q %q %q %q", c.Category, c.Field, c.Misses, sortedValues(c.Before), sortedValues(c.After))
}

// merge adds the configs, objects and generations of a change with the same identity.
func (c *Change) merge(other Change) {
	c.Series = slices.Compact(append(c.Series, other.Series...))
	for _, object := range other.Objects {
		if !slices.Contains(c.Objects, object) {
			c.Objects = append(c.Objects, object)
		}
	}
	mergeGenerations(c.Before, other.Before)
	mergeGenerations(c.After, other.After)
}

// mergeGenerations adds the generations of each other variant to the variant with the same value.
func mergeGenerations(variants, others []diff.Variant) {
	for _, other := range others {
		for i := range variants {
			if variants[i].Value == other.Value {
				variants[i].Generations = append(variants[i].Generations, other.Generations...)
				break
			}
		}
	}
}

func sortedValues(variants []diff.Variant) []string {
	values := make([]string, len(variants))
	for i, variant := range variants {
		values[i] = variant.Value
	}
	slices.Sort(values)
	return values
}

// layersMissed returns the masters' layers that have gained no field like the one that a change adds to another of them.
// It returns nil for any other kind of change.
func layersMissed(change diff.Change, all []diff.Change, layers []cluster.Layer) []cluster.Layer {
	if !addsSpecField(change) {
		return nil
	}
	var missed []cluster.Layer
	affectsMasters := false
	for _, layer := range layers {
		if layer == cluster.LayerWorkers {
			continue
		}
		if affectsLayer(change, layer) {
			affectsMasters = true
		} else if !gainsSimilarField(layer, change, all) {
			missed = append(missed, layer)
		}
	}
	if !affectsMasters {
		return nil
	}
	return missed
}

// gainsSimilarField reports whether a layer has a new field with the name or the value of the added one.
// Either is enough, since the layers often write one setting differently.
func gainsSimilarField(layer cluster.Layer, added diff.Change, all []diff.Change) bool {
	for _, other := range all {
		if !addsSpecField(other) || !affectsLayer(other, layer) {
			continue
		}
		hasSameName := strings.EqualFold(afterLastDot(other.Field), afterLastDot(added.Field))
		hasSameValue := strings.EqualFold(other.After[0].Value, added.After[0].Value)
		if hasSameName || hasSameValue {
			return true
		}
	}
	return false
}

func affectsLayer(change diff.Change, layer cluster.Layer) bool {
	for _, object := range change.Objects {
		if object.Layer == layer {
			return true
		}
	}
	return false
}

// addsSpecField reports whether a change adds a field below an object's spec, other than a template's metadata.
func addsSpecField(change diff.Change) bool {
	if !strings.HasPrefix(change.Field, ".spec.") || strings.Contains(change.Field, ".metadata.") {
		return false
	}
	return isAlwaysAbsent(change.Before)
}

func isAlwaysAbsent(variants []diff.Variant) bool {
	return len(variants) == 1 && variants[0].Value == diff.Absent
}

func (c *Change) isAddition() bool { return isAlwaysAbsent(c.Before) }
func (c *Change) isRemoval() bool  { return isAlwaysAbsent(c.After) }

// isWholeObject reports whether the change is that an object came or went.
func (c *Change) isWholeObject() bool { return len(c.Objects) > 0 && c.Objects[0].Label == c.Field }

// patch returns a unified diff of every object and Ignition file that changed, in each config.
func (o *Outcome) patch() string {
	changedIn := map[string]map[manifest.Identity]bool{}
	for _, change := range o.Changes {
		for _, label := range change.Series {
			if changedIn[label] == nil {
				changedIn[label] = map[manifest.Identity]bool{}
			}
			for _, object := range change.Objects {
				changedIn[label][object.Identity] = true
			}
		}
	}
	var patch strings.Builder
	for _, base := range o.Base.Series {
		patch.WriteString(diff.Patch(base.ID, base.Samples, seriesWithID(o.Current, base.ID).Samples, changedIn[base.ID]))
	}
	for _, change := range o.IgnitionChanges {
		if change.Diff != "" {
			name := path.Join(change.Series[0], change.Config, change.Name)
			fmt.Fprintf(&patch, "diff base/%[1]s new/%[1]s\n--- base/%[1]s\n+++ new/%[1]s\n%s", name, change.Diff)
		}
	}
	return patch.String()
}

func afterLastDot(field string) string {
	return field[strings.LastIndexByte(field, '.')+1:]
}
