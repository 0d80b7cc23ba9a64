package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Repair is what it takes for the masters' other layers to follow one.
type Repair struct {
	Edits []cluster.FileEdit
	Left  []cluster.Left
	// HasConflicts is set if something was left because another layer was edited too.
	HasConflicts bool
	// NewErrors are those that the edits would bring. If there are any, the edits must not be written.
	NewErrors []Finding
	// Credentials are those of the whole directory. A patch must not show them.
	Credentials []manifest.Credential
}

// Fix works out a repair for one directory, and writes nothing. The linter's result then covers the
// directory as the repair leaves it; or as it is, if the repair has new errors or a file cannot be read.
// With force, it also overwrites values that were edited in another layer.
func (l *Linter) Fix(dir string, from Layer, force bool) (*Repair, error) {
	set, err := l.loadOne(dir)
	if err != nil {
		return nil, err
	}
	in, repair := l.inspect(job{set: set}), &Repair{}
	if len(in.problems) == 0 {
		if repair, in, err = l.repair(set, in, from, force); err != nil {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
	}
	if set.Dir != "" {
		l.addToItsSeries(in)
	} else {
		l.addLoose(set, in)
	}
	return repair, nil
}

// loadOne gives the directory's one generation, or else its loose files.
func (l *Linter) loadOne(dir string) (*input.Input, error) {
	var generations []*input.Input
	loose := &input.Input{}
	for _, source := range input.Find([]string{dir}, nil) {
		set := l.loader.Load(source, "", l.someRuleReads)
		if set.Dir != "" {
			generations = append(generations, set)
		} else {
			loose.Merge(set)
		}
		if len(generations) > 1 {
			return nil, fmt.Errorf("%s holds more than one generation; name one, such as %s", dir, generations[0].Dir)
		}
	}
	if len(generations) == 0 {
		return loose, nil
	}
	return generations[0], nil
}

// repair also gives the inspection of what the directory will be.
func (l *Linter) repair(set *input.Input, before *inspection, from Layer, force bool) (*Repair, *inspection, error) {
	var carried *cluster.Carried
	var err error
	options := cluster.Options{Schemas: l.options.Schemas, Fields: l.options.Fields}
	if crash := catchPanic("manifestlint", func() { carried, err = cluster.Carry(set, options, string(from), force) }); crash != nil {
		return nil, nil, &manifest.Problem{Kind: crash.Kind, Message: crash.Message}
	}
	if err != nil {
		return nil, nil, err
	}
	repair := &Repair{Edits: carried.Edits, Left: carried.Left, HasConflicts: carried.HasConflicts, Credentials: set.Credentials()}
	after := l.inspect(job{set: carried.Set})
	for _, problem := range after.problems {
		repair.NewErrors = append(repair.NewErrors, Finding{Rule: string(problem.Kind), Severity: Error, Message: problem.Message, Location: manifest.Location{Position: problem.Position}})
	}
	for _, f := range after.findings {
		if f.Severity == Error && !slices.ContainsFunc(before.findings, f.isLike) {
			repair.NewErrors = append(repair.NewErrors, f)
		}
	}
	if len(repair.NewErrors) > 0 {
		return repair, before, nil
	}
	return repair, after, nil
}

// isLike leaves out the line and the value, which an edit may change.
func (f Finding) isLike(other Finding) bool {
	return f.Rule == other.Rule && f.Severity == other.Severity && f.Subject == other.Subject && f.Object == other.Object && f.Field == other.Field
}

// findMends tries a repair from each layer, and gives each finding those that rid it of the fault. It
// reports false if the generation has no finding that is worth the try.
func (l *Linter) findMends(in *inspection) bool {
	isMendable := func(f Finding) bool {
		return f.Severity > Info && slices.ContainsFunc(l.options.Rules, func(rule Rule) bool { return rule.ID == f.Rule && rule.Fixable })
	}
	if len(in.problems) > 0 || !slices.ContainsFunc(in.findings, isMendable) {
		return false
	}
	set, err := l.loadOne(in.summary.Path)
	if err != nil {
		return true
	}
	sizes := map[Layer]int{}
	for _, from := range []Layer{LayerCAPI, LayerMAPI, LayerCPMS} {
		repair, after, err := l.repair(set, in, from, false)
		if err != nil {
			continue
		}
		sizes[from] = len(repair.Edits)
		for i, f := range in.findings {
			if isMendable(f) && len(repair.Edits) > 0 && !slices.ContainsFunc(after.findings, f.isLike) {
				in.findings[i].FixFrom = append(in.findings[i].FixFrom, from)
			}
		}
	}
	// The layer that was edited is the one with which most files disagree.
	for _, f := range in.findings {
		slices.SortStableFunc(f.FixFrom, func(a, b Layer) int { return cmp.Compare(sizes[b], sizes[a]) })
	}
	return true
}
