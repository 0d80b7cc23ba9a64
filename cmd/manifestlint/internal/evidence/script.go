package evidence

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

const scriptStart = `#!/bin/sh
# Repeats this run from the files beside this script, wherever they are:
#   %s
set -eu
unset ARTIFACT_DIR
here=$(cd "$(dirname "$0")%s" && pwd)
`

const findSchemas = `%[1]s=%[2]s
if [ ! -e "$%[1]s" ]; then
  echo 'a path of --schemas is gone, so a problem that only its CRDs find will not show; set %[1]s in this script' >&2
  %[1]s=
fi
`

const noInstaller = "echo 'found no installer, so the generations that were kept are checked instead' >&2\n"

const beforeCheck = `
# The files are a redacted part of the input, so a finding on a hidden value or on a missing object may not show again.
cd "$here"
check() { %s; }
status=0
shown=$(check --format line 2>&1) || status=$?
missing=
expect() { printf '%%s\n' "$shown" | grep -F "$1: " | grep -qF "[$2]" || missing="$missing $2"; }
`

const afterExpect = `[ -z "$missing" ] || printf 'these findings do not show in the redacted files:%%s\n' "$missing" >&2
if %s; then
  check
  exit
fi
[ -z "$shown" ] || printf '%%s\n' "$shown"
`

// A script is a reproduce.sh in the making. Whatever comes from the run reaches it quoted, or escaped within a comment.
type script struct {
	strings.Builder
	rerun Rerun
}

// newScript starts a script, in which $here is the evidence directory. up is the path from the script's own directory to that one.
func newScript(rerun Rerun, up string) *script {
	s := &script{rerun: rerun}
	fmt.Fprintf(s, scriptStart, report.Printable(rerun.Command), up)
	return s
}

// findSchemas sets a variable to each path of --schemas that still exists.
func (s *script) findSchemas() {
	for i, path := range s.rerun.Schemas {
		absolute, _ := filepath.Abs(path)
		fmt.Fprintf(s, findSchemas, schemasVariable(i), report.ShellWord(absolute))
	}
}

func schemasVariable(index int) string { return fmt.Sprintf("schemas%d", index+1) }

// findInstaller sets a variable to an argument of the script, or else to the installer that ran, or else to one of the fallbacks.
func (s *script) findInstaller(variable string, argument int, run *checker.SeriesRun, fallbacks ...string) {
	ran, _ := filepath.Abs(run.Installer)
	search := ""
	for _, name := range slices.Concat([]string{ran}, fallbacks) {
		search += "command -v " + report.ShellWord(name) + " || "
	}
	fmt.Fprintf(s, "%s=${%d:-$(%strue)}\n", variable, argument, search)
}

// runInstaller runs a subcommand of manifestlint on some configs, and exits, if the shell condition is true.
// It copies each of the user's own configs to a file named after its series, since that name labels the series.
func (s *script) runInstaller(condition, subcommand string, matrix, ownConfigs []string) {
	fmt.Fprintf(s, "if %s; then\n", condition)
	fmt.Fprintln(s, `  configs=$(mktemp -d)`)
	fmt.Fprintln(s, `  trap 'rm -rf "$configs"' EXIT`)
	for _, variable := range s.rerun.Environment {
		name, value, _ := strings.Cut(variable, "=")
		fmt.Fprintf(s, "  export %s=%s\n", name, report.ShellWord(value))
	}
	command := report.ShellCommand("manifestlint "+subcommand, s.rerun.RoundFlags...)
	for _, name := range matrix {
		command = report.ShellCommand(command, "--matrix="+name)
	}
	command = s.withVerdictFlags(command)
	for _, id := range ownConfigs {
		kept := `"$here"/` + report.ShellWord(filepath.Join(id, installConfigName))
		copied := `"$configs"/` + report.ShellWord(id+".yaml")
		fmt.Fprintf(s, "  cp %s %s\n", kept, copied)
		command += " -c " + copied
	}
	fmt.Fprintf(s, "  %s\n  exit\nfi\n", command)
}

// checkKept checks some paths of the evidence, and exits. The script goes on, without printing a verdict, if that check would pass
// although the run did not, or would pass without one of the expected findings.
func (s *script) checkKept(paths []string, expected []lint.Finding, mayPass bool) {
	command := report.ShellCommand(s.withVerdictFlags("manifestlint check")+` "$@" --`, paths...)
	fmt.Fprintf(s, beforeCheck, command)
	var lines []string
	for _, finding := range expected {
		lines = report.AppendNew(lines, report.ShellCommand("expect", finding.Severity.String(), finding.Rule))
	}
	for _, line := range lines {
		fmt.Fprintln(s, line)
	}
	condition := `[ "$status" != 0 ]`
	if mayPass {
		condition += ` || [ -z "$missing" ]`
	}
	fmt.Fprintf(s, afterExpect, condition)
}

// withVerdictFlags appends to a command the flags that bear on the verdict, with the evidence's copies of the files that they name.
func (s *script) withVerdictFlags(command string) string {
	command = report.ShellCommand(command, s.rerun.VerdictFlags...)
	if s.rerun.Config == "" {
		command += " --config /dev/null"
	} else {
		command += ` --config "$here/` + configName + `"`
	}
	for i := range s.rerun.Policies {
		command += ` --installer-policy "$here/` + policyName(i) + `"`
	}
	for i := range s.rerun.Schemas {
		command += fmt.Sprintf(` ${%[1]s:+"--schemas=$%[1]s"}`, schemasVariable(i))
	}
	return command
}

// giveUp ends the script with the exit code for "could not check".
func (s *script) giveUp(reason string) {
	fmt.Fprintf(s, "echo %s >&2\nexit 2\n", report.ShellWord(reason))
}
