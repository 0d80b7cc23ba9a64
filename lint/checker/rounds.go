package checker

import (
	"path/filepath"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file has the methods for the commands that run the installer.

// A SeriesRun says how a series was generated.
type SeriesRun struct {
	Installer string `json:"installer"`
	// Version is what the installer printed, which for a development build is not a release.
	Version   string `json:"version,omitempty"`
	SHA256    string `json:"sha256,omitempty"`
	Config    string `json:"config"`
	Requested int    `json:"requested"`
	Offline   bool   `json:"offline"`
	// Seed decided the order of the mock cloud's replies. It is nil unless the run was offline.
	Seed *uint64 `json:"seed,omitempty"`
	// Notes say what else a reader must know of the run, such as a change to the rounds' copy of the config.
	Notes []string `json:"notes,omitempty"`
	// Denied are the actions that the mock cloud denied on request, and UnknownCalls those that it had no answer to.
	Denied       []string `json:"denied"`
	UnknownCalls []string `json:"unknownCalls"`
}

// StartSeries begins the series of one install-config. The caller may fill in run until it asks for the result.
func (c *Checker) StartSeries(label string, run *SeriesRun) *Series {
	c.mu.Lock()
	defer c.mu.Unlock()
	series := c.newSeries(label, label)
	series.Run = run
	return series
}

// CheckConfig checks a series' install-config before its first round, and keeps it to compare the rounds with.
// The secrets are those of the installer's environment. It returns the findings, and whether everything could be read.
func (c *Checker) CheckConfig(series *Series, objects []*manifest.Object, secrets []string) ([]lint.Finding, bool) {
	credentials := manifest.CredentialsIn(objects)
	for _, value := range secrets {
		credentials = append(credentials, manifest.CredentialOf(value))
	}
	config := &input.Input{Kind: input.RoundConfig, Objects: objects}
	checked := c.checkInput(job{input: config, seriesName: series.name, credentials: credentials})
	checked.model = nil

	c.mu.Lock()
	defer c.mu.Unlock()
	series.otherChecks = append(series.otherChecks, checked)
	series.credentials = credentials
	if len(objects) > 0 {
		series.givenConfig = objects[0]
	}
	return checked.findings(), len(checked.problems) == 0
}

// A Round is the output of one installer run, once it has been loaded.
type Round struct {
	dir, shownAs string
	manifests    *input.Input
	// ignitionRun is nil unless the installer was asked for Ignition configs, and ignition is nil unless it wrote some.
	ignitionRun *IgnitionRun
	ignition    *input.Input
}

// LoadRound loads the manifests that one installer run wrote, under the name shownAs. It returns nil if there are none.
func (c *Checker) LoadRound(dir, shownAs, stderr string) *Round {
	manifests := c.loadGeneration(dir, shownAs)
	if manifests == nil || manifests.Stage == input.StageState {
		return nil
	}
	manifests.MarkAsRound()
	manifests.AddStderr(stderr)
	// A kept round may have gone further, which is for LoadIgnition.
	manifests.Ignition = nil
	manifests.Metadata = nil
	return &Round{dir: dir, shownAs: shownAs, manifests: manifests}
}

// CheckRound checks a round, and returns its findings.
func (c *Checker) CheckRound(series *Series, round *Round) []lint.Finding {
	j := job{
		input:         round.manifests,
		seriesName:    series.name,
		needsSnapshot: true,
		givenConfig:   series.givenConfig,
		credentials:   series.credentials,
	}
	checked := c.checkInput(j)
	if round.ignition != nil {
		j.input = round.ignition
		j.credentials = slices.Concat(series.credentials, round.manifests.Credentials())
		checked.addIgnitionStage(c.checkInput(j))
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	series.add(checked)
	if round.ignitionRun != nil {
		series.IgnitionRuns = append(series.IgnitionRuns, *round.ignitionRun)
	}
	return checked.findings()
}

// loadGeneration returns nil if the directory holds no generation.
func (c *Checker) loadGeneration(dir, shownAs string) *input.Input {
	for _, source := range input.Find([]string{dir}, input.FindOptions{}) {
		if source.Dir != filepath.Clean(dir) {
			continue
		}
		in := c.loader.Load(source, shownAs, input.KeepAll)
		if !in.Kind.IsGeneration() {
			return nil
		}
		return in
	}
	return nil
}

// Record adds the outcome of a rule that the caller has checked itself on one round, such as whether the installer
// panicked. It returns the findings that are not ignored, as the result will have them. It does nothing if the rule is disabled.
func (c *Checker) Record(series *Series, round, ruleID string, findings ...lint.Finding) []lint.Finding {
	index := c.ruleIndex(ruleID)
	if index < 0 {
		return nil
	}
	checked := &checkedInput{summary: GenerationSummary{Path: round}, outcomes: make([]lint.Outcome, len(c.options.Rules))}
	checked.outcomes[index] = lint.OutcomeOf(&c.options.Rules[index], findings, c.settingsFor(series.name))

	c.mu.Lock()
	defer c.mu.Unlock()
	// The caller's config may not be that of the series, so the triggers say nothing.
	const mayBeEdited = false
	c.markKnownBugs(checked.outcomes, series.knownBugs().ofRelease, mayBeEdited)
	series.otherChecks = append(series.otherChecks, checked)

	var completed []lint.Finding
	for _, finding := range checked.findings() {
		completed = append(completed, inGeneration(finding, series.ID, round))
	}
	return completed
}

// SkipSeries records that the installer cannot run a series' built-in config.
func (c *Checker) SkipSeries(series *Series, reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	series.SkipReason = reason
}

// Replace sets the outcome of a rule that the caller checks on a series as a whole, in place of any earlier one.
// It does nothing if the rule is disabled.
func (c *Checker) Replace(series *Series, ruleID string, findings []lint.Finding) {
	index := c.ruleIndex(ruleID)
	if index < 0 {
		return
	}
	outcome := lint.OutcomeOf(&c.options.Rules[index], findings, c.settingsFor(series.name))

	c.mu.Lock()
	defer c.mu.Unlock()
	if series.wholeCheck == nil {
		series.wholeCheck = &checkedInput{outcomes: make([]lint.Outcome, len(c.options.Rules))}
		series.otherChecks = append(series.otherChecks, series.wholeCheck)
	}
	series.wholeCheck.outcomes[index] = outcome
}

// IsAboutFailure reports whether a rule is one of the two for a round in which the installer failed.
func IsAboutFailure(rule string) bool {
	return rule == "installer-failure" || rule == "installer-crash"
}

// A Failure is a round in which the installer reported an error, or panicked.
type Failure struct {
	// Problem is its error of the run, and Finding is what an ignore entry or a baseline can match.
	Problem manifest.Problem
	Finding lint.Finding
}

// AddFailure is [Checker.AddProblem] for a failure that the user may expect.
func (c *Checker) AddFailure(series *Series, problem manifest.Problem, finding lint.Finding) {
	c.mu.Lock()
	defer c.mu.Unlock()
	series.failures = append(series.failures, Failure{Problem: problem, Finding: inGeneration(finding, series.ID, problem.Generation)})
}
