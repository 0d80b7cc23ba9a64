package report

import (
	"maps"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// zoneFinding returns a finding about a master in a generation, which is named "series/round".
func zoneFinding(generation, master string) lint.Finding {
	return lint.Finding{
		Rule:       zoneRule.ID,
		Severity:   lint.Error,
		Series:     filepath.Dir(generation),
		Generation: generation,
		Subject:    master,
		Predicate:  "is elsewhere",
		Message:    master + " is elsewhere",
	}
}

// repeatSource returns the source of a run of repeat with two rounds of each config.
func repeatSource(configs []string, findings ...lint.Finding) *RunFacts {
	tallies := []checker.Tally{{ID: zoneRule.ID, Passed: 1}}
	result := &checker.Result{Findings: findings, Rules: tallies}
	for _, config := range configs {
		series := &checker.Series{ID: config, Run: &checker.SeriesRun{Requested: 2}, Rules: tallies}
		for _, round := range []string{"01", "02"} {
			path := filepath.Join(config, round)
			series.Generations = append(series.Generations, path)
			masters := []checker.MasterSummary{{Name: "master-0", CAPIZone: "a"}}
			result.Generations = append(result.Generations, checker.GenerationSummary{Path: path, Series: config, ControlPlane: masters})
		}
		result.Series = append(result.Series, series)
	}
	return &RunFacts{Result: result, Rules: []lint.Rule{zoneRule}, FailOn: lint.Error}
}

func sentencesOf(card Card) string {
	var sentences []string
	for _, item := range card.Items {
		sentences = append(sentences, item.Sentence+item.Remark)
	}
	return strings.Join(sentences, "\n")
}

func TestSubjectsShareAnItemOnlyIfTheyFailInTheSameGenerations(t *testing.T) {
	d := CheckDocument(repeatSource([]string{"aws"},
		zoneFinding("aws/01", "master-0"), zoneFinding("aws/01", "master-1"), zoneFinding("aws/01", "master-2"),
		zoneFinding("aws/02", "master-0"), zoneFinding("aws/02", "master-1"),
	), nil)
	card := d.Brief.Sections[0].Cards[0]
	wantText(t, card.Remark, " in 2 of 2 generations")
	wantText(t, sentencesOf(card), "master-0, master-1: is elsewhere\nmaster-2 is elsewhere (in 1: 01)")
}

func TestOneFindingDoesNotHideAnotherWithTheSameKey(t *testing.T) {
	second := zoneFinding("aws/01", "master-0")
	second.Message = "master-0 has another problem"
	d := CheckDocument(repeatSource([]string{"aws"}, zoneFinding("aws/01", "master-0"), second), nil)
	wantText(t, sentencesOf(d.Brief.Sections[0].Cards[0]), "master-0 is elsewhere\nmaster-0 has another problem")
}

func TestManyConfigsAreReportedByFinding(t *testing.T) {
	configs := []string{"a", "b", "c", "d", "e", "f"}
	d := CheckDocument(repeatSource(configs, zoneFinding("c/01", "master-0"), zoneFinding("e/02", "master-0")), nil)
	if len(d.Brief.Sections) != 1 || len(d.Verbose.Sections) != 1+len(configs) {
		t.Errorf("got %d brief and %d verbose sections", len(d.Brief.Sections), len(d.Verbose.Sections))
	}
	wantParts(t, render(t, d, "text", Options{}),
		"c        failed   2/2    zone-mismatch in 1\n",
		"4 configs passed with no warning: a b d f\n",
		"error: zone-mismatch in 2 configs\n  master-0 is elsewhere\n    in c e\n",
	)
	worst := d.Page.Index[0]
	wantParts(t, d.Page.Sections[worst.Section].Heading, "c: 2 generations")
}

func TestEachConfigHasItsOwnCases(t *testing.T) {
	source := repeatSource([]string{"aws", "gcp"}, zoneFinding("aws/01", "master-0"))
	source.FailOn = lint.Error + 1 // an error fails its case even with --fail-on never
	source.Result.Errors = []manifest.Problem{{Kind: manifest.ProblemTimeout, Series: "gcp", Message: "timed out"}}

	got := map[string]Status{}
	for _, c := range CheckDocument(source, nil).Cases {
		got[c.Name] = c.Status
	}
	want := map[string]Status{
		"aws: the installer generates manifests": Passed,
		"aws: zone-mismatch":                     Failed,
		"gcp: the installer generates manifests": Failed,
		"gcp: zone-mismatch":                     Passed,
		"everything could be checked":            Passed,
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNoPathReachesTheNameOfACase(t *testing.T) {
	source := repeatSource([]string{"some/path"}, zoneFinding("some/path/01", "master-0"))
	source.Result.Series[0].Run = nil
	cases := CheckDocument(source, nil).Cases
	if len(cases) != 2 || cases[0].Name != zoneRule.ID || cases[0].Status != Failed {
		t.Errorf("got %+v", cases)
	}
}

func TestTheGridShowsTheZoneThatAFindingRecords(t *testing.T) {
	finding := zoneFinding("aws/02", "master-0")
	finding.RecordedZone = new("b")
	source := repeatSource([]string{"aws"}, finding)

	want := []ZoneRow{
		{Name: "01", Cells: []ZoneCell{{{Name: "a", Colour: 1}}}},
		{Name: "02", HasError: true, Cells: []ZoneCell{{{Name: "a", Colour: 1}, {Name: "b", Colour: 2}}}},
	}
	if got := source.ZoneGrid(source.Result.Series[0]).Rows; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
