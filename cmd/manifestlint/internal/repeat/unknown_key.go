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
func unknownKey(round installer.Round) string {
	log := input.Log{Stderr: round.Log}
	if round.Dir != "" {
		// An installer that exits before it opens its log leaves none.
		text, _ := input.ReadFile(filepath.Join(round.Dir, input.LogName))
		log.Text = string(text)
	}
	key, _ := log.UnknownConfigKey()
	return key
}

// skip ends the series of a built-in config that is too new for the installer. With the key dropped, it would test something else than its name says.
func (r *Runner) skip(s *Series, round installer.Round, key string) {
	reason := fmt.Sprintf("the installer does not know the install-config key %q", key)
	r.options.Linter.SkipSeries(s.Series, reason)
	if r.options.JudgesFailures {
		// The caller compares failures: if only the new installer lacks the key, that is a regression.
		r.failRound(s, round, installer.Failure{Cause: installer.Refused, Message: reason})
		return
	}
	s.job.Stop()
	if r.options.Progress != nil {
		r.options.Progress.Skipped(round.Name, round.Took)
	}
}

// reportUnknownKey gives a finding for a key that made the installer reject the config. Where it only warns, the rule itself reads the log.
func (r *Runner) reportUnknownKey(s *Series, round installer.Round) {
	key := unknownKey(round)
	// A rehearsal compares the rejection itself.
	if key == "" || r.options.JudgesFailures {
		return
	}
	r.options.Linter.Record(s.Series, round.Name, unknownKeyRule, lint.Finding{Subject: key, Message: fmt.Sprintf("the installer does not know the install-config key %q, and rejected the config", key)})
}
