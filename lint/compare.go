package lint

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/internal/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Comparison says how two generations, or two series, differ. Its slices are never nil.
type Comparison struct {
	Before []string `json:"before"`
	After  []string `json:"after"`

	Changed        []Change `json:"changed"`
	StartedVarying []Change `json:"startedVarying"`
	StoppedVarying []Change `json:"stoppedVarying"`
	// Varying is noise, and no change. It also holds what varies on one side where the other
	// has a single generation, which cannot show whether it varies.
	Varying []Change `json:"varying"`

	// Ignored counts the changes left out on request, and UnusedIgnores are the requests that matched nothing.
	Ignored       int       `json:"ignored"`
	UnusedIgnores []string  `json:"unusedIgnores"`
	Errors        []Problem `json:"errors"`
}

// A Change is one field's values on the two sides, in all the objects that have the same ones.
type Change struct {
	// Field is a yq path, a fact such as "worker placement", or an object that came or went.
	Field     string          `json:"field"`
	OrderOnly bool            `json:"orderOnly"`
	Objects   []ChangedObject `json:"objects"`
	Before    []Variant       `json:"before"`
	After     []Variant       `json:"after"`
}

// A ChangedObject is an object's identity, with the infraID masked, and its short name.
type ChangedObject struct {
	manifest.Identity
	Label string `json:"label"`
}

// Compare compares two paths, each a generation or a directory of them. It leaves out each field
// in ignore, and all that is below it.
func Compare(ctx context.Context, before, after string, ignore []string) *Comparison {
	c := comparer{
		Comparison: &Comparison{
			Changed: []Change{}, StartedVarying: []Change{}, StoppedVarying: []Change{}, Varying: []Change{},
			UnusedIgnores: append([]string{}, ignore...), Errors: []Problem{},
		},
		fold: diff.NewFold(diff.Store{}), ignore: ignore, merged: map[string]int{},
	}
	c.Before, c.beforeNames = c.readSide(ctx, before)
	c.After, c.afterNames = c.readSide(ctx, after)
	if len(c.Before) > 0 && len(c.After) > 0 && ctx.Err() == nil {
		c.sort(c.fold.Fields())
	}
	return c.Comparison
}

type comparer struct {
	*Comparison
	loader                  manifest.Loader
	fold                    *diff.Fold
	samples                 int
	beforeNames, afterNames map[int]string
	ignore                  []string
	merged                  map[string]int
}

func (c *comparer) readSide(ctx context.Context, path string) (generations []string, names map[int]string) {
	generations, names = []string{}, map[int]string{}
	errorsBefore, infraIDs := len(c.Errors), map[string]bool{}
	origins := map[string]string{}
	find := func() []*manifest.Source { return manifest.Find([]string{path}, strings.NewReader("")) }
	inOrder(ctx, find, func(source *manifest.Source) *inspection {
		set := c.loader.Load(source, "")
		if set.Dir == "" {
			return &inspection{problems: problemsOf(set, false)}
		}
		return (&Linter{}).inspect(set, everyRule)
	}, func(in *inspection) {
		c.Errors = append(c.Errors, in.problems...)
		if id := in.summary.InfraID; in.snapshot == nil || id != "" && infraIDs[id] {
			return
		}
		infraIDs[in.summary.InfraID] = true
		origins[in.origin] = cmp.Or(origins[in.origin], in.summary.Path)
		generations, names[c.samples] = append(generations, in.summary.Path), in.summary.Path
		c.fold.Add(c.samples, in.snapshot)
		c.samples++
	})
	fail := func(message string) {
		c.Errors = append(c.Errors, Problem{Kind: ProblemNothing, Position: manifest.Position{File: path}, Message: message})
	}
	switch {
	case len(origins) > 1:
		// Folded together, their differences would pass for noise and hide real changes.
		fail(fmt.Sprintf("holds generations of %d different install-configs or installer versions; compare one series at a time", len(origins)))
		return []string{}, nil
	case len(generations) == 0 && len(c.Errors) == errorsBefore && ctx.Err() == nil:
		fail("nothing to compare: there is no install directory here, with manifests/, openshift/ or cluster-api/")
	}
	slices.SortFunc(generations, byName)
	return generations, names
}

func (c *comparer) sort(fields []diff.Field) {
	symptoms := map[string][]ChangedObject{}
	for _, field := range fields {
		object := ChangedObject{field.Object, objectLabel(field.Object)}
		if field.Fact == "" && !slices.Contains(symptoms[field.Follows], object) && field.Follows != "" {
			symptoms[field.Follows] = append(symptoms[field.Follows], object)
		}
	}
	// A fact that varies stands for its symptoms. One that only changed is shown by them, each at its path.
	varies := map[string]bool{}
	for _, field := range fields {
		if field.Fact != "" {
			varies[field.Fact] = len(variantsOf(field.Variants, c.beforeNames)) > 1 || len(variantsOf(field.Variants, c.afterNames)) > 1
		}
	}
	for _, field := range fields {
		change := Change{
			Field: field.Path, OrderOnly: field.OrderOnly, Objects: []ChangedObject{{field.Object, objectLabel(field.Object)}},
			Before: variantsOf(field.Variants, c.beforeNames), After: variantsOf(field.Variants, c.afterNames),
		}
		switch {
		case field.Fact == diff.WorkerCount && varies[diff.WorkerPlacement], field.Fact != "" && varies[field.Fact]:
			change.Field = field.Fact
			change.Objects = append([]ChangedObject{}, symptoms[field.Fact]...)
		case field.Fact != "" || varies[field.Follows] || len(change.Before) == 0 || len(change.After) == 0:
			continue
		case field.Path == ".":
			change.Field = change.Objects[0].Label
		}
		c.add(c.listFor(change), change, field.Follows)
	}
}

// listFor gives the list that a change belongs in.
func (c *comparer) listFor(change Change) *[]Change {
	variesBefore, variesAfter := len(change.Before) > 1, len(change.After) > 1
	againstOne := variesBefore && len(c.After) == 1 || variesAfter && len(c.Before) == 1
	switch {
	case variesBefore && variesAfter:
		return &c.Varying
	case againstOne && (change.sharesAValue() || change.hasManyValues()):
		return &c.Varying
	case againstOne, !variesBefore && !variesAfter:
		return &c.Changed
	case variesAfter:
		return &c.StartedVarying
	}
	return &c.StoppedVarying
}

func (c Change) sharesAValue() bool {
	return slices.ContainsFunc(c.Before, func(a Variant) bool {
		return slices.ContainsFunc(c.After, func(b Variant) bool { return a.Value == b.Value })
	})
}

// hasManyValues is true of a placement or an order, which can come out in more ways than a series shows.
func (c Change) hasManyValues() bool {
	return c.OrderOnly || !strings.HasPrefix(c.Field, ".") && c.Field != diff.WorkerCount
}

func (c *comparer) add(list *[]Change, change Change, follows string) {
	matches := func(ignored string) bool {
		return ignored != "" && (ignored == follows || isWithin(change.Field, ignored))
	}
	if slices.ContainsFunc(c.ignore, matches) {
		c.Ignored++
		c.UnusedIgnores = slices.DeleteFunc(c.UnusedIgnores, matches)
		return
	}
	key := fmt.Sprint(change.Field, change.OrderOnly, change.Before, change.After)
	if index, seen := c.merged[key]; seen {
		(*list)[index].Objects = append((*list)[index].Objects, change.Objects...)
		return
	}
	c.merged[key] = len(*list)
	*list = append(*list, change)
}
