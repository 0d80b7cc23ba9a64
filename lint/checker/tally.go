package checker

import (
	"cmp"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Tally counts a rule's outcomes: one for each generation, for the standalone files, or for each series.
type Tally struct {
	ID      string `json:"id"`
	Passed  int    `json:"passed"`
	Failed  int    `json:"failed"`
	Skipped int    `json:"skipped"`
	// Skips also counts the reasons given where the rule failed as well.
	Skips []Skip `json:"skips"`
}

// A Skip is one reason why a rule could not check something.
type Skip struct {
	Reason manifest.Reason `json:"reason"`
	Count  int             `json:"count"`
}

func newTallies(rules []lint.Rule) []Tally {
	tallies := make([]Tally, len(rules))
	for i := range rules {
		tallies[i] = Tally{ID: rules[i].ID, Skips: []Skip{}}
	}
	return tallies
}

// addToTallies counts each rule's outcome in one check.
func addToTallies(tallies []Tally, checked *checkedInput) {
	for i := range checked.outcomes {
		outcome := &checked.outcomes[i]
		// A copy is not a new sample, unless it has been edited into another outcome.
		if checked.original != nil && checked.original.outcomes[i].Status == outcome.Status {
			continue
		}
		tallies[i].add(outcome)
	}
}

func (t *Tally) add(outcome *lint.Outcome) {
	switch outcome.Status {
	case lint.Passed:
		t.Passed++
	case lint.Failed:
		t.Failed++
	case lint.Skipped:
		t.Skipped++
	}
	for _, reason := range outcome.Skips {
		t.addSkip(reason)
	}
}

func (t *Tally) addSkip(reason manifest.Reason) {
	for i := range t.Skips {
		if t.Skips[i].Reason == reason {
			t.Skips[i].Count++
			return
		}
	}
	t.Skips = append(t.Skips, Skip{Reason: reason, Count: 1})
}

func compareSkips(a, b Skip) int { return cmp.Compare(a.Reason, b.Reason) }

// WasChecked reports whether a rule passed or failed at least once.
func WasChecked(tallies []Tally, rule string) bool {
	for _, tally := range tallies {
		if tally.ID == rule && tally.Passed+tally.Failed > 0 {
			return true
		}
	}
	return false
}
