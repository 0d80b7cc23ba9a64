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

// other stands for every object that is in no layer.
const other cluster.Layer = "other"

var (
	masterLayers  = []cluster.Layer{cluster.LayerCAPI, cluster.LayerMAPI, cluster.LayerCPMS}
	machineLayers = []cluster.Layer{cluster.LayerCAPI, cluster.LayerMAPI, cluster.LayerCPMS, cluster.LayerWorkers}
	allLayers     = []cluster.Layer{cluster.LayerCAPI, cluster.LayerMAPI, cluster.LayerCPMS, cluster.LayerWorkers, other}
)

// A spot is one field that differs between two generations.
type spot struct {
	layer  cluster.Layer
	object diff.ChangedObject
	// field has no indexes, and is empty for an object that came or went.
	field         string
	before, after string
}

// An effect is all that differs between two generations.
type effect []spot

func differences(before, after *checker.Series) (all effect) {
	for _, change := range diff.CompareSeries(before.Samples, after.Samples).Changed {
		for _, object := range change.Objects {
			// The first echoes every setting. Many that are sound never reach the second.
			if change.OrderOnly || object.Name == "cluster-config-v1" || strings.HasSuffix(object.Name, "-bootstrap") {
				continue
			}
			s := spot{layer: cmp.Or(object.Layer, other), object: object, before: change.Before[0].Value, after: change.After[0].Value}
			if change.Field != object.Label {
				s.field = fieldpath.WithoutIndexes(change.Field)
			}
			all = append(all, s)
		}
	}
	return all
}

func (e effect) where(keep func(spot) bool) effect {
	return slices.DeleteFunc(slices.Clone(e), func(s spot) bool { return !keep(s) })
}

func (e effect) in(layers ...cluster.Layer) effect {
	return e.where(func(s spot) bool { return slices.Contains(layers, s.layer) })
}

func (e effect) reaches(layers ...cluster.Layer) bool { return len(e.in(layers...)) > 0 }

func (e effect) layers() []cluster.Layer {
	return slices.DeleteFunc(slices.Clone(allLayers), func(layer cluster.Layer) bool { return !e.reaches(layer) })
}

// touches reports whether the effect has this field, or one above or below it.
func (e effect) touches(s spot) bool {
	return slices.ContainsFunc(e, func(own spot) bool {
		isAlike := own.layer == s.layer && own.object.Kind == s.object.Kind && (s.layer != other || own.object.Name == s.object.Name)
		return isAlike && (fieldpath.IsWithin(own.field, s.field) || fieldpath.IsWithin(s.field, own.field))
	})
}

// signature is equal for effects on the same fields.
func (e effect) signature() string {
	var fields []string
	for _, s := range e {
		fields = append(fields, s.object.Kind+s.field)
	}
	slices.Sort(fields)
	return strings.Join(slices.Compact(fields), " ")
}

// describe gives one spot of each of the first few fields.
func (e effect) describe(say func(spot) string) string {
	const most = 3
	var fields, parts []string
	for _, s := range e {
		if key := s.object.Kind + s.field; !slices.Contains(fields, key) {
			fields, parts = append(fields, key), append(parts, say(s))
		}
	}
	if len(parts) > most {
		parts = append(parts[:most], fmt.Sprintf("and %d more", len(parts)-most))
	}
	return strings.Join(parts, "; ")
}

func (s spot) place() string {
	field := s.field
	if _, inSpec, found := strings.Cut(field, ".providerSpec.value"); found && inSpec != "" {
		field = inSpec
	}
	return strings.TrimSpace(s.object.Label + " " + field)
}

func (s spot) asChange() string {
	return fmt.Sprintf("%s goes from %.120s to %.120s", s.place(), s.before, s.after)
}

func (s spot) asMiss() string {
	return fmt.Sprintf("%s is %.120s, and not %.120s", s.place(), s.after, s.before)
}
