package hunt

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

func TestEachFindingIsInTheCaseOfItsSettingOrOfItsPlatform(t *testing.T) {
	result := &checker.Result{Series: []*checker.Series{{ID: "aws", Run: &checker.SeriesRun{Seed: new(uint64(1))}}}}
	failing := lint.Finding{Series: "aws", Severity: lint.Error}
	h := &Result{
		Settings: []Row{
			{Platform: "aws", Setting: "type", Place: ControlPlane, Outcome: Landed},
			{Platform: "aws", Setting: "type", Place: Compute, Outcome: Partial},
			{Platform: "aws", Setting: "type", Place: InPlatform, Outcome: Landed},
			{Platform: "aws", Setting: "region", Place: InPlatform, Outcome: Rejected},
			{Platform: "aws", Setting: "anObject", Place: InPlatform, Outcome: Crashed, IsOmission: true},
		},
		Findings: []Finding{
			{Finding: failing, Setting: "type", Place: Compute},
			{Finding: failing, Setting: "anObject", Place: InPlatform},
		},
	}
	got := map[string]report.Status{}
	for _, c := range h.Document(&report.RunFacts{Result: result, FailOn: lint.Error}).Cases {
		got[c.Name] = c.Status
	}
	want := map[string]report.Status{
		"aws: pool setting type is applied":       report.Failed,
		"aws: platform setting type is applied":   report.Passed,
		"aws: platform setting region is applied": report.Skipped,
		"aws: nothing else is found":              report.Failed,
		"everything could be hunted":              report.Passed,
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestARepeatedLineCountsEachTime(t *testing.T) {
	got := linesOnlyIn("a\nb\na\nc\n", "c\na\n", "- ")
	if want := []string{"- b", "- a"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestInfoThatNeedsNoActionIsShownOnlyInFullOrIfItFailsTheRun(t *testing.T) {
	h := &Result{Findings: []Finding{{Finding: lint.Finding{Severity: lint.Info, NeedsNoAction: true}}}}
	for failOn, want := range map[lint.Severity]int{lint.Error: 0, lint.Info: 1} {
		d := h.Document(&report.RunFacts{Result: &checker.Result{}, FailOn: failOn})
		if len(d.Brief.Sections) != want || !strings.Contains(d.Verdict, report.Plural(want, "problem")) {
			t.Errorf("with --fail-on %s, the verdict is %q, and the sections are %+v", failOn, d.Verdict, d.Brief.Sections)
		}
		if len(d.Verbose.Sections) != 1 {
			t.Errorf("with --fail-on %s, the verbose sections are %+v", failOn, d.Verbose.Sections)
		}
	}
}
