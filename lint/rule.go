// Package lint runs rules over installer output. It knows no rule itself.
package lint

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Severity says how much a finding matters.
type Severity int

// The severities, in rising order.
const (
	Info Severity = iota + 1
	Warning
	Error
)

var severityNames = []string{"info", "warning", "error"}

func (s Severity) String() string {
	if s < Info || s > Error {
		return ""
	}
	return severityNames[s-1]
}

// MarshalText gives the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name.
func (s *Severity) UnmarshalText(name []byte) error {
	index := slices.Index(severityNames, string(name))
	if index < 0 {
		return fmt.Errorf("unknown severity %q; use error, warning or info", name)
	}
	*s = Severity(index + 1)
	return nil
}

// A Rule is one check, with its documentation. It has either Check or CheckSeries.
type Rule struct {
	ID string
	// Summary says what is wrong when the rule fails, Why what harm follows, and Fix what to do.
	Summary, Why, Fix string
	// Notes give the limits of the rule. Only the reference shows them.
	Notes string
	// Severity is a ceiling, which a finding may lower.
	Severity Severity
	// Auxiliary marks a rule that can pass without having seen a machine, a policy or the like.
	// Its pass alone does not make a run a success.
	Auxiliary bool
	// BeforeRounds marks a rule that repeat runs once on each install-config, and not on its rounds.
	BeforeRounds bool

	// Check runs on each generation, and once on the loose input. It must be safe for concurrent use.
	Check func(*Pass, *cluster.Generation)
	// CheckSeries runs on each series of two or more generations.
	CheckSeries func(*Pass, *Series)
}

// A Pass is one rule's run over one generation or series. If the rule calls none of its methods,
// it is not applicable.
type Pass struct {
	rule     *Rule
	options  *Options
	checked  bool
	skips    []string
	findings []Finding
	problems []Problem
}

// InstallerPolicies gives the objects of each file in [Options.InstallerPolicies].
func (p *Pass) InstallerPolicies() [][]*manifest.Object { return p.options.InstallerPolicies }

// Checked records that known values were compared.
func (p *Pass) Checked() { p.checked = true }

// Skip records that the rule's subject is there, and that some of it could not be judged.
// The reason should read the same in every generation.
func (p *Pass) Skip(reason string) {
	if !slices.Contains(p.skips, reason) {
		p.skips = append(p.skips, reason)
	}
}

// Known reports whether every value can be judged, and calls Skip if one cannot.
func (p *Pass) Known(values ...cluster.Value) bool {
	for _, value := range values {
		if value.Unknown != "" {
			p.Skip(value.Unknown)
			return false
		}
	}
	return true
}

// Report records a finding. The engine fills in its rule, series and generation.
func (p *Pass) Report(f Finding) {
	if f.Rule = p.rule.ID; f.Severity == 0 || f.Severity > p.rule.Severity {
		f.Severity = p.rule.Severity
	}
	p.findings = append(p.findings, f)
}

// Refuse records input that is too malformed to check, which fails the run.
func (p *Pass) Refuse(at *manifest.Node, message string) {
	p.problems = append(p.problems, Problem{Kind: ProblemInvalid, Position: at.Position(), Message: message})
}
