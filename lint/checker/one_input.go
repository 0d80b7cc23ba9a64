package checker

import (
	"reflect"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A job is one input that is to be checked, and what is known of it from elsewhere.
type job struct {
	input *input.Input
	// seriesName is needed only for a round or a config. An install directory's path gives it.
	seriesName string
	// needsSnapshot is set if the generation may be compared with others.
	needsSnapshot bool
	// additions are the files that were named beside the install directories, or that are in the folder of its config.
	additions additions
	// dump has the live objects that were given beside them.
	dump []*manifest.Object
	// givenConfig is the install-config from which a round was generated.
	givenConfig *manifest.Object
	// credentials are those that are known from outside the input.
	credentials []manifest.Credential
}

// A checkedInput is what remains of an input once the rules have run.
type checkedInput struct {
	summary GenerationSummary
	// outcomes has one entry for each of Options.Rules.
	outcomes           []lint.Outcome
	problems           []manifest.Problem
	ignoredFiles       []manifest.Problem
	runningMasters     []RunningMaster
	kindsWithoutSchema []string
	// hasWrittenManifest is set for standalone files that have a manifest for which its schema is check enough.
	hasWrittenManifest bool
	// subjects is set for standalone files; see [Result.StandaloneSubjects].
	subjects map[manifest.Identity]string
	// filePatterns are those of the ignore entries that match one of the input's files.
	filePatterns []input.Pattern

	knownBugs knownBugs

	// origin is equal for the generations of one install-config and installer version.
	origin string
	// original is the earlier generation with the same infraID, if this is a copy.
	original *checkedInput

	// These two are large, and are dropped as soon as the checker has recorded the input.
	// snapshot is nil for a generation that could not be read in full.
	model    *cluster.Generation
	snapshot *diff.Snapshot
}

// checkInput runs the rules on one input. It changes nothing in the checker.
func (c *Checker) checkInput(j job) *checkedInput {
	checked := &checkedInput{
		summary: GenerationSummary{
			Path:           j.input.Dir,
			Stage:          j.input.Stage,
			Agent:          j.input.Kind.IsAgent(),
			ControlPlane:   []MasterSummary{},
			FailureDomains: []string{},
		},
		outcomes: make([]lint.Outcome, len(c.options.Rules)),
		problems: fatalProblems(j.input),
	}
	for _, problem := range j.input.Problems {
		if problem.Ignorable {
			checked.ignoredFiles = append(checked.ignoredFiles, problem)
		}
	}
	if crash := lint.CatchPanic("manifestlint", func() { c.runJob(j, checked) }); crash != nil {
		checked.problems = append(checked.problems, *crash)
	}
	if len(checked.problems) > 0 {
		checked.snapshot = nil
	}
	return checked
}

func (c *Checker) runJob(j job, checked *checkedInput) {
	finder := j.hideCredentials()
	options := c.modelOptions()
	options.GivenConfig = j.givenConfig
	options.Dump = j.dump
	g := cluster.New(j.input, options)
	if g.Kind == input.Standalone {
		checked.subjects = map[manifest.Identity]string{}
		for _, object := range g.Objects {
			checked.subjects[object.Identity] = g.Subject(object)
		}
	}

	if j.needsSnapshot {
		checked.snapshot = diff.TakeSnapshot(g, c.options.Comparable)
		checked.origin = checked.snapshot.Origin
		if c.options.Comparable {
			checked.snapshot.Ignition = diff.TakeIgnitionSnapshot(g, finder)
		}
	}
	if g.Kind.IsGeneration() {
		// The extra files join only now, since they are no part of what the installer wrote.
		if extras := j.additions.extrasFor(g.Clusters[0].InfraID); len(extras) > 0 {
			g = cluster.New(j.input.With(withHiddenCredentials(extras, finder)), options)
		}
	}
	switch {
	case g.Kind.IsGeneration():
		checked.summary.describe(g.Clusters[0])
	case g.Kind == input.Config:
		checked.summary.describeConfig(g)
	default:
		checked.runningMasters = runningMastersOf(g)
		checked.hasWrittenManifest = c.hasWrittenManifest(g)
	}
	checked.summary.TargetSummary = summariseTarget(g.Target)
	checked.problems = append(checked.problems, g.Problems...)
	checked.kindsWithoutSchema = g.KindsWithoutSchema()
	checked.filePatterns = c.filePatternsIn(j.input)
	checked.model = g

	if g.Kind.IsGeneration() && j.seriesName == "" {
		j.seriesName = seriesNameOf(j.input.Dir)
	}
	checked.setOutcomes(lint.Run(c.options.Rules, g, c.settingsFor(j.seriesName)))
	checked.knownBugs = knownBugsOf(g)
	c.markKnownBugs(checked.outcomes, checked.knownBugs.triggered, !g.Kind.IsRound())
}

// hasWrittenManifest reports whether standalone files have a manifest that somebody wrote for OpenShift, and that has a schema.
// A machine or a dump does not count, since whoever checks one asks for more than its schema. Nor does a Kubernetes
// object that a search came across: a directory of Deployments is most likely the wrong directory.
func (c *Checker) hasWrittenManifest(g *cluster.Generation) bool {
	for _, object := range g.Objects {
		if object.IsLive() || object.InMachineGroup() || !c.schemas().HasSchema(object) {
			continue
		}
		if c.schemas().HasCustomGroup(object.Group) || g.Input.WasNamed(object) {
			return true
		}
	}
	return false
}

// filePatternsIn returns the file patterns of the ignore entries that match a file of the input.
func (c *Checker) filePatternsIn(in *input.Input) []input.Pattern {
	var patterns []input.Pattern
	for _, entry := range c.options.Ignores {
		if !entry.Files.IsZero() && in.HasFileMatching(entry.Files) {
			patterns = append(patterns, entry.Files)
		}
	}
	return patterns
}

// hideCredentials replaces the job's objects by copies in which each known credential is hidden, wherever it appears.
// Findings, comparisons and evidence are all made from those, so none of them can show one. It returns the finder that it used.
func (j *job) hideCredentials() *manifest.CopyFinder {
	finder := manifest.NewCopyFinder(slices.Concat(j.input.Credentials(), j.credentials), j.input.Objects)
	if finder.IsEmpty() {
		return finder
	}
	hidden := *j.input
	hidden.Objects = finder.Hide(hidden.Objects)
	hidden.Files = slices.Clone(hidden.Files)
	for i := range hidden.Files {
		hidden.Files[i].NotInstalled = finder.Hide(hidden.Files[i].NotInstalled)
	}
	j.input = &hidden
	j.dump = finder.Hide(j.dump)
	if j.givenConfig != nil {
		j.givenConfig = finder.Hide([]*manifest.Object{j.givenConfig})[0]
	}
	return finder
}

// fatalProblems returns those of an input's problems that fail the run.
func fatalProblems(in *input.Input) []manifest.Problem {
	var problems []manifest.Problem
	for _, problem := range in.Problems {
		if !problem.Ignorable {
			problems = append(problems, problem)
		}
	}
	return problems
}

func (checked *checkedInput) setOutcomes(outcomes []lint.Outcome) {
	checked.outcomes = outcomes
	for i := range outcomes {
		for _, problem := range outcomes[i].Problems {
			// Two rules may read, and reject, the same value.
			if !slices.Contains(checked.problems, problem) {
				checked.problems = append(checked.problems, problem)
			}
		}
	}
}

// shareOutcomesWith drops the input's outcomes if an earlier input has equal ones, as most generations of a series do.
// They would take most of a long series' memory. Neither input's outcomes may change afterwards.
func (checked *checkedInput) shareOutcomesWith(earlier *checkedInput) {
	if reflect.DeepEqual(checked.outcomes, earlier.outcomes) {
		checked.outcomes = earlier.outcomes
	}
}

// findings returns a copy of the findings that were not ignored, in the order of their rules.
func (checked *checkedInput) findings() []lint.Finding {
	var findings []lint.Finding
	for i := range checked.outcomes {
		findings = append(findings, checked.outcomes[i].Findings...)
	}
	return findings
}

// reachedVerdict reports whether a rule found something, or one passed that is enough for exit 0.
func (checked *checkedInput) reachedVerdict(rules []lint.Rule) bool {
	for i := range checked.outcomes {
		outcome := &checked.outcomes[i]
		if outcome.Status == lint.Failed || len(outcome.Ignored) > 0 {
			return true
		}
		isEnough := !rules[i].Auxiliary || rules[i].ID == "schema-violation" && checked.hasWrittenManifest
		if outcome.Status == lint.Passed && isEnough {
			return true
		}
	}
	return false
}

func hasErrorFinding(findings []lint.Finding) bool {
	for i := range findings {
		if findings[i].Severity == lint.Error {
			return true
		}
	}
	return false
}
