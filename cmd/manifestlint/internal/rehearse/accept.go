package rehearse

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// This file writes the ignore entries with which a pull request accepts its own regressions.

// acceptSection has the text to paste for every regression that fails the run, or is a warning.
func (b viewBuilder) acceptSection() report.Section {
	var regressions []*Entry
	for _, e := range b.outcome.Regressions {
		if e.Severity >= lint.Warning || b.source.ShowsAsFailure(e.Severity) {
			regressions = append(regressions, e)
		}
	}
	return report.Section{Heading: "to accept an intended change, add its entry to .manifestlint.yaml in the pull request", Lines: ignoreLines(regressions)}
}

// ignoreLines returns a config file that ignores some entries. A failure is ignored only for its own configs, since it has no field to narrow it down.
func ignoreLines(entries []*Entry) []string {
	var everywhere []string
	var labels []string
	byLabel := map[string][]string{}
	for _, e := range entries {
		for _, entry := range ignoreEntries(e) {
			if !checker.IsAboutFailure(e.Rule) {
				everywhere = report.AppendNew(everywhere, entry)
				continue
			}
			for _, label := range e.Series {
				labels = report.AppendNew(labels, label)
				byLabel[label] = report.AppendNew(byLabel[label], entry)
			}
		}
	}

	var lines []string
	if len(everywhere) > 0 {
		lines = append(lines, "ignore:")
	}
	for _, entry := range everywhere {
		lines = append(lines, "- "+entry)
	}
	if len(labels) > 0 {
		lines = append(lines, "series:")
	}
	for _, label := range labels {
		lines = append(lines, fmt.Sprintf("  %q: {ignore: [%s]}", label, strings.Join(byLabel[label], ", ")))
	}
	return lines
}

// ignoreEntries returns the entries, in YAML's flow style, that cover every finding of one regression.
func ignoreEntries(e *Entry) []string {
	var entries []string
	for _, finding := range e.findings {
		entry := "{rule: " + finding.Rule
		// Which master, zone or list item has a problem may change from run to run.
		field := beforeFirstIndex(finding.Field)
		if field == "" || lint.WithoutIndexOrZone(finding.Subject) == finding.Subject {
			entry += fmt.Sprintf(", subject: %q", finding.Subject)
		}
		if field != "" {
			entry += fmt.Sprintf(", field: %q", field)
		}
		entries = append(entries, entry+`, reason: "intended"}`)
	}
	slices.Sort(entries)
	return slices.Compact(entries)
}

var listIndex = regexp.MustCompile(`\[\d*\]`)

func beforeFirstIndex(field string) string { return listIndex.Split(field, 2)[0] }
