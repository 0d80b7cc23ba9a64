// Package report writes results, with one file for each format.
package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// A Report is a result, with what is needed to present it.
type Report struct {
	Result      *checker.Result
	Rules       []lint.Rule
	ToolVersion string
	ExitCode    int
	FailOn      lint.Severity
	// Command is a shell command that reproduces the run.
	Command                 string
	JUnitSuite, JUnitPrefix string
	Settings                Settings
	// Rerun and Attachments, which are by series, go into the evidence.
	Rerun       Rerun
	Attachments map[string]*Attachments

	// These are built on first use, so that a report on many series takes linear time.
	findingsBySeries    map[string][]lint.Finding
	generationsBySeries map[string][]checker.Generation
}

// Settings say which config file a run used. It can turn a failure into a pass, so every report names it.
type Settings struct {
	ConfigFile    string   `json:"configFile,omitempty"`
	DisabledRules []string `json:"disabledRules,omitempty"`
}

// lines describes the settings in one line, or in none if there was no config file.
func (s Settings) lines() []string {
	if s.ConfigFile == "" {
		return nil
	}
	line := "config file: " + s.ConfigFile
	if len(s.DisabledRules) > 0 {
		line += ", which disables " + strings.Join(s.DisabledRules, ", ")
	}
	return []string{line}
}

// A Document is the report of one command, in each format.
type Document interface {
	Text(colour, verbose bool) []byte
	JSON() []byte
	JUnit() []byte
	SARIF() []byte
	HTML() []byte
	evidence() evidenceFiles
}

// A Comment is a document that can also be posted on a pull request.
type Comment interface{ Markdown() []byte }

func (r *Report) ruleIndex(id string) int {
	return slices.IndexFunc(r.Rules, func(rule lint.Rule) bool { return rule.ID == id })
}

// findingsOf returns the findings of a series, or of the loose input if the id is empty.
func (r *Report) findingsOf(series string) []lint.Finding {
	if r.findingsBySeries == nil {
		r.findingsBySeries = map[string][]lint.Finding{}
		for _, finding := range r.Result.Findings {
			r.findingsBySeries[finding.Series] = append(r.findingsBySeries[finding.Series], finding)
		}
	}
	return r.findingsBySeries[series]
}

func (r *Report) generationsOf(series *checker.Series) []checker.Generation {
	if r.generationsBySeries == nil {
		r.generationsBySeries = map[string][]checker.Generation{}
		for _, generation := range r.Result.Generations {
			r.generationsBySeries[generation.Series] = append(r.generationsBySeries[generation.Series], generation)
		}
	}
	return r.generationsBySeries[series.ID]
}

// headline says what a series is, since a verdict holds only for that config.
func (r *Report) headline(series *checker.Series) string {
	name, parts := series.ID, []string{plural(len(series.Generations), "generation")}
	generations := r.generationsOf(series)
	if len(generations) == 1 && series.Run == nil {
		name = generations[0].Path
	}
	if len(series.Copies) > 0 {
		parts[0] += fmt.Sprintf(" (and %d more with a repeated infraID, which count as copies)", len(series.Copies))
	}
	if series.Run != nil && len(generations) < series.Run.Requested {
		parts[0] += fmt.Sprintf(" of the %d asked for", series.Run.Requested)
	}
	if len(generations) > 0 {
		first := generations[0]
		if place := strings.TrimSpace(first.Platform + " " + first.Region); place != "" {
			parts = append(parts, place)
		}
		switch {
		case len(first.ControlPlane) == 0:
			parts = append(parts, "no machines in its control plane")
		case first.ZonesGiven == nil:
		case *first.ZonesGiven:
			parts = append(parts, "zones given in the install-config")
		default:
			parts = append(parts, "zones chosen by the installer")
		}
	}
	return name + ": " + strings.Join(parts, ", ")
}

// provenance says how repeat made a series.
func provenance(run *checker.Run) []string {
	if run == nil {
		return nil
	}
	return append([]string{fmt.Sprintf("made from %s by %s", run.Config, installerOf(run))}, conditionsOf(run)...)
}

func installerOf(run *checker.Run) string {
	text := run.Installer
	if run.Version != "" {
		text += fmt.Sprintf(", version %q", run.Version)
	}
	if run.SHA256 != "" {
		text += fmt.Sprintf(", SHA-256 %.12s", run.SHA256)
	}
	return text
}

func conditionsOf(run *checker.Run) (lines []string) {
	if run.Offline {
		lines = append(lines, fmt.Sprintf("offline: a stand-in answered the cloud's calls, with --seed %d, so this shows the installer's own logic, "+
			"and not a real account's zones, offerings or quotas", *run.Seed))
	}
	if len(run.Denied) > 0 {
		lines = append(lines, "denied on request: "+strings.Join(run.Denied, ", "))
	}
	return append(lines, remarksOn(run)...)
}

// remarksOn gives what may differ between the series of one run.
func remarksOn(run *checker.Run) []string {
	lines := slices.Clone(run.Notes)
	if len(run.UnknownCalls) > 0 {
		lines = append(lines, "the stand-in has no answer to these calls, and refused them: "+strings.Join(run.UnknownCalls, ", "))
	}
	return lines
}

// assurance claims what a clean series shows, and no more.
func assurance(series *checker.Series) string {
	switch {
	case series.CouldMiss == 0:
		return ""
	case len(series.Generations) == 1:
		return "No errors. One generation cannot rule out a fault that strikes only some runs; repeat can."
	}
	return fmt.Sprintf("No errors. %d clean generations rule out, at 95%%, a fault that strikes more than %s%% of runs with this config.",
		len(series.Generations), percent(series.CouldMiss))
}

func (r *Report) exitWord() string {
	return []string{"passed", "failed", "could not check everything", "could not finish"}[r.ExitCode]
}

// verdict is the report in one line.
func (r *Report) verdict() string {
	counts := map[lint.Severity]int{}
	for _, finding := range r.Result.Findings {
		counts[finding.Severity]++
	}
	checked := 0
	for _, tally := range r.Result.Rules {
		checked += min(tally.Passed+tally.Failed, 1)
	}
	word := r.exitWord()
	if len(r.Result.Findings) == 0 && r.ExitCode != 0 {
		return word
	}
	ignored := ""
	if len(r.Result.Ignored) > 0 {
		ignored = fmt.Sprintf(", %d ignored", len(r.Result.Ignored))
	}
	return fmt.Sprintf("%s: %s, %s, %d info%s; %s checked", word,
		plural(counts[lint.Error], "error"), plural(counts[lint.Warning], "warning"), counts[lint.Info], ignored, plural(checked, "rule"))
}

func plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

func percent(share float64) string {
	if share > 0 && share < 0.01 || share < 1 && share > 0.99 {
		return fmt.Sprintf("%.2f", share*100)
	}
	return fmt.Sprintf("%.0f", share*100)
}
