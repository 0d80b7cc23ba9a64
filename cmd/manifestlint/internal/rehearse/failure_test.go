package rehearse

import (
	"fmt"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// resultOfFailures returns 12 rounds of one config. The first few fail, and the rest generate.
func resultOfFailures(side string, count int, failure lint.Finding) *checker.Result {
	series := &checker.Series{ID: "demo"}
	result := &checker.Result{Series: []*checker.Series{series}}
	for round := range 12 {
		name := fmt.Sprint(side, round)
		if round >= count {
			series.Generations = append(series.Generations, name)
			continue
		}
		finding := failure
		finding.Series = "demo"
		finding.Generation = name
		finding.Severity = lint.Error
		finding.Message = strings.ReplaceAll(finding.Message, "RANDOM", strings.Repeat("x", round+1))
		result.Findings = append(result.Findings, finding)
	}
	return result
}

func panicIn(frame string) lint.Finding {
	return lint.Finding{Rule: repeat.CrashRule, Subject: repeat.SubjectPanic, Message: "the installer panicked: no RANDOM, in " + frame}
}

func failureWith(subject, message string) lint.Finding {
	return lint.Finding{Rule: repeat.FailureRule, Subject: subject, Message: message}
}

func TestFailuresAreComparedByTheirCause(t *testing.T) {
	rejected := failureWith(repeat.SubjectRejection, "invalid value")
	throttled := failureWith(repeat.SubjectFailure, "too many requests")
	panicked := panicIn("aws.Machines (machines.go:10)")
	tests := map[string]struct {
		base, current              *checker.Result
		wantRegressions, wantFixed int
	}{
		"one failure of the base does not excuse a panic": {
			base:            resultOfFailures("base", 1, throttled),
			current:         resultOfFailures("new", 12, panicked),
			wantRegressions: 1,
		},
		"a rejection does not excuse a panic": {
			base:            resultOfFailures("base", 12, rejected),
			current:         resultOfFailures("new", 12, panicked),
			wantRegressions: 1,
		},
		"a rejection does not excuse a hang": {
			base:            resultOfFailures("base", 12, rejected),
			current:         resultOfFailures("new", 12, failureWith(repeat.SubjectTimeout, "timed out")),
			wantRegressions: 1,
		},
		"a panic in another function": {
			base:            resultOfFailures("base", 12, panicked),
			current:         resultOfFailures("new", 12, panicIn("aws.Zones (zones.go:10)")),
			wantRegressions: 1,
		},
		"the same panic on another line": {
			base:    resultOfFailures("base", 12, panicked),
			current: resultOfFailures("new", 12, panicIn("aws.Machines (machines.go:25)")),
		},
		"a panic that is now a rejection": {
			base:      resultOfFailures("base", 12, panicked),
			current:   resultOfFailures("new", 12, rejected),
			wantFixed: 1,
		},
		"a rejection in other words": {
			base:    resultOfFailures("base", 12, rejected),
			current: resultOfFailures("new", 12, failureWith(repeat.SubjectRejection, "the value is not valid")),
		},
		"a failure whose text is random": {
			base:            resultOfFailures("base", 1, throttled),
			current:         resultOfFailures("new", 12, failureWith(repeat.SubjectFailure, "no zone RANDOM")),
			wantRegressions: 1,
		},
		"the same occasional failure": {
			base:    resultOfFailures("base", 2, throttled),
			current: resultOfFailures("new", 3, throttled),
		},
	}
	for name, test := range tests {
		verdicts := classify(pairResults(test.base, test.current))
		regressions := len(entriesOf(verdicts, regression))
		fixes := len(entriesOf(verdicts, fixed))
		if regressions != test.wantRegressions || fixes != test.wantFixed {
			t.Errorf("%s: got %d regressions and %d fixed, want %d and %d", name, regressions, fixes, test.wantRegressions, test.wantFixed)
		}
	}
}
