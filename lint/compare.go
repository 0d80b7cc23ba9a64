package lint

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Comparison says how two generations, or two series, differ. Its slices are never nil.
type Comparison struct {
	Before []string `json:"before"`
	After  []string `json:"after"`
	// Series are the labels by which several series were paired. It is empty if each side is one.
	Series []string `json:"series"`
	// Copies repeat the infraID of another generation of their side, and were set aside.
	Copies []string `json:"copies"`

	Changed        []Change `json:"changed"`
	StartedVarying []Change `json:"startedVarying"`
	StoppedVarying []Change `json:"stoppedVarying"`
	// Inconclusive is no change either: the sides differ, by no more than chance would make them.
	Inconclusive []Change `json:"inconclusive"`
	// Varying is noise, and no change. It also holds what varies on one side where the other
	// has a single generation, which cannot show whether it varies.
	Varying []Change `json:"varying"`

	// Ignored counts the changes left out on request, and UnusedIgnores are the requests that matched nothing.
	Ignored       int                `json:"ignored"`
	UnusedIgnores []string           `json:"unusedIgnores"`
	Errors        []manifest.Problem `json:"errors"`
}

// A Change is one field's values on the two sides, in all the objects that have the same ones.
type Change struct {
	// Field is a yq path, a fact such as "worker placement", or an object that came or went.
	Field     string          `json:"field"`
	OrderOnly bool            `json:"orderOnly"`
	Objects   []ChangedObject `json:"objects"`
	Before    []Variant       `json:"before"`
	After     []Variant       `json:"after"`
	// Series holds the label of the change's series, if several were paired.
	Series []string `json:"series,omitempty"`
	// RoundsToSettle is how many rounds on each side would decide an inconclusive difference.
	RoundsToSettle int `json:"roundsToSettle,omitempty"`
}

// A ChangedObject is an object's identity, with the infraID masked, and its short name.
type ChangedObject struct {
	manifest.Identity
	Label string `json:"label"`
	Layer Layer  `json:"layer,omitempty"`
}

// Compare compares two paths, each a generation, a series, or a directory of series, which are
// paired by their labels. It leaves out each field in ignore, and all that is below it.
func Compare(ctx context.Context, before, after string, ignore []string) *Comparison {
	c := newComparison(ignore)
	reader := sideReader{store: diff.Store{}}
	old, current := reader.read(ctx, before), reader.read(ctx, after)
	c.Before, c.After = old.generations(), current.generations()
	c.Copies = append(append([]string{}, old.copies...), current.copies...)
	c.Errors = append(append([]manifest.Problem{}, old.problems...), current.problems...)
	if len(c.Before) == 0 || len(c.After) == 0 || ctx.Err() != nil {
		return c
	}
	if old.isOneSeries() && current.isOneSeries() {
		c.compare(pair{before: old.series, after: current.series}, reader.store, ignore)
		return c
	}
	for _, p := range c.pairByLabel(old, current) {
		c.Series = append(c.Series, p.label)
		c.compare(p, reader.store, ignore)
	}
	return c
}

// CompareSeries compares two series from linters with [Options.Comparable]. Nothing differs if one has no generation.
func CompareSeries(before, after *Series) *Comparison {
	sideOf := func(s *Series) []*labelledSeries { return []*labelledSeries{{fold: s.fold, names: s.sampled}} }
	c := newComparison(nil)
	c.Before, c.After = slices.SortedFunc(maps.Values(before.sampled), byName), slices.SortedFunc(maps.Values(after.sampled), byName)
	if len(c.Before) > 0 && len(c.After) > 0 {
		c.compare(pair{before: sideOf(before), after: sideOf(after)}, diff.Store{}, nil)
	}
	return c
}

func newComparison(ignore []string) *Comparison {
	return &Comparison{
		Series: []string{}, Copies: []string{}, Changed: []Change{}, StartedVarying: []Change{}, StoppedVarying: []Change{},
		Inconclusive: []Change{}, Varying: []Change{}, UnusedIgnores: append([]string{}, ignore...), Errors: []manifest.Problem{},
	}
}

// A pair is what gets compared. Each side is one series, though it may lie in several directories.
type pair struct {
	label         string
	before, after []*labelledSeries
}

// pairByLabel records an error for a series that it cannot pair, since that was then not compared.
func (c *Comparison) pairByLabel(before, after *side) []pair {
	fail := func(series *labelledSeries, message string) {
		c.Errors = append(c.Errors, manifest.Problem{Kind: manifest.ProblemNothing, Position: manifest.Position{File: series.dir}, Message: message})
	}
	for _, sides := range [][2]*side{{before, after}, {after, before}} {
		own, other := sides[0], sides[1]
		for _, series := range own.series {
			switch {
			case len(series.origins) > 1:
				// Folded together, their differences would pass for noise and hide real changes.
				fail(series, fmt.Sprintf("holds generations of %d different install-configs or installer versions; "+
					"give each series a directory of its own", len(series.origins)))
			case other.labelled(series.label) == nil:
				fail(series, fmt.Sprintf("was not compared, since %s has no series labelled %q", other.path, series.label))
			}
		}
	}
	var pairs []pair
	for _, old := range before.series {
		if current := after.labelled(old.label); current != nil && len(old.origins) == 1 && len(current.origins) == 1 {
			pairs = append(pairs, pair{old.label, []*labelledSeries{old}, []*labelledSeries{current}})
		}
	}
	return pairs
}

func (c *Comparison) compare(p pair, store diff.Store, ignore []string) {
	fold := diff.NewVariantSet(store)
	samples := 0
	merge := func(side []*labelledSeries) map[int]string {
		names := map[int]string{}
		for _, series := range side {
			fold.Merge(series.fold, samples)
			for sample, name := range series.names {
				names[samples+sample] = name
			}
			samples += len(series.names)
		}
		return names
	}
	sorter := changeSorter{before: merge(p.before), after: merge(p.after)}
	merged := map[string]int{}
	for _, found := range sorter.sort(fold.Fields()) {
		if slices.ContainsFunc(ignore, found.isIgnoredBy) {
			c.Ignored++
			c.UnusedIgnores = slices.DeleteFunc(c.UnusedIgnores, found.isIgnoredBy)
			continue
		}
		if p.label != "" {
			found.Series = []string{p.label}
		}
		list := c.listFor(found.verdict)
		key := fmt.Sprint(found.verdict, found.Field, found.OrderOnly, found.Before, found.After)
		if index, seen := merged[key]; seen {
			earlier := &(*list)[index]
			earlier.Objects = slices.Compact(append(earlier.Objects, found.Objects...))
			continue
		}
		merged[key] = len(*list)
		*list = append(*list, found.Change)
	}
}

func (c *Comparison) listFor(verdict diff.Verdict) *[]Change {
	switch verdict {
	case diff.Changed:
		return &c.Changed
	case diff.StartedVarying:
		return &c.StartedVarying
	case diff.StoppedVarying:
		return &c.StoppedVarying
	case diff.Inconclusive:
		return &c.Inconclusive
	default:
		return &c.Varying
	}
}
