package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// A Pass is one rule's run over one generation or series. If the rule calls none of its methods,
// it is not applicable.
type Pass struct {
	rule         *Rule
	options      *Options
	isFresh      bool
	checked      bool
	readPolicies bool
	skips        []manifest.Reason
	findings     []Finding
	problems     []manifest.Problem
	unanswered   []unanswered
}

// unanswered says why the input cannot answer what it was given for, about one cluster.
type unanswered struct{ infraID, message string }

// InstallerPolicies gives the objects of each file in [Options.InstallerPolicies].
func (p *Pass) InstallerPolicies() [][]*manifest.Object {
	p.readPolicies = true
	return p.options.InstallerPolicies
}

// Checked records that known values were compared.
func (p *Pass) Checked() { p.checked = true }

// Skip records that the rule's subject is there, and that some of it could not be judged.
// The reason should read the same in every generation.
func (p *Pass) Skip(reason manifest.Reason) {
	if !slices.Contains(p.skips, reason) {
		p.skips = append(p.skips, reason)
	}
}

// Known reports whether every value can be judged, and calls Skip if one cannot.
func (p *Pass) Known(values ...manifest.Value) bool {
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
	f.Rule = p.rule.ID
	ceiling := p.rule.Severity
	if p.isFresh {
		ceiling = max(ceiling, p.rule.WhenFresh)
	}
	f.Severity = min(cmp.Or(f.Severity, p.rule.Usual, ceiling), ceiling)
	if f.Message == "" && f.Predicate != "" {
		f.Message = f.Subject + ": " + f.Predicate
	}
	p.findings = append(p.findings, f)
}

// Reject records input that is too malformed to check, which fails the run.
func (p *Pass) Reject(at *manifest.Node, message string) {
	p.problems = append(p.problems, manifest.Problem{Kind: manifest.ProblemInvalid, Position: at.Position(), Message: message})
}

// Unanswered records that a cluster's dump cannot answer the question that it was taken for. The run then cannot pass,
// unless that cluster's generation was checked too.
func (p *Pass) Unanswered(infraID, message string) {
	p.unanswered = append(p.unanswered, unanswered{infraID, message})
}

// run calls the rule. A panic there fails the run, and costs no other rule's findings.
func (p *Pass) run(check func()) {
	if problem := catchPanic("the rule "+p.rule.ID, check); problem != nil {
		p.Skip("the rule crashed")
		p.problems = append(p.problems, *problem)
	}
}

func catchPanic(what string, work func()) (problem *manifest.Problem) {
	defer func() {
		if cause := recover(); cause != nil {
			said, _ := secret.Redact(fmt.Sprint(cause))
			problem = &manifest.Problem{Kind: manifest.ProblemCrash, Message: fmt.Sprintf("%s crashed, which is a bug in it: %.300s", what, said)}
		}
	}()
	work()
	return nil
}
