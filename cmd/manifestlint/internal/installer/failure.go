package installer

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Failure says why a round gave no generation. Its message is redacted.
type Failure struct {
	Cause   Cause
	Message string
}

// A Cause is a kind of failure.
type Cause int

// The causes.
const (
	Failed Cause = iota
	Refused
	Crashed
	TimedOut
	// Killed means that a signal ended the installer, as when the machine runs out of memory.
	Killed
	// NoOutput means that the installer exited 0, and wrote no manifests.
	NoOutput
	// Gap means that a stand-in had no answer to some call, so that the failure may be its own.
	Gap
	// Unable means that the installer could not be started, or had no credentials.
	Unable
)

// ends reports whether a job gets no more rounds, since they would fail in the same way.
func (f *Failure) ends(job *Job) bool {
	return f.Cause == Gap || f.Cause == Unable || f.Cause == Refused && !job.RetriesRefusals
}

const exitInvalidConfig = 3

func explain(err error, round Round) *Failure {
	exit, started := errors.AsType[*exec.ExitError](err)
	if !started {
		return &Failure{Cause: Unable, Message: "cannot start the installer: " + err.Error()}
	}
	// The round's directory is another each time, and would keep equal failures apart.
	log := round.Job.Redact(strings.ReplaceAll(round.Log, round.Dir, "DIR"))
	said := lastWords(log)
	switch crash := describePanic(log); {
	case len(round.Unanswered) > 0:
		return gapIn(round, cmp.Or(said, ": "+crash))
	case crash != "":
		return &Failure{Cause: Crashed, Message: "the installer panicked: " + crash}
	case wasKilled(exit):
		return &Failure{Cause: Killed, Message: fmt.Sprintf("the installer was killed (%s), perhaps for lack of memory%s", exit, said)}
	case strings.Contains(round.Log, `Platform Credentials Check`) && strings.Contains(round.Log, "EOF"):
		return &Failure{Cause: Unable, Message: "the installer found no cloud credentials, so no more rounds were started; " +
			"set them in its environment (AWS_SHARED_CREDENTIALS_FILE, for one), or use --offline" + said}
	case exit.ExitCode() == exitInvalidConfig && round.Job.RetriesRefusals:
		return &Failure{Cause: Refused, Message: "the installer refused the install-config" + said}
	case exit.ExitCode() == exitInvalidConfig:
		return &Failure{Cause: Refused, Message: "the installer refused the install-config, so no more rounds were started" + said}
	}
	return &Failure{Message: fmt.Sprintf("the installer failed (%s)%s", exit, said)}
}

// wasKilled reports whether a signal ended the installer. A wrapper script reports that as 128 plus the signal's number.
func wasKilled(exit *exec.ExitError) bool {
	const firstSignal, lastSignal = 128 + 1, 128 + 31
	return !exit.Exited() || exit.ExitCode() >= firstSignal && exit.ExitCode() <= lastSignal
}

// gapIn blames neither the installer nor the config.
func gapIn(round Round, outcome string) *Failure {
	calls := round.Job.Redact(strings.Join(round.Unanswered, ", "))
	return &Failure{Cause: Gap, Message: "the stand-in has no answer to " + calls +
		", so this config cannot be run offline yet; the round then ended with" + outcome}
}

// assetChain is the way by which the installer came to an invalid config, which is the same for every mistake.
var assetChain = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^failed to fetch [^:]+: failed to load asset "Install Config": failed to create install config: (invalid "install-config.yaml" file: )?`)
})

// lastWords picks the lines of a log that say what went wrong. An invalid config is logged as an
// error, and other failures as fatal.
func lastWords(log string) string {
	const mostLines, mostRunes = 3, 600
	lines := strings.FieldsFunc(log, func(r rune) bool { return r == '\n' || r == '\r' })
	telling := slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		return !strings.Contains(line, "level=error") && !strings.Contains(line, "level=fatal")
	})
	if len(telling) == 0 {
		telling = slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, "level=") })
	}
	var words string
	for _, line := range telling[max(0, len(telling)-mostLines):] {
		if _, message, found := strings.Cut(line, "msg="); found {
			line = assetChain().ReplaceAllString(message, "")
		}
		words += fmt.Sprintf(": %.*s", mostRunes, strings.TrimSpace(line))
	}
	return words
}
