package report

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func parseSARIF(t *testing.T, d *Document) sarifRun {
	t.Helper()
	var log sarifLog
	if err := json.Unmarshal(renderSARIF(d, Options{}), &log); err != nil {
		t.Fatal(err)
	}
	return log.Runs[0]
}

func TestSARIFLocatesAFindingAndEscapesItsMessage(t *testing.T) {
	finding := lint.Finding{Rule: zoneRule.ID, Severity: lint.Info, Message: "{0} [a](b)"}
	finding.Position = manifest.Position{File: "my runs/a.yaml", Line: 3}
	finding.Related = []lint.Related{{Message: "in no file"}}
	d := &Document{Rules: []lint.Rule{{ID: "other"}, zoneRule}, Findings: []lint.Finding{finding}}

	result := parseSARIF(t, d).Results[0]
	wantText(t, result.Message.Text, `{{0}} [a\](b); in no file`)
	wantText(t, result.Locations[0].Physical.Artifact.URI, "my%20runs/a.yaml")
	if result.RuleIndex != 1 || result.Level != "note" || result.Locations[0].Physical.Region.Line != 3 {
		t.Errorf("got %+v", result)
	}
}

func TestAFingerprintSurvivesAnEditAndIsUnique(t *testing.T) {
	first := lint.Finding{Rule: zoneRule.ID, Subject: "master-0"}
	edited := first
	edited.Line = 9
	edited.Value = "another"
	other := lint.Finding{Rule: zoneRule.ID, Subject: "master-1"}

	var got []string
	for _, result := range parseSARIF(t, &Document{Findings: []lint.Finding{first, edited, other}}).Results {
		got = append(got, result.Fingerprints["primaryLocationLineHash"])
	}
	hash := strings.TrimSuffix(got[0], ":1")
	if got[1] != hash+":2" || strings.HasPrefix(got[2], hash) {
		t.Errorf("got %q", got)
	}
}

func TestAProblemMakesTheSARIFRunUnsuccessful(t *testing.T) {
	d := &Document{Notices: []string{"offline"}}
	if !parseSARIF(t, d).Invocations[0].Successful {
		t.Error("a notice made the run unsuccessful")
	}
	d.Problems = []manifest.Problem{{Message: "cannot read"}}
	invocation := parseSARIF(t, d).Invocations[0]
	if invocation.Successful || len(invocation.Notifications) != 2 {
		t.Errorf("got %+v", invocation)
	}
}
