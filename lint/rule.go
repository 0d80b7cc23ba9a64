// Package lint defines what a rule is, and runs rules on one input. It keeps no state, and knows no rule itself.
package lint

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Rule is one check, with its documentation. It has Check or CheckSeries, or neither if a command
// finds its findings by watching the installer run.
type Rule struct {
	ID string
	// Summary says what is wrong when the rule fails, Why what harm follows, and Fix what to do.
	Summary, Why, Fix string
	// FixInRound is the advice for a finding in what the installer has just written. Nobody has edited that, so the
	// reader has to fix the installer or change the install-config. If it is empty, the usual advice applies there too.
	FixInRound string
	// Notes give the limits of the rule. Only the reference shows them.
	Notes string

	// Severity is the highest that a finding of the rule can have, outside a round. A finding may lower it.
	Severity Severity
	// DefaultSeverity is the severity of a finding that sets none, if that is below Severity.
	DefaultSeverity Severity
	// SeverityInRound raises that limit for what the installer has just written, where no edit can explain a finding.
	SeverityInRound Severity
	// Auxiliary marks a rule whose pass is not enough for exit 0, since it can pass without having seen a machine,
	// a policy or the like. A run in which only such rules passed has checked nothing.
	Auxiliary bool
	// Fixable marks a rule whose findings "manifestlint fix" may repair.
	Fixable bool

	// On lists the kinds of input that Check runs on.
	On []input.Kind
	// Reads lists the objects that Check looks up, besides those of [cluster.ModelObjects].
	// An object of a standalone file is kept in memory only if a rule that runs on such files reads it.
	Reads []manifest.Filter
	// ScansAll marks a rule that examines whichever objects were kept, whatever their kind.
	ScansAll bool
	// AppliesTo says whether a cluster's platform has what the rule compares. If the rule is
	// required, it must be checked in each generation of such a platform. If it is nil, once is enough.
	AppliesTo func(*cluster.Cluster) bool

	// Check runs on each input. It must be safe for concurrent use, and must not change the model.
	Check func(*Pass, *cluster.Generation)
	// CheckSeries runs on each series of two or more generations.
	CheckSeries func(*Pass, *diff.Series)
}

// RunsOn reports whether the rule has a check for a kind of input.
func (r *Rule) RunsOn(kind input.Kind) bool { return r.Check != nil && slices.Contains(r.On, kind) }

// StandaloneReads lists the objects of standalone files that some of the rules need.
func StandaloneReads(rules []Rule) []manifest.Filter {
	filters := slices.Clone(cluster.ModelObjects)
	for i := range rules {
		if rules[i].RunsOn(input.Standalone) {
			filters = append(filters, rules[i].Reads...)
		}
	}
	return filters
}
