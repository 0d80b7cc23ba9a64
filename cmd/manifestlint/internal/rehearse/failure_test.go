package rehearse

import (
	"fmt"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// resultOfFailures has 12 rounds of one config. The first few fail, and the rest generate.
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
		finding.Series, finding.Generation, finding.Severity = "demo", name, lint.Error
		finding.Message = strings.ReplaceAll(finding.Message, "RANDOM", strings.Repeat("x", round+1))
		result.Findings = append(result.Findings, finding)
	}
	return result
}

func TestFailuresAreComparedByTheirCause(t *testing.T) {
	panicIn := func(frame string) lint.Finding {
		return lint.Finding{Rule: repeat.CrashRule, Subject: repeat.SubjectPanic, Message: "the installer panicked: no RANDOM, in " + frame}
	}
	failure := func(subject, message string) lint.Finding {
		return lint.Finding{Rule: repeat.FailureRule, Subject: subject, Message: message}
	}
	rejected := failure(repeat.SubjectRejection, "invalid value")
	throttled := failure(repeat.SubjectFailure, "too many requests")
	for _, c := range []struct {
		name                   string
		base                   lint.Finding
		baseCount              int
		current                lint.Finding
		currentCount           int
		regressions, wantFixed int
	}{
		{"one failure of the base does not excuse a panic", throttled, 1, panicIn("aws.Machines (machines.go:10)"), 12, 1, 0},
		{"a rejection does not excuse a panic", rejected, 12, panicIn("aws.Machines (machines.go:10)"), 12, 1, 0},
		{"a rejection does not excuse a hang", rejected, 12, failure(repeat.SubjectTimeout, "timed out"), 12, 1, 0},
		{"a panic in another function", panicIn("aws.Machines (machines.go:10)"), 12, panicIn("aws.Zones (zones.go:10)"), 12, 1, 0},
		{"the same panic on another line", panicIn("aws.Machines (machines.go:10)"), 12, panicIn("aws.Machines (machines.go:25)"), 12, 0, 0},
		{"a panic that is now a rejection", panicIn("aws.Machines (machines.go:10)"), 12, rejected, 12, 0, 1},
		{"a rejection in other words", rejected, 12, failure(repeat.SubjectRejection, "the value is not valid"), 12, 0, 0},
		{"a failure whose text is random", throttled, 1, failure(repeat.SubjectFailure, "no zone RANDOM"), 12, 1, 0},
		{"the same occasional failure", throttled, 2, throttled, 3, 0, 0},
	} {
		verdicts := judge(observe(resultOfFailures("base", c.baseCount, c.base), resultOfFailures("new", c.currentCount, c.current)))
		regressions := len(entriesOf(verdicts, regression))
		fixes := len(entriesOf(verdicts, fixed))
		if regressions != c.regressions || fixes != c.wantFixed {
			t.Errorf("%s: got %d regressions and %d fixed, want %d and %d", c.name, regressions, fixes, c.regressions, c.wantFixed)
		}
	}
}
