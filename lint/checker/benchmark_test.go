package checker_test

import (
	"testing"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/linttest"
	"github.com/manifestlint/manifestlint/rules"
)

// BenchmarkCheck is for profiling. scripts/benchmark times the whole program against its peers.
func BenchmarkCheck(b *testing.B) {
	for _, c := range []struct{ name, path string }{
		{"passing", "../../fixtures/generations/aws-default"},
		{"failing", faultySeries + "/01"},
		{"series", faultySeries},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				run := checker.New(checker.Options{Rules: rules.All()})
				run.CheckPaths(b.Context(), []string{c.path}, input.FindOptions{})
				linttest.Result(b, run)
			}
		})
	}
}
