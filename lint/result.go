package lint

import (
	"errors"
	"math"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Result is all that a run found. Its slices are never nil, and their order is stable.
type Result struct {
	Series      []*Series    `json:"series"`
	Generations []Generation `json:"generations"`
	Findings    []Finding    `json:"findings"`
	// Ignored findings count for nothing else. UnusedIgnores matched none.
	Ignored       []IgnoredFinding `json:"ignored"`
	UnusedIgnores []Ignore         `json:"unusedIgnores"`
	Rules         []Tally          `json:"rules"`
	// Errors say what could not be checked. A result that has any is not a pass.
	Errors []Problem `json:"errors"`
	// IgnoredFiles were met in a search, outside any generation, and could not be used.
	IgnoredFiles []Problem `json:"ignoredFiles"`
	// LooseObjects counts the objects that are in no generation.
	LooseObjects int `json:"looseObjects"`
}

// A Generation sums up one installer run.
type Generation struct {
	Path     string `json:"path"`
	Series   string `json:"series"`
	Platform string `json:"platform,omitempty"`
	Region   string `json:"region,omitempty"`
	InfraID  string `json:"infraID,omitempty"`
	// ZonesGiven says whether the install-config names the control plane's zones. It is nil if unknown.
	ZonesGiven *bool `json:"zonesGiven,omitempty"`
	// CopyOf names an earlier generation with the same infraID. A copy counts in no rate.
	CopyOf         string   `json:"copyOf,omitempty"`
	ControlPlane   []Master `json:"controlPlane"`
	FailureDomains []string `json:"failureDomains"`
}

// A Master sums up one control-plane machine. What is unknown is empty.
type Master struct {
	Name         string `json:"name"`
	CAPIZone     string `json:"capiZone,omitempty"`
	MAPIZone     string `json:"mapiZone,omitempty"`
	InstanceType string `json:"instanceType,omitempty"`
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
	Reason string `json:"reason"`
	Count  int    `json:"count"`
}

// A Problem is something that kept input from being checked.
type Problem struct {
	// Kind is "read", "parse", "limit", or one of the constants below.
	Kind       string `json:"kind"`
	Series     string `json:"series,omitempty"`
	Generation string `json:"generation,omitempty"`
	manifest.Position
	Message string `json:"message"`
}

// The kinds of [Problem] that do not come from the loader.
const (
	ProblemInvalid     = "invalid"
	ProblemNothing     = "nothing-checked"
	ProblemRequire     = "require"
	ProblemInstaller   = "installer"
	ProblemTimeout     = "timeout"
	ProblemInterrupted = "interrupted"
)

// A Rate is how many generations of a series show a rule's fault, with the 95% Wilson interval.
type Rate struct {
	Rule    string  `json:"rule"`
	Failed  int     `json:"failed"`
	Samples int     `json:"samples"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
}

func newRate(rule string, failed, samples int) Rate {
	const z = 1.959964
	n, share := float64(samples), float64(failed)/float64(samples)
	centre := (share + z*z/(2*n)) / (1 + z*z/n)
	margin := z * math.Sqrt(share*(1-share)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return Rate{rule, failed, samples, round(max(centre-margin, 0)), round(min(centre+margin, 1))}
}

// missableRate is the highest rate at which a fault still leaves n runs clean one time in twenty.
func missableRate(n int) float64 { return round(1 - math.Pow(0.05, 1/float64(n))) }

func round(share float64) float64 { return math.Round(share*1e4) / 1e4 }

// ProblemOf describes an error from package manifest.
func ProblemOf(err error) Problem {
	if problem, ok := errors.AsType[*manifest.Problem](err); ok {
		return Problem{Kind: problem.Kind, Position: problem.Position, Message: problem.Message}
	}
	return Problem{Kind: ProblemInvalid, Message: err.Error()}
}
