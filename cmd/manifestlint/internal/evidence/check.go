package evidence

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

const repeatNote = `
# The install-configs are redacted. A pull secret is made up for them; put any other credential back.
# To use another installer, give its path as the argument. With none, the generations that were kept are checked.
`

// OfCheck returns the evidence of check or repeat: a directory for each series and for each bug, and a file for the standalone objects.
func OfCheck(rerun Rerun, result *checker.Result, hasPassed bool, bugs []Bug) *Files {
	f := newFiles(rerun)
	expected := rerun.worthShowing(result.Findings)
	findings := map[string][]lint.Finding{} // by series
	for _, finding := range expected {
		findings[finding.Series] = append(findings[finding.Series], finding)
	}
	for i, series := range result.Series {
		dir := series.ID
		if series.Run == nil { // the id is a path
			dir = fmt.Sprintf("series-%d", i+1)
		}
		f.addConfigAndLog(dir, rerun.Series[series.ID])
		for _, finding := range findings[series.ID] {
			f.addGenerationWith(finding, dir, series)
		}
		f.addExamples(dir, series)
	}
	if result.StandaloneEvidence != "" {
		f.texts[standaloneName] = result.StandaloneEvidence
		f.checkable = append(f.checkable, standaloneName)
	}
	f.texts[scriptName] = f.checkScript(result.Series, expected, hasPassed)
	f.addBugs(bugs)
	return f
}

// checkScript returns a script that runs repeat again if it can, and otherwise checks the generations that were kept.
func (f *Files) checkScript(all []*checker.Series, expected []lint.Finding, hasPassed bool) string {
	s := newScript(f.rerun, "")
	s.findSchemas()
	ownConfigs := f.rerun.ownConfigs(all)
	hasConfigs := len(ownConfigs) > 0 || len(f.rerun.Matrix) > 0
	if hasConfigs && len(all) > 0 {
		s.WriteString(repeatNote)
		s.findInstaller("installer", 1, all[0].Run, "openshift-install")
		s.runInstaller(`[ -n "$installer" ]`, `repeat --installer "$installer"`, f.rerun.Matrix, ownConfigs)
		s.WriteString(noInstaller)
	}
	paths := f.pathsToCheck()
	if len(paths) == 0 {
		s.giveUp("this run kept no manifests to check again")
		return s.String()
	}
	s.checkKept(paths, expected, hasPassed)
	s.giveUp("could not reproduce the result from the redacted files; run the command at the top of this script on the original input")
	return s.String()
}

// pathsToCheck returns the manifests that were kept, and the install-configs too if there is a policy to compare them with.
func (f *Files) pathsToCheck() []string {
	paths := slices.Clone(f.checkable)
	if len(f.rerun.Policies) == 0 {
		return paths
	}
	for _, path := range f.paths() {
		if filepath.Base(path) == installConfigName {
			paths = append(paths, path)
		}
	}
	return paths
}
