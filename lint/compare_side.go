package lint

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A side is one path of a comparison, once it has been read.
type side struct {
	path     string
	series   []*labelledSeries
	copies   []string
	problems []manifest.Problem
}

// A labelledSeries is the generations of one directory.
type labelledSeries struct {
	// label is dir's path within its side.
	label, dir string
	fold       *diff.VariantSet
	names      map[int]string // of the samples
	origins    map[string]bool
}

// A sideReader lets both sides share the objects that are equal.
type sideReader struct {
	linter Linter // with no rules
	store  diff.Store
}

func (r *sideReader) read(ctx context.Context, path string) *side {
	s := &side{path: path}
	var sources []*input.Source
	find := func() []*input.Source { return input.Find([]string{path}, strings.NewReader("")) }
	unlessEnded(ctx, find, func(found []*input.Source) { sources = found })
	load := func(source *input.Source) *inspection {
		set := r.linter.loader.Load(source, "", r.linter.someRuleReads)
		if set.Dir == "" {
			return &inspection{problems: problemsOf(set, false)}
		}
		return r.linter.inspect(job{set: set})
	}
	type sampleKey struct{ within, infraID string }
	seen := map[sampleKey]bool{}
	inOrder(ctx, sources, load, func(in *inspection) {
		s.problems = append(s.problems, in.problems...)
		if in.snapshot == nil {
			return
		}
		inDir, ofOrigin := sampleKey{filepath.Dir(in.summary.Path), in.summary.InfraID}, sampleKey{in.origin, in.summary.InfraID}
		if in.summary.InfraID != "" && (seen[inDir] || seen[ofOrigin]) {
			s.copies = append(s.copies, in.summary.Path)
			return
		}
		seen[inDir], seen[ofOrigin] = true, true
		s.add(in, r.store)
	})
	if len(s.series) == 0 && len(s.problems) == 0 && ctx.Err() == nil {
		s.problems = append(s.problems, manifest.Problem{
			Kind: manifest.ProblemNothing, Position: manifest.Position{File: path},
			Message: "nothing to compare: there is no install directory here, with manifests/, openshift/ or cluster-api/",
		})
	}
	return s
}

func (s *side) add(in *inspection, store diff.Store) {
	dir := filepath.Dir(in.summary.Path)
	label, err := filepath.Rel(s.path, dir)
	if err != nil || !filepath.IsLocal(label) { // the side is itself a generation
		label, dir = ".", s.path
	}
	series := s.labelled(label)
	if series == nil {
		series = &labelledSeries{label: label, dir: dir, fold: diff.NewVariantSet(store), names: map[int]string{}, origins: map[string]bool{}}
		s.series = append(s.series, series)
	}
	sample := len(series.names)
	series.fold.Add(sample, in.snapshot)
	series.names[sample] = in.summary.Path
	series.origins[in.origin] = true
}

func (s *side) labelled(label string) *labelledSeries {
	if index := slices.IndexFunc(s.series, func(series *labelledSeries) bool { return series.label == label }); index >= 0 {
		return s.series[index]
	}
	return nil
}

func (s *side) isOneSeries() bool {
	origins := map[string]bool{}
	for _, series := range s.series {
		maps.Copy(origins, series.origins)
	}
	return len(origins) == 1
}

func (s *side) generations() []string {
	generations := []string{}
	for _, series := range s.series {
		generations = append(generations, slices.SortedFunc(maps.Values(series.names), byName)...)
	}
	return generations
}
