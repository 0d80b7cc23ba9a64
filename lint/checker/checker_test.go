package checker_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/linttest"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

const faultySeries = "../../fixtures/series/faulty"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func checked(t *testing.T, options checker.Options, paths ...string) *checker.Checker {
	t.Helper()
	run := checker.New(options)
	run.CheckPaths(t.Context(), paths, input.FindOptions{})
	return run
}

func ruleThat(id string, check func(*lint.Pass, *cluster.Generation)) lint.Rule {
	return lint.Rule{ID: id, Severity: lint.Warning, On: input.Manifests, Check: check}
}

var (
	passing = ruleThat("passes", func(p *lint.Pass, _ *cluster.Generation) { p.Checked() })
	failing = ruleThat("fails", func(p *lint.Pass, g *cluster.Generation) {
		if g.Kind.IsGeneration() && g.Clusters[0].Masters[0].ZonesDiffer() {
			p.Report(lint.Finding{Severity: lint.Error, Subject: "master-0", Predicate: "has moved"})
		}
	})
	varying = lint.Rule{ID: "varies", Severity: lint.Info, CheckSeries: func(p *lint.Pass, s *diff.Series) {
		variations, _ := s.Variations()
		for _, v := range variations {
			p.Report(lint.Finding{Subject: v.Subject, Predicate: "varies", Variants: v.Variants})
		}
	}}
)

func TestTheEngineCompletesAFinding(t *testing.T) {
	result := linttest.Result(t, checked(t, checker.Options{Rules: []lint.Rule{passing, failing}}, faultySeries))
	want := lint.Finding{
		Rule: "fails", Severity: lint.Warning, Series: faultySeries, Generation: faultySeries + "/01",
		Subject: "master-0", Predicate: "has moved", Message: "master-0: has moved", Related: []lint.Related{},
	}
	if diff := cmp.Diff(want, result.Findings[0]); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]checker.Rate{{Rule: "fails", Failed: 5, Samples: 10, Low: 0.2366, High: 0.7634}}, result.Series[0].Rates); diff != "" {
		t.Error(diff)
	}
}

func TestResultGivesTheSameAnswerTwice(t *testing.T) {
	for _, rules := range [][]lint.Rule{{passing, failing, varying}, {failing}, {}} {
		run := checked(t, checker.Options{Rules: rules, Require: []string{"fails"}}, faultySeries)
		first := string(must(json.Marshal(run.Result())))
		if diff := cmp.Diff(first, string(must(json.Marshal(run.Result())))); diff != "" {
			t.Error(diff)
		}
	}
}

func TestAPanicInARuleIsAnErrorAndCostsNoOtherFinding(t *testing.T) {
	crashing := ruleThat("crashes", func(p *lint.Pass, _ *cluster.Generation) {
		p.Checked()
		panic("bad value: password=HUSH")
	})
	crashingLater := lint.Rule{ID: "crashes-later", CheckSeries: func(*lint.Pass, *diff.Series) { panic("oops") }}
	result := checked(t, checker.Options{Rules: []lint.Rule{crashing, crashingLater, failing}}, faultySeries).Result()
	said := string(must(json.Marshal(result.Errors)))
	if !strings.Contains(said, "the rule crashes crashed") || !strings.Contains(said, "crashes-later") || strings.Contains(said, "HUSH") {
		t.Errorf("errors: %s", said)
	}
	if len(result.Findings) != 5 || result.Rules[0].Passed > 0 {
		t.Errorf("%d findings, and the tallies %+v", len(result.Findings), result.Rules)
	}
}

func TestAnIgnoredFindingIsListedAndStillCountsAsACheck(t *testing.T) {
	ignores := []lint.Ignore{{Rule: "fails", Subject: "master-0"}, {Rule: "fails", Subject: "master-1"}}
	result := checked(t, checker.Options{Rules: []lint.Rule{failing}, Ignores: ignores}, faultySeries+"/01").Result()
	if len(result.Findings)+len(result.Errors) > 0 || len(result.Ignored) != 1 || !slices.Equal(result.UnusedIgnores, ignores[1:]) {
		t.Errorf("got %+v", result)
	}
}

func TestAnAuxiliaryPassIsNoCheck(t *testing.T) {
	auxiliary := passing
	auxiliary.Auxiliary = true
	result := checked(t, checker.Options{Rules: []lint.Rule{auxiliary}}, faultySeries+"/01").Result()
	if len(result.Errors) != 1 || result.Errors[0].Kind != manifest.ProblemNothing {
		t.Errorf("errors: %+v", result.Errors)
	}
}
