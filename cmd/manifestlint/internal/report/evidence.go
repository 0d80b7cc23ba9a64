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

	"github.com/manifestlint/manifestlint/lint"
)

// Attachments are what repeat adds to a series' evidence. Both are redacted already.
type Attachments struct {
	InstallConfig string
	FailedLog     string
	// IsBuiltIn is set for a config of the matrix, which a flag brings again.
	IsBuiltIn bool
}

const (
	scriptName        = "reproduce.sh"
	configName        = "manifestlint.yaml"
	installConfigName = "install-config.yaml"
	failedLogName     = "failed-round.log"
	looseName         = "loose-machines.yaml"
	policyPattern     = "installer-policy-*.yaml"
)

// ownEvidence matches all that a run writes. Anything else in the directory is the user's.
var ownEvidence = []string{
	"*/failing-*", "*/passing-*", "*/differing-*", "*/" + installConfigName, "*/" + failedLogName, configName, looseName, policyPattern,
}

// evidenceFiles are a run's evidence, by path.
type evidenceFiles struct {
	texts map[string]string
	// checkable are the paths that check can run on, and installConfigs the labels that have a config.
	checkable, installConfigs []string
	hasBuiltIn                bool
}

// writeEvidence replaces an earlier run's, unless this run was given some of that as its input.
func (r *Report) writeEvidence(dir string, rerun Rerun, attachments map[string]*Attachments) error {
	if slices.ContainsFunc(rerun.Inputs, func(input string) bool { return liesWithin(input, dir) }) {
		return nil
	}
	errs := []error{clearEvidence(dir)}
	files := r.gatherEvidence(attachments)
	files.texts[configName] = rerun.Config
	for i, policy := range rerun.Policies {
		files.texts[policyName(i)] = policy
	}
	files.texts[scriptName] = r.script(rerun, files)
	for _, path := range slices.Sorted(maps.Keys(files.texts)) {
		if files.texts[path] != "" {
			errs = append(errs, writeWhole(filepath.Join(dir, path), []byte(files.texts[path])))
		}
	}
	return errors.Join(errs...)
}

func policyName(index int) string {
	return strings.Replace(policyPattern, "*", strconv.Itoa(index+1), 1)
}

func liesWithin(path, dir string) bool {
	resolve := func(path string) string {
		absolute, _ := filepath.Abs(path)
		resolved, _ := filepath.EvalSymlinks(absolute) // empty if there is no such file
		return resolved
	}
	path, dir = resolve(path), resolve(dir)
	return dir != "" && strings.HasPrefix(path+"/", dir+"/")
}

// clearEvidence leaves alone a directory that no run has written to.
func clearEvidence(dir string) error {
	if _, err := os.Lstat(filepath.Join(dir, scriptName)); err != nil {
		return nil //nolint:nilerr // there is nothing to clear
	}
	// A root follows no link out of the directory.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	var errs []error
	for _, pattern := range ownEvidence {
		paths, _ := fs.Glob(root.FS(), pattern) // the patterns are valid
		for _, path := range paths {
			errs = append(errs, root.RemoveAll(path))
			_ = root.Remove(filepath.Dir(path)) // only once it is empty
		}
	}
	return errors.Join(append(errs, root.Close())...)
}

func (r *Report) gatherEvidence(attachments map[string]*Attachments) evidenceFiles {
	files := evidenceFiles{texts: map[string]string{}}
	for i, series := range r.Result.Series {
		label := series.ID
		if series.Run == nil { // the id is a path
			label = fmt.Sprintf("series-%d", i+1)
		}
		files.addSeries(label, series, cmp.Or(attachments[series.ID], &Attachments{}))
	}
	if loose := r.Result.LooseEvidence; loose != nil && len(loose.Files) > 0 {
		files.texts[looseName] = strings.Join(slices.Sorted(maps.Values(loose.Files)), "---\n")
		files.checkable = append(files.checkable, looseName)
	}
	return files
}

func (f *evidenceFiles) addSeries(label string, series *lint.Series, attached *Attachments) {
	config := attached.InstallConfig
	for _, kept := range []struct {
		outcome  string
		evidence *lint.Evidence
	}{{"failing", series.Failing}, {"passing", series.Passing}, {"differing", series.Differing}} {
		if kept.evidence == nil {
			continue
		}
		dir := filepath.Join(label, kept.outcome+"-"+filepath.Base(kept.evidence.Generation))
		for path, text := range kept.evidence.Files {
			f.texts[filepath.Join(dir, path)] = text
		}
		f.checkable = append(f.checkable, dir)
		config = cmp.Or(config, kept.evidence.InstallConfig)
	}
	f.texts[filepath.Join(label, installConfigName)] = config
	f.hasBuiltIn = f.hasBuiltIn || attached.IsBuiltIn
	if attached.InstallConfig != "" && !attached.IsBuiltIn {
		f.installConfigs = append(f.installConfigs, label)
	}
	var log strings.Builder
	for line := range strings.Lines(attached.FailedLog) {
		log.WriteString(Printable(strings.TrimRight(line, "\r\n")) + "\n")
	}
	f.texts[filepath.Join(label, failedLogName)] = log.String()
}
