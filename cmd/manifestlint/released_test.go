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
	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// TestReleasedNamesAreKept checks that every released command, flag and rule id still exists.
func TestReleasedNamesAreKept(t *testing.T) {
	current := slices.Concat(commandNames(), ruleNames())
	for _, name := range linesOf(fixtures + "/released/6bd40c8/names.txt") {
		if !slices.Contains(current, name) {
			t.Errorf("lost or changed: %s", name)
		}
	}
}

func linesOf(path string) []string {
	return strings.Split(strings.TrimSpace(string(must(os.ReadFile(path)))), "\n")
}

func commandNames() []string {
	var names []string
	for _, command := range newApp(new(int)).Commands {
		names = append(names, "command "+command.Name)
		for _, flag := range command.Flags {
			_, repeatable := flag.(*cli.StringSliceFlag)
			takesValue := flag.(cli.DocGenerationFlag).TakesValue()
			for _, name := range flag.Names() {
				names = append(names, fmt.Sprintf("flag %s %s value=%t repeatable=%t", command.Name, name, takesValue, repeatable))
			}
		}
	}
	return names
}

func ruleNames() []string {
	var names []string
	for _, rule := range builtInRules() {
		names = append(names, "rule "+rule.ID)
	}
	return names
}

// TestStoredFilesKeepWorking runs again each command whose report a release stored, on that release's config file
// and evidence. The verdict must be the same, and the report must still have every key, with its type.
func TestStoredFilesKeepWorking(t *testing.T) {
	for _, release := range []string{"c58de5b", "6bd40c8"} {
		dir := filepath.Join(fixtures, "released", release)
		for _, line := range linesOf(filepath.Join(dir, "commands.txt")) {
			words := strings.Fields(line)
			t.Run(release+"/"+words[0], func(t *testing.T) {
				stored := parseReport(must(os.ReadFile(filepath.Join(dir, words[0]))))
				current := parseReport(runForJSON(t, dir, words[1:]))
				want := withCorrections(release, verdictOf(stored))
				if words[1] == "hunt" {
					want = slices.DeleteFunc(want, isUncheckedIgnore)
				}
				// The install-config in a release's evidence is now checked too.
				got := slices.DeleteFunc(verdictOf(current), isInfoOnKnownBug)
				if diff := cmp.Diff(want, got); diff != "" {
					t.Errorf("the verdict changed (-stored +now):\n%s", diff)
				}
				requireKeys(t, stored, current)
			})
		}
	}
}

func runForJSON(t *testing.T, dir string, args []string) []byte {
	t.Helper()
	run := exec.CommandContext(t.Context(), "manifestlint", append(args, "--format", "json")...)
	run.Dir = dir
	run.Env = append(os.Environ(), "FIXTURES="+fixtures, "FAKE_TURNS="+t.TempDir(), "FAKE_FROM="+fixtures+"/series/faulty", "FAKE_PLAN=ok ok fail")
	output, err := run.Output() // the exit code is a part of the report
	if len(output) == 0 {
		t.Fatalf("there is no report: %v", err)
	}
	return output
}

func parseReport(text []byte) *manifest.Node {
	return must(manifest.ParseSettings("report.json", text))
}

// verdictOf lists what a report found. It leaves out the wording of messages, which is not promised.
func verdictOf(report *manifest.Node) []string {
	lists := []string{
		"findings", "ignored", "unusedIgnores", "errors",
		"changed", "startedVarying", "stoppedVarying", "inconclusive", "varying",
		"regressions", "fixed", "existing", "changes", "unconfirmed", "settings",
	}
	keys := []string{"rule", "severity", "subject", "field", "value", "line", "kind", "setting", "place", "outcome"}
	verdict := []string{"version " + report.Key("schemaVersion").Text(), "exit " + report.Key("exitCode").Text()}
	for _, list := range lists {
		for _, entry := range report.Key(list).Items() {
			line := list
			for _, key := range keys {
				line += fmt.Sprintf(" %q", entry.Key(key).Text())
			}
			verdict = append(verdict, line)
		}
	}
	slices.Sort(verdict)
	return verdict
}

// withCorrections corrects the results that a release got wrong.
func withCorrections(release string, verdict []string) []string {
	for i, line := range verdict {
		// Five equal rounds, against three such in ten, happen by chance one time in 54.
		if release == "c58de5b" && strings.Contains(line, `"bootstrap placement"`) {
			verdict[i] = strings.Replace(line, "stoppedVarying", "inconclusive", 1)
		}
		// A top-level setting was tried only if it had an example.
		if strings.HasSuffix(line, `"" "" "" "motto" "config" "untried"`) {
			verdict[i] = `settings "" "" "" "" "huntmotto1" "" "" "motto" "config" "landed"`
		}
	}
	slices.Sort(verdict)
	return verdict
}

func isInfoOnKnownBug(line string) bool {
	return strings.HasPrefix(line, `findings "known-installer-bug" "info"`)
}

// isUncheckedIgnore matches an ignore entry that a release called unused, though the hunt had not run its rule.
func isUncheckedIgnore(line string) bool {
	return strings.HasPrefix(line, `unusedIgnores "unstable-manifest"`)
}

// requireKeys demands every key of the stored report, with its type, in the current one.
func requireKeys(t *testing.T, stored, current *manifest.Node) {
	t.Helper()
	have := keysOf(current)
	for _, key := range keysOf(stored) {
		if !slices.Contains(have, key) {
			t.Errorf("the report has lost %s", key)
		}
	}
}

// keysOf lists the path and the type of every value in a report, once.
func keysOf(node *manifest.Node) []string {
	keys := []string{fmt.Sprintf("%s (list: %t, map: %t, scalar: %d)", node.Path().WithoutIndexes(), node.IsList(), node.IsMap(), node.ScalarType())}
	for _, child := range node.Children() {
		keys = append(keys, keysOf(child)...)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
