package report

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
)

// toShow returns the findings that a report lists. Without verbose, it leaves out the remarks that need no action.
func (s *RunFacts) toShow(findings []lint.Finding, verbose bool) []lint.Finding {
	if verbose {
		return findings
	}
	var shown []lint.Finding
	for _, finding := range findings {
		if !s.IsPadding(finding) {
			shown = append(shown, finding)
		}
	}
	return shown
}

// IsPadding reports whether a finding is shown only with --verbose: it needs no action, and does not fail the run.
func (s *RunFacts) IsPadding(finding lint.Finding) bool {
	isHarmless := finding.NeedsNoAction || finding.OrderOnly
	return isHarmless && finding.Severity == lint.Info && s.FailOn != lint.Info
}

// checkVerdict counts the distinct problems, and the rules that checked something.
func (s *RunFacts) checkVerdict() string {
	if len(s.Result.Findings) == 0 && s.ExitCode != 0 {
		return s.ExitWords()
	}
	checked := 0
	for _, tally := range s.Result.Rules {
		if tally.Passed+tally.Failed > 0 {
			checked++
		}
	}
	if checked == 0 && s.ExitCode == 0 {
		return s.ExitWords() + ": none of the files is for an OpenShift install, so nothing was checked"
	}

	counts := countProblems(s.toShow(s.Result.Findings, false))
	text := fmt.Sprintf("%s: %s, %s", s.ExitWords(), Plural(counts[lint.Error], "error"), Plural(counts[lint.Warning], "warning"))
	if counts[lint.Info] > 0 {
		text += fmt.Sprintf(", %d info", counts[lint.Info])
	}
	return text + s.BaselineCounts() + s.IgnoredCount() + "; " + Plural(checked, "rule") + " checked"
}

// countProblems counts the distinct problems of each severity. One problem may be in many generations and configs,
// and in all the machines of a pool.
func countProblems(findings []lint.Finding) map[lint.Severity]int {
	counts := map[lint.Severity]int{}
	seen := map[lint.Key]bool{}
	for _, finding := range findings {
		key := ProblemKeyOf(finding)
		if !seen[key] {
			seen[key] = true
			counts[finding.Severity]++
		}
	}
	return counts
}

// ProblemKeyOf returns a key that is equal for the findings that have one cause. The machines are written from a few pools,
// so the same mistake in the same field of several is one problem.
func ProblemKeyOf(finding lint.Finding) lint.Key {
	key := finding.Key().AnyKind()
	if finding.Object.InMachineGroup() {
		return key.AnySubject().AnyIndex()
	}
	return key
}
