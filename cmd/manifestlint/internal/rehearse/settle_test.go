package rehearse

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/diff"
)

// A bug strikes a share of the runs of one config.
type bug struct {
	config int
	rule   string
	rate   float64
}

// How a fake's bug shows depends on its rule. Any other strikes one of the masters, at random.
const (
	varies  = "unstable-workers"
	crashes = repeat.CrashRule
)

// A fake is an installer, with a linter's result of all its rounds.
type fake struct {
	name   string
	bugs   []bug
	random *rand.Rand
	result checker.Result
	runs   int
	// odd has, for each config, the rounds in which the workers stood elsewhere.
	odd map[int][]string
}

func newFake(name string, random *rand.Rand, configs int, bugs []bug) *fake {
	f := &fake{name: name, bugs: bugs, random: random, odd: map[int][]string{}}
	for config := range configs {
		series := &checker.Series{ID: fmt.Sprint(config), Rules: []checker.Tally{{ID: "old", Passed: 1}, {ID: "new", Passed: 1}, {ID: varies, Passed: 1}}}
		f.result.Series = append(f.result.Series, series)
	}
	return f
}

func (f *fake) round(config int) {
	f.runs++
	series, name := f.result.Series[config], fmt.Sprint(f.name, f.runs)
	var findings []lint.Finding
	isOdd := false
	for _, b := range f.bugs {
		if b.config != config || f.random.Float64() >= b.rate {
			continue
		}
		finding := lint.Finding{Rule: b.rule, Severity: lint.Error, Series: series.ID, Generation: name, Subject: fmt.Sprint("master-", f.random.IntN(3))}
		switch b.rule {
		case crashes:
			finding.Subject = repeat.SubjectPanic
			f.result.Findings = append(f.result.Findings, finding)
			return
		case varies:
			isOdd = true
		default:
			findings = append(findings, finding)
		}
	}
	if isOdd {
		f.odd[config] = append(f.odd[config], name)
	}
	series.Generations = append(series.Generations, name)
	f.result.Generations = append(f.result.Generations, checker.Generation{Path: name})
	f.result.Findings = append(f.result.Findings, findings...)
}

func (f *fake) conclude() *checker.Result {
	result := f.result
	result.Findings = slices.Clone(result.Findings)
	for config, series := range result.Series {
		odd := f.odd[config]
		usual := slices.DeleteFunc(slices.Clone(series.Generations), func(name string) bool { return slices.Contains(odd, name) })
		if len(odd) > len(usual) {
			odd, usual = usual, odd
		}
		if len(odd) > 0 {
			result.Findings = append(result.Findings, lint.Finding{
				Rule: varies, Severity: lint.Warning, Series: series.ID, Subject: "worker placement",
				Variants: []diff.Variant{{Generations: usual}, {Generations: odd}},
			})
		}
	}
	return &result
}

type fakes struct{ base, current *fake }

func (f fakes) run(batches []batch) (base, current *checker.Result) {
	for _, b := range batches {
		config := slices.IndexFunc(f.base.result.Series, func(s *checker.Series) bool { return s.ID == b.label })
		for range b.rounds {
			f.base.round(config)
			f.current.round(config)
		}
	}
	return f.base.conclude(), f.current.conclude()
}

func rehearseFakes(t *testing.T, random *rand.Rand, configs int, before, after []bug) *Outcome {
	t.Helper()
	var first []batch
	for config := range configs {
		first = append(first, batch{fmt.Sprint(config), DefaultRounds})
	}
	return settle(t.Context(), fakes{newFake("base", random, configs, before), newFake("new", random, configs, after)}, first)
}

// oldBugs gives every config one, which strikes 10% to 80% of its runs.
func oldBugs(random *rand.Rand, configs int, rules ...string) (bugs []bug) {
	for config := range configs {
		bugs = append(bugs, bug{config, rules[random.IntN(len(rules))], 0.1 + 0.7*random.Float64()})
	}
	return bugs
}

func TestChanceIsRarelyBlamed(t *testing.T) {
	for configs, rehearsals := range map[int]int{1: 2000, 10: 300, 40: 100} {
		random := rand.New(rand.NewPCG(1, uint64(configs)))
		blamed, credited, undecided, runs := 0, 0, 0, 0
		for range rehearsals {
			bugs := oldBugs(random, configs, "old", varies, crashes)
			outcome := rehearseFakes(t, random, configs, bugs, bugs)
			blamed, credited, runs = blamed+min(len(outcome.Regressions), 1), credited+min(len(outcome.Fixed), 1), runs+outcome.Runs
			undecided += min(len(outcome.Undecided()), 1)
		}
		t.Logf("%d configs, %d rehearsals: %d false regressions, %d false fixes, %d undecided, %.1f runs a config", configs, rehearsals, blamed, credited, undecided,
			float64(runs)/float64(rehearsals*configs))
		if 100*max(blamed, credited, undecided) > rehearsals {
			t.Errorf("with %d configs, more than 1 rehearsal in 100 is wrong", configs)
		}
	}
}

func TestAFaultInHalfOfOneConfigsRunsIsCaught(t *testing.T) {
	for configs, rehearsals := range map[int]int{1: 1000, 10: 500} {
		random := rand.New(rand.NewPCG(2, uint64(configs)))
		caught := 0
		for range rehearsals {
			// An old bug in the same config would earn it more rounds.
			bugs := oldBugs(random, configs, "old", varies)[1:]
			outcome := rehearseFakes(t, random, configs, bugs, append(slices.Clone(bugs), bug{0, "new", 0.5}))
			if slices.ContainsFunc(outcome.Regressions, func(e *Entry) bool { return e.Rule == "new" }) {
				caught++
			}
		}
		t.Logf("%d configs: caught in %d of %d rehearsals", configs, caught, rehearsals)
		if 10*caught < 9*rehearsals {
			t.Errorf("with %d configs, it is caught less than 9 times in 10", configs)
		}
	}
}

func TestRoundsGoOnlyWhereTheyDecideSomething(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	var everywhere []bug
	for config := range 50 {
		everywhere = append(everywhere, bug{config, "new", 1})
	}
	if outcome := rehearseFakes(t, random, 50, everywhere, everywhere); outcome.Runs > 50*2*DefaultRounds+20 || len(outcome.Existing) != 1 {
		t.Errorf("an old fault took %d runs, and gave %v", outcome.Runs, outcome.Existing)
	}
	outcome := rehearseFakes(t, random, 50, nil, everywhere)
	if outcome.Runs > 50*10 || len(outcome.Regressions) != 1 || len(outcome.Regressions[0].Series) != 50 {
		t.Errorf("a new fault took %d runs, and gave %v", outcome.Runs, outcome.Regressions)
	}
}

func TestARareFaultIsNeitherBlamedNorHidden(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	both := fakes{newFake("base", random, 1, nil), newFake("new", random, 1, []bug{{0, "new", 1}})}
	both.run([]batch{{"0", 1}})
	both.current.bugs = nil
	outcome := settle(t.Context(), both, []batch{{"0", DefaultRounds}})
	if len(outcome.Regressions) > 0 || len(outcome.Inconclusive) != 1 || outcome.Inconclusive[0].After != (Count{1, 49}) {
		t.Errorf("got %+v", outcome)
	}
	if undecided := outcome.Undecided(); len(undecided) != 1 || !strings.Contains(undecided[0].Message, "1 of 49") {
		t.Errorf("undecided: got %+v", undecided)
	}
}

func TestARateThatRisesIsARegression(t *testing.T) {
	for _, rule := range []string{"old", crashes} {
		random := rand.New(rand.NewPCG(6, 6))
		const rehearsals = 200
		caught := 0
		for range rehearsals {
			outcome := rehearseFakes(t, random, 1, []bug{{0, rule, 1.0 / 12}}, []bug{{0, rule, 1}})
			caught += min(len(outcome.Regressions), 1)
		}
		t.Logf("%s: caught in %d of %d rehearsals", rule, caught, rehearsals)
		if 100*caught < 99*rehearsals {
			t.Errorf("%s: a rise from 1 round in 12 to every round is caught less than 99 times in 100", rule)
		}
		if outcome := rehearseFakes(t, random, 1, []bug{{0, rule, 1}}, []bug{{0, rule, 0.5}}); len(outcome.Regressions) > 0 {
			t.Errorf("%s: a rate that falls is blamed: %+v", rule, outcome.Regressions[0])
		}
	}
}

func TestFisherAgreesWithExactFractions(t *testing.T) {
	for _, c := range []struct {
		own, other Count
		want       float64
	}{
		{Count{4, 4}, Count{0, 4}, 1.0 / 70},
		{Count{4, 4}, Count{1, 4}, 1.0 / 14},
		{Count{3, 4}, Count{1, 4}, 17.0 / 70},
		{Count{0, 4}, Count{2, 4}, 1},
		{Count{2, 4}, Count{0, 0}, 1},
	} {
		if got := fisher(c.own, c.other); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("fisher(%v, %v) = %v, want %v", c.own, c.other, got, c.want)
		}
	}
}

func TestAFaultThatCanNoLongerBeSeenIsNotFixed(t *testing.T) {
	outcome := rehearseFakes(t, rand.New(rand.NewPCG(5, 5)), 1, []bug{{0, "skipped now", 1}}, nil)
	if len(outcome.Fixed) > 0 || len(outcome.Inconclusive) != 1 {
		t.Errorf("got %+v", outcome)
	}
}

func TestAFaultThatGrowsIsARegression(t *testing.T) {
	resultOf := func(findings ...lint.Finding) *checker.Result {
		series := &checker.Series{ID: "demo", Rules: []checker.Tally{{ID: "old", Passed: 1}}}
		result := &checker.Result{Series: []*checker.Series{series}}
		for round := range 8 {
			name, infraID := fmt.Sprint(round), fmt.Sprint("demo-", len(findings), round)
			series.Generations = append(series.Generations, name)
			result.Generations = append(result.Generations, checker.Generation{Path: name, InfraID: infraID})
			for _, f := range findings {
				f.Rule, f.Series, f.Generation, f.Field = "old", "demo", name, fmt.Sprintf(".tags[%d][%q]", round, infraID)
				result.Findings = append(result.Findings, f)
			}
		}
		return result
	}
	old := lint.Finding{Subject: "master-0", Severity: lint.Warning}
	for name, now := range map[string]lint.Finding{
		"graver": {Subject: "master-0", Severity: lint.Error}, "wider": {Subject: "master-1", Severity: lint.Warning},
	} {
		verdicts := judge(observe(resultOf(old), resultOf(old, now)))
		regressions := entriesOf(verdicts, regression)
		if len(regressions) != 1 || regressions[0].Subject != now.Subject || regressions[0].Severity != now.Severity || len(entriesOf(verdicts, fixed)) > 0 {
			t.Errorf("%s: got %+v", name, verdicts)
		}
	}
}
