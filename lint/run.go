package lint

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/parallel"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// Settings are the user's choices that affect how rules run on one input.
type Settings struct {
	// Ignores are those of the config file's entries that apply to this input's series.
	Ignores []Ignore
	// AcceptsNew lowers each finding that has [Finding.MayBeNew] to info.
	AcceptsNew bool
	// InstallerPolicies are files, none of them empty, with the IAM policies of the identity that installs.
	InstallerPolicies [][]*manifest.Object
}

// An Outcome is what one rule made of one input.
type Outcome struct {
	Status   Status
	Findings []Finding
	Ignored  []IgnoredFinding
	// Skips are the reasons why something was not checked. A rule that failed may have some too.
	Skips []manifest.Reason
	// Problems fail the run.
	Problems   []manifest.Problem
	Unanswered []Unanswered
	// ReadPolicies is set if the rule asked for the installer's policies.
	ReadPolicies bool
	// Applies is set if the input is a generation whose platform has what the rule compares.
	Applies bool
}

// A Status sums up an [Outcome].
type Status uint8

// The statuses.
const (
	// NotApplicable means that the input has nothing for the rule to check.
	NotApplicable Status = iota
	Passed
	Skipped
	Failed
)

// Unanswered says why the dump of a cluster cannot answer the question that it was taken for.
type Unanswered struct{ InfraID, Message string }

// Run runs rules on one input, and returns the outcome of each, in the same order.
func Run(rules []Rule, g *cluster.Generation, settings Settings) []Outcome {
	outcomes := make([]Outcome, len(rules))
	parallel.ForEach(len(rules), func(i int) { outcomes[i] = runRule(&rules[i], g, settings) })
	return outcomes
}

func runRule(rule *Rule, g *cluster.Generation, settings Settings) Outcome {
	if !rule.RunsOn(g.Kind) {
		return Outcome{}
	}
	pass := &Pass{rule: rule, settings: settings, isRound: g.Kind.IsRound()}
	pass.run(func() { rule.Check(pass, g) })
	outcome := pass.finish()
	if g.Kind.IsGeneration() && rule.AppliesTo != nil {
		outcome.Applies = rule.AppliesTo(g.Clusters[0])
	}
	return outcome
}

// RunSeries is [Run] for the rules that compare the generations of a series.
func RunSeries(rules []Rule, series *diff.Series, settings Settings) []Outcome {
	outcomes := make([]Outcome, len(rules))
	for i := range rules {
		rule := &rules[i]
		if rule.CheckSeries == nil {
			continue
		}
		pass := &Pass{rule: rule, settings: settings}
		pass.run(func() { rule.CheckSeries(pass, series) })
		outcomes[i] = pass.finish()
	}
	return outcomes
}

// OutcomeOf returns the outcome of a rule that the caller has checked itself, by running the installer.
// It applies the rule's severity and the ignores to the findings, of which there may be none.
func OutcomeOf(rule *Rule, findings []Finding, settings Settings) Outcome {
	pass := &Pass{rule: rule, settings: settings, isRound: true}
	pass.Checked()
	for _, finding := range findings {
		pass.Report(finding)
	}
	return pass.finish()
}

// CatchPanic runs work, and returns a problem that names the culprit if it panics. Otherwise it returns nil.
func CatchPanic(culprit string, work func()) (problem *manifest.Problem) {
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		redacted, _ := secret.Redact(fmt.Sprint(cause))
		message := fmt.Sprintf("%s crashed, which is a bug in it: %.300s", culprit, redacted)
		problem = &manifest.Problem{Kind: manifest.ProblemCrash, Message: message}
	}()
	work()
	return nil
}
