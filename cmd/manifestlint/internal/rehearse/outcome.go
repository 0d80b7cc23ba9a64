package rehearse

import (
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/stats"
)

// An Outcome is what a rehearsal found. Its slices are never nil, and in each the highest severity comes first.
type Outcome struct {
	Regressions []*Entry `json:"regressions"`
	Fixed       []*Entry `json:"fixed"`
	Existing    []*Entry `json:"existing"`
	// Inconclusive findings were seen on one side, too seldom to rule out chance, or could not be looked for on the other.
	Inconclusive []*Entry `json:"inconclusive"`
	// UnknownToSchemas are the kinds, API versions and enum values that only the new installer writes, and the built-in schemas lack.
	UnknownToSchemas []*Entry     `json:"unknownToSchemas"`
	NewSettings      []NewSetting `json:"newSettings"`
	Changes          []Change     `json:"changes"`
	// IgnitionChanges are the files and units of the Ignition configs that changed.
	IgnitionChanges []IgnitionChange  `json:"ignitionChanges"`
	WithoutIgnition []MissingIgnition `json:"withoutIgnition"`
	// NewSeries are the configs that only the new installer accepts.
	NewSeries []string `json:"newSeries"`
	// Ungenerated are the configs from which the new installer generated nothing.
	Ungenerated []string `json:"ungenerated"`
	// Runs counts the finished rounds of both installers.
	Runs int `json:"runs"`
	// IgnitionRuns counts those of them that went on to create Ignition configs.
	IgnitionRuns int `json:"ignitionRuns"`
	// HuntRuns counts the further runs that it took to list and try the new settings.
	HuntRuns int `json:"huntRuns"`
	// Remarks say what may be wrong with the way in which the rehearsal was set up.
	Remarks []string `json:"remarks"`
	// CouldMiss is the share of one config's runs in which a new bug must occur, to be seen 19 times in 20.
	CouldMiss float64 `json:"couldMiss"`

	// Base and Current are each installer's own results, except that Current has the errors of both.
	Base, Current *checker.Result `json:"-"`

	// inAnyBase has the keys and families that the base has in any config.
	inAnyBase map[lint.Key]bool

	// hasScripts is set if the commands that reproduce the regressions run scripts in the evidence.
	hasScripts bool
}

func newOutcome(base, current *checker.Result, comparisons []*comparison, verdicts []verdict, ignition *ignitionStage) *Outcome {
	verdicts = slices.Concat(verdicts, ignition.verdicts)
	o := &Outcome{
		Regressions:      []*Entry{},
		UnknownToSchemas: []*Entry{},
		NewSettings:      []NewSetting{},
		Remarks:          []string{},
		Fixed:            withoutNewlyAccepted(entriesOf(verdicts, fixed)),
		Existing:         entriesOf(verdicts, existing),
		Inconclusive:     entriesOf(verdicts, inconclusive),
		IgnitionChanges:  []IgnitionChange{},
		WithoutIgnition:  []MissingIgnition{},
		NewSeries:        []string{},
		Ungenerated:      []string{},
		Base:             base,
		Current:          current,
		inAnyBase:        keysInBase(comparisons),
	}
	for _, e := range entriesOf(verdicts, regression) {
		if e.Example.MayBeNew {
			o.UnknownToSchemas = append(o.UnknownToSchemas, e)
		} else {
			o.Regressions = append(o.Regressions, e)
		}
	}
	for _, entries := range [][]*Entry{o.Regressions, o.Fixed, o.Existing, o.Inconclusive} {
		sortEntries(entries, current.Rules)
	}

	// A config is skipped only if neither installer can run it. If only the new one cannot, that is a regression.
	current.SkippedSeries = []checker.SkippedSeries{}
	for _, c := range comparisons {
		o.addConfig(c)
	}
	current.Errors = append(o.collectErrors(), o.addIgnition(ignition)...)
	return o
}

// withoutNewlyAccepted drops the fixed entries for configs that the base always rejected. NewSeries lists those.
func withoutNewlyAccepted(entries []*Entry) []*Entry {
	kept := []*Entry{}
	for _, e := range entries {
		wasAlwaysRejected := e.Subject == repeat.SubjectRejection && e.Before.Failed == e.Before.Samples
		if !wasAlwaysRejected {
			kept = append(kept, e)
		}
	}
	return kept
}

// addConfig adds one config to the outcome's counts and lists of configs.
func (o *Outcome) addConfig(c *comparison) {
	o.Runs += c.base.finishedRounds() + c.current.finishedRounds()
	if c.isSkipped() {
		skipped := checker.SkippedSeries{Series: c.label, Reason: c.current.series.SkipReason}
		o.Current.SkippedSeries = append(o.Current.SkippedSeries, skipped)
		return
	}
	if c.isNew() {
		o.NewSeries = append(o.NewSeries, c.label)
	}
	generations := len(c.current.series.Generations)
	if generations == 0 {
		o.Ungenerated = append(o.Ungenerated, c.label)
		return
	}
	o.CouldMiss = max(o.CouldMiss, stats.MissableRate(generations))
}

// HasRegression reports whether there is a regression of this severity, or a higher one.
func (o *Outcome) HasRegression(severity lint.Severity) bool {
	for _, e := range o.Regressions {
		if e.Severity >= severity {
			return true
		}
	}
	return false
}
