// Package bugreport writes, for each distinct problem that repeat found, a text from which a bug can be filed.
package bugreport

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/evidence"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/stats"
)

// A Report is one problem, in the config that shows it most often.
type Report struct {
	Finding lint.Finding
	Series  *repeat.Series
	// rounds says how many of that config's rounds have the problem, and otherConfigs are the others that have it.
	rounds       stats.Count
	otherConfigs []string

	// smallest is the shrunk config, redacted, and triggers are its settings that the problem needs. See [Report.Shrink].
	smallest string
	triggers []string
}

// For returns a report for each distinct problem of some severity or a higher one, the most severe first.
func For(result *checker.Result, generated []*repeat.Series, lowest lint.Severity) []*Report {
	seriesByID := map[string]*repeat.Series{}
	for _, series := range generated {
		seriesByID[series.ID] = series
	}
	var findings []lint.Finding
	for _, finding := range findingsOf(result) {
		if finding.Severity >= lowest && seriesByID[finding.Series] != nil {
			findings = append(findings, finding)
		}
	}

	var reports []*Report
	for _, ofProblem := range report.GroupBy(findings, keyOf) {
		var best *Report
		var configs []string
		for _, inConfig := range report.GroupBy(ofProblem, func(f lint.Finding) string { return f.Series }) {
			series := seriesByID[inConfig[0].Series]
			candidate := &Report{Finding: inConfig[0], Series: series, rounds: countRounds(inConfig, series)}
			configs = append(configs, series.ID)
			if best == nil || candidate.rate() > best.rate() {
				best = candidate
			}
		}
		best.otherConfigs = slices.DeleteFunc(configs, func(id string) bool { return id == best.Series.ID })
		reports = append(reports, best)
	}
	slices.SortStableFunc(reports, func(a, b *Report) int { return cmp.Compare(b.Finding.Severity, a.Finding.Severity) })
	return reports
}

// findingsOf returns a result's findings, and those of the rounds in which the installer failed.
func findingsOf(result *checker.Result) []lint.Finding {
	findings := slices.Clone(result.Findings)
	for _, failure := range result.Failures {
		findings = append(findings, failure.Finding)
	}
	return findings
}

// keyOf returns a key that is equal for one problem in any config, master or zone.
func keyOf(finding lint.Finding) lint.Key {
	key := report.ProblemKeyOf(finding)
	key.Subject = lint.WithoutIndexOrZone(key.Subject)
	key.Field += finding.Cause
	return key
}

func countRounds(findings []lint.Finding, series *repeat.Series) stats.Count {
	runs := max(len(series.Generations), 1)
	if variants := findings[0].Variants; len(variants) > 0 {
		return stats.Count{Hits: runs - len(variants[0].Generations), Samples: runs}
	}
	rounds := map[string]bool{}
	for _, finding := range findings {
		if finding.Generation == "" {
			return stats.Count{Hits: runs, Samples: runs}
		}
		if !slices.Contains(series.Copies, finding.Generation) {
			rounds[finding.Generation] = true
		}
	}
	if checker.IsAboutFailure(findings[0].Rule) {
		runs = len(series.Generations) + len(rounds)
	}
	return stats.Count{Hits: max(len(rounds), 1), Samples: runs}
}

func (r *Report) rate() float64 { return float64(r.rounds.Hits) / float64(r.rounds.Samples) }

// Card presents the report. The flags are those that a command needs, besides the config, to repeat the run.
func (r *Report) Card(flags []string) report.Card {
	f := r.Finding
	got := report.Item{Sentence: "got: " + f.Message, Subjects: 1, Related: f.Related, Variants: f.Variants}
	if f.File != "" {
		got.Locations = append(got.Locations, f.Location)
	}
	items := []report.Item{got, {Sentence: "expected: " + expectationOf(f)}}
	items = append(items, report.Item{Sentence: fmt.Sprintf("how often: %d of %s", r.rounds.Hits, report.Plural(r.rounds.Samples, "run"))})
	if len(r.otherConfigs) > 0 {
		items = append(items, report.Item{Sentence: "also in " + report.Abridge(r.otherConfigs, ", ", report.MaxListed)})
	}
	if f.KnownBug != "" {
		items = append(items, report.Item{Sentence: "this matches the known installer bug " + f.KnownBug})
	}
	heading := "install-config.yaml:"
	if r.smallest != "" {
		heading = "install-config.yaml, shrunk to what the problem needs:"
		items = append(items, report.Item{Sentence: "triggered by: " + cmp.Or(strings.Join(r.triggers, ", "), "no optional setting")})
	}
	items = append(items,
		report.Item{Sentence: heading, Details: strings.Split(strings.TrimSuffix(r.config(), "\n"), "\n")},
		report.Item{Sentence: "installer: " + report.DescribeInstaller(r.Series.Run)},
		report.Item{Sentence: "to reproduce: " + r.command(flags)},
	)
	return report.Card{Severity: f.Severity, Title: f.Rule, Remark: " in " + r.Series.ID, Items: items}
}

func expectationOf(finding lint.Finding) string {
	switch {
	case checker.IsAboutFailure(finding.Rule):
		return "valid manifests, or a validation error that says what to correct"
	case len(finding.Variants) > 0:
		return "the same manifests in every run"
	default:
		return "manifests that pass " + finding.Rule
	}
}

func (r *Report) config() string { return cmp.Or(r.smallest, r.Series.InstallConfig) }

// command returns one that runs the report's config alone.
func (r *Report) command(flags []string) string {
	run := r.Series.Run
	config := []string{"-c", run.Config}
	if r.Series.IsBuiltIn {
		config = []string{"--matrix", r.Series.ID}
	}
	return report.ShellCommand("manifestlint repeat", slices.Concat([]string{"--installer", run.Installer}, config, flags)...)
}

// ForEvidence returns the reports in the form in which the artifact directory stores them.
func ForEvidence(reports []*Report, flags []string) []evidence.Bug {
	var bugs []evidence.Bug
	for i, r := range reports {
		name := fmt.Sprintf("bug-%d-%s", i+1, r.Finding.Rule)
		bugs = append(bugs, evidence.Bug{Name: name, Description: report.CompactText(r.Card(flags)), InstallConfig: r.config()})
	}
	return bugs
}
