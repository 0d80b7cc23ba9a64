// Package checker checks many inputs, and gathers one [Result]. It groups generations into series,
// counts each rule's outcomes, and decides whether enough was checked for a pass.
package checker

import (
	"fmt"
	"path/filepath"
	"sync"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
	"github.com/manifestlint/manifestlint/lint/schema"
)

// Options configure a [Checker].
type Options struct {
	Rules []lint.Rule
	// AlsoKeep lists objects of standalone files that are kept even if none of Rules reads them.
	// It has those of the disabled rules, so that disabling one rule never changes what another reports.
	AlsoKeep []manifest.Filter
	// Require names rules that must be checked somewhere and in each series that they apply to, and skipped nowhere.
	Require []string
	Ignores []lint.Ignore
	// InstallerPolicies are files, none of them empty, with the IAM policies of the identity that installs.
	InstallerPolicies [][]*manifest.Object
	// Schemas is nil for the built-in ones.
	Schemas *schema.Library
	// Assumed is the release and the feature set of input that does not state its own.
	Assumed release.Target
	// Fields add to the platforms' tables.
	Fields []cluster.Field
	// AcceptsNew is for an installer that may be newer than the built-in schemas. See [lint.Settings].
	AcceptsNew bool
	// KeepEvidence fills in each series' Failing and Passing, and prepares it for [Series.EvidenceOf].
	KeepEvidence bool
	// Comparable prepares each series for [diff.CompareSeries], at some cost in memory.
	// Every round then counts as a sample, even if it repeats an infraID.
	Comparable bool
}

// Interrupted is what the report of an interrupted run says.
var Interrupted = manifest.Problem{
	Kind:    manifest.ProblemInterrupted,
	Message: "the run was interrupted; this report covers only what was finished",
}

// A Checker gathers what was found in each input. It drops a generation as soon as that has been checked,
// so memory does not grow with their number. Its methods are safe for concurrent use.
type Checker struct {
	options Options
	loader  input.Loader
	// kept are the objects of standalone files that some rule needs.
	kept []manifest.Filter
	// mayFindNothing is set if the paths were not chosen for us, so that it is no mistake if none has anything to check.
	mayFindNothing bool

	mu          sync.Mutex
	store       diff.Store
	series      []*Series
	seriesByKey map[seriesKey]*Series
	folders     []*Folder
	// otherInputs are those that are neither generations nor configs, such as the standalone files.
	otherInputs []*otherInput
	problems    []manifest.Problem
}

// A seriesKey is equal for the generations that one installer made from one install-config, in one directory.
type seriesKey struct {
	parent, origin string
	kind           input.Kind
}

// An otherInput is what remains of an input that is not a generation, once it has been checked.
type otherInput struct {
	*checkedInput
	objects  input.KindCounts
	evidence string
}

// New makes a Checker.
func New(options Options) *Checker {
	return &Checker{
		options:     options,
		kept:        append(lint.StandaloneReads(options.Rules), options.AlsoKeep...),
		store:       diff.Store{},
		seriesByKey: map[seriesKey]*Series{},
	}
}

// AddProblem records something that went wrong outside the checker, such as a failed round.
func (c *Checker) AddProblem(problem manifest.Problem) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.problems = append(c.problems, problem)
}

func (c *Checker) load(source *input.Source) *input.Input { return c.loader.Load(source, "", c.needs) }

// needs reports whether an object of a standalone file is worth keeping. One of a custom API group is, for its schema
// alone. Kubernetes' own kinds are not: a repository may hold thousands, and other tools check them.
func (c *Checker) needs(object *manifest.Object) bool {
	if manifest.MatchesAny(c.kept, object) {
		return true
	}
	return !object.IsLive() && c.schemas().HasCustomGroup(object.Group)
}

// settingsFor returns the ignores and the policies that apply to a series. Its name is empty for standalone files.
func (c *Checker) settingsFor(seriesName string) lint.Settings {
	settings := lint.Settings{InstallerPolicies: c.options.InstallerPolicies, AcceptsNew: c.options.AcceptsNew}
	for _, entry := range c.options.Ignores {
		if entry.AppliesTo(seriesName) {
			settings.Ignores = append(settings.Ignores, entry)
		}
	}
	return settings
}

// schemas returns the user's schemas, or else the built-in ones, which are loaded on first use.
func (c *Checker) schemas() *schema.Library {
	if c.options.Schemas == nil {
		return schema.Builtin()
	}
	return c.options.Schemas
}

func (c *Checker) modelOptions() cluster.Options {
	return cluster.Options{Schemas: c.schemas(), Fields: c.options.Fields, Assumed: c.options.Assumed}
}

// ruleIndex returns the position of an enabled rule in Options.Rules, or -1.
func (c *Checker) ruleIndex(id string) int {
	for i := range c.options.Rules {
		if c.options.Rules[i].ID == id {
			return i
		}
	}
	return -1
}

// add records the check of an input that was found on disk.
func (c *Checker) add(in *input.Input, checked *checkedInput) {
	if in.Kind.IsGeneration() {
		c.addToSeries(in.Kind, checked)
	} else {
		c.addOther(in, checked)
	}
}

// addToSeries adds a generation to its series, which it starts if need be.
func (c *Checker) addToSeries(kind input.Kind, checked *checkedInput) {
	c.mu.Lock()
	defer c.mu.Unlock()
	parent := filepath.Join(checked.summary.Path, "..")
	absolute, _ := filepath.Abs(parent) // it fails only without a working directory, and then nothing could be read
	key := seriesKey{parent: absolute, origin: checked.origin, kind: kind}
	series := c.seriesByKey[key]
	if series == nil {
		series = c.newSeries(c.unusedSeriesID(parent), seriesNameOf(checked.summary.Path))
		c.seriesByKey[key] = series
	} else {
		checked.shareOutcomesWith(series.checked[len(series.checked)-1])
	}
	series.add(checked)
}

// unusedSeriesID numbers the second and later series of one directory: runs, runs#2.
func (c *Checker) unusedSeriesID(dir string) string {
	used := map[string]bool{}
	for _, series := range c.series {
		used[series.ID] = true
	}
	id := dir
	for number := 2; used[id]; number++ {
		id = fmt.Sprintf("%s#%d", dir, number)
	}
	return id
}

// seriesNameOf returns the name of the directory that holds a generation, however its path was typed.
func seriesNameOf(generation string) string {
	absolute, _ := filepath.Abs(generation)
	return filepath.Base(filepath.Dir(absolute))
}

func (c *Checker) addOther(in *input.Input, checked *checkedInput) {
	result := &otherInput{checkedInput: checked, objects: in.CountObjects()}
	if c.options.KeepEvidence && checked.model != nil {
		result.evidence = standaloneEvidenceOf(checked.model, checked.findings())
	}
	checked.model = nil
	c.mu.Lock()
	defer c.mu.Unlock()
	c.otherInputs = append(c.otherInputs, result)
}
