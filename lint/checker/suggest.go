package checker

import (
	"context"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/parallel"
	"github.com/manifestlint/manifestlint/lint/repair"
)

// fixableFindings returns the findings that "manifestlint fix" may be able to repair.
func (c *Checker) fixableFindings(checked *checkedInput) []*lint.Finding {
	var fixable []*lint.Finding
	for i := range checked.outcomes {
		findings := checked.outcomes[i].Findings
		for j := range findings {
			if c.options.Rules[i].Fixable && findings[j].Severity > lint.Info {
				fixable = append(fixable, &findings[j])
			}
		}
	}
	return fixable
}

func (c *Checker) hasFixableFindings(checked *checkedInput) bool {
	return len(checked.problems) == 0 && len(c.fixableFindings(checked)) > 0
}

// A suggestion is a repair that causes no new error.
type suggestion struct {
	from  cluster.Layer
	edits []repair.FileEdit
	// remaining are the findings that the generation would still have.
	remaining map[lint.Key]bool
}

// suggestFixes fills in FixFrom in a generation's findings.
//
// Advice that "fix" would then reject, or that would undo the user's edit, is worse than none. So the repair from each
// layer is planned, in memory and from the input that is already loaded, and each distinct result is checked once.
func (c *Checker) suggestFixes(ctx context.Context, in *input.Input, checked *checkedInput) {
	plan := func(from cluster.Layer) *repair.Repair {
		planned, _ := c.plan(in, from, false) // a layer from which nothing can be repaired is simply not suggested
		return planned
	}
	var suggestions []suggestion
	for planned := range parallel.Map(ctx, cluster.MasterLayers, plan) {
		if planned == nil || len(planned.Edits) == 0 {
			continue
		}
		if remaining, isSafe := c.findingsAfter(planned, checked, suggestions); isSafe {
			suggestions = append(suggestions, suggestion{from: planned.From, edits: planned.Edits, remaining: remaining})
		}
	}
	// The layer that was edited is the one with which most files disagree.
	slices.SortStableFunc(suggestions, func(a, b suggestion) int { return len(b.edits) - len(a.edits) })
	for _, finding := range c.fixableFindings(checked) {
		for _, s := range suggestions {
			if !s.remaining[finding.Key()] {
				finding.FixFrom = append(finding.FixFrom, s.from)
			}
		}
	}
}

// findingsAfter returns the findings that remain after a repair, and whether it causes no new error.
// Two layers that agree with each other give the same edits, so it first looks among the earlier suggestions.
func (c *Checker) findingsAfter(planned *repair.Repair, before *checkedInput, earlier []suggestion) (map[lint.Key]bool, bool) {
	for _, s := range earlier {
		if slices.EqualFunc(s.edits, planned.Edits, repair.FileEdit.Equal) {
			return s.remaining, true
		}
	}
	after := c.checkInput(job{input: planned.After})
	return lint.KeysOf(after.findings()), len(newErrors(before, after)) == 0
}
