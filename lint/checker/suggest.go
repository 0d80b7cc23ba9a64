package checker

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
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
// Advice that "fix" would then reject, or that would undo the user's edit, is worse than none. So each repair that may be
// suggested is first tried, in memory and on the model that is already built.
func (c *Checker) suggestFixes(checked *checkedInput) {
	findings := c.fixableFindings(checked)

	var fromCAPI, fromMAPI, fromCPMS *suggestion
	parallel.ForEach(2, func(i int) {
		if i == 0 {
			fromCAPI = c.tryRepair(checked, cluster.LayerCAPI)
			return
		}
		fromMAPI = c.tryRepair(checked, cluster.LayerMAPI)
		if isSameFromCPMS(fromMAPI, checked.model, findings) {
			fromCPMS = &suggestion{from: cluster.LayerCPMS, edits: fromMAPI.edits, remaining: fromMAPI.remaining}
		} else {
			fromCPMS = c.tryRepair(checked, cluster.LayerCPMS)
		}
	})

	var suggestions []*suggestion
	for _, s := range []*suggestion{fromCAPI, fromMAPI, fromCPMS} {
		if s != nil {
			suggestions = append(suggestions, s)
		}
	}
	// The layer that was edited is the one with which most files disagree.
	slices.SortStableFunc(suggestions, func(a, b *suggestion) int { return len(b.edits) - len(a.edits) })
	for _, finding := range findings {
		for _, s := range suggestions {
			if !s.remaining[finding.Key()] {
				finding.FixFrom = append(finding.FixFrom, s.from)
			}
		}
	}
}

// tryRepair plans the repair from one layer, and checks its result.
// It returns nil if the repair is impossible, changes nothing or causes a new error.
func (c *Checker) tryRepair(before *checkedInput, from cluster.Layer) *suggestion {
	planned, err := plan(before.model, repair.Options{From: from})
	if err != nil || len(planned.Edits) == 0 {
		return nil
	}
	settings := c.settingsFor(seriesNameOf(before.summary.Path))
	after := &checkedInput{problems: slices.Clone(planned.After.Problems)}
	after.setOutcomes(lint.Run(c.rulesForRepair(), planned.After, settings))
	if len(newErrors(before, after)) > 0 {
		return nil
	}
	return &suggestion{from: from, edits: planned.Edits, remaining: lint.KeysOf(after.findings())}
}

// rulesForRepair returns the rules that tell whether a repair works: those that it may satisfy, and those that may give a new error.
func (c *Checker) rulesForRepair() []lint.Rule {
	var rules []lint.Rule
	for _, rule := range c.options.Rules {
		if rule.Fixable || rule.Severity == lint.Error {
			rules = append(rules, rule)
		}
	}
	return rules
}

// isSameFromCPMS reports whether the repair from the ControlPlaneMachineSet would equal that from Machine API, and so need not
// be planned. The two layers agree if the second repair fixes every finding without editing the ControlPlaneMachineSet.
func isSameFromCPMS(fromMAPI *suggestion, g *cluster.Generation, findings []*lint.Finding) bool {
	if fromMAPI == nil || len(g.Clusters) != 1 || g.Clusters[0].CPMS == nil {
		return false
	}
	cpmsFile := g.Clusters[0].CPMS.Object.Root.Position().File
	for _, edit := range fromMAPI.edits {
		if edit.Path == cpmsFile {
			return false
		}
	}
	for _, finding := range findings {
		if fromMAPI.remaining[finding.Key()] {
			return false
		}
	}
	// Which edits count as the user's depends on the source layer.
	return !repair.CouldConflict(g, cluster.LayerCPMS)
}
