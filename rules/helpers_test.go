package rules_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/linttest"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules"
)

const fixtures = "../fixtures"

// shared returns a path in the material that is kept beside the repository, or skips the test.
func shared(t *testing.T, path string) string {
	t.Helper()
	path = filepath.Join("../../shared", path)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("%s is absent", path)
	}
	return path
}

// check runs every rule. It fails the test on any error, which includes having checked nothing.
func check(t *testing.T, paths ...string) *checker.Result {
	t.Helper()
	return linttest.Result(t, runRules(t, "", paths))
}

// checkBadInput is check for input that may be too damaged or too empty to check. A crash still fails the test.
func checkBadInput(t *testing.T, paths ...string) *checker.Result {
	t.Helper()
	return linttest.Result(t, runRules(t, "", paths), linttest.BadInput...)
}

func runRules(t *testing.T, installerPolicy string, paths []string) *checker.Checker {
	t.Helper()
	c := checker.New(checker.Options{Rules: rules.All(), InstallerPolicies: parsePolicy(installerPolicy)})
	c.CheckPaths(t.Context(), paths, input.FindOptions{})
	return c
}

func parsePolicy(text string) [][]*manifest.Object {
	if text == "" {
		return nil
	}
	return [][]*manifest.Object{must(manifest.Parse("policy.yaml", []byte(text)))}
}

// verdicts lists a result's findings as "severity rule subject", sorted.
func verdicts(result *checker.Result) []string {
	var lines []string
	for _, f := range result.Findings {
		lines = append(lines, fmt.Sprint(f.Severity, " ", f.Rule, " ", f.Subject))
	}
	slices.Sort(lines)
	return lines
}

// isUsual reports whether a finding is one that every cluster of its platform gets.
func isUsual(f lint.Finding) bool {
	return slices.Contains([]string{"field-mismatch", "credential-missing", "known-installer-bug"}, f.Rule) && f.Severity == lint.Info
}

func tallyOf(result *checker.Result, rule string) checker.Tally {
	for _, tally := range result.Rules {
		if tally.ID == rule {
			return tally
		}
	}
	panic("there is no rule " + rule)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
