package report

import (
	"testing"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/repair"
)

func TestAPatchKeepsItsTabsAndLineEnds(t *testing.T) {
	wantText(t, string(Patch("-a\tb\r\n+\x1b[2J\n", false)), "-a\tb\r\n+\\x1b[2J\n")
}

func TestTheFixSummarySaysWhatTheCommandDid(t *testing.T) {
	fix := &checker.Fix{Repair: &repair.Repair{Edits: make([]repair.FileEdit, 2)}}
	wants := map[FixOutcome]string{
		FixRejected: "nothing was written; passed",
		FixEmpty:    "no file was changed; passed",
		FixDryRun:   "dry run: 2 files would change; passed",
		FixWritten:  "2 files changed; passed",
	}
	for outcome, want := range wants {
		wantParts(t, string(FixSummary(&RunFacts{Result: &checker.Result{}}, fix, outcome, false)), want)
	}
}
