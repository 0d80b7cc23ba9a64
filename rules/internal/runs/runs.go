// Package runs holds the rules on how the installer itself behaves. They have no check, since no
// manifest shows their problems: the commands that run the installer report them.
package runs

import "github.com/manifestlint/manifestlint/lint"

// Crash is the rule installer-crash.
var Crash = lint.Rule{
	ID:       "installer-crash",
	Severity: lint.Error,
	Summary:  "the installer panics on an install-config",
	Why:      "The user gets a stack trace, with no hint of which setting to change.",
	Fix: "Start at the stack frame in the message. Either handle the value there, or reject it when the install-config is " +
		"validated.",
	Notes:     "rehearse, hunt and check --installer report this rule. In repeat, a panic is a failed run instead, and the exit code is 3.",
	Auxiliary: true,
}

// Failure is the rule installer-failure.
var Failure = lint.Rule{
	ID:       "installer-failure",
	Severity: lint.Error,
	Summary:  "the installer rejects an install-config, fails, times out, or writes no readable manifests",
	Why:      "No cluster can be installed from the install-config.",
	Fix: "In a dry run, correct the config. In a rehearsal, fix the cause in the installer or, if it now rejects this install-config on " +
		"purpose, add an ignore entry for this rule and config to .manifestlint.yaml.",
	Notes: "check --installer reports this rule, with the setting as the finding's subject. So does rehearse, where the subject is " +
		"\"refusal\", \"timeout\", \"failure\" or \"unreadable output\".",
	Auxiliary: true,
}

// NotApplied is the rule setting-not-applied.
var NotApplied = lint.Rule{
	ID:       "setting-not-applied",
	Severity: lint.Error,
	Summary:  "the installer accepts an install-config setting, but does not apply it to all the right manifests",
	Why:      "The user believes that the machines, and their replacements, have the setting.",
	Fix: "In the installer, apply the setting to Cluster API, Machine API and the ControlPlaneMachineSet " +
		"(pkg/asset/machines/<platform>/), or reject it in validation. If the behavior is intended, record the reason under " +
		"\"examples\" in .manifestlint.yaml.",
	Notes: "hunt reports this rule, with the setting as the finding's subject. It reports a setting that changes only some of the " +
		"platform's layers, changes nothing, or changes the wrong machine pool. It also reports a setting that has less effect in " +
		"defaultMachinePlatform than in a pool, a pool value that does not override defaultMachinePlatform, and an omitted setting " +
		"that leaves an empty part in a name or ID.",
	Auxiliary: true,
}

// Removed is the rule output-removed.
var Removed = lint.Rule{
	ID:       "output-removed",
	Severity: lint.Warning,
	Summary:  "the new installer no longer writes something that the base always wrote",
	Why:      "Many values are written in only one place, such as a Secret, a firewall rule or the cloud config, so no other rule can notice that they are gone.",
	Fix:      "If the removal is a mistake, restore it. If it is intended, add the ignore entry that the report prints to .manifestlint.yaml.",
	Notes: "rehearse reports this rule, for an object, a field, a list item, a setting in an INI file, or an Ignition file or unit. " +
		"It does not report a list item that was replaced, a value that has moved or is under a new name, a value that was already " +
		"empty, false or 0, or the embedded install-config.",
	Auxiliary: true,
}
