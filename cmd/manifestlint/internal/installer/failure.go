package installer

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"time"
)

// A Failure says why a run produced no generation. Its message is redacted.
type Failure struct {
	Cause   Cause
	Message string
}

// A Cause is a kind of failure.
type Cause int

const (
	// Failed is any error exit that no other cause describes.
	Failed Cause = iota
	// Rejected means that the installer found the install-config invalid.
	Rejected
	// Crashed means that the installer panicked.
	Crashed
	// TimedOut means that the run took longer than [Limits.Timeout].
	TimedOut
	// Killed means that a signal ended the installer, as when the machine runs out of memory.
	Killed
	// NoOutput means that the installer exited 0, and wrote no manifests. Only the reader of the directory can tell.
	NoOutput
	// UnknownCall means that the mock cloud had no answer to some call, so the mock may be to blame.
	UnknownCall
	// CannotRun means that the installer could not be started, or had no credentials.
	CannotRun
)

// exitInvalidConfig is the installer's exit code for an install-config that it rejects.
const exitInvalidConfig = 3

// classifyFailure explains the error of a run that ended within its time limit.
func classifyFailure(job *Job, run *Run, err error) *Failure {
	exit, hasStarted := errors.AsType[*exec.ExitError](err)
	if !hasStarted {
		return &Failure{Cause: CannotRun, Message: "cannot start the installer: " + err.Error()}
	}

	// Each run has another directory, which would make equal failures look different.
	log := job.Redact(strings.ReplaceAll(run.Log, run.Dir, "DIR"))
	details := errorSuffix(log)
	crash := describePanic(log)
	isRejected := exit.ExitCode() == exitInvalidConfig
	switch {
	case len(run.UnknownCalls) > 0 && crash != "":
		return unknownCallFailure(job, run, "crashed with a panic: "+crash)
	case len(run.UnknownCalls) > 0:
		return unknownCallFailure(job, run, "failed"+cmp.Or(details, " ("+exit.String()+")"))
	case crash != "":
		return &Failure{Cause: Crashed, Message: "the installer panicked: " + crash}
	case wasKilled(exit):
		return &Failure{Cause: Killed, Message: fmt.Sprintf("the installer was killed (%s), possibly because it ran out of memory%s", exit, details)}
	case promptedForCredentials(run.Log):
		message := "the installer found no cloud credentials" + details +
			"; set them in the environment (for example, AWS_SHARED_CREDENTIALS_FILE), or use --offline"
		return &Failure{Cause: CannotRun, Message: message}
	case isRejected && job.RetryRejected:
		return &Failure{Cause: Rejected, Message: "the installer rejected the install-config" + details}
	case isRejected:
		return &Failure{Cause: Rejected, Message: "the installer rejected the install-config, so the remaining runs were skipped" + details}
	default:
		return &Failure{Cause: Failed, Message: fmt.Sprintf("the installer failed (%s)%s", exit, details)}
	}
}

func preparationFailure(err error) *Failure {
	return &Failure{Cause: CannotRun, Message: "cannot set up the installer run: " + err.Error()}
}

func timeoutFailure(job *Job, run *Run, timeout time.Duration) *Failure {
	if len(run.UnknownCalls) > 0 {
		return unknownCallFailure(job, run, "timed out")
	}
	return &Failure{Cause: TimedOut, Message: fmt.Sprintf("the installer timed out after %s; use --timeout to allow more time", timeout)}
}

// unknownCallFailure returns a failure that blames the mock cloud, and neither the installer nor the config.
func unknownCallFailure(job *Job, run *Run, ending string) *Failure {
	calls := job.Redact(strings.Join(run.UnknownCalls, ", "))
	message := "this install-config cannot be run offline: the mock cloud API does not implement " + calls + "; the run then " + ending
	return &Failure{Cause: UnknownCall, Message: message}
}

// wasKilled reports whether a signal ended the installer. A wrapper script reports that as 128 plus the signal's number.
func wasKilled(exit *exec.ExitError) bool {
	const (
		firstSignal = 128 + 1
		lastSignal  = 128 + 31
	)
	if !exit.Exited() {
		return true
	}
	return exit.ExitCode() >= firstSignal && exit.ExitCode() <= lastSignal
}

// promptedForCredentials reports whether the installer asked for credentials on its standard input, which is empty.
func promptedForCredentials(log string) bool {
	return strings.Contains(log, "Platform Credentials Check") && strings.Contains(log, "EOF")
}

// assetChain matches the start of every error about an invalid config, which says nothing about the mistake.
var assetChain = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^failed to fetch [^:]+: failed to load asset "Install Config": failed to create install config: ` +
		`(invalid "install-config.yaml" file: )?`)
})

// ErrorText returns all that the installer said about a run's failure, on one line and redacted.
func (j *Job) ErrorText(run *Run) string {
	var messages []string
	for _, line := range errorLines(j.Redact(strings.ReplaceAll(run.Log, run.Dir, "DIR"))) {
		if _, message, found := strings.Cut(line, "msg="); found {
			line = message
		}
		messages = append(messages, strings.TrimSpace(line))
	}
	return strings.Join(messages, " ")
}

// errorSuffix returns the last few errors of a log, each after a colon, to be appended to a message.
func errorSuffix(log string) string {
	const (
		maxLines = 3
		maxRunes = 600
	)
	lines := errorLines(log)
	if len(lines) > maxLines {
		lines = lines[len(lines)-maxLines:]
	}
	var suffix strings.Builder
	for _, line := range lines {
		if _, message, found := strings.Cut(line, "msg="); found {
			line = assetChain().ReplaceAllString(message, "")
		}
		fmt.Fprintf(&suffix, ": %.*s", maxRunes, strings.TrimSpace(line))
	}
	return suffix.String()
}

// errorLines returns the lines of a log that say what went wrong. The installer logs an invalid config as an error,
// and other failures as fatal. If there is neither, it returns the lines that did not come from the logger.
func errorLines(log string) []string {
	var logged, unlogged []string
	for line := range strings.SplitSeq(strings.ReplaceAll(log, "\r", "\n"), "\n") {
		if strings.Contains(line, "level=error") || strings.Contains(line, "level=fatal") {
			logged = append(logged, line)
		} else if line != "" && !strings.Contains(line, "level=") {
			unlogged = append(unlogged, line)
		}
	}
	if len(logged) > 0 {
		return logged
	}
	return unlogged
}
