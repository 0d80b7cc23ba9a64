// Package linttest helps tests that run a checker.
package linttest

import (
	"slices"
	"testing"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// BadInput lists the kinds of error that damaged or empty input may cause. A crash is never one of them.
var BadInput = []manifest.ProblemKind{manifest.ProblemRead, manifest.ProblemParse, manifest.ProblemLimit, manifest.ProblemInvalid, manifest.ProblemNothing}

// Result returns the checker's result, and fails the test on any error whose kind is not in expected.
//
// The engine turns a panic into an error, and also reports an error when it checked nothing.
// A test that read only the findings would pass in both cases.
func Result(tb testing.TB, c *checker.Checker, expected ...manifest.ProblemKind) *checker.Result {
	tb.Helper()
	result := c.Result()
	for _, problem := range result.Errors {
		if !slices.Contains(expected, problem.Kind) {
			tb.Errorf("unexpected %s error: %s: %s", problem.Kind, problem.Place(), problem.Message)
		}
	}
	return result
}
