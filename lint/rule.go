// Package lint runs rules over installer output. It knows no rule itself.
package lint

import (
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Rule is one check, with its documentation. It has Check or CheckSeries, or else is left to [Linter.Judge].
type Rule struct {
	ID string
	// Summary says what is wrong when the rule fails, Why what harm follows, and Fix what to do.
	Summary, Why, Fix string
	// Notes give the limits of the rule. Only the reference shows them.
	Notes string
	// Severity is a ceiling, which a finding may lower.
	Severity Severity
	// Usual is the severity of a finding that sets none, if that is below the ceiling.
	Usual Severity
	// WhenFresh raises that ceiling for what the installer has just written, where no edit can explain a finding.
	WhenFresh Severity
	// Auxiliary marks a rule that can pass without having seen a machine, a policy or the like.
	// Its pass alone does not make a run a success.
	Auxiliary bool
	// Fixable marks a rule whose findings [Linter.Fix] may mend. Check tries that, to fill in their MendFrom.
	Fixable bool
	// BeforeRounds marks a rule that repeat runs once on each install-config, and not on its rounds.
	BeforeRounds bool

	// Reads says which loose objects the rule can use, so that the others need not be kept. If it is
	// nil, the rule gets them all. It must be safe for concurrent use.
	Reads func(*manifest.Object) bool
	// AppliesTo says whether a cluster's platform has what the rule compares. If the rule is
	// required, it must be checked in each generation of such a platform. If it is nil, once is enough.
	AppliesTo func(*cluster.Cluster) bool

	// Check runs on each generation, and once on the loose input. It must be safe for concurrent use.
	Check func(*Pass, *cluster.Generation)
	// CheckSeries runs on each series of two or more generations.
	CheckSeries func(*Pass, *Series)
}
