package rehearse

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/diff"
)

// A bug occurs in a share of the runs of one config.
type bug struct {
	config int
	rule   string
	rate   float64
}

// How a bug shows depends on its rule. One of any other rule affects one of the masters, at random.
const (
	varies  = "unstable-workers"
	crashes = repeat.CrashRule
)

// A fakeInstaller simulates an installer, and the checker's result of all its rounds.
type fakeInstaller struct {
	name   string
	bugs   []bug
	random *rand.Rand
	result checker.Result
	runs   int
	// oddRounds has, for each config, the rounds in which the workers were placed differently.
	oddRounds map[int][]string
}

func newFakeInstaller(name string, random *rand.Rand, configs int, bugs []bug) *fakeInstaller {
	f := &fakeInstaller{name: name, bugs: bugs, random: random, oddRounds: map[int][]string{}}
	for config := range configs {
		tallies := []checker.Tally{{ID: "old", Passed: 1}, {ID: "new", Passed: 1}, {ID: varies, Passed: 1}}
		f.result.Series = append(f.result.Series, &checker.Series{ID: strconv.Itoa(config), Rules: tallies})
	}
	return f
}

func (f *fakeInstaller) runRound(config int) {
	f.runs++
	series := f.result.Series[config]
	name := fmt.Sprint(f.name, f.runs)
	var findings []lint.Finding
	isOdd := false
	for _, b := range f.bugs {
		if b.config != config {
			continue
		}
		occurs := f.random.Float64() < b.rate
		if !occurs {
			continue
		}
		master := fmt.Sprint("master-", f.random.IntN(3))
		finding := lint.Finding{Rule: b.rule, Severity: lint.Error, Series: series.ID, Generation: name, Subject: master}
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
		f.oddRounds[config] = append(f.oddRounds[config], name)
	}
	series.Generations = append(series.Generations, name)
	f.result.Generations = append(f.result.Generations, checker.GenerationSummary{Path: name})
	f.result.Findings = append(f.result.Findings, findings...)
}

// resultSoFar returns the result, with a finding for each series whose workers vary.
func (f *fakeInstaller) resultSoFar() *checker.Result {
	result := f.result
	result.Findings = slices.Clone(result.Findings)
	for config, series := range result.Series {
		odd := f.oddRounds[config]
		var usual []string
		for _, name := range series.Generations {
			if !slices.Contains(odd, name) {
				usual = append(usual, name)
			}
		}
		if len(odd) == 0 || len(usual) == 0 {
			continue
		}
		variants := []diff.Variant{{Generations: usual}, {Generations: odd}}
		if len(odd) > len(usual) {
			slices.Reverse(variants) // the commonest comes first
		}
		result.Findings = append(result.Findings, lint.Finding{
			Rule: varies, Severity: lint.Warning, Series: series.ID, Subject: "worker placement", Variants: variants,
		})
	}
	return &result
}

// fakeInstallers is a [batchRunner]. A config's label is its index.
type fakeInstallers struct{ base, current *fakeInstaller }

func newFakeInstallers(random *rand.Rand, configs int, before, after []bug) fakeInstallers {
	return fakeInstallers{
		base:    newFakeInstaller("base", random, configs, before),
		current: newFakeInstaller("new", random, configs, after),
	}
}

func (f fakeInstallers) run(batches []batch) (base, current *checker.Result) {
	for _, b := range batches {
		config, _ := strconv.Atoi(b.label)
		for range b.rounds {
			f.base.runRound(config)
			f.current.runRound(config)
		}
	}
	return f.base.resultSoFar(), f.current.resultSoFar()
}

func rehearseFakes(t *testing.T, random *rand.Rand, configs int, before, after []bug) *Outcome {
	t.Helper()
	var batches []batch
	for config := range configs {
		batches = append(batches, batch{label: strconv.Itoa(config), rounds: DefaultRounds})
	}
	return runUntilDecided(t.Context(), newFakeInstallers(random, configs, before, after), batches)
}

// oldBugs returns one bug for every config, which occurs in 10% to 80% of its runs.
func oldBugs(random *rand.Rand, configs int, rules ...string) []bug {
	var bugs []bug
	for config := range configs {
		rule := rules[random.IntN(len(rules))]
		bugs = append(bugs, bug{config: config, rule: rule, rate: 0.1 + 0.7*random.Float64()})
	}
	return bugs
}
