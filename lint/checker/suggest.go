package checker

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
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

// A suggestion says what "fix --from" one layer would do.
type suggestion struct {
	from         cluster.Layer
	filesChanged int
	// remaining are the findings that the generation would still have.
	remaining map[lint.Key]bool
}

// suggestFixes fills in FixFrom in a generation's findings.
func (c *Checker) suggestFixes(in *input.Input, checked *checkedInput) {
	var suggestions []suggestion
	for _, from := range cluster.MasterLayers {
		planned, err := c.plan(in, from, false)
		if err != nil || len(planned.Edits) == 0 {
			continue
		}
		after := c.check(job{input: planned.After})
		if len(newErrors(checked, after)) == 0 {
			suggestions = append(suggestions, suggestion{from: from, filesChanged: len(planned.Edits), remaining: lint.KeysOf(after.findings())})
		}
	}
	// The layer that was edited is the one with which most files disagree.
	slices.SortStableFunc(suggestions, func(a, b suggestion) int { return b.filesChanged - a.filesChanged })
	for _, finding := range c.fixableFindings(checked) {
		for _, s := range suggestions {
			if !s.remaining[finding.Key()] {
				finding.FixFrom = append(finding.FixFrom, s.from)
			}
		}
	}
}
