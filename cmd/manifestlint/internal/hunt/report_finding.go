package hunt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/evidence"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
)

const howToGenerate = "command: openshift-install create manifests; or with no account, " +
	"manifestlint repeat --offline -n 1 -c install-config.yaml --keep out"

// Bugs returns the findings in the form in which the evidence and --keep store them.
func (h *Result) Bugs() []evidence.Bug {
	var bugs []evidence.Bug
	for _, f := range h.Findings {
		description := report.CompactText(f.card())
		bugs = append(bugs, evidence.Bug{Name: f.Name, Description: description, InstallConfig: f.Config, ComparedWith: f.ComparedWith})
	}
	return bugs
}

// card presents the finding so that it can be pasted into a bug report.
func (f Finding) card() report.Card {
	where := fmt.Sprintf(" on %s, with %s in %s", f.Series, f.Setting, f.Place)
	if f.Setting == PlainSetting {
		where = fmt.Sprintf(" on %s, with the plain config", f.Series)
	}
	var items []report.Item
	if f.Message != f.Got {
		items = append(items, report.Item{Sentence: f.Message})
	}
	if len(f.Also) > 0 {
		items = append(items, report.Item{Sentence: "the same goes for " + strings.Join(f.Also, ", ")})
	}
	if f.Interrupted {
		items = append(items, report.Item{Sentence: "the run was interrupted before this could be confirmed"})
	}
	if f.Intermittent {
		items = append(items, report.Item{Sentence: "this happened only once, so it may take several runs to reproduce"})
	}
	items = append(items, report.Item{Sentence: "install-config.yaml:", Details: splitLines(f.Config)})
	if f.ComparedWith != "" {
		removed := linesOnlyIn(f.Config, f.ComparedWith, "- ")
		added := linesOnlyIn(f.ComparedWith, f.Config, "+ ")
		items = append(items, report.Item{Sentence: "compared with a config that differs so:", Details: slices.Concat(removed, added)})
	}
	items = append(items,
		report.Item{Sentence: howToGenerate},
		report.Item{Sentence: "expected: " + f.Expected},
		report.Item{Sentence: "got: " + f.Got},
	)
	return report.Card{Severity: f.Severity, Title: f.Rule, Remark: where, Items: items}
}

func splitLines(text string) []string {
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

// linesOnlyIn returns the lines of a text that the other text lacks, each after the prefix. A repeated line counts each time.
func linesOnlyIn(text, otherText, prefix string) []string {
	unmatched := map[string]int{}
	for _, line := range splitLines(otherText) {
		unmatched[line]++
	}
	var lines []string
	for _, line := range splitLines(text) {
		if unmatched[line] > 0 {
			unmatched[line]--
		} else {
			lines = append(lines, prefix+line)
		}
	}
	return lines
}
