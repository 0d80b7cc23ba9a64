// Package installer runs openshift-install, once or many times, and says how each run ended.
//
// A [Job] is an installer and an install-config. A [Pool] limits how many installers run at once, and returns
// a [Run] for each. The caller reads the run's directory, and then closes the run to remove it.
package installer

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Job is one installer and one install-config. It can be run many times, and must not be changed after its first run.
type Job struct {
	Program
	// Config is the text of the install-config.
	Config []byte
	// AgentConfig is the text of the agent-config. If it is set, the agent-based installer is run.
	AgentConfig []byte
	// ConfigObjects and Secrets are the sources of the credentials that [Job.Redact] hides.
	ConfigObjects []*manifest.Object
	Secrets       []string
	// RetryRejected keeps the job running after the installer has rejected the config, to learn whether it always does.
	RetryRejected bool

	isStopped    atomic.Bool
	redactorOnce sync.Once
	redactor     func(string) string
}

// UseMockCloud makes the job run offline. The mock cloud may need changes to the job's copy of the config, and has notes on those.
func (j *Job) UseMockCloud(options offline.Options) error {
	newCloud := offline.New
	if j.AgentConfig != nil {
		newCloud = offline.NewForAgent
	}
	cloud, err := newCloud(j.ConfigObjects, options)
	if err != nil {
		return err
	}
	j.Cloud = cloud
	if len(cloud.Replacements) == 0 {
		return nil
	}
	j.Config, err = manifest.ReplaceValues(j.Config, cloud.Replacements)
	if err != nil {
		return fmt.Errorf("cannot adapt the temporary copy of the install-config for the mock cloud API: %w", err)
	}
	return nil
}

// Stop prevents any more runs of the job from starting.
func (j *Job) Stop() {
	j.isStopped.Store(true)
}

// Redact returns text that the installer printed, with the job's secrets hidden.
func (j *Job) Redact(text string) string {
	j.redactorOnce.Do(func() { j.redactor = manifest.NewRedactor(j.ConfigObjects, j.Secrets...) })
	return j.redactor(text)
}

// isEndedBy reports whether further runs would only fail in the same way.
func (j *Job) isEndedBy(failure *Failure) bool {
	switch failure.Cause {
	case UnknownCall, CannotRun:
		return true
	case Rejected:
		return !j.RetryRejected
	default:
		return false
	}
}
