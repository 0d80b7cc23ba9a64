package lint

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Series is the generations that one installer made from one install-config.
type Series struct {
	ID string `json:"id"`
	// Generations are the samples. Copies repeat the infraID of one of them.
	Generations []string `json:"generations"`
	Copies      []string `json:"copies"`
	// Run is nil unless the series was made by repeat.
	Run   *Run   `json:"run,omitempty"`
	Rates []Rate `json:"rates"`
	// CouldMiss is set if every generation was read and none has an error: a fault that strikes
	// more often than this share of runs is then ruled out, at 95%.
	CouldMiss float64 `json:"couldMiss,omitempty"`
	// SkipReason says why the installer cannot run this built-in config. It is empty if it can.
	SkipReason string `json:"-"`
	// Rules counts the outcomes within this series.
	Rules []Tally `json:"-"`
	// Failing and Passing are the first generation with an error and the first without, or nil.
	Failing *Evidence `json:"-"`
	Passing *Evidence `json:"-"`
	// Differing is set if no generation has an error: it is the first whose machines differ from those of Passing.
	Differing *Evidence `json:"-"`

	name          string // what the config file calls it: its label, or the name of its directory
	inspections   []*inspection
	overall       []*inspection // of the config, and of what a caller has judged
	givenConfig   *manifest.Object
	credentials   []manifest.Credential // of that config, and of the installer's environment
	byInfraID     map[string]*inspection
	fold          *diff.VariantSet
	sampled       map[int]string // the generations in the fold
	variations    []Variation
	passingDigest uint64 // of its machines
	isComparable  bool
	firstShowing  map[findingKey]*Evidence
}

// A Run says how repeat made a series.
type Run struct {
	Installer string `json:"installer"`
	// Version is what the installer printed, which for a development build is no version.
	Version   string `json:"version,omitempty"`
	SHA256    string `json:"sha256,omitempty"`
	Config    string `json:"config"`
	Requested int    `json:"requested"`
	Offline   bool   `json:"offline"`
	// Seed decided the order of the stand-in's replies. It is nil unless the run was offline.
	Seed *uint64 `json:"seed,omitempty"`
	// Notes say what else a reader must know of the run, such as a change to the rounds' copy of the config.
	Notes []string `json:"notes,omitempty"`
	// Denied are the actions that the stand-in refused on request, and UnknownCalls those that it had no answer to.
	Denied       []string `json:"denied"`
	UnknownCalls []string `json:"unknownCalls"`
}

func (s *Series) add(in *inspection) {
	if in.evidence != nil {
		s.keepEvidence(in, in.evidence)
	}
	snapshot := in.snapshot
	in.snapshot, in.evidence = nil, nil
	s.inspections = append(s.inspections, in)
	s.variations = nil
	if original := s.byInfraID[in.summary.InfraID]; original != nil {
		in.original, in.summary.CopyOf = original, original.summary.Path
		return
	}
	if in.summary.InfraID != "" && !s.isComparable {
		s.byInfraID[in.summary.InfraID] = in
	}
	if snapshot == nil {
		return
	}
	if !s.isComparable {
		snapshot = slices.DeleteFunc(snapshot, func(o diff.Object) bool { return o.DetailOf != "" })
	}
	s.fold.Add(len(s.sampled), snapshot)
	s.sampled[len(s.sampled)] = in.summary.Path
}

func (l *Linter) newSeries(id, name string) *Series {
	return &Series{
		ID: id, name: name, Generations: []string{}, Copies: []string{}, Rates: []Rate{},
		byInfraID: map[string]*inspection{}, fold: diff.NewVariantSet(l.store), sampled: map[int]string{},
		isComparable: l.options.Comparable, firstShowing: map[findingKey]*Evidence{},
	}
}
