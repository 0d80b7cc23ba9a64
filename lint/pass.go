package lint

import (
	"cmp"
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Pass is one rule's run over one input or series. If the rule calls none of its methods, it is not applicable.
type Pass struct {
	rule     *Rule
	settings Settings
	isRound  bool
	checked  bool
	outcome  Outcome
}

// InstallerPolicies returns the objects of each file in [Settings.InstallerPolicies].
func (p *Pass) InstallerPolicies() [][]*manifest.Object {
	p.outcome.ReadPolicies = true
	return p.settings.InstallerPolicies
}

// Checked records that known values were compared.
func (p *Pass) Checked() { p.checked = true }

// Skip records that the rule's subject is there, and that some of it could not be checked.
func (p *Pass) Skip(reason manifest.Reason) {
	if !slices.Contains(p.outcome.Skips, reason) {
		p.outcome.Skips = append(p.outcome.Skips, reason)
	}
}

// Known reports whether every value can be checked, and calls Skip if one cannot.
func (p *Pass) Known(values ...manifest.Value) bool {
	for _, value := range values {
		if !value.IsKnown() {
			p.Skip(value.Unknown)
			return false
		}
	}
	return true
}

// Report records a finding, and fills in its rule, severity, message and advice.
func (p *Pass) Report(f Finding) {
	p.checked = true
	f.Rule = p.rule.ID
	highest := p.rule.Severity
	if p.isRound {
		highest = max(highest, p.rule.SeverityInRound)
		f.Fix = cmp.Or(f.FixInRound, p.rule.FixInRound, f.Fix)
	}
	f.Severity = min(cmp.Or(f.Severity, p.rule.DefaultSeverity, highest), highest)
	if f.MayBeNew && p.settings.AcceptsNew {
		f.Severity = Info
	}
	if f.Message == "" && f.Predicate != "" {
		f.Message = f.Subject + ": " + f.Predicate
	}
	for _, entry := range p.settings.Ignores {
		if entry.Matches(f) {
			p.outcome.Ignored = append(p.outcome.Ignored, IgnoredFinding{Finding: f, Reason: entry.Reason})
			return
		}
	}
	p.outcome.Findings = append(p.outcome.Findings, f)
}

// Reject records input that is too malformed to check, which fails the run.
func (p *Pass) Reject(at *manifest.Node, message string) {
	problem := manifest.Problem{Kind: manifest.ProblemInvalid, Position: at.Position(), Message: message}
	p.outcome.Problems = append(p.outcome.Problems, problem)
}

// Unanswered records that a cluster's dump cannot answer the question that it was taken for: where the masters run.
// The run then cannot pass, unless that cluster's generation was checked too.
func (p *Pass) Unanswered(infraID, message string) {
	p.outcome.Unanswered = append(p.outcome.Unanswered, Unanswered{InfraID: infraID, Message: message})
}

// run calls the rule. A panic there fails the run, and costs no other rule's findings.
func (p *Pass) run(check func()) {
	if crash := CatchPanic("the rule "+p.rule.ID, check); crash != nil {
		p.Skip("the rule crashed")
		p.outcome.Problems = append(p.outcome.Problems, *crash)
	}
}

func (p *Pass) finish() Outcome {
	switch {
	case len(p.outcome.Findings) > 0:
		p.outcome.Status = Failed
	case len(p.outcome.Skips) > 0:
		p.outcome.Status = Skipped
	case p.checked:
		p.outcome.Status = Passed
	}
	return p.outcome
}
