package checker

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/configschema"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file adds to the check of a config what the installer made of it. Each mistake is reported once, whichever check finds it.

// A DryRun says how the installer was run on a config.
type DryRun struct {
	Installer string `json:"installer"`
	// Version is what the installer printed, which for a development build is not a release.
	Version string `json:"version,omitempty"`
	// Skipped says why the installer was not run after all, or is empty.
	Skipped string `json:"skipped,omitempty"`
	// Notes say what was changed in the installer's copy of the config.
	Notes []string `json:"notes,omitempty"`
}

// StartDryRun records that the installer is run on a folder's config.
func (c *Checker) StartDryRun(folder *Folder, run *DryRun) {
	c.mu.Lock()
	defer c.mu.Unlock()
	folder.checked.summary.DryRun = run
}

// AddFolderProblem records what kept the installer from being run on a folder's config, or from finishing.
func (c *Checker) AddFolderProblem(folder *Folder, problem manifest.Problem) {
	c.mu.Lock()
	defer c.mu.Unlock()
	problem.File = cmp.Or(problem.File, folder.Input.Dir)
	folder.checked.problems = append(folder.checked.problems, problem)
}

// HasError reports whether the config has an error so far. If a field is given, the error must be about that, in the given kind of config.
func (f *Folder) HasError(at *manifest.Location) bool {
	for _, finding := range f.checked.findings() {
		isThere := at == nil || finding.Field == at.Field && finding.Object.Kind == at.Object.Kind
		if finding.Severity == lint.Error && finding.Object.IsConfig() && isThere {
			return true
		}
	}
	return false
}

// RecordDryRun adds the outcome of a rule on how the installer ended. There may be no findings.
func (c *Checker) RecordDryRun(folder *Folder, ruleID string, findings ...lint.Finding) {
	c.Record(folder.series, folder.Input.Dir, ruleID, findings...)
}

// CheckDryRun checks what the installer wrote in a directory, with the folder's extra manifests. It reports false if there is nothing.
func (c *Checker) CheckDryRun(folder *Folder, dir, stderr string) bool {
	shownAs := filepath.Join(folder.Input.Dir, "generated")
	generated := c.loadGeneration(dir, shownAs)
	if generated == nil || generated.Stage == input.StageState {
		return false
	}
	generated.AddStderr(stderr)
	// The agent-based installer reads the extra manifests only when it builds the image.
	if !generated.Kind.IsAgent() {
		generated = generated.With(folder.Input.ExtrasFor(generated))
	}
	later := c.checkInput(job{input: generated, seriesName: folder.series.name, credentials: folder.credentials})

	c.mu.Lock()
	defer c.mu.Unlock()
	for i := range later.outcomes {
		c.explainGenerated(&later.outcomes[i], &c.options.Rules[i], folder, shownAs)
		addGeneratedOutcome(&folder.checked.outcomes[i], later.outcomes[i])
	}
	folder.checked.problems = append(folder.checked.problems, later.problems...)
	if folder.series.keepsEvidence && later.model != nil && len(later.findings()) > 0 {
		folder.series.keepEvidence(later)
	}
	return true
}

// explainGenerated rewrites the findings in generated files for a reader who has only the config.
func (c *Checker) explainGenerated(outcome *lint.Outcome, rule *lint.Rule, folder *Folder, generatedDir string) {
	config := folder.hiddenConfig()
	var findings []lint.Finding
	for _, finding := range outcome.Findings {
		if !strings.HasPrefix(finding.File, generatedDir+"/") {
			findings = append(findings, finding)
			continue
		}
		// The log has only the name of the first unknown key.
		isKnownKey := configschema.IsForAnotherTool(finding.Subject) || folder.checked.hasReported(c.ruleIndex(rule.ID))
		if rule.ID == "config-key-ignored" && isKnownKey {
			continue
		}
		if !hasPlaceOutside(finding, generatedDir) {
			finding.Fix = cmp.Or(finding.FixInRound, rule.FixInRound, finding.Fix)
		}
		if setting := settingBehind(finding, config, folder.checked.knownBugs); setting != nil {
			finding.Related = append(finding.Related, lint.Related{Location: lint.AtSetting(setting), Message: "the setting that this comes from"})
		}
		findings = append(findings, finding)
	}
	outcome.Findings = findings
}

func (checked *checkedInput) hasReported(ruleIndex int) bool {
	outcome := &checked.outcomes[ruleIndex]
	return len(outcome.Findings)+len(outcome.Ignored) > 0
}

// hiddenConfig returns the folder's install-config, with each copy of a credential hidden.
func (f *Folder) hiddenConfig() *manifest.Object {
	return manifest.NewCopyFinder(f.credentials, nil).Hide([]*manifest.Object{f.Input.InstallConfig.Object})[0]
}

// hasPlaceOutside reports whether one of the user's own files has a part in a finding.
func hasPlaceOutside(finding lint.Finding, generatedDir string) bool {
	for _, location := range locationsOf([]lint.Finding{finding}) {
		if !strings.HasPrefix(location.File, generatedDir+"/") {
			return true
		}
	}
	return false
}

// addGeneratedOutcome adds what only the check of the generated files found. Both checks see the extra manifests, but only
// this one knows that they will be installed, so it may find a mistake in them to be worse.
func addGeneratedOutcome(outcome *lint.Outcome, later lint.Outcome) {
	isSame := func(a, b lint.Finding) bool { return a.Position == b.Position && a.Field == b.Field }
	earlier := slices.Clone(outcome.Findings)
	for _, finding := range later.Findings {
		index := slices.IndexFunc(earlier, func(other lint.Finding) bool { return isSame(finding, other) })
		switch {
		case index < 0:
			outcome.Findings = append(outcome.Findings, finding)
		case finding.Severity > earlier[index].Severity:
			outcome.Findings[index] = finding
		}
	}
	for _, ignored := range later.Ignored {
		if !slices.ContainsFunc(outcome.Ignored, func(other lint.IgnoredFinding) bool { return isSame(ignored.Finding, other.Finding) }) {
			outcome.Ignored = append(outcome.Ignored, ignored)
		}
	}
	for _, reason := range later.Skips {
		if !slices.Contains(outcome.Skips, reason) {
			outcome.Skips = append(outcome.Skips, reason)
		}
	}
	switch {
	case len(outcome.Findings) > 0:
		outcome.Status = lint.Failed
	case later.Status != lint.Failed:
		outcome.Status = max(outcome.Status, later.Status)
	}
}
