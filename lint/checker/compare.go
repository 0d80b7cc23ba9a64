package checker

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/parallel"
)

// Compare compares two paths, each a generation, a series, or a directory of series, which are
// paired by their labels. It leaves out each field in ignore, and all that is below it.
func Compare(ctx context.Context, beforePath, afterPath string, ignore []string) *diff.Comparison {
	reader := New(Options{Comparable: true}) // it has no rules, so it only loads
	before := reader.readSide(ctx, beforePath)
	after := reader.readSide(ctx, afterPath)

	comparison := diff.NewComparison(ignore)
	comparison.Before = before.generations()
	comparison.After = after.generations()
	for _, s := range []*side{before, after} {
		comparison.Copies = append(comparison.Copies, s.copies...)
		comparison.Errors = append(comparison.Errors, s.problems...)
	}
	if len(comparison.Before) == 0 || len(comparison.After) == 0 || ctx.Err() != nil {
		return comparison
	}
	if before.isOneSeries() && after.isOneSeries() {
		comparison.Add("", before.allSamples(), after.allSamples())
		return comparison
	}

	comparison.Errors = append(comparison.Errors, before.unpairedWith(after)...)
	comparison.Errors = append(comparison.Errors, after.unpairedWith(before)...)
	for _, old := range before.dirs {
		current := after.byLabel[old.label]
		if current != nil && len(old.origins) == 1 && len(current.origins) == 1 {
			comparison.Add(old.label, []*diff.Series{old.samples}, []*diff.Series{current.samples})
		}
	}
	return comparison
}

// A side is one path of a comparison, once it has been read.
type side struct {
	path     string
	dirs     []*seriesDir
	byLabel  map[string]*seriesDir
	copies   []string
	problems []manifest.Problem
	// seen has the infraIDs so far, within each directory and within each origin.
	seen map[infraIDWithin]bool
}

type infraIDWithin struct{ infraID, within string }

// A seriesDir is the generations of one directory.
type seriesDir struct {
	// label is the directory's path within its side.
	label, path string
	samples     *diff.Series
	origins     map[string]bool
}

func (c *Checker) readSide(ctx context.Context, path string) *side {
	s := &side{path: path, byLabel: map[string]*seriesDir{}, seen: map[infraIDWithin]bool{}}
	sources, err := find(ctx, []string{path}, input.FindOptions{Stdin: strings.NewReader("")})
	if err != nil {
		return s
	}
	for checked := range parallel.Map(ctx, sources, c.snapshotOf) {
		s.problems = append(s.problems, checked.problems...)
		if checked.snapshot != nil {
			s.add(checked, c.store)
		}
	}
	if len(s.dirs) == 0 && len(s.problems) == 0 && ctx.Err() == nil {
		s.problems = append(s.problems, notCompared(path,
			"nothing to compare: there is no install directory here, with manifests/, openshift/, cluster-api/ or bootstrap.ign"))
	}
	return s
}

// snapshotOf loads a source. Of one that is not a generation, it keeps only the problems.
func (c *Checker) snapshotOf(source *input.Source) *checkedInput {
	in := c.load(source)
	if !in.Kind.IsGeneration() {
		return &checkedInput{problems: fatalProblems(in)}
	}
	checked := c.checkInput(job{input: in, needsSnapshot: true})
	for _, config := range in.Ignition {
		if config.Unreadable != nil && len(checked.problems) == 0 {
			checked.problems = append(checked.problems, *config.Unreadable)
		}
	}
	return checked
}

func (s *side) add(checked *checkedInput, store diff.Store) {
	generation := checked.summary
	path := filepath.Dir(generation.Path)
	inDir := infraIDWithin{infraID: generation.InfraID, within: path}
	inOrigin := infraIDWithin{infraID: generation.InfraID, within: checked.origin}
	if generation.InfraID != "" && (s.seen[inDir] || s.seen[inOrigin]) {
		s.copies = append(s.copies, generation.Path)
		return
	}
	s.seen[inDir] = true
	s.seen[inOrigin] = true

	label, err := filepath.Rel(s.path, path)
	if err != nil || !filepath.IsLocal(label) { // the side is itself a generation
		label = "."
		path = s.path
	}
	dir := s.byLabel[label]
	if dir == nil {
		dir = &seriesDir{label: label, path: path, samples: diff.NewSeries(store), origins: map[string]bool{}}
		s.byLabel[label] = dir
		s.dirs = append(s.dirs, dir)
	}
	dir.samples.Add(generation.Path, checked.snapshot)
	dir.origins[checked.origin] = true
}

// unpairedWith returns an error for each directory that cannot be paired with one of the other side, and so is not compared.
func (s *side) unpairedWith(other *side) []manifest.Problem {
	var problems []manifest.Problem
	for _, dir := range s.dirs {
		switch {
		case len(dir.origins) > 1:
			// Taken as one series, their differences would pass for noise and hide real changes.
			problems = append(problems, notCompared(dir.path, fmt.Sprintf(
				"holds generations of %d different install-configs or installer versions; give each series a directory of its own", len(dir.origins))))
		case other.byLabel[dir.label] == nil:
			problems = append(problems, notCompared(dir.path, fmt.Sprintf(
				"was not compared, since %s has no series labelled %q", other.path, dir.label)))
		}
	}
	return problems
}

func notCompared(path, message string) manifest.Problem {
	return manifest.Problem{Kind: manifest.ProblemNothing, Position: manifest.Position{File: path}, Message: message}
}

// isOneSeries reports whether all the side's generations have one origin, in however many directories.
func (s *side) isOneSeries() bool {
	origins := map[string]bool{}
	for _, dir := range s.dirs {
		maps.Copy(origins, dir.origins)
	}
	return len(origins) == 1
}

func (s *side) allSamples() []*diff.Series {
	var all []*diff.Series
	for _, dir := range s.dirs {
		all = append(all, dir.samples)
	}
	return all
}

func (s *side) generations() []string {
	generations := []string{}
	for _, dir := range s.dirs {
		generations = append(generations, dir.samples.Names()...)
	}
	return generations
}
