package hunt

import (
	"context"
	"fmt"
	"slices"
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

// A trial is one run of the installer.
type trial struct {
	// outcome is Landed for any generation. Otherwise reason says why there is none.
	outcome Outcome
	reason  string
	// log and shown, which is the config, are redacted.
	log, shown string
	redact     func(string) string

	series   *checker.Series
	findings []lint.Finding
}

func (t *trial) generated() bool { return t.outcome == Landed }

// A lab runs the trials of one platform. It is safe for concurrent use.
type lab struct {
	ctx      context.Context
	plan     Plan
	runner   *repeat.Runner
	runs     *atomic.Int64
	platform string
	plain    []byte
	// steadying is in every config, until shrinking finds it needless. noise is what differs all the same.
	steadying config
	noise     effect
	// layers are those that the plain config has.
	layers []cluster.Layer

	mu     sync.Mutex
	trials map[string]func() *trial // by the config's text
	tried  []config
	// panics has every run that panicked, including those that were made to confirm or to shrink a finding.
	panics []suspicion
}

// try runs a config once, however often it is asked for.
func (l *lab) try(c config) *trial { return l.tryExactly(l.steadying.with(c...)) }

func (l *lab) tryExactly(c config) *trial {
	text := c.text(l.plain)
	l.mu.Lock()
	if l.trials[text] == nil {
		l.trials[text] = sync.OnceValue(func() *trial { return l.run(c) })
	}
	l.tried = append(l.tried, c)
	once := l.trials[text]
	l.mu.Unlock()
	return once()
}

// run gives the trial a linter of its own, with no ignores, so that what it finds is not yet reported.
func (l *lab) run(c config) *trial {
	options := l.plan.Lint
	options.Ignores, options.Require, options.KeepEvidence, options.Comparable = nil, nil, false, true
	linter := checker.New(options)
	text := []byte(c.text(l.plain))
	series, failure := l.runner.RunOnce(l.request(text), linter)
	result := linter.Result()

	objects, _ := manifest.Parse("", text) // it was written as YAML
	t := &trial{outcome: Untried, redact: manifest.NewRedactor(objects)}
	switch {
	case l.ctx.Err() != nil:
		t.reason = "the run was interrupted"
		return t
	case series == nil:
		t.reason = result.Errors[0].Message
		return t
	case failure != nil:
		t.outcome, t.reason = outcomeOf(failure.Cause), failure.Message
		l.noteFailure(c, t, failure.Cause)
	case slices.ContainsFunc(result.Errors, isUnreadable):
		problem := result.Errors[slices.IndexFunc(result.Errors, isUnreadable)]
		t.reason = "its manifests could not be read: " + problem.Message
		l.failRun(c, t, problem.Kind)
	default:
		t.outcome, t.series, t.findings = Landed, series.Series, result.Findings
	}
	t.log, t.shown = series.FailedLog, series.InstallConfig
	l.plan.Step(l.runs.Add(1), l.platform+": "+c.summary(t.redact), t.word())
	return t
}

// noteFailure keeps a panic for the report, and fails the hunt if the installer broke down without giving an answer.
func (l *lab) noteFailure(c config, t *trial, cause installer.Cause) {
	switch cause {
	case installer.Crashed:
		l.mu.Lock()
		defer l.mu.Unlock()
		l.panics = append(l.panics, suspicionAbout(c, t).ofCrash(t))
	case installer.TimedOut:
		l.failRun(c, t, manifest.ProblemTimeout)
	case installer.Killed, installer.NoOutput, installer.CannotRun:
		l.failRun(c, t, manifest.ProblemInstaller)
	case installer.Failed, installer.Rejected, installer.UnknownCall: // the table of settings shows these
	}
}

func (l *lab) failRun(c config, t *trial, kind manifest.ProblemKind) {
	message := fmt.Sprintf("%s, with %s: %s", l.platform, c.summary(t.redact), t.reason)
	l.plan.Options.Checker.Fail(manifest.Problem{Kind: kind, Series: l.platform, Message: message})
}

func (l *lab) request(text []byte) repeat.Request {
	read := func() ([]byte, error) { return text, nil }
	return repeat.Request{Label: l.platform, Installer: l.plan.Installer, Source: "install-config.yaml", Read: read, IsBuiltIn: true}
}

func isUnreadable(p manifest.Problem) bool { return p.Kind != manifest.ProblemNothing }

func outcomeOf(cause installer.Cause) Outcome {
	switch cause {
	case installer.Crashed:
		return Crashed
	case installer.Rejected, installer.Failed:
		return Refused
	default:
		return Untried
	}
}

func (t *trial) word() string {
	if t.generated() {
		return "generated"
	}
	return string(t.outcome)
}

// summary gives the last assignment, which is the one that is being tried.
func (c config) summary(redact func(string) string) string {
	if len(c) == 0 {
		return "the plain config"
	}
	last := c[len(c)-1]
	return last.setting + "=" + strings.Join(strings.Fields(redact(last.value.String())), " ")
}

// effectOf is what changes from one generation to another, less what changes by itself.
func (l *lab) effectOf(before, after *trial) effect {
	return differences(before.series, after.series).where(func(s spot) bool { return !l.noise.touches(s) })
}
