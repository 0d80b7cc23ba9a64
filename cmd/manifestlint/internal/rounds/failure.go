package rounds

import (
	"cmp"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/generate"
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
var subjects = map[generate.Cause]string{
	generate.Crashed: SubjectPanic, generate.Refused: SubjectRefusal, generate.TimedOut: SubjectTimeout, generate.Failed: SubjectFailure,
	generate.Killed: SubjectFailure, generate.NoOutput: SubjectFailure,
}

var problemKinds = map[generate.Cause]manifest.ProblemKind{generate.TimedOut: manifest.ProblemTimeout, generate.Gap: manifest.ProblemMockCloud}

func (r *Runner) failRound(s *Series, round generate.Round, failure generate.Failure) {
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
func (r *Runner) judge(s *Series, round generate.Round, failure *generate.Failure) {
	for _, rule := range []string{CrashRule, FailureRule} {
		var findings []lint.Finding
		if failure != nil && (failure.Cause == generate.Crashed) == (rule == CrashRule) {
			findings = append(findings, lint.Finding{Subject: subjects[failure.Cause], Message: failure.Message})
		}
		r.options.Linter.Record(s.Series, round.Name, rule, findings...)
	}
}
