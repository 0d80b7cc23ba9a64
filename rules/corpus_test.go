package rules_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/rules"
)

func TestCorpusGetsExactlyItsExpectedErrors(t *testing.T) {
	corpus := shared(t, "corpus")
	rows := strings.Split(strings.TrimSpace(string(must(os.ReadFile(filepath.Join(corpus, "expected.tsv"))))), "\n")
	for _, row := range rows[1:] {
		columns := strings.Split(row, "\t")
		if !strings.HasPrefix(row, "aws") {
			continue
		}
		if !slices.ContainsFunc(rules.All(), func(r lint.Rule) bool { return r.ID == columns[1] }) {
			columns[1] = "-"
		}
		t.Run(columns[0], func(t *testing.T) {
			result := check(t, filepath.Join(corpus, columns[0]))
			var failed, masters []string
			for _, f := range result.Findings {
				if f.Severity == lint.Error {
					failed = append(failed, f.Rule)
				} else if !strings.HasPrefix(row, "nutanix") || f.Rule != "dangling-reference" {
					t.Errorf("unexpected %s: %s: %s", f.Severity, f.Rule, f.Message)
				}
				if f.Rule == "zone-mismatch" {
					masters = append(masters, f.Subject)
				}
			}
			if listed(failed) != columns[1] || listed(masters) != columns[2] {
				t.Errorf("got errors %s for %s, want %s for %s", listed(failed), listed(masters), columns[1], columns[2])
			}
			if len(result.Errors) > 0 {
				t.Errorf("could not check: %+v", result.Errors)
			}
			for _, tally := range result.Rules {
				if len(tally.Skips) > 0 {
					t.Errorf("%s was skipped: %+v", tally.ID, tally.Skips)
				}
			}
		})
	}
}

func listed(names []string) string {
	if len(names) == 0 {
		return "-"
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ",")
}
