package repeat

import (
	"fmt"
	"path/filepath"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/input"
)

// unknownKeyRule is the rule for an install-config key that the installer does not know.
const unknownKeyRule = "config-key-ignored"

// unknownKey returns the install-config key that the installer said it does not know, or "".
func unknownKey(run *installer.Run) string {
	log := input.Log{Stderr: run.Log}
	if run.Dir != "" {
		// An installer that exits before it opens its log leaves none.
		text, _ := input.ReadFile(filepath.Join(run.Dir, input.LogName))
		log.Text = string(text)
	}
	key, _ := log.UnknownConfigKey()
	return key
}

// reportUnknownKey records a finding for a key that made the installer reject the config.
// If the installer only warns about the key, the rule itself finds that in the log.
func (r *Runner) reportUnknownKey(s *Series, run *installer.Run) {
	if r.options.FailuresAreFindings {
		return // the rejection itself is the finding
	}
	key := unknownKey(run)
	if key == "" {
		return
	}
	message := fmt.Sprintf("the installer does not know the install-config key %q, and rejected the config", key)
	r.options.Checker.Record(s.Series, run.Name, unknownKeyRule, lint.Finding{Subject: key, Message: message})
}
