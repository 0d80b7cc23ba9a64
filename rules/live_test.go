package rules_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/linttest"
)

// A provider spec that is decoded and written back can lose its empty values, and gain a null.
func TestAMasterThatRunsAsItWasWrittenHasNotDrifted(t *testing.T) {
	const asLive = `.metadata.uid = .metadata.name | del(@spec | .. | select(. == "" or (tag == "!!map" and length == 0)))` +
		` | @spec.metadata.creationTimestamp = null`
	for _, dir := range must(filepath.Glob(fixtures + "/generations/*")) {
		files := linttest.ReadTree(dir)
		dump := linttest.Tree{}
		for path, text := range files {
			if strings.Contains(path, "master-machines") {
				dump[filepath.Base(path)] = text
			}
		}
		if len(dump) == 0 {
			continue
		}
		dump.Edit(".", asLive)
		result := check(t, dir, dump.WriteInto(t.TempDir()))
		if tally := tallyOf(result, "live-drift"); tally.Failed > 0 || tally.Passed == 0 {
			t.Errorf("%s: %+v\n%+v", dir, tally, result.Findings)
		}
	}
}
