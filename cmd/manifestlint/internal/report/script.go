package report

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// A Rerun is what it takes to repeat a run from its evidence alone. Its texts are redacted.
type Rerun struct {
	// VerdictFlags go to check and repeat alike, and RoundFlags only to repeat.
	VerdictFlags, RoundFlags []string
	// Environment holds the installer's settings, as NAME=value.
	Environment []string
	// Config is the config file's text, and Policies are the installer's.
	Config   string
	Policies []string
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
`

const repeatNote = `# The install-configs are redacted. A pull secret is made up for them; put any other credential back.
# To use another installer, give its path as the argument. With none, the rounds that were kept are checked.
`

const checkNote = `# Only machines and their networks are kept, so a finding on anything else does not show again.
`

func (r *Report) script(rerun Rerun, files evidenceFiles) string {
	var script strings.Builder
	fmt.Fprintf(&script, scriptStart, Printable(r.Command))
	script.WriteString(`here=$(cd "$(dirname "$0")" && pwd)` + "\n")
	flags := shellWords(rerun.VerdictFlags) + " --config /dev/null"
	if rerun.Config != "" {
		flags = shellWords(rerun.VerdictFlags) + ` --config "$here/` + configName + `"`
	}
	for i := range rerun.Policies {
		flags += ` --installer-policy "$here/` + policyName(i) + `"`
	}
	if len(files.installConfigs) > 0 || files.hasBuiltIn {
		script.WriteString("\n" + repeatNote + r.repeatAgain(rerun, files.installConfigs, flags))
	}
	script.WriteString("\n" + checkNote + `cd "$here"` + "\n")
	paths := files.checkable
	if len(rerun.Policies) > 0 { // a policy is held against the install-configs
		for _, path := range slices.Sorted(maps.Keys(files.texts)) {
			if filepath.Base(path) == installConfigName && files.texts[path] != "" {
				paths = append(slices.Clone(paths), path)
			}
		}
	}
	if len(paths) == 0 {
		script.WriteString("echo 'this run kept no manifests to check again' >&2\nexit 2\n")
	} else {
		script.WriteString("exec manifestlint check" + flags + " --" + shellWords(paths) + "\n")
	}
	return script.String()
}

// repeatAgain copies each config to a file named after its label, since that name labels the series.
func (r *Report) repeatAgain(rerun Rerun, labels []string, flags string) string {
	installer, _ := filepath.Abs(r.Result.Series[0].Run.Installer)
	lines := []string{
		"installer=${1:-$(command -v " + ShellWord(installer) + " || command -v openshift-install || true)}",
		`if [ -n "$installer" ]; then`,
		`  configs=$(mktemp -d)`,
		`  trap 'rm -rf "$configs"' EXIT`,
	}
	for _, variable := range rerun.Environment {
		name, value, _ := strings.Cut(variable, "=")
		lines = append(lines, "  export "+name+"="+ShellWord(value))
	}
	command := `  manifestlint repeat --installer "$installer"` + shellWords(rerun.RoundFlags) + flags
	for _, label := range labels {
		copied := `"$configs"/` + ShellWord(label+".yaml")
		lines = append(lines, `  cp "$here"/`+ShellWord(filepath.Join(label, installConfigName))+" "+copied)
		command += " -c " + copied
	}
	return strings.Join(append(lines, command, "  exit", "fi", "echo 'found no installer, so the rounds that were kept are checked instead' >&2"), "\n") + "\n"
}
