package checker

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/stats"
)

// A Series is the generations that one installer made from one install-config.
type Series struct {
	ID string `json:"id"`
	// Generations are the samples. Copies repeat the infraID of one of them.
	Generations []string `json:"generations"`
	Copies      []string `json:"copies"`
	// Run is nil unless we ran the installer.
	Run   *SeriesRun `json:"run,omitempty"`
	Rates []Rate     `json:"rates"`
	// MissableRate is set if every generation was read and none has an error.
	// A bug that occurs in more than this share of runs is then ruled out, at 95%.
	MissableRate float64 `json:"couldMiss,omitempty"`
	// SkipReason says why the installer cannot run this built-in config. It is empty if it can.
	SkipReason string `json:"-"`
	// IgnitionRuns are the rounds that went on to create Ignition configs, in the order in which they finished.
	IgnitionRuns []IgnitionRun `json:"-"`
	// Rules counts the outcomes within this series.
	Rules []Tally `json:"-"`
	// Samples has what the generations wrote, to find what varies among them or differs from another series.
	Samples *diff.Series `json:"-"`

	// Failing and Passing are the first generation with an error and the first without, or nil.
	Failing *Evidence `json:"-"`
	Passing *Evidence `json:"-"`
	// Differing is set if no generation has an error: it is the first whose machines differ from those of Passing.
	Differing *Evidence `json:"-"`

	// name is what the config file calls the series: its label, or the name of its directory.
	name     string
	checked  []*checkedInput
	failures []Failure
	// otherChecks are those of the install-config, and those from [Checker.Record].
	otherChecks []*checkedInput
	// wholeCheck is the one of those that [Checker.Replace] changes.
	wholeCheck  *checkedInput
	givenConfig *manifest.Object
	// credentials are those of givenConfig, and of the installer's environment.
	credentials   []manifest.Credential
	byInfraID     map[string]*checkedInput
	isComparable  bool
	keepsEvidence bool

	passingDigest     uint64 // of the machines of Passing
	evidenceByFinding map[lint.Key]*Evidence
}

// A Rate is how many generations of a series fail a rule, with the 95% Wilson interval.
type Rate struct {
	Rule    string  `json:"rule"`
	Failed  int     `json:"failed"`
	Samples int     `json:"samples"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
}

// newSeries adds an empty series. The caller holds the lock.
func (c *Checker) newSeries(id, name string) *Series {
	series := &Series{
		ID:                id,
		Generations:       []string{},
		Copies:            []string{},
		Rates:             []Rate{},
		Samples:           diff.NewSeries(c.store),
		name:              name,
		byInfraID:         map[string]*checkedInput{},
		isComparable:      c.options.Comparable,
		keepsEvidence:     c.options.KeepEvidence,
		evidenceByFinding: map[lint.Key]*Evidence{},
	}
	c.series = append(c.series, series)
	return series
}

// add takes what the series needs from a generation, and drops its model and snapshot.
func (s *Series) add(checked *checkedInput) {
	if s.keepsEvidence && checked.model != nil {
		s.keepEvidence(checked)
	}
	snapshot := checked.snapshot
	checked.snapshot = nil
	checked.model = nil
	s.checked = append(s.checked, checked)

	infraID := checked.summary.InfraID
	if original := s.byInfraID[infraID]; original != nil {
		checked.original = original
		checked.summary.CopyOf = original.summary.Path
		return
	}
	if infraID != "" && !s.isComparable {
		s.byInfraID[infraID] = checked
	}
	s.Samples.Add(checked.summary.Path, snapshot)
}

// rates has an entry for each rule that failed in a generation that is not a copy.
func (s *Series) rates(rules []lint.Rule) []Rate {
	rates := []Rate{}
	for i := range rules {
		count := stats.Count{Samples: len(s.Generations)}
		for _, checked := range s.checked {
			if checked.original == nil && checked.outcomes[i].Status == lint.Failed {
				count.Hits++
			}
		}
		if count.Hits > 0 {
			low, high := stats.Wilson(count)
			rates = append(rates, Rate{Rule: rules[i].ID, Failed: count.Hits, Samples: count.Samples, Low: low, High: high})
		}
	}
	return rates
}

// Name returns what the config file calls the series: its label, or the name of its directory.
func (s *Series) Name() string { return s.name }
