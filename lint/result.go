package lint

import (
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Result is all that a run found. Its slices are never nil, and their order is stable.
type Result struct {
	Series []*Series `json:"series"`
	// SkippedSeries are the built-in configs that the installer cannot run.
	SkippedSeries []SkippedSeries `json:"skippedSeries"`
	Generations   []Generation    `json:"generations"`
	// RunningMasters are those of the dumps.
	RunningMasters []RunningMaster `json:"runningMasters"`
	Findings       []Finding       `json:"findings"`
	// Ignored findings count for nothing else. UnusedIgnores matched none.
	Ignored       []IgnoredFinding `json:"ignored"`
	UnusedIgnores []Ignore         `json:"unusedIgnores"`
	Rules         []Tally          `json:"rules"`
	// Errors say what could not be checked. A result that has any is not a pass.
	Errors []manifest.Problem `json:"errors"`
	// IgnoredFiles were met in a search, outside any generation, and could not be used.
	IgnoredFiles []manifest.Problem `json:"ignoredFiles"`
	// LooseObjects counts the objects that are in no generation.
	LooseObjects int `json:"looseObjects"`
	// WithoutSchema counts, by kind, the objects that were read and could not be validated.
	WithoutSchema map[string]int `json:"withoutSchema"`
	// LooseEvidence is nil unless evidence was asked for.
	LooseEvidence *Evidence `json:"-"`
	// UnusedPolicies is set if installer policies were given, and the rules that read them had nothing to judge.
	UnusedPolicies bool `json:"-"`
}

// A SkippedSeries is a built-in config that was not checked, and why.
type SkippedSeries struct {
	Series string `json:"series"`
	Reason string `json:"reason"`
}

// A Tally counts a rule's outcomes: one for each generation, for the loose input, or for each series.
type Tally struct {
	ID      string `json:"id"`
	Passed  int    `json:"passed"`
	Failed  int    `json:"failed"`
	Skipped int    `json:"skipped"`
	// Skips also counts the reasons given where the rule failed as well.
	Skips []Skip `json:"skips"`
}

// A Skip is one reason why a rule could not judge something.
type Skip struct {
	Reason manifest.Reason `json:"reason"`
	Count  int             `json:"count"`
}
