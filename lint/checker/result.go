package checker

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Result is all that a run found. Its slices are never nil, and their order is stable.
type Result struct {
	Series []*Series `json:"series"`
	// SkippedSeries are the built-in configs that the installer cannot run.
	SkippedSeries []SkippedSeries     `json:"skippedSeries"`
	Generations   []GenerationSummary `json:"generations"`
	// RunningMasters are those of the dumps.
	RunningMasters []RunningMaster `json:"runningMasters"`
	Findings       []lint.Finding  `json:"findings"`
	// Ignored findings count for nothing else. UnusedIgnores matched none.
	Ignored       []lint.IgnoredFinding `json:"ignored"`
	UnusedIgnores []lint.Ignore         `json:"unusedIgnores"`
	Rules         []Tally               `json:"rules"`
	// Errors say what could not be checked. A result that has any is not a pass.
	Errors []manifest.Problem `json:"errors"`
	// Failures are those of the errors that the installer is to blame for.
	Failures []Failure `json:"-"`
	// IgnoredFiles were excluded; or were found in a search, outside any generation, and could not be used.
	IgnoredFiles []manifest.Problem `json:"ignoredFiles"`
	// StandaloneObjects counts the objects that are in no generation.
	StandaloneObjects int `json:"looseObjects"`
	// StandaloneSubjects names, without its infraID, each of those objects that the rules saw.
	StandaloneSubjects map[manifest.Identity]string `json:"-"`
	// TargetSummary is that of those objects.
	TargetSummary
	// WithoutSchema counts, by kind, the objects that were read and could not be validated.
	WithoutSchema map[string]int `json:"withoutSchema"`
	// StandaloneEvidence is the redacted YAML of their machines, and of those that a finding refers to. It needs [Options.KeepEvidence].
	StandaloneEvidence string `json:"-"`
	// UnusedPolicies is set if installer policies were given, and the rules that read them had nothing to check.
	UnusedPolicies bool `json:"-"`
}

// A SkippedSeries is a built-in config that was not checked, and why.
type SkippedSeries struct {
	Series string `json:"series"`
	Reason string `json:"reason"`
}
