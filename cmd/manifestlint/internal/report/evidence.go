package report

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint/checker"
)

// Attachments are what repeat adds to a series' evidence. Both are redacted already.
type Attachments struct {
	InstallConfig string
	FailedLog     string
	// IsBuiltIn is set for a config of the matrix, which a flag brings again.
	IsBuiltIn bool
}

const (
	evidenceDir       = "evidence"
	scriptName        = "reproduce.sh"
	configName        = "manifestlint.yaml"
	installConfigName = "install-config.yaml"
	failedLogName     = "failed-round.log"
	looseName         = "loose-machines.yaml"
	policyPattern     = "installer-policy-*.yaml"
)

// ownEvidence matches all that a run writes. Anything else in the directory is the user's.
var ownEvidence = []string{
	"*/failing-*", "*/passing-*", "*/differing-*", "*/base-*", "*/" + installConfigName, "*/" + failedLogName, "*/" + scriptName,
	"*/" + comparedName, "*/" + bugName, configName, looseName, policyPattern, scriptName,
}

// evidenceFiles are a run's evidence, by path.
type evidenceFiles struct {
	texts map[string]string
	// inputs are the paths that the run was given, and checkable those of the evidence that check can run on.
	inputs, checkable []string
}

// newEvidence starts with what every script needs.
func newEvidence(rerun Rerun) evidenceFiles {
	files := evidenceFiles{texts: map[string]string{configName: rerun.Config}, inputs: rerun.Inputs}
	for i, policy := range rerun.Policies {
		files.texts[policyName(i)] = policy
	}
	return files
}

// write replaces an earlier run's evidence, unless this run was given some of that as its input.
func (f evidenceFiles) write(dir string) error {
	if f.readsFrom(dir) {
		return nil
	}
	errs := []error{clearEvidence(dir)}
	for _, path := range slices.Sorted(maps.Keys(f.texts)) {
		if f.texts[path] != "" {
			errs = append(errs, writeWhole(filepath.Join(dir, path), []byte(f.texts[path])))
		}
	}
	return errors.Join(errs...)
}

func policyName(index int) string {
	return strings.Replace(policyPattern, "*", strconv.Itoa(index+1), 1)
}

// IsWithin reports whether a path is a directory or lies below it, through any links. Neither has to exist yet.
func IsWithin(path, dir string) bool {
	if path == "" || dir == "" {
		return false
	}
	relative, err := filepath.Rel(resolve(dir), resolve(path))
	return err == nil && filepath.IsLocal(relative)
}

// resolve makes a path absolute, and follows the links in as much of it as exists.
func resolve(path string) string {
	absolute, _ := filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
		return resolved
	}
	parent := filepath.Dir(absolute)
	if parent == absolute {
		return absolute
	}
	return filepath.Join(resolve(parent), filepath.Base(absolute))
}

// readsFrom reports whether the run was given some of the directory's files as its input.
func (f evidenceFiles) readsFrom(dir string) bool {
	return slices.ContainsFunc(f.inputs, func(input string) bool { return IsWithin(input, dir) })
}

// evidenceIn lists what an earlier run wrote to a directory. It lists nothing for a directory that no run has written to.
func evidenceIn(dir fs.FS) []string {
	if _, err := fs.Lstat(dir, scriptName); err != nil {
		return nil
	}
	var paths []string
	for _, pattern := range ownEvidence {
		matches, _ := fs.Glob(dir, pattern) // the patterns are valid
		paths = append(paths, matches...)
	}
	return paths
}

// clearEvidence removes what an earlier run wrote to a directory, and leaves the user's own files.
func clearEvidence(dir string) error {
	// A root follows no link out of the directory.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return unlessMissing(err)
	}
	var errs []error
	for _, path := range evidenceIn(root.FS()) {
		errs = append(errs, root.RemoveAll(path))
		_ = root.Remove(filepath.Dir(path)) // only once it is empty
	}
	return errors.Join(append(errs, root.Close())...)
}

func (r *Report) evidence() evidenceFiles {
	files := newEvidence(r.Rerun)
	for i, series := range r.Result.Series {
		label := series.ID
		if series.Run == nil { // the id is a path
			label = fmt.Sprintf("series-%d", i+1)
		}
		files.addAttachments(label, r.attachedTo(series.ID))
		files.addGeneration(label, "failing", series.Failing)
		files.addGeneration(label, "passing", series.Passing)
		files.addGeneration(label, "differing", series.Differing)
	}
	if loose := r.Result.StandaloneEvidence; loose != nil && len(loose.Files) > 0 {
		files.texts[looseName] = strings.Join(slices.Sorted(maps.Values(loose.Files)), "---\n")
		files.checkable = append(files.checkable, looseName)
	}
	files.texts[scriptName] = r.script(files)
	return files
}

func (r *Report) attachedTo(series string) *Attachments {
	return cmp.Or(r.Attachments[series], &Attachments{})
}

func (f *evidenceFiles) addAttachments(label string, attached *Attachments) {
	f.texts[filepath.Join(label, installConfigName)] = attached.InstallConfig
	var log strings.Builder
	for line := range strings.Lines(attached.FailedLog) {
		log.WriteString(Printable(strings.TrimRight(line, "\r\n")) + "\n")
	}
	f.texts[filepath.Join(label, failedLogName)] = log.String()
}

// addGeneration does nothing if there is none.
func (f *evidenceFiles) addGeneration(label, outcome string, kept *checker.Evidence) {
	if kept == nil {
		return
	}
	dir := filepath.Join(label, outcome+"-"+filepath.Base(kept.Generation))
	for path, text := range kept.Files {
		f.texts[filepath.Join(dir, path)] = text
	}
	if !slices.Contains(f.checkable, dir) {
		f.checkable = append(f.checkable, dir)
	}
	config := filepath.Join(label, installConfigName)
	f.texts[config] = cmp.Or(f.texts[config], kept.InstallConfig)
}
