package hunt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/evidence"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

const howToGenerate = `run "openshift-install create manifests" or, without a cloud account, ` +
	`"manifestlint repeat --offline -n 1 -c install-config.yaml --keep out"`

// Bugs returns the findings in the form in which the evidence and --keep store them.
func (h *Result) Bugs() []evidence.Bug {
	var bugs []evidence.Bug
	for _, f := range h.Findings {
		card := f.standaloneCard()
		card.Items = append(card.Items, report.Item{Sentence: "installer: " + report.DescribeInstaller(h.Checked.Series[0].Run)})
		description := report.CompactText(card)
		bugs = append(bugs, evidence.Bug{Name: f.Name, Description: description, InstallConfig: f.Config, ComparedWith: f.ComparedWith})
	}
	return bugs
}

// standaloneCard presents the finding so that it can be pasted into a bug report.
func (f Finding) standaloneCard() report.Card {
	card := f.card()
	card.Items = append(card.Items, report.Item{Sentence: "to reproduce: " + howToGenerate})
	return card
}

// card presents the finding and its install-config. It leaves out the command, which is the same for every finding.
func (f Finding) card() report.Card {
	where := fmt.Sprintf(" on %s, with %s in %s", f.Series, f.Setting, f.Place)
	if f.Setting == PlainSetting {
		where = fmt.Sprintf(" on %s, with the minimal install-config", f.Series)
	}
	items := []report.Item{f.messageItem()}
	if len(f.Also) > 0 {
		items = append(items, report.Item{Sentence: "also affects " + strings.Join(f.Also, ", ")})
	}
	if f.Interrupted {
		items = append(items, report.Item{Sentence: "the hunt was interrupted before a second run could confirm this"})
	}
	if f.Intermittent {
		items = append(items, report.Item{Sentence: "this happened only once, so it may take several runs to reproduce"})
	}
	items = append(items, report.Item{Sentence: "expected: " + f.Expected})
	if f.Got != f.Message {
		items = append(items, report.Item{Sentence: "got: " + f.Got})
	}
	items = append(items, report.Item{Sentence: "install-config.yaml:", Details: splitLines(f.Config)})
	if f.ComparedWith != "" {
		removed := linesOnlyIn(f.Config, f.ComparedWith, "- ")
		added := linesOnlyIn(f.ComparedWith, f.Config, "+ ")
		const heading = "compared with the output for the same install-config with this change:"
		items = append(items, report.Item{Sentence: heading, Details: slices.Concat(removed, added)})
	}
	return report.Card{Severity: f.Severity, Title: f.Rule, Remark: where, Items: items}
}

// messageItem returns the finding's message, with its places in the generated files if a rule found it there.
func (f Finding) messageItem() report.Item {
	item := report.Item{Sentence: f.Message, Subjects: 1, Related: f.Related}
	if f.File != "" {
		item.Locations = []manifest.Location{f.Location}
	}
	return item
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
