package evidence

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/diff"
)

// awkward is a name that a shell would split, expand or run if it were not quoted.
const awkward = `it's $HOME; $(echo "ran") *`

// fakeManifestlint prints each of its arguments, and a variable of the installer's, on a line.
const fakeManifestlint = "#!/bin/sh\nprintf '%s\\n' \"$@\" \"setting=${SETTING:-}\"\n"

// runScript runs a script of some evidence with a fake manifestlint, and returns the lines that it printed and its exit code.
func runScript(t *testing.T, files *Files, path string, args ...string) ([]string, int) {
	t.Helper()
	bin := t.TempDir()
	noError(t, report.WriteFile(filepath.Join(bin, "manifestlint"), []byte(fakeManifestlint)))
	command := exec.CommandContext(t.Context(), filepath.Join(written(t, files), Dir, path), args...)
	command.Env = []string{"PATH=" + bin + ":/usr/bin:/bin"}
	output, err := command.Output()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(string(output), "\n"), "\n"), command.ProcessState.ExitCode()
}

func wantLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheScriptOfCheckPassesEveryWordOnAsItIs(t *testing.T) {
	rerun := Rerun{Command: "manifestlint check 'a\necho escaped from the comment'", VerdictFlags: []string{"--disable=" + awkward}}
	lines, _ := runScript(t, checkEvidence(rerun, awkward), scriptName)
	wantLines(t, lines, "check", "--disable="+awkward, "--config", "/dev/null", "--", "series-1/failing-"+awkward, "setting=")
}

func TestTheScriptOfRepeatRunsTheGivenInstallerOnTheKeptConfig(t *testing.T) {
	rerun := Rerun{
		RoundFlags:  []string{"--count=3"},
		Environment: []string{"SETTING=" + awkward},
		Series:      map[string]Series{awkward: {InstallConfig: "apiVersion: v1\n"}},
	}
	series := &checker.Series{ID: awkward, Run: &checker.SeriesRun{Installer: awkward}}
	files := OfCheck(rerun, &checker.Result{Series: []*checker.Series{series}}, true, nil)

	lines, _ := runScript(t, files, scriptName, "my installer")
	config := lines[len(lines)-2]
	wantLines(t, lines, "repeat", "--installer", "my installer", "--count=3", "--config", "/dev/null", "-c", config, "setting="+awkward)
	if filepath.Base(config) != awkward+".yaml" {
		t.Errorf("the config %q would label another series", config)
	}
}

func TestAScriptWithNothingToCheckDoesNotPass(t *testing.T) {
	empty := &checker.Result{}
	all := map[string]*Files{
		"check":    OfCheck(Rerun{}, empty, true, nil),
		"repeat":   OfCheck(Rerun{Matrix: []string{"all"}}, empty, true, nil),
		"rehearse": OfRehearsal(Rerun{}, empty, empty, nil),
		"hunt":     OfHunt(Rerun{}, empty, nil),
	}
	for command, files := range all {
		if _, exitCode := runScript(t, files, scriptName); exitCode != 2 {
			t.Errorf("%s: exit code %d", command, exitCode)
		}
	}
}

func TestTheScriptOfARegressionRehearsesOnlyItsConfig(t *testing.T) {
	base := &checker.Series{ID: "aws", Run: &checker.SeriesRun{Installer: "no-such-base"}, Passing: generation("base/01")}
	current := &checker.Series{ID: "aws", Run: &checker.SeriesRun{Installer: "no-such-installer"}, Failing: generation("new/02")}
	varies := lint.Finding{Variants: make([]diff.Variant, 2)}
	regression := Regression{Base: base, Current: current, Findings: []lint.Finding{varies}}
	rerun := Rerun{Matrix: []string{"all"}, Series: map[string]Series{"aws": {IsBuiltIn: true}}}
	baseResult := &checker.Result{Series: []*checker.Series{base}}
	currentResult := &checker.Result{Series: []*checker.Series{current}}
	files := OfRehearsal(rerun, baseResult, currentResult, []Regression{regression})

	lines, _ := runScript(t, files, "aws/"+scriptName, "old", "new")
	wantLines(t, lines, "rehearse", "--base", "old", "--installer", "new", "--matrix=aws", "--config", "/dev/null", "setting=")

	// With no installers, it checks what the new one generated. A check that finds nothing is no pass.
	lines, exitCode := runScript(t, files, "aws/"+scriptName)
	wantLines(t, lines, "check", "--config", "/dev/null", "--format", "line", "--", "aws/failing-02", "setting=")
	if exitCode != 2 {
		t.Errorf("exit code %d", exitCode)
	}
}
