package rehearse

import (
	"fmt"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// resultWith returns 8 rounds of one config, each with all the findings. Their fields differ by an index and an infraID.
func resultWith(findings ...lint.Finding) *checker.Result {
	series := &checker.Series{ID: "demo", Rules: []checker.Tally{{ID: "old", Passed: 1}}}
	result := &checker.Result{Series: []*checker.Series{series}}
	for round := range 8 {
		name := fmt.Sprint(round)
		infraID := fmt.Sprint("demo-", len(findings), round)
		series.Generations = append(series.Generations, name)
		result.Generations = append(result.Generations, checker.GenerationSummary{Path: name, InfraID: infraID})
		for _, f := range findings {
			f.Rule = "old"
			f.Series = "demo"
			f.Generation = name
			f.Field = fmt.Sprintf(".tags[%d][%q]", round, infraID)
			result.Findings = append(result.Findings, f)
		}
	}
	return result
}

func TestAFindingThatGrowsIsARegression(t *testing.T) {
	old := lint.Finding{Subject: "master-0", Severity: lint.Warning}
	for name, added := range map[string]lint.Finding{
		"a higher severity": {Subject: "master-0", Severity: lint.Error},
		"another master":    {Subject: "master-1", Severity: lint.Warning},
	} {
		verdicts := classify(pairResults(resultWith(old), resultWith(old, added)))
		regressions := entriesOf(verdicts, regression)
		if len(regressions) != 1 || len(entriesOf(verdicts, fixed)) > 0 {
			t.Fatalf("%s: got %+v", name, verdicts)
		}
		if regressions[0].Subject != added.Subject || regressions[0].Severity != added.Severity {
			t.Errorf("%s: got %+v", name, regressions[0])
		}
	}
}
