// Package evidence writes the evidence directory: redacted copies of what a run found, and reproduce.sh, which repeats the run from them.
package evidence

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// Dir is the name of the evidence directory, inside the artifact directory.
const Dir = "evidence"

const (
	scriptName        = "reproduce.sh"
	configName        = "manifestlint.yaml"
	installConfigName = "install-config.yaml"
	failedLogName     = "failed-round.log"
	standaloneName    = "loose-machines.yaml"
	comparedName      = "compared-with.yaml"
	bugName           = "bug.txt"
	policyPattern     = "installer-policy-*.yaml"
)

// A Rerun is what it takes to repeat a run from its evidence alone. Its texts are redacted.
type Rerun struct {
	// Command is the run's command line, for a comment in the script.
	Command string
	// VerdictFlags go to every command, and RoundFlags to those that run the installer.
	VerdictFlags []string
	RoundFlags   []string
	FailOn       lint.Severity
	// FileFlags name files, and so work only where the run was.
	FileFlags []string
	// Matrix is what --matrix was given.
	Matrix []string
	// Environment holds the installer's settings, as NAME=value.
	Environment []string
	// Config is the config file's text, and Policies are those of the installer's IAM policies.
	Config   string
	Policies []string
	// Schemas are the paths of --schemas, whose trees are too large to copy.
	Schemas []string
	// Inputs are the paths that the run was given.
	Inputs []string
	// Series has, by id, the series that the run generated.
	Series map[string]Series
}

// A Series is what the evidence keeps of a generated series, besides its generations.
type Series struct {
	InstallConfig string
	FailedLog     string
	// IsBuiltIn is set for a config of the matrix, which a flag selects again.
	IsBuiltIn bool
}

// ownConfigs returns the ids of those series whose config is the user's own, and so has to come from the evidence.
func (r Rerun) ownConfigs(all []*checker.Series) []string {
	var ids []string
	for _, series := range all {
		generated := r.Series[series.ID]
		if generated.InstallConfig != "" && !generated.IsBuiltIn {
			ids = append(ids, series.ID)
		}
	}
	return ids
}

// worthShowing returns the findings that a script has to show again: those that warn or can fail the run.
func (r Rerun) worthShowing(findings []lint.Finding) []lint.Finding {
	var kept []lint.Finding
	for _, finding := range findings {
		if finding.Severity >= min(r.FailOn, lint.Warning) {
			kept = append(kept, finding)
		}
	}
	return kept
}

// Files are the evidence of one run, before it is written.
type Files struct {
	rerun Rerun
	// texts are by path within the directory. An empty text is not written.
	texts map[string]string
	// checkable are the paths that check can be run on.
	checkable []string
	isAdded   map[*checker.Evidence]bool
}

// newFiles returns the files that every script needs.
func newFiles(rerun Rerun) *Files {
	f := &Files{rerun: rerun, texts: map[string]string{configName: rerun.Config}, isAdded: map[*checker.Evidence]bool{}}
	for i, policy := range rerun.Policies {
		f.texts[policyName(i)] = policy
	}
	return f
}

func policyName(index int) string {
	return strings.Replace(policyPattern, "*", strconv.Itoa(index+1), 1)
}

// addConfigAndLog adds a generated series' install-config, and the log of its first failed round.
func (f *Files) addConfigAndLog(dir string, series Series) {
	f.texts[filepath.Join(dir, installConfigName)] = series.InstallConfig
	var log strings.Builder
	for line := range strings.Lines(series.FailedLog) {
		log.WriteString(report.Printable(strings.TrimRight(line, "\r\n")) + "\n")
	}
	f.texts[filepath.Join(dir, failedLogName)] = log.String()
}

// addExamples adds the generations that the checker kept of a series.
func (f *Files) addExamples(dir string, series *checker.Series) {
	f.addGeneration(dir, "failing", series.Failing)
	f.addGeneration(dir, "passing", series.Passing)
	f.addGeneration(dir, "differing", series.Differing)
}

// addGenerationWith adds the first generation of a series that has a finding's problem.
func (f *Files) addGenerationWith(finding lint.Finding, dir string, series *checker.Series) {
	kept := series.EvidenceOf(finding)
	switch {
	case kept == nil:
	case kept.HasError || finding.Severity >= f.rerun.FailOn:
		f.addGeneration(dir, "failing", kept)
	case kept != series.Passing:
		f.addGeneration(dir, "differing", kept)
	}
}

// addGeneration adds a generation to a series' directory, unless it is nil or is there already. The prefix says why it was kept.
func (f *Files) addGeneration(seriesDir, prefix string, kept *checker.Evidence) {
	if kept == nil || f.isAdded[kept] {
		return
	}
	f.isAdded[kept] = true
	dir := filepath.Join(seriesDir, prefix+"-"+strings.TrimSuffix(filepath.Base(kept.Generation), ".yaml"))
	for path, text := range kept.Files {
		f.texts[filepath.Join(dir, path)] = text
	}
	f.checkable = report.AppendNew(f.checkable, dir)
	config := filepath.Join(seriesDir, installConfigName)
	if f.texts[config] == "" {
		f.texts[config] = kept.InstallConfig
	}
}

// paths returns the sorted paths of the files that are not empty.
func (f *Files) paths() []string {
	var paths []string
	for path, text := range f.texts {
		if text != "" {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}
