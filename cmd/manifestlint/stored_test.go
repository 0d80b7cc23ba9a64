package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// TestStoredInputsKeepTheirVerdicts runs again each command whose report is in fixtures/released.
func TestStoredInputsKeepTheirVerdicts(t *testing.T) {
	t.Setenv("FAKE_TURNS", t.TempDir())
	t.Setenv("FAKE_FROM", fixtures+"/series/faulty")
	t.Setenv("FAKE_PLAN", "ok ok fail")
	for report, command := range map[string]string{
		"check.json":    "check ../series/faulty/01 ../series/faulty/02 --config config.yaml",
		"evidence.json": "check evidence",
		"diff.json":     "diff ../series/faulty ../series/fixed",
		"repeat.json":   "repeat -c ../install-configs/default-zones.yaml -n 3 -j 1",
	} {
		t.Run(report, func(t *testing.T) {
			run := exec.CommandContext(t.Context(), "manifestlint", append(strings.Fields(command), "--format", "json")...)
			run.Dir = fixtures + "/released"
			output, _ := run.Output() // the exit code is a part of the report
			stored := parseReport(must(os.ReadFile(filepath.Join(run.Dir, report))))
			current := parseReport(output)
			if diff := cmp.Diff(withCorrections(verdictOf(stored)), verdictOf(current)); diff != "" {
				t.Errorf("the verdict changed (-stored +now):\n%s", diff)
			}
			requireKeys(t, stored, current)
		})
	}
}

func parseReport(text []byte) *manifest.Node {
	return must(manifest.ParseSettings("report.json", text))
}

// verdictOf leaves out the wording of messages, which is not promised.
func verdictOf(report *manifest.Node) []string {
	verdict := []string{"version " + report.Key("schemaVersion").Text(), "exit " + report.Key("exitCode").Text()}
	for _, list := range []string{"findings", "ignored", "unusedIgnores", "errors", "changed", "startedVarying", "stoppedVarying", "inconclusive", "varying"} {
		for _, entry := range report.Key(list).Items() {
			line := list
			for _, key := range []string{"rule", "severity", "subject", "field", "value", "line", "reason", "kind"} {
				line += fmt.Sprintf(" %q", entry.Key(key).Text())
			}
			verdict = append(verdict, line)
		}
	}
	slices.Sort(verdict)
	return verdict
}

// withCorrections mends the results that the release got wrong.
func withCorrections(verdict []string) []string {
	for i, line := range verdict {
		// Five equal rounds, against three such in ten, happen by chance one time in 54.
		if strings.Contains(line, `"bootstrap placement"`) {
			verdict[i] = strings.Replace(line, "stoppedVarying", "inconclusive", 1)
		}
	}
	slices.Sort(verdict)
	return verdict
}

// requireKeys demands every key of the stored report, with its type, in the current one.
func requireKeys(t *testing.T, stored, current *manifest.Node) {
	t.Helper()
	have := keysOf(current, "")
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keysOf(stored, "")))) {
		if !slices.Contains(have, key) {
			t.Errorf("the report has lost %s", key)
		}
	}
}

func keysOf(node *manifest.Node, path string) []string {
	keys := []string{fmt.Sprintf("%s (list: %t, map: %t)", path, node.IsList(), node.IsMap())}
	for _, child := range node.Children() {
		keys = append(keys, keysOf(child, path+"."+child.Name())...)
	}
	return keys
}
