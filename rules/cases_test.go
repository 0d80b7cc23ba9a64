package rules_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/linttest"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules"
	"github.com/manifestlint/manifestlint/rules/internal/addresses"
)

// runCase checks the files of the case, and compares the result with what the case expects.
func runCase(t *testing.T, c linttest.Case) *checker.Result {
	t.Helper()
	run := runRules(t, c.Policy, []string{c.Build(fixtures).WriteInto(t.TempDir())})
	result := linttest.Result(t, run, linttest.BadInput...) // the errors are compared with the case's below
	if !c.Usual {
		result.Findings = slices.DeleteFunc(result.Findings, isUsual)
	}
	said := ""
	for _, f := range result.Findings {
		said += fmt.Sprintln(f.Message, f.Field, f.Related, f.Variants, f.Snippet, f.Fix)
		hasPlace := f.File != "" && f.Line > 0
		isOfSeries := f.File == "" && len(f.Variants) > 0
		if f.Message == "" || !hasPlace && !isOfSeries {
			t.Errorf("a finding has no place or no message: %+v", f)
		}
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(c.Want)), verdicts(result)); diff != "" {
		t.Errorf("findings (-want +got):\n%s%s", diff, said)
	}
	if text := fmt.Sprintf("%+v", result.Findings); strings.Contains(text, "HUSH") {
		t.Errorf("a finding shows a secret: %s", text)
	}
	for _, words := range c.Says {
		if !strings.Contains(said, words) {
			t.Errorf("no finding says %q:\n%s", words, said)
		}
	}
	for _, rule := range c.Skips {
		if tally := tallyOf(result, rule); len(tally.Skips) == 0 || tally.Passed > 0 {
			t.Errorf("%s was not skipped: %+v", rule, tally)
		}
	}
	if !slices.EqualFunc(result.Errors, c.Errors, problemSays) {
		t.Errorf("errors: got %+v, want %q", result.Errors, c.Errors)
	}
	return result
}

func problemSays(problem manifest.Problem, words string) bool {
	return strings.Contains(problem.Place()+": "+problem.Message, words)
}

// TestCases runs every case. It also requires each rule to have a case that fails and one that passes.
func TestCases(t *testing.T) {
	outcomes := map[string]checker.Tally{}
	for _, path := range caseFiles() {
		group := groupOf(path)
		for _, c := range linttest.ReadCases(path) {
			t.Run(group+"/"+c.Name, func(t *testing.T) {
				for _, tally := range runCase(t, c).Rules {
					if tally.ID == group {
						sum := outcomes[group]
						outcomes[group] = checker.Tally{Passed: sum.Passed + tally.Passed, Failed: sum.Failed + tally.Failed}
					}
				}
			})
		}
	}
	t.Run("catalogue", func(t *testing.T) {
		for _, rule := range rules.All() {
			if tally := outcomes[rule.ID]; tally.Passed == 0 || tally.Failed == 0 {
				t.Errorf("fixtures/cases/%s.yaml needs a case that fails and one that passes", rule.ID)
			}
			if rule.Summary == "" || rule.Why == "" || rule.Fix == "" || rule.Severity == 0 {
				t.Errorf("%s is not fully documented", rule.ID)
			}
		}
	})
}

func TestEveryRowOfAddressRangeFailsInACase(t *testing.T) {
	// The table says what must hold, and a message says what is wrong.
	messageWords := strings.NewReplacer(
		"be inside the", "is outside",
		"not overlap the", "overlaps",
		"not overlap another", "overlaps",
		"not allow every address, if the API is private", "allows every address",
	)
	var findings []lint.Finding
	for _, c := range linttest.ReadCases(fixtures + "/cases/address-range.yaml") {
		findings = append(findings, runCase(t, c).Findings...)
	}
	for _, row := range strings.Split(strings.TrimSpace(addresses.Describe()), "\n")[2:] {
		cells := strings.Split(strings.Trim(row, "| "), " | ")
		if !anyFindingMatches(findings, cells[0], cells[1], messageWords.Replace(cells[2])) {
			t.Errorf("no case fails this row: %s", row)
		}
	}
}

// caseFiles lists the files of cases. Most are named for their rule.
func caseFiles() []string {
	return slices.Concat(must(filepath.Glob(fixtures+"/cases/*.yaml")), must(filepath.Glob("testdata/*.yaml")))
}

// groupOf returns the name of a file of cases, without its directory and extension.
func groupOf(path string) string { return strings.TrimSuffix(filepath.Base(path), ".yaml") }

func anyFindingMatches(findings []lint.Finding, kind, field, complaint string) bool {
	for _, f := range findings {
		isOfKind := strings.HasPrefix(f.Subject, kind) || f.Object.Kind == kind
		if isOfKind && strings.Contains(f.Message, field) && strings.Contains(f.Message, complaint) {
			return true
		}
	}
	return false
}
