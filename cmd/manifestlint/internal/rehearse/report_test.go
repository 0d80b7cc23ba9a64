package rehearse

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/evidence"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// outcomeWithRegression returns an outcome in which one rule regressed in the config "aws", and fails in "gcp" as it did before.
func outcomeWithRegression() (*Outcome, *report.RunFacts) {
	o := &Outcome{Base: &checker.Result{}, Current: &checker.Result{}}
	for _, id := range []string{"aws", "gcp"} {
		tallies := []checker.Tally{{ID: "zone-mismatch", Failed: 1}}
		o.Base.Series = append(o.Base.Series, &checker.Series{ID: id, Run: &checker.SeriesRun{Installer: "old"}})
		run := &checker.SeriesRun{Installer: "new", Config: "my " + id + ".yaml"}
		o.Current.Series = append(o.Current.Series, &checker.Series{ID: id, Run: run, Rules: tallies})
		o.Current.Findings = append(o.Current.Findings, lint.Finding{Rule: "zone-mismatch", Severity: lint.Error, Series: id})
	}
	o.Regressions = []*Entry{{Rule: "zone-mismatch", Severity: lint.Error, Series: []string{"aws"}, Example: o.Current.Findings[0]}}
	o.Existing = []*Entry{{Rule: "zone-mismatch", Severity: lint.Error, Series: []string{"gcp"}, Example: o.Current.Findings[1]}}
	return o, &report.RunFacts{Result: o.Current, ExitCode: 1, FailOn: lint.Error}
}

func TestOnlyARegressionFailsACaseOrReachesACodeReview(t *testing.T) {
	o, source := outcomeWithRegression()
	d := o.Document(source)
	if len(d.Findings) != 1 || d.Findings[0].Series != "aws" {
		t.Errorf("the findings are %+v", d.Findings)
	}
	got := map[string]report.Status{}
	for _, c := range d.Cases {
		got[c.Name] = c.Status
	}
	want := map[string]report.Status{
		"aws: no new zone-mismatch":               report.Failed,
		"gcp: no new zone-mismatch":               report.Passed,
		"new install-config settings are applied": report.Passed,
		"everything could be rehearsed":           report.Passed,
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestABriefReportSaysWhereARegressedRuleFailedBefore(t *testing.T) {
	o, source := outcomeWithRegression()
	existing := o.Document(source).Brief.Sections[1]
	if len(existing.Cards) > 0 || !slices.Equal(existing.Lines, []string{"zone-mismatch (in gcp)"}) {
		t.Errorf("got %+v", existing)
	}
}

func TestARegressionsCommandUsesTheEvidenceIfThereIsAny(t *testing.T) {
	wants := map[bool]string{
		true:  "sh evidence/aws/reproduce.sh",
		false: "manifestlint rehearse --base old --installer new -c 'my aws.yaml' --offline=true",
	}
	for writesEvidence, want := range wants {
		o, _ := outcomeWithRegression()
		o.AddCommands(evidence.Rerun{RoundFlags: []string{"--offline=true"}}, writesEvidence)
		if got := o.Regressions[0].Reproduce; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMinorInfoIsShownOnlyInFullOrIfItFailsTheRun(t *testing.T) {
	tests := map[string]struct {
		finding lint.Finding
		failOn  lint.Severity
		isShown bool
	}{
		"needs no action":    {finding: lint.Finding{Severity: lint.Info, NeedsNoAction: true}, failOn: lint.Error},
		"order only":         {finding: lint.Finding{Severity: lint.Info, OrderOnly: true}, failOn: lint.Error},
		"other info":         {finding: lint.Finding{Severity: lint.Info}, failOn: lint.Error, isShown: true},
		"order-only warning": {finding: lint.Finding{Severity: lint.Warning, OrderOnly: true}, failOn: lint.Error, isShown: true},
		"--fail-on info":     {finding: lint.Finding{Severity: lint.Info, NeedsNoAction: true}, failOn: lint.Info, isShown: true},
	}
	for name, test := range tests {
		o, source := outcomeWithRegression()
		source.FailOn = test.failOn
		test.finding.Series = "aws"
		empty := &side{series: &checker.Series{}}
		c := &comparison{label: "aws", base: empty, current: empty}
		o.Regressions = []*Entry{newEntry([]verdict{c.decided(keyedFinding{finding: test.finding}, regression)})}

		d := o.Document(source)
		isListed := d.Brief.Sections[0].Heading == "regressions"
		isCounted := strings.Contains(d.Verdict, "1 regression,")
		if isListed != test.isShown || isCounted != test.isShown {
			t.Errorf("%s: listed is %t, and the verdict is %q", name, isListed, d.Verdict)
		}
		if d.Verbose.Sections[0].Heading != "regressions" {
			t.Errorf("%s: --verbose does not list it", name)
		}
	}
}

func TestARegressionHasTheAdviceForTheInstaller(t *testing.T) {
	o, source := outcomeWithRegression()
	source.Rules = []lint.Rule{{ID: "zone-mismatch", Fix: "Edit the file.", FixInRound: "Sort the zones."}}
	d := o.Document(source)
	if text := report.CompactText(d.Brief.Sections[0].Cards...); !strings.Contains(text, "Sort the zones.") {
		t.Errorf("the text is:\n%s", text)
	}
	if fixes := d.Page.Sections[0].Cards[0].Fixes; !slices.Equal(fixes, []string{"Sort the zones."}) {
		t.Errorf("the page's advice is %q", fixes)
	}
}
