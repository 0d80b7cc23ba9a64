package linttest_test

import (
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/linttest"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A recorder notes failures instead of failing the test.
type recorder struct {
	testing.TB
	failed bool
}

func (r *recorder) Errorf(string, ...any) { r.failed = true }

func TestResultFailsOnErrorsThatWereNotExpected(t *testing.T) {
	passes := func(p *lint.Pass, _ *cluster.Generation) { p.Checked() }
	panics := func(*lint.Pass, *cluster.Generation) { panic("oops") }
	checksNothing := func(*lint.Pass, *cluster.Generation) {}
	for _, c := range []struct {
		name     string
		check    func(*lint.Pass, *cluster.Generation)
		expected []manifest.ProblemKind
		wantFail bool
	}{
		{"a pass", passes, nil, false},
		{"a panic", panics, nil, true},
		{"a panic on bad input", panics, linttest.BadInput, true},
		{"nothing checked", checksNothing, nil, true},
		{"nothing checked, as expected", checksNothing, linttest.BadInput, false},
	} {
		run := checker.New(checker.Options{Rules: []lint.Rule{{ID: "rule", On: input.Manifests, Check: c.check}}})
		run.CheckPaths(t.Context(), []string{"-"}, input.FindOptions{Stdin: strings.NewReader("{apiVersion: v1, kind: Namespace}")})
		r := &recorder{TB: t}
		linttest.Result(r, run, c.expected...)
		if r.failed != c.wantFail {
			t.Errorf("%s: failed is %t, want %t", c.name, r.failed, c.wantFail)
		}
	}
}
