package lint

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// unmetRequirements needs every series to have been added.
func (c *conclusion) unmetRequirements() []manifest.Problem {
	var problems []manifest.Problem
	for _, id := range slices.Compact(slices.Sorted(slices.Values(c.linter.options.Require))) {
		index := slices.IndexFunc(c.Rules, func(t Tally) bool { return t.ID == id })
		switch {
		case index >= 0 && len(c.Rules[index].Skips) > 0:
			message := fmt.Sprintf("%s is required, but was skipped: %s", id, c.Rules[index].Skips[0].Reason)
			problems = append(problems, manifest.Problem{Kind: manifest.ProblemRequire, Message: message})
		case index < 0 || c.Rules[index].Passed+c.Rules[index].Failed == 0:
			problems = append(problems, manifest.Problem{Kind: manifest.ProblemRequire, Message: id + " is required, but was checked nowhere"})
		default:
			for _, series := range c.Series {
				problems = append(problems, series.unmet(&c.linter.options.Rules[index], index)...)
			}
		}
	}
	return problems
}

// unmet finds where a rule was not checked in a series, though it was elsewhere.
func (s *Series) unmet(rule *Rule, index int) []manifest.Problem {
	if rule.CheckSeries != nil && len(s.Generations) == 1 {
		return []manifest.Problem{{
			Kind: manifest.ProblemRequire, Series: s.ID, Generation: s.Generations[0],
			Message: rule.ID + " is required, but this generation has no other of its series to be compared with",
		}}
	}
	var problems []manifest.Problem
	for _, in := range s.inspections {
		if outcome := in.outcomes[index]; outcome.applies && outcome.status == notApplicable {
			problems = append(problems, manifest.Problem{
				Kind: manifest.ProblemRequire, Series: s.ID, Generation: in.summary.Path,
				Message: rule.ID + " is required, but what it compares is missing here",
			})
		}
	}
	return problems
}
