package rules_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
)

// A provider spec that is decoded and written back can lose its empty values, and gain a null.
func TestAMasterThatRunsAsItWasWrittenHasNotDrifted(t *testing.T) {
	const asLive = `.metadata.uid = .metadata.name | del(@spec | .. | select(. == "" or (tag == "!!map" and length == 0))) | @spec.metadata.creationTimestamp = null`
	for _, dir := range must(filepath.Glob(fixtures + "/generations/*")) {
		files, dump := readTree(dir), tree{}
		for path, text := range files {
			if strings.Contains(path, "master-machines") {
				dump[filepath.Base(path)] = text
			}
		}
		if len(dump) == 0 {
			continue
		}
		dump.edit(".", asLive)
		result := check(t, dir, dump.writeTo(t.TempDir()))
		drifts := slices.DeleteFunc(result.Findings, func(f lint.Finding) bool { return f.Rule != "live-drift" })
		if tally := tallyOf(result, "live-drift"); len(drifts) > 0 || tally.Passed == 0 {
			t.Errorf("%s: %+v\n%+v", dir, tally, drifts)
		}
	}
}
