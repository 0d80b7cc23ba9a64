package lint

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/schema"
)

// Options configure a [Linter].
type Options struct {
	Rules []Rule
	// Require names rules that must be checked somewhere and in each series that they apply to, and skipped nowhere.
	Require []string
	Ignores []Ignore
	// InstallerPolicies are files, none of them empty, with the IAM policies of the identity that installs.
	InstallerPolicies [][]*manifest.Object
	// Schemas is nil for the built-in ones.
	Schemas *cluster.Schemas
	// Fields add to the platforms' tables.
	Fields []cluster.Field
	// KeepEvidence fills in each series' Failing and Passing.
	KeepEvidence bool
	// Comparable readies each series for [CompareSeries] and [Series.EvidenceOf], at some cost in memory.
	// Every round then counts as a sample, even if it repeats an infraID.
	Comparable bool
}

// A Linter gathers generations, and then gives one [Result]. Each generation is dropped as soon
// as it has been checked. Its methods are safe for concurrent use.
type Linter struct {
	options Options
	loader  input.Loader

	mu               sync.Mutex
	store            diff.Store
	series           []*Series
	byKey            map[seriesKey]*Series
	looseInspections []*inspection
	looseEvidence    *Evidence
	objects          int
	problems         []manifest.Problem
	ignored          []manifest.Problem
}

type seriesKey struct{ parent, origin string }

// New makes a Linter.
func New(options Options) *Linter {
	go schema.Builtin() // so that it is ready when the first files have been read
	return &Linter{options: options, store: diff.Store{}, byKey: map[seriesKey]*Series{}, ignored: []manifest.Problem{}}
}

func (l *Linter) addToItsSeries(in *inspection) {
	l.mu.Lock()
	defer l.mu.Unlock()
	parent := filepath.Join(in.summary.Path, "..")
	absolute, _ := filepath.Abs(parent)
	key := seriesKey{absolute, in.origin}
	if l.byKey[key] == nil {
		id := parent
		for n := 2; slices.ContainsFunc(l.series, func(s *Series) bool { return s.ID == id }); n++ {
			id = fmt.Sprintf("%s#%d", parent, n)
		}
		l.byKey[key] = l.newSeries(id, seriesNameOf(in.summary.Path))
		l.series = append(l.series, l.byKey[key])
	}
	l.byKey[key].add(in)
}

// StartSeries begins the series of one repeat config. The caller may fill in run until it asks for the result.
func (l *Linter) StartSeries(label string, run *Run) *Series {
	l.mu.Lock()
	defer l.mu.Unlock()
	series := l.newSeries(label, label)
	series.Run = run
	l.series = append(l.series, series)
	return series
}

// CheckConfig lints a series' install-config before its first round, and keeps it to compare the rounds with.
// The secrets are those of the installer's environment. It returns the findings, and whether everything could be read.
func (l *Linter) CheckConfig(series *Series, objects []*manifest.Object, secrets []string) ([]Finding, bool) {
	credentials := manifest.CredentialsIn(objects)
	for _, secret := range secrets {
		credentials = append(credentials, manifest.CredentialOf(secret))
	}
	in := l.inspect(job{set: &input.Input{Objects: objects}, stage: beforeRounds, series: series.name, credentials: credentials})
	l.mu.Lock()
	defer l.mu.Unlock()
	series.overall = append(series.overall, in)
	series.credentials = credentials
	if len(objects) > 0 {
		series.givenConfig = objects[0]
	}
	return slices.Clone(in.findings), len(in.problems) == 0
}

// CheckRound lints the directory that one installer run wrote, under the name shownAs, and returns
// its findings. It reports false, and records nothing, if the directory holds no generation.
func (l *Linter) CheckRound(series *Series, dir, shownAs, stderr string) ([]Finding, bool) {
	for _, source := range input.Find([]string{dir}, nil) {
		if source.Dir != filepath.Clean(dir) {
			continue
		}
		if set := l.loader.Load(source, shownAs, input.KeepAll); set.Dir != "" {
			if set.Log == nil {
				set.Log = &input.Log{File: filepath.Join(shownAs, input.LogName)}
			}
			set.Log.Stderr = stderr
			in := l.inspect(job{set: set, stage: afterRound, series: series.name, givenConfig: series.givenConfig, credentials: series.credentials})
			l.mu.Lock()
			defer l.mu.Unlock()
			series.add(in)
			return slices.Clone(in.findings), true
		}
	}
	return nil, false
}

// Judge runs a check of the caller's on one round, as a rule that has no check of its own. The rule's
// severity and ignores apply, and nothing is done if it is not among the linter's.
func (l *Linter) Judge(series *Series, round, rule string, check func(*Pass)) {
	index := slices.IndexFunc(l.options.Rules, func(r Rule) bool { return r.ID == rule })
	if index < 0 {
		return
	}
	pass := &Pass{rule: &l.options.Rules[index], options: &l.options, isFresh: true}
	pass.run(func() { check(pass) })
	in := l.newInspection()
	in.summary.Path = round
	in.record(index, pass, l.ignoresFor(series.name))

	l.mu.Lock()
	defer l.mu.Unlock()
	series.overall = append(series.overall, in)
}

// SkipSeries records that the installer cannot run a series' built-in config.
func (l *Linter) SkipSeries(series *Series, reason string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	series.SkipReason = reason
}

// Fail records something that went wrong outside the linter, such as a failed round.
func (l *Linter) Fail(problem manifest.Problem) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.problems = append(l.problems, problem)
}
