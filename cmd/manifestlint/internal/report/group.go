package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// A ruleGroup is the findings of one rule at one severity.
type ruleGroup struct {
	rule     lint.Rule
	severity lint.Severity
	// series is nil for standalone input, and for a group that covers all series.
	series *checker.Series
	spread
	entries []*entry
}

// An entry is one problem, however many generations and subjects show it.
type entry struct {
	// findings has the first finding of each subject.
	findings []lint.Finding
	spread
}

// A spread says where something was found: in which generations of one series, or in which configs of several.
type spread struct {
	generations []string
	configs     []string
}

// An occurrence is a finding, numbered among those of its generation that have the same key.
// The number keeps them apart, so that none hides another.
type occurrence struct {
	finding *lint.Finding
	number  int
}

type groupKey struct {
	rule     string
	severity lint.Severity
}

type entryKey struct {
	finding lint.Key
	number  int
}

func (o occurrence) groupKey() groupKey {
	return groupKey{rule: o.finding.Rule, severity: o.finding.Severity}
}

func (o occurrence) entryKey() entryKey {
	return entryKey{finding: o.finding.Key().AnyKind(), number: o.number}
}

// groupFindings groups findings so that each problem is stated once, the most severe first.
// The series is nil if the findings are those of standalone input, or of all series.
func (s *RunFacts) groupFindings(findings []lint.Finding, series *checker.Series) []*ruleGroup {
	var groups []*ruleGroup
	for _, ofRule := range GroupBy(numberFindings(findings), occurrence.groupKey) {
		first := ofRule[0].finding
		group := &ruleGroup{rule: s.Rule(first.Rule), severity: first.Severity, series: series, spread: spreadOf(ofRule, series)}
		var entries []*entry
		for _, same := range GroupBy(ofRule, occurrence.entryKey) {
			entries = append(entries, &entry{findings: []lint.Finding{*same[0].finding}, spread: spreadOf(same, series)})
		}
		group.entries = mergeSubjects(entries)
		groups = append(groups, group)
	}
	slices.SortStableFunc(groups, func(a, b *ruleGroup) int { return cmp.Compare(b.severity, a.severity) })
	return groups
}

// numberFindings returns the occurrence of each finding. The findings of one generation must be adjacent.
func numberFindings(findings []lint.Finding) []occurrence {
	occurrences := make([]occurrence, len(findings))
	seen := map[lint.Key]int{}
	for i := range findings {
		finding := &findings[i]
		if i > 0 && !inSameGeneration(finding, &findings[i-1]) {
			clear(seen)
		}
		key := finding.Key().AnyKind()
		occurrences[i] = occurrence{finding: finding, number: seen[key]}
		seen[key]++
	}
	return occurrences
}

func inSameGeneration(a, b *lint.Finding) bool {
	return a.Series == b.Series && a.Generation == b.Generation
}

// spreadOf returns the generations of a series that have the findings, or their configs if the series is nil.
// A generation that is a copy of another does not count.
func spreadOf(occurrences []occurrence, series *checker.Series) spread {
	var generations, configs []string
	for _, o := range occurrences {
		f := o.finding
		if series == nil && f.Series != "" {
			configs = append(configs, f.Series)
		}
		if series != nil && f.Generation != "" && !slices.Contains(series.Copies, f.Generation) {
			generations = append(generations, f.Generation)
		}
	}
	return spread{generations: slices.Compact(generations), configs: slices.Compact(configs)}
}

// mergeSubjects joins the entries that say the same thing about different subjects, in the same generations or configs.
func mergeSubjects(entries []*entry) []*entry {
	var merged []*entry
	byStatement := map[string]*entry{}
	for _, e := range entries {
		finding := e.findings[0]
		statement := strings.Join(slices.Concat([]string{finding.Predicate}, e.generations, e.configs), "\x00")
		earlier := byStatement[statement]
		if finding.Predicate != "" && earlier != nil && earlier.findings[0].Subject != finding.Subject {
			earlier.findings = append(earlier.findings, finding)
			continue
		}
		byStatement[statement] = e
		merged = append(merged, e)
	}
	return merged
}
