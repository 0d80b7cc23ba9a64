package rehearse

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An Outcome is what a rehearsal found. Its slices are never nil, and the gravest entry of each comes first.
type Outcome struct {
	Regressions []*Entry `json:"regressions"`
	Fixed       []*Entry `json:"fixed"`
	Existing    []*Entry `json:"existing"`
	// Inconclusive faults were seen on one side, too seldom to rule out chance, or could not be looked for on the other.
	Inconclusive []*Entry `json:"inconclusive"`
	Changes      []Change `json:"changes"`
	// NewSeries are the configs that only the new installer accepts, and Ungenerated those of which it made nothing.
	NewSeries   []string `json:"newSeries"`
	Ungenerated []string `json:"ungenerated"`
	// Runs counts the finished rounds of both installers.
	Runs int `json:"runs"`
	// CouldMiss is the share of one config's runs that a new fault must strike, to show 19 times in 20.
	CouldMiss float64 `json:"couldMiss"`

	// Current has the errors of both sides.
	Base, Current *checker.Result `json:"-"`

	inSomeBase map[fault]bool
}

// An Entry is one fault, in all the configs where it has one class.
type Entry struct {
	Rule     string        `json:"rule"`
	Severity lint.Severity `json:"severity"`
	// Subject, Field and Message are those of the Example.
	Subject  string   `json:"subject"`
	Subjects []string `json:"subjects"`
	Field    string   `json:"field"`
	Message  string   `json:"message"`
	Series   []string `json:"series"`
	Before   Count    `json:"before"`
	After    Count    `json:"after"`
	// Reproduce is a command, which the report gives to each regression.
	Reproduce string `json:"reproduce,omitempty"`

	Example lint.Finding `json:"-"`

	family fault
}

// A Count says how many of a side's rounds show a fault.
type Count struct {
	Failed  int `json:"failed"`
	Samples int `json:"samples"`
}

func (c Count) isAll() bool { return c.Failed > 0 && c.Failed == c.Samples }

func newOutcome(base, current *checker.Result, configs []*config, verdicts []verdict) *Outcome {
	o := &Outcome{
		Regressions: entriesOf(verdicts, regression), Fixed: entriesOf(verdicts, fixed), Existing: entriesOf(verdicts, existing),
		Inconclusive: entriesOf(verdicts, inconclusive), NewSeries: []string{}, Ungenerated: []string{}, Base: base, Current: current,
		inSomeBase: familiesInBase(configs),
	}
	// That a config is no longer refused is said by marking it as new.
	o.Fixed = slices.DeleteFunc(o.Fixed, func(e *Entry) bool {
		return e.Subject == repeat.SubjectRejection && e.Before.Failed == e.Before.Samples
	})
	for _, list := range [][]*Entry{o.Regressions, o.Fixed, o.Existing, o.Inconclusive} {
		sortEntries(list, current.Rules)
	}
	current.SkippedSeries = []checker.SkippedSeries{} // one that only the new installer cannot run is a regression
	for _, c := range configs {
		o.count(c)
	}
	current.Errors = o.withoutUnreadableRegressions()
	current.Errors = append(current.Errors, o.problems()...)
	return o
}

// Undecided returns an error for each error that only the new installer has shown, too seldom to rule out chance.
// More rounds would decide it, so until then the rehearsal is not a pass.
func (o *Outcome) Undecided() []manifest.Problem {
	var problems []manifest.Problem
	for _, e := range o.Inconclusive {
		if e.Severity < lint.Error || o.inSomeBase[e.family] {
			continue
		}
		message := fmt.Sprintf("could not decide whether %s is a regression: it showed in %d of %d rounds of the new installer, and in 0 of %d of the base; "+
			"run again with a higher -n: %s", e.Rule, e.After.Failed, e.After.Samples, e.Before.Samples, e.Message)
		problems = append(problems, manifest.Problem{Kind: manifest.ProblemUndecided, Series: e.Example.Series, Message: message})
	}
	return problems
}

func (o *Outcome) count(c *config) {
	o.Runs += c.base.rounds() + c.current.rounds()
	if c.isSkipped() {
		o.Current.SkippedSeries = append(o.Current.SkippedSeries, checker.SkippedSeries{Series: c.label, Reason: c.current.series.SkipReason})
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
	missable := 1 - math.Pow(0.05, 1/float64(generations))
	o.CouldMiss = max(o.CouldMiss, math.Round(missable*1e4)/1e4)
}

func entriesOf(verdicts []verdict, wanted class) []*Entry {
	type failure struct {
		config *config
		family fault
	}
	var order []fault
	groups := map[fault][]verdict{}
	keyOf := map[failure]fault{}
	for _, v := range verdicts {
		if v.class != wanted {
			continue
		}
		key := v.fault.family()
		// Configs that fail for different reasons get an entry each. Where both installers fail, the new one's words are given.
		if v.fault.isFailure() {
			key = cmp.Or(keyOf[failure{v.config, key}], v.fault)
			keyOf[failure{v.config, v.fault.family()}] = key
		}
		if groups[key] == nil {
			order = append(order, key)
		}
		groups[key] = append(groups[key], v)
	}
	entries := []*Entry{}
	for _, key := range order {
		entries = append(entries, newEntry(groups[key]))
	}
	return entries
}

func newEntry(group []verdict) *Entry {
	first := group[0].finding
	e := &Entry{Rule: first.Rule, Severity: first.Severity, Subject: first.Subject, Field: first.Field, Message: first.Message, Example: first}
	e.family = group[0].fault.family()
	before, after := map[string]bool{}, map[string]bool{}
	counted := map[*config]bool{}
	for _, v := range group {
		e.Subjects = append(e.Subjects, v.finding.Subject)
		shown := v.fault
		if shown.isFailure() {
			shown = shown.family() // the wording of a failure may have changed
		}
		maps.Copy(before, v.config.base.struck[shown])
		maps.Copy(after, v.config.current.struck[shown])
		if !counted[v.config] {
			counted[v.config] = true
			e.Series = append(e.Series, v.config.label)
			e.Before.Samples += v.config.base.samples(v.fault)
			e.After.Samples += v.config.current.samples(v.fault)
		}
	}
	e.Before.Failed, e.After.Failed = len(before), len(after)
	slices.Sort(e.Subjects)
	e.Subjects = slices.Compact(e.Subjects)
	return e
}

func sortEntries(entries []*Entry, rules []checker.Tally) {
	rank := func(e *Entry) int {
		if isFailure(e.Example) {
			return -1
		}
		return slices.IndexFunc(rules, func(t checker.Tally) bool { return t.ID == e.Rule })
	}
	slices.SortStableFunc(entries, func(a, b *Entry) int { return cmp.Or(int(b.Severity-a.Severity), rank(a)-rank(b)) })
}

// problems are what keeps a rehearsal from being a pass, beside the new installer's own errors.
func (o *Outcome) problems() []manifest.Problem {
	problems := slices.DeleteFunc(slices.Clone(o.Base.Errors), func(p manifest.Problem) bool {
		// What is wrong with the options or a config has been said for the new installer, of which alone a rule is required.
		return p.Generation == "" || p.Kind == manifest.ProblemRequire
	})
	problemOf := func(kind manifest.ProblemKind, f lint.Finding) manifest.Problem {
		return manifest.Problem{Kind: kind, Series: f.Series, Generation: f.Generation, Message: f.Message}
	}
	// A timeout that is not one installer's own speaks of the machine.
	for _, e := range slices.Concat(o.Existing, o.Inconclusive) {
		if isFailure(e.Example) && e.Subject == repeat.SubjectTimeout {
			problems = append(problems, problemOf(manifest.ProblemTimeout, e.Example))
		}
	}
	// A base that only ever breaks down is more likely a bad build than a fault to be mended.
	brokeDown := slices.IndexFunc(o.Base.Findings, func(f lint.Finding) bool { return isFailure(f) && f.Subject == repeat.SubjectFailure })
	if len(o.Base.Generations) == 0 && brokeDown >= 0 {
		problem := problemOf(manifest.ProblemInstaller, o.Base.Findings[brokeDown])
		problem.Message = "the base generated nothing to compare with: " + problem.Message
		problems = append(problems, problem)
	}
	if len(o.Current.Generations)+len(o.Regressions)+len(o.Current.Errors)+len(problems) == 0 {
		problems = append(problems, manifest.Problem{Kind: manifest.ProblemNothing, Message: "nothing was checked, since the new installer generated no config"})
	}
	return problems
}
