package repeat

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// The rules for a round that produced no generation.
const (
	CrashRule   = "installer-crash"
	FailureRule = "installer-failure"
)

// The subjects of those rules' findings.
const (
	SubjectPanic      = "panic"
	SubjectRejection  = "refusal"
	SubjectTimeout    = "timeout"
	SubjectFailure    = "failure"
	SubjectUnreadable = "unreadable output"
)

// subjectByCause has the causes that the installer itself is to blame for.
var subjectByCause = map[installer.Cause]string{
	installer.Crashed:  SubjectPanic,
	installer.Rejected: SubjectRejection,
	installer.TimedOut: SubjectTimeout,
	installer.Failed:   SubjectFailure,
	installer.Killed:   SubjectFailure,
	installer.NoOutput: SubjectFailure,
}

// causeBySubject has one cause for each subject, which is all that the record of kept rounds says.
var causeBySubject = map[string]installer.Cause{
	SubjectPanic:     installer.Crashed,
	SubjectRejection: installer.Rejected,
	SubjectTimeout:   installer.TimedOut,
	SubjectFailure:   installer.Failed,
}

// recordFailure reports a round that produced no generation, as a finding or as an error of the run.
func (r *Runner) recordFailure(s *Series, run *installer.Run, failure *installer.Failure) {
	r.remember(s, run, false, failure)
	subject, isInstallerToBlame := subjectByCause[failure.Cause]
	if r.options.FailuresAreFindings && isInstallerToBlame {
		r.recordFailureFinding(s, run, lint.Finding{Subject: subject, Message: failure.Message})
	} else {
		r.recordFailureProblem(s, run, failure)
	}
	r.showFailure(s, run, failure)
}

// recordIgnitionFailure is recordFailure for a round that has manifests, and no usable Ignition configs.
// A caller that compares failures also decides what to make of one that the installer is not to blame for.
func (r *Runner) recordIgnitionFailure(s *Series, run *installer.Run, failure *installer.Failure) {
	subject, isInstallerToBlame := subjectByCause[failure.Cause]
	if !r.options.FailuresAreFindings {
		r.recordFailureProblem(s, run, failure)
	} else if isInstallerToBlame {
		r.recordFailureFinding(s, run, lint.Finding{Subject: subject, Message: failure.Message, Stage: input.StageIgnition})
	}
	r.showFailure(s, run, failure)
}

// recordFailureProblem reports an error of the run. If the installer said why it failed, the user can declare that as expected.
func (r *Runner) recordFailureProblem(s *Series, run *installer.Run, failure *installer.Failure) {
	problem := manifest.Problem{Kind: ProblemKindOf(failure.Cause), Series: s.ID, Generation: run.Name, Message: failure.Message}
	finding := lint.Finding{Rule: FailureRule, Severity: lint.Error, Subject: subjectByCause[failure.Cause], Message: failure.Message}
	switch failure.Cause {
	case installer.Crashed:
		finding.Rule = CrashRule
	case installer.Rejected, installer.Failed:
	default:
		r.options.Checker.AddProblem(problem)
		return
	}
	finding.Cause = CauseOf(finding)
	r.options.Checker.AddFailure(s.Series, problem, finding)
}

// showFailure tells the progress display of a failed round, and keeps the log of a series' first.
func (r *Runner) showFailure(s *Series, run *installer.Run, failure *installer.Failure) {
	if r.options.Progress != nil {
		r.options.Progress.Failed(run.Name, run.Took)
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	if s.firstFailure == nil {
		s.firstFailure = failure
		s.FailedLog = run.Name + ": " + failure.Message + "\n\n" + s.job.Redact(run.Log)
	}
}

// recordFailureFinding records the finding for one of the two rules, and a pass for the other.
func (r *Runner) recordFailureFinding(s *Series, run *installer.Run, finding lint.Finding) {
	if finding.Subject == SubjectPanic {
		r.options.Checker.Record(s.Series, run.Name, CrashRule, finding)
		r.options.Checker.Record(s.Series, run.Name, FailureRule)
	} else {
		r.options.Checker.Record(s.Series, run.Name, CrashRule)
		r.options.Checker.Record(s.Series, run.Name, FailureRule, finding)
	}
}

// ProblemKindOf returns the kind of error for a failure that is not reported as a finding.
func ProblemKindOf(cause installer.Cause) manifest.ProblemKind {
	switch cause {
	case installer.TimedOut:
		return manifest.ProblemTimeout
	case installer.UnknownCall:
		return manifest.ProblemMockCloud
	default:
		return manifest.ProblemInstaller
	}
}

var wordWithDigit = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w-]*\d[\w-]*`) })

// WithoutNumbers hides what differs between two failures of one cause: a line number, an address, an index or an id.
func WithoutNumbers(text string) string { return wordWithDigit().ReplaceAllString(text, "*") }

// CauseOf returns a text that is equal for the failures of one cause, in any round and in any build. It has only the installer's own words.
func CauseOf(finding lint.Finding) string {
	if finding.Subject == SubjectTimeout || finding.Subject == SubjectUnreadable {
		return ""
	}
	// A panic's message may hold a random value, so it counts only if there is no stack trace.
	frameStart := strings.LastIndex(finding.Message, ", in ")
	if finding.Rule == CrashRule && frameStart >= 0 {
		function, _, _ := strings.Cut(finding.Message[frameStart+len(", in "):], " (")
		return WithoutNumbers(function)
	}
	_, quoted, _ := strings.Cut(finding.Message, ": ")
	return WithoutNumbers(cmp.Or(quoted, finding.Message))
}
