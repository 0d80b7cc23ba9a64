package report

import (
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/baseline"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// A RunFacts is what a document is built from: a result, and the facts of the run that produced it.
type RunFacts struct {
	Result      *checker.Result
	Rules       []lint.Rule
	ToolVersion string
	ExitCode    int
	FailOn      lint.Severity
	// RanInstaller is set for a command that generates its own input.
	RanInstaller bool
	// Command is a shell command that reproduces the run.
	Command     string
	JUnitSuite  string
	JUnitPrefix string
	Settings    Settings
	// Baseline is nil without --baseline. The result then lacks the findings that it knows.
	Baseline *baseline.Comparison

	// These are built on first use, so that a report on many series takes linear time.
	findingsBySeries    map[string][]lint.Finding
	generationsBySeries map[string][]checker.GenerationSummary
}

// Settings say which config file and baseline a run used. They can turn a failure into a pass, so every report names them.
type Settings struct {
	ConfigFile    string   `json:"configFile,omitempty"`
	DisabledRules []string `json:"disabledRules,omitempty"`
	BaselineFile  string   `json:"baselineFile,omitempty"`
}

// Notes returns a note for each file that was used.
func (s Settings) Notes() []Note {
	var notes []Note
	if s.ConfigFile != "" {
		text := "config file: " + s.ConfigFile
		if len(s.DisabledRules) > 0 {
			text += ", which disables " + strings.Join(s.DisabledRules, ", ")
		}
		notes = append(notes, Note{Text: text})
	}
	if s.BaselineFile != "" {
		notes = append(notes, Note{Text: "baseline: " + s.BaselineFile})
	}
	return notes
}

// NewDocument returns a document with the fields that every command fills in the same way.
// The caller adds the verdict, the views, the cases and the JSON.
func (s *RunFacts) NewDocument(layout Layout) *Document {
	return &Document{
		Layout:      layout,
		ExitCode:    s.ExitCode,
		Problems:    s.Result.Errors,
		SuiteName:   s.JUnitSuite,
		CasePrefix:  s.JUnitPrefix,
		Findings:    s.Result.Findings,
		Rules:       s.Rules,
		Notices:     s.notices(),
		ToolVersion: s.ToolVersion,
		Command:     s.Command,
		News:        s.news(),
	}
}

func (s *RunFacts) notices() []string {
	var notices []string
	for _, series := range s.Result.Series {
		for _, line := range provenance(series.Run) {
			notices = append(notices, series.ID+": "+line)
		}
	}
	for _, note := range s.Settings.Notes() {
		notices = append(notices, note.String())
	}
	for _, skipped := range s.Result.SkippedSeries {
		notices = append(notices, skipped.Series+" was skipped: "+skipped.Reason)
	}
	return notices
}

var exitCodeWords = []string{"passed", "failed", "could not check everything", "could not finish"}

// ExitWords returns the meaning of the exit code, with which a verdict starts.
func (s *RunFacts) ExitWords() string {
	return exitCodeWords[s.ExitCode]
}

// IgnoredCount returns the part of a verdict that counts the ignored problems. It is empty if there are none.
func (s *RunFacts) IgnoredCount() string {
	if len(s.Result.Ignored) == 0 {
		return ""
	}
	var findings []lint.Finding
	for _, ignored := range s.Result.Ignored {
		findings = append(findings, ignored.Finding)
	}
	counts := countProblems(findings)
	return fmt.Sprintf(", %d ignored", counts[lint.Error]+counts[lint.Warning]+counts[lint.Info])
}

// ShowsAsFailure reports whether a finding of the severity fails a test case.
// An error always does, so that a run with --fail-on never still shows what is broken.
func (s *RunFacts) ShowsAsFailure(severity lint.Severity) bool {
	return severity >= min(s.FailOn, lint.Error)
}

// Rule returns the enabled rule with the id. If there is none, it returns a rule that has only the id.
func (s *RunFacts) Rule(id string) lint.Rule {
	for i := range s.Rules {
		if s.Rules[i].ID == id {
			return s.Rules[i]
		}
	}
	return lint.Rule{ID: id}
}

// findingsOf returns the findings of a series, or of the standalone input if the id is empty.
func (s *RunFacts) findingsOf(seriesID string) []lint.Finding {
	if s.findingsBySeries == nil {
		s.findingsBySeries = map[string][]lint.Finding{}
		for _, finding := range s.Result.Findings {
			s.findingsBySeries[finding.Series] = append(s.findingsBySeries[finding.Series], finding)
		}
	}
	return s.findingsBySeries[seriesID]
}

func (s *RunFacts) generationsOf(series *checker.Series) []checker.GenerationSummary {
	if s.generationsBySeries == nil {
		s.generationsBySeries = map[string][]checker.GenerationSummary{}
		for _, generation := range s.Result.Generations {
			s.generationsBySeries[generation.Series] = append(s.generationsBySeries[generation.Series], generation)
		}
	}
	return s.generationsBySeries[series.ID]
}
