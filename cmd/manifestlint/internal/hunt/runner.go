package hunt

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// interruptedReason is the reason for everything that a signal kept from being tried.
const interruptedReason = "the hunt was interrupted"

// A trial is one run of the installer.
type trial struct {
	// outcome is Landed for any generation. Otherwise reason says why there is none.
	outcome Outcome
	reason  string
	// failedLog and configText are redacted.
	failedLog  string
	configText string
	// redact hides the config's credentials.
	redact func(string) string

	// series and findings are set if there is a generation.
	series   *checker.Series
	findings []lint.Finding
}

func (t *trial) generated() bool {
	return t.outcome == Landed
}

// status returns the word that the progress display shows.
func (t *trial) status() string {
	if t.generated() {
		return "generated"
	}
	return t.outcome.label()
}

// A runner runs the trials of one platform, and remembers them. It is safe for concurrent use.
type runner struct {
	ctx      context.Context
	plan     *Plan
	rounds   *repeat.Runner
	runs     *atomic.Int64
	platform string
	// plain is the text of the platform's plain config.
	plain []byte

	// stabilizers stop the output from varying by itself. They are in every config, until shrinking finds them needless.
	stabilizers config
	// noise is what varies in spite of them.
	noise effect
	// layers are those that the plain config generates.
	layers []cluster.Layer

	mu sync.Mutex
	// trialsByText has, for the text of each config, a function that runs it on the first call.
	trialsByText map[string]func() *trial
	tried        []config
	// panics has every run that panicked, including those that were made to confirm or to shrink a candidate.
	panics []candidate
}

// stabilizersByPlatform removes the variation that is known. On AWS the workers' zones come from a Go map,
// whose order does not show if every zone gets the same number of workers.
var stabilizersByPlatform = map[string]overrides{
	"aws": {{path: "compute[].replicas", value: "60"}},
}

func newRunner(h *hunter, platform string, plain []byte) *runner {
	return &runner{
		ctx:          h.ctx,
		plan:         h.plan,
		rounds:       h.rounds,
		runs:         &h.runs,
		platform:     platform,
		plain:        plain,
		stabilizers:  stabilizersByPlatform[platform].at(platform, InConfig),
		trialsByText: map[string]func() *trial{},
	}
}

// runBaseline runs the plain config twice, to learn its layers and what still varies.
func (r *runner) runBaseline() error {
	secondRun := make(chan *trial)
	go func() { secondRun <- r.run(r.stabilizers) }()
	first := r.try(nil)
	second := <-secondRun
	for _, t := range []*trial{first, second} {
		if !t.generated() {
			return errors.New("the minimal install-config produced no manifests: " + t.reason)
		}
	}
	r.layers = first.series.Samples.Layers()
	r.noise = compareGenerations(first.series, second.series)
	return nil
}

// effectOf returns what changes from one generation to another, without what changes by itself.
func (r *runner) effectOf(before, after *trial) effect {
	return compareGenerations(before.series, after.series).without(r.noise)
}

func (r *runner) render(c config) string {
	return c.render(r.plain)
}

// tryAt tries some overrides in each of the places.
func (r *runner) tryAt(list overrides, places ...Place) *trial {
	return r.try(list.at(r.platform, places...))
}

// try is tryExactly with the stabilizers added.
func (r *runner) try(c config) *trial {
	return r.tryExactly(r.stabilizers.with(c...))
}

// tryExactly returns the trial of a config. It runs each config only once, however often it is asked for.
func (r *runner) tryExactly(c config) *trial {
	text := r.render(c)
	r.mu.Lock()
	runOnce := r.trialsByText[text]
	if runOnce == nil {
		runOnce = sync.OnceValue(func() *trial { return r.run(c) })
		r.trialsByText[text] = runOnce
	}
	r.tried = append(r.tried, c)
	r.mu.Unlock()
	return runOnce()
}

// run runs the installer on a config, even if that has been tried before.
func (r *runner) run(c config) *trial {
	text := r.render(c)
	trialChecker := r.newTrialChecker()
	series, failure := r.rounds.RunOnce(r.request(text), trialChecker)
	result := trialChecker.Result()

	objects, _ := manifest.Parse("", []byte(text)) // render wrote it as YAML
	t := &trial{outcome: Untried, redact: manifest.NewRedactor(objects)}
	if r.ctx.Err() != nil {
		t.reason = interruptedReason
		return t
	}
	if series == nil {
		t.reason = result.Errors[0].Message
		return t
	}

	t.failedLog = series.FailedLog
	t.configText = series.InstallConfig
	readError, isUnreadable := firstReadError(result)
	switch {
	case failure != nil:
		r.recordFailure(c, t, failure)
	case isUnreadable:
		t.reason = "the generated manifests could not be read: " + readError.Message
		r.failHunt(c, t, readError.Kind)
	default:
		t.outcome = Landed
		t.series = series.Series
		t.findings = result.Findings
	}
	r.plan.Progress.Step(r.runs.Add(1), r.platform+": "+describeTrial(c, t), t.status())
	return t
}

// newTrialChecker returns a checker for one trial. Nothing that it finds is reported yet, so it applies no ignores.
func (r *runner) newTrialChecker() *checker.Checker {
	options := r.plan.CheckerOptions
	options.Ignores = nil
	options.Require = nil
	options.KeepEvidence = false
	options.Comparable = true
	return checker.New(options)
}

func (r *runner) request(configText string) repeat.Request {
	request := repeat.BuiltInRequest(r.platform, "install-config.yaml", []byte(configText))
	request.Installer = r.plan.Installer
	return request
}

// firstReadError returns the first error of a result, other than that there was nothing to check.
func firstReadError(result *checker.Result) (manifest.Problem, bool) {
	for _, problem := range result.Errors {
		if problem.Kind != manifest.ProblemNothing {
			return problem, true
		}
	}
	return manifest.Problem{}, false
}

// recordFailure sets the outcome of a trial that has no generation. It keeps a panic for the report,
// and fails the hunt if the installer broke down without accepting or rejecting the config.
func (r *runner) recordFailure(c config, t *trial, failure *installer.Failure) {
	t.reason = failure.Message
	switch failure.Cause {
	case installer.Crashed:
		t.outcome = Crashed
		r.mu.Lock()
		defer r.mu.Unlock()
		r.panics = append(r.panics, panicCandidate(c, t))
	case installer.Rejected, installer.Failed:
		t.outcome = Rejected
	case installer.UnknownCall:
		t.outcome = Untried // the table of settings shows the reason
	case installer.TimedOut:
		r.failHunt(c, t, manifest.ProblemTimeout)
	case installer.Killed, installer.NoOutput, installer.CannotRun:
		r.failHunt(c, t, manifest.ProblemInstaller)
	}
}

func (r *runner) failHunt(c config, t *trial, kind manifest.ProblemKind) {
	message := fmt.Sprintf("%s, with %s: %s", r.platform, describeTrial(c, t), t.reason)
	r.plan.Options.Checker.AddProblem(manifest.Problem{Kind: kind, Series: r.platform, Message: message})
}

// describeTrial returns the setting that is being tried and its value, redacted and on one line.
func describeTrial(c config, t *trial) string {
	if len(c) == 0 {
		return "the minimal install-config"
	}
	value := t.redact(c.last().value.String())
	return c.last().setting + "=" + strings.Join(strings.Fields(value), " ")
}
