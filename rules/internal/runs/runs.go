// Package runs holds the rules on how the installer itself behaves. They have no check, since no
// manifest shows their problems: the commands that run the installer report them.
package runs

import "github.com/manifestlint/manifestlint/lint"

// Crash is the rule installer-crash.
var Crash = lint.Rule{
	ID:        "installer-crash",
	Severity:  lint.Error,
	Summary:   "the installer panics on an install-config",
	Why:       "A user gets a stack trace, with no hint of which setting to change.",
	Fix:       "Look at the frame that is named. Either handle the value there, or refuse it in validation.",
	Notes:     "rehearse and hunt report it. In repeat, a panic is an error of the run, and gives exit 3.",
	Auxiliary: true,
}

// Failure is the rule installer-failure.
var Failure = lint.Rule{
	ID:        "installer-failure",
	Severity:  lint.Error,
	Summary:   "the installer refuses an install-config, fails on it, times out, or writes no manifests or unreadable ones",
	Why:       "Whoever installs with such a config today will no longer be able to.",
	Fix:       "If the refusal is meant, ignore this rule for that config in the config file.",
	Notes:     "rehearse reports it. The subject is refusal, timeout, failure or unreadable output.",
	Auxiliary: true,
}

// NotApplied is the rule setting-not-applied.
var NotApplied = lint.Rule{
	ID:       "setting-not-applied",
	Severity: lint.Error,
	Summary:  "a setting reaches too few places, or the wrong ones",
	Why:      "The installer accepts the setting, so a user believes that the machines have it, and that their replacements will.",
	Fix: "Carry the setting into each layer, or refuse it in validation. If it is meant so, give the reason under examples in " +
		"the config file.",
	Notes: "hunt reports it, with the setting as its subject. The setting reaches some of the platform's layers and not others, " +
		"or nothing, or the wrong pool; or the default pool does less than the pools, or a pool does not override it; " +
		"or leaving it out leaves a hole in a name or an id.",
	Auxiliary: true,
}
