package report

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/checker"
)

// A Rerun is what it takes to repeat a run from its evidence alone. Its texts are redacted.
type Rerun struct {
	// VerdictFlags go to every command, and RoundFlags to those that run the installer. Matrix is what --matrix was given.
	VerdictFlags, RoundFlags, Matrix []string
	// FileFlags name files, and so hold only where the run was.
	FileFlags []string
	// Environment holds the installer's settings, as NAME=value.
	Environment []string
	// Config is the config file's text, and Policies are the installer's.
	Config   string
	Policies []string
	// Schemas are the paths of --schemas, whose trees are too large to copy.
	Schemas []string
	// Inputs are the paths that the run was given.
	Inputs []string
}

// ShellWord quotes a word for a POSIX shell, if it needs that.
func ShellWord(word string) string {
	if word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./:=,@+-") == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

func shellWords(words []string) string {
	var line string
	for _, word := range words {
		line += " " + ShellWord(word)
	}
	return line
}

const scriptStart = `#!/bin/sh
# Repeats this run from the files beside this script, wherever they lie:
#   %s
set -eu
unset ARTIFACT_DIR
here=$(cd "$(dirname "$0")%s" && pwd)
`

const repeatNote = `# The install-configs are redacted. A pull secret is made up for them; put any other credential back.
# To use another installer, give its path as the argument. With none, the rounds that were kept are checked.
`

const noInstaller = "echo 'found no installer, so the rounds that were kept are checked instead' >&2\n"

const checkNote = `# Only machines and their networks are kept, so a finding on anything else does not show again.
`

const findSchemas = `%[1]s=%[2]s
if [ ! -e "$%[1]s" ]; then
  echo 'a path of --schemas is gone, so a fault that only its CRDs find will not show; set %[1]s in this script' >&2
  %[1]s=
fi
`

// startScript takes the way up from the script's own directory to that of the evidence.
func (r *Report) startScript(up string) string {
	script := fmt.Sprintf(scriptStart, Printable(r.Command), up)
	for i, path := range r.Rerun.Schemas {
		absolute, _ := filepath.Abs(path)
		script += fmt.Sprintf(findSchemas, schemasVariable(i), ShellWord(absolute))
	}
	return script
}

func schemasVariable(index int) string { return fmt.Sprintf("schemas%d", index+1) }

func (r *Report) script(files evidenceFiles) string {
	script := r.startScript("")
	if labels := r.ownConfigs(r.Result.Series); len(labels)+len(r.Rerun.Matrix) > 0 {
		script += "\n" + repeatNote + findInstaller("installer", 1, r.Result.Series[0].Run, "openshift-install")
		script += r.Rerun.generateAgain(`[ -n "$installer" ]`, `repeat --installer "$installer"`, r.Rerun.Matrix, labels) + noInstaller
	}
	script += "\n" + checkNote + `cd "$here"` + "\n"
	paths := slices.Clone(files.checkable)
	if len(r.Rerun.Policies) > 0 { // a policy is held against the install-configs
		for _, path := range slices.Sorted(maps.Keys(files.texts)) {
			if filepath.Base(path) == installConfigName && files.texts[path] != "" {
				paths = append(paths, path)
			}
		}
	}
	if len(paths) == 0 {
		return script + "echo 'this run kept no manifests to check again' >&2\nexit 2\n"
	}
	return script + "exec manifestlint check" + r.Rerun.verdictFlags() + " --" + shellWords(paths) + "\n"
}

// ownConfigs lists the series whose configs are in the evidence, and not in the matrix.
func (r *Report) ownConfigs(all []*checker.Series) (labels []string) {
	for _, series := range all {
		if attached := r.attachedTo(series.ID); attached.InstallConfig != "" && !attached.IsBuiltIn {
			labels = append(labels, series.ID)
		}
	}
	return labels
}

func (r Rerun) verdictFlags() string {
	flags := shellWords(r.VerdictFlags) + " --config /dev/null"
	if r.Config != "" {
		flags = shellWords(r.VerdictFlags) + ` --config "$here/` + configName + `"`
	}
	for i := range r.Policies {
		flags += ` --installer-policy "$here/` + policyName(i) + `"`
	}
	for i := range r.Schemas {
		flags += fmt.Sprintf(` ${%[1]s:+"--schemas=$%[1]s"}`, schemasVariable(i))
	}
	return flags
}

// findInstaller sets a variable to an argument of the script, or else to the installer that ran, or to one of the others.
func findInstaller(variable string, argument int, run *checker.Run, others ...string) string {
	ran, _ := filepath.Abs(run.Installer)
	var search string
	for _, name := range append([]string{ran}, others...) {
		search += "command -v " + ShellWord(name) + " || "
	}
	return fmt.Sprintf("%s=${%d:-$(%strue)}\n", variable, argument, search)
}

// generateAgain copies each config to a file named after its label, since that name labels the series.
func (r Rerun) generateAgain(condition, command string, matrix, labels []string) string {
	lines := []string{
		"if " + condition + "; then",
		`  configs=$(mktemp -d)`,
		`  trap 'rm -rf "$configs"' EXIT`,
	}
	for _, variable := range r.Environment {
		name, value, _ := strings.Cut(variable, "=")
		lines = append(lines, "  export "+name+"="+ShellWord(value))
	}
	command = "  manifestlint " + command + shellWords(r.RoundFlags)
	for _, name := range matrix {
		command += " " + ShellWord("--matrix="+name)
	}
	command += r.verdictFlags()
	for _, label := range labels {
		copied := `"$configs"/` + ShellWord(label+".yaml")
		lines = append(lines, `  cp "$here"/`+ShellWord(filepath.Join(label, installConfigName))+" "+copied)
		command += " -c " + copied
	}
	return strings.Join(append(lines, command, "  exit", "fi"), "\n") + "\n"
}
