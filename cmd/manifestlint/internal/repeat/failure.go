package repeat

import (
	"cmp"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// The rules for a round that gave no generation, and the subjects of their findings.
const (
	CrashRule   = "installer-crash"
	FailureRule = "installer-failure"

	SubjectPanic      = "panic"
	SubjectRefusal    = "refusal"
	SubjectTimeout    = "timeout"
	SubjectFailure    = "failure"
	SubjectUnreadable = "unreadable output"
)

// subjects has the causes that are the installer's own doing.
var subjects = map[installer.Cause]string{
	installer.Crashed: SubjectPanic, installer.Refused: SubjectRefusal, installer.TimedOut: SubjectTimeout, installer.Failed: SubjectFailure,
	installer.Killed: SubjectFailure, installer.NoOutput: SubjectFailure,
}

var problemKinds = map[installer.Cause]manifest.ProblemKind{installer.TimedOut: manifest.ProblemTimeout, installer.Gap: manifest.ProblemMockCloud}

func (r *Runner) failRound(s *Series, round installer.Round, failure installer.Failure) {
	if r.options.JudgesFailures && subjects[failure.Cause] != "" {
		r.judge(s, round, &failure)
	} else {
		kind := cmp.Or(problemKinds[failure.Cause], manifest.ProblemInstaller)
		r.options.Linter.Fail(manifest.Problem{Kind: kind, Series: s.ID, Generation: round.Name, Message: failure.Message})
	}
	if r.options.Progress != nil {
		r.options.Progress.Failed(round.Name, round.Took)
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	if s.firstFailure == nil {
		s.firstFailure = &failure
		s.FailedLog = round.Name + ": " + failure.Message + "\n\n" + s.job.Redact(round.Log)
	}
}

// judge gives both rules their outcome for a round. The failure is nil if there was a generation.
func (r *Runner) judge(s *Series, round installer.Round, failure *installer.Failure) {
	for _, rule := range []string{CrashRule, FailureRule} {
		var findings []lint.Finding
		if failure != nil && (failure.Cause == installer.Crashed) == (rule == CrashRule) {
			findings = append(findings, lint.Finding{Subject: subjects[failure.Cause], Message: failure.Message})
		}
		r.options.Linter.Record(s.Series, round.Name, rule, findings...)
	}
}
