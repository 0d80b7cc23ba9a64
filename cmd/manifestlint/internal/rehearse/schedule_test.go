package rehearse

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestChanceIsRarelyBlamed(t *testing.T) {
	for configs, rehearsals := range map[int]int{1: 2000, 10: 300, 40: 100} {
		random := rand.New(rand.NewPCG(1, uint64(configs)))
		var falseRegressions, falseFixes, undecided, runs int
		for range rehearsals {
			bugs := oldBugs(random, configs, "old", varies, crashes)
			outcome := rehearseFakes(t, random, configs, bugs, bugs)
			falseRegressions += min(len(outcome.Regressions), 1)
			falseFixes += min(len(outcome.Fixed), 1)
			undecided += min(len(outcome.Undecided()), 1)
			runs += outcome.Runs
		}
		t.Logf("%d configs, %d rehearsals: %d false regressions, %d false fixes, %d undecided, %.1f runs a config",
			configs, rehearsals, falseRegressions, falseFixes, undecided, float64(runs)/float64(rehearsals*configs))
		if 100*max(falseRegressions, falseFixes, undecided) > rehearsals {
			t.Errorf("with %d configs, more than 1 rehearsal in 100 is wrong", configs)
		}
	}
}

func TestABugInHalfOfOneConfigsRunsIsCaught(t *testing.T) {
	for configs, rehearsals := range map[int]int{1: 1000, 10: 500} {
		random := rand.New(rand.NewPCG(2, uint64(configs)))
		caught := 0
		for range rehearsals {
			// An old bug in the same config would earn it more rounds.
			before := oldBugs(random, configs, "old", varies)[1:]
			after := append(slices.Clone(before), bug{rule: "new", rate: 0.5})
			if hasEntryFor(rehearseFakes(t, random, configs, before, after).Regressions, "new") {
				caught++
			}
		}
		t.Logf("%d configs: caught in %d of %d rehearsals", configs, caught, rehearsals)
		if 10*caught < 9*rehearsals {
			t.Errorf("with %d configs, it is caught less than 9 times in 10", configs)
		}
	}
}

func hasEntryFor(entries []*Entry, rule string) bool {
	for _, e := range entries {
		if e.Rule == rule {
			return true
		}
	}
	return false
}

func TestRoundsGoOnlyWhereTheyDecideSomething(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	var everywhere []bug
	for config := range 50 {
		everywhere = append(everywhere, bug{config: config, rule: "new", rate: 1})
	}

	outcome := rehearseFakes(t, random, 50, everywhere, everywhere)
	if outcome.Runs > 50*2*DefaultRounds+20 || len(outcome.Existing) != 1 {
		t.Errorf("an old bug took %d runs, and gave %v", outcome.Runs, outcome.Existing)
	}
	outcome = rehearseFakes(t, random, 50, nil, everywhere)
	if outcome.Runs > 50*10 || len(outcome.Regressions) != 1 || len(outcome.Regressions[0].Series) != 50 {
		t.Errorf("a new bug took %d runs, and gave %v", outcome.Runs, outcome.Regressions)
	}
}

func TestARareBugIsNeitherBlamedNorHidden(t *testing.T) {
	// The bug occurs in the first round, and never again.
	both := newFakeInstallers(rand.New(rand.NewPCG(4, 4)), 1, nil, []bug{{rule: "new", rate: 1}})
	both.run([]batch{{label: "0", rounds: 1}})
	both.current.bugs = nil

	outcome := runUntilDecided(t.Context(), both, []batch{{label: "0", rounds: DefaultRounds}})
	if len(outcome.Regressions) > 0 || len(outcome.Inconclusive) != 1 || outcome.Inconclusive[0].After != (Count{Failed: 1, Samples: 49}) {
		t.Errorf("got %+v", outcome)
	}
	undecided := outcome.Undecided()
	if len(undecided) != 1 || !strings.Contains(undecided[0].Message, "1 of 49") {
		t.Errorf("undecided: got %+v", undecided)
	}
}

func TestARateThatRisesIsARegression(t *testing.T) {
	const rehearsals = 200
	for _, rule := range []string{"old", crashes} {
		random := rand.New(rand.NewPCG(6, 6))
		rarely := []bug{{rule: rule, rate: 1.0 / 12}}
		often := []bug{{rule: rule, rate: 0.5}}
		always := []bug{{rule: rule, rate: 1}}

		caught := 0
		for range rehearsals {
			outcome := rehearseFakes(t, random, 1, rarely, always)
			caught += min(len(outcome.Regressions), 1)
		}
		t.Logf("%s: caught in %d of %d rehearsals", rule, caught, rehearsals)
		if 100*caught < 99*rehearsals {
			t.Errorf("%s: a rise from 1 round in 12 to every round is caught less than 99 times in 100", rule)
		}

		outcome := rehearseFakes(t, random, 1, always, often)
		if len(outcome.Regressions) > 0 {
			t.Errorf("%s: a rate that falls is blamed: %+v", rule, outcome.Regressions[0])
		}
	}
}

func TestABugWhoseRuleNoLongerChecksIsNotFixed(t *testing.T) {
	outcome := rehearseFakes(t, rand.New(rand.NewPCG(5, 5)), 1, []bug{{rule: "skipped now", rate: 1}}, nil)
	if len(outcome.Fixed) > 0 || len(outcome.Inconclusive) != 1 {
		t.Errorf("got %+v", outcome)
	}
}
