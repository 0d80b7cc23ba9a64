package lint_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func emptyModel(kind input.Kind) *cluster.Generation {
	return cluster.New(&input.Input{Kind: kind}, cluster.Options{})
}

func runOne(rule lint.Rule, kind input.Kind, settings lint.Settings) lint.Outcome {
	return lint.Run([]lint.Rule{rule}, emptyModel(kind), settings)[0]
}

// reporting returns a rule that reports the findings on any manifests.
func reporting(findings ...lint.Finding) lint.Rule {
	check := func(p *lint.Pass, _ *cluster.Generation) {
		for _, finding := range findings {
			p.Report(finding)
		}
	}
	return lint.Rule{ID: "test", Severity: lint.Warning, On: input.Manifests, Check: check}
}

func TestARuleRunsOnlyOnItsKindsOfInput(t *testing.T) {
	rule := reporting(lint.Finding{Subject: "a"})
	rule.On = input.Generations
	for kind, want := range map[input.Kind]lint.Status{
		input.InstallDir:  lint.Failed,
		input.Round:       lint.Failed,
		input.Standalone:  lint.NotApplicable,
		input.RoundConfig: lint.NotApplicable,
	} {
		if got := runOne(rule, kind, lint.Settings{}).Status; got != want {
			t.Errorf("kind %d has the status %d, want %d", kind, got, want)
		}
	}
}

func TestAFindingIsNeverAboveItsRulesSeverity(t *testing.T) {
	for _, c := range []struct {
		name                 string
		kind                 input.Kind
		usual, inRound, sets lint.Severity
		want                 lint.Severity
	}{
		{name: "the rule's own", want: lint.Warning},
		{name: "lowered by the finding", sets: lint.Info, want: lint.Info},
		{name: "not raised by the finding", sets: lint.Error, want: lint.Warning},
		{name: "the usual one", usual: lint.Info, want: lint.Info},
		{name: "raised in a round", kind: input.Round, inRound: lint.Error, want: lint.Error},
		{name: "not raised elsewhere", kind: input.InstallDir, inRound: lint.Error, want: lint.Warning},
	} {
		rule := reporting(lint.Finding{Severity: c.sets})
		rule.DefaultSeverity = c.usual
		rule.SeverityInRound = c.inRound
		if got := runOne(rule, c.kind, lint.Settings{}).Findings[0].Severity; got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestAnIgnoreCoversOneFieldAndWhatIsBelowIt(t *testing.T) {
	rule := reporting(
		lint.Finding{Location: manifest.Location{Field: ".spec.disks[0].size"}},
		lint.Finding{Location: manifest.Location{Field: ".spec.disksPerNode"}},
	)
	outcome := runOne(rule, input.Standalone, lint.Settings{Ignores: []lint.Ignore{{Rule: "test", Field: ".spec.disks"}}})
	if len(outcome.Ignored) != 1 || len(outcome.Findings) != 1 || outcome.Findings[0].Field != ".spec.disksPerNode" {
		t.Errorf("got %+v", outcome)
	}
}

func TestRunKeepsNoState(t *testing.T) {
	rules := []lint.Rule{reporting(lint.Finding{Subject: "a", Predicate: "is wrong"})}
	g := emptyModel(input.Standalone)
	first := lint.Run(rules, g, lint.Settings{})
	if len(first[0].Findings) != 1 {
		t.Fatalf("got %+v", first)
	}
	if diff := cmp.Diff(first, lint.Run(rules, g, lint.Settings{})); diff != "" {
		t.Error(diff)
	}
}

func TestKeysOfOneProblem(t *testing.T) {
	finding := lint.Finding{Rule: "test", Subject: "master-0", Message: "is 1"}
	finding.Object = manifest.Identity{Kind: "Machine", Name: "demo-aaaaa-master-0"}
	finding.Field = ".disks[0].size"

	inAnotherRun := finding
	inAnotherRun.Object.Name = "demo-bbbbb-master-0"
	inAnotherRun.Message = "is 2"
	inAnotherRun.Line = 7
	if finding.Key() != inAnotherRun.Key() {
		t.Error("the infraID, the message or the line changes the key")
	}

	elsewhere := finding
	elsewhere.Subject = "master-1"
	elsewhere.Field = ".disks[1].size"
	if finding.Key().AnyIndex() == elsewhere.Key().AnyIndex() || finding.Key().AnySubject() == elsewhere.Key().AnySubject() {
		t.Error("a coarser key drops more than it should")
	}
	if finding.Key().AnyIndex().AnySubject() != elsewhere.Key().AnyIndex().AnySubject() {
		t.Error("the coarsest keys differ")
	}
}
