package lint

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An inspection is what remains of a generation, or of the loose input, once it has been checked.
type inspection struct {
	summary    Generation
	outcomes   []outcome // one for each rule
	findings   []Finding
	ignored    []IgnoredFinding
	problems   []manifest.Problem
	unanswered []unanswered
	running    []RunningMaster
	// withoutSchema has the kind of each object that could not be validated.
	withoutSchema []string
	// evidence is the whole generation, held only until it joins its series.
	evidence *cluster.Generation
	// origin is equal for generations of one install-config and installer version.
	origin string
	// snapshot is nil for a generation that could not be read in full, and once it has been folded.
	snapshot []diff.Object
	original *inspection // set for a copy
}

type status uint8

const (
	notApplicable status = iota
	passed
	skipped
	failed
)

type outcome struct {
	status       status
	skips        []manifest.Reason
	readPolicies bool
	// applies is set if the generation's platform has what the rule compares.
	applies bool
}

func (l *Linter) newInspection() *inspection {
	return &inspection{outcomes: make([]outcome, len(l.options.Rules))}
}

// An input is a generation, or the loose input, that is to be inspected.
type job struct {
	set   *input.Input
	stage stage
	// guests are objects from outside any generation, by the infraID of the cluster that they belong to.
	guests map[string][]*manifest.Object
	// dump has the live objects from outside any generation.
	dump []*manifest.Object
	// series is the name of the series, where the set's directory does not give it.
	series string
	// givenConfig is the install-config from which a round was made.
	givenConfig *manifest.Object
	// credentials are known from outside the set.
	credentials []manifest.Credential
}

// A stage says who is checking, and so which rules run.
type stage int

const (
	byCheck stage = iota
	beforeRounds
	afterRound
)

func (s stage) runs(rule *Rule) bool {
	return rule.Check != nil && (s == byCheck || rule.BeforeRounds == (s == beforeRounds))
}

func (l *Linter) inspect(from job) *inspection {
	in := l.newInspection()
	in.problems = problemsOf(from.set, false)
	in.summary = Generation{Path: from.set.Dir, ControlPlane: []Master{}, FailureDomains: []string{}}
	if crash := catchPanic("manifestlint", func() { l.inspectModel(in, from) }); crash != nil {
		in.problems = append(in.problems, *crash)
	}
	if len(in.problems) > 0 {
		in.snapshot = nil
	}
	return in
}

func (l *Linter) inspectModel(in *inspection, from job) {
	from = from.withCredentialsHidden()
	alone := l.model(from.set, from)
	g := l.withGuests(alone, from)
	for _, defect := range g.Defects {
		in.problems = append(in.problems, manifest.Problem{Kind: manifest.ProblemInvalid, Position: defect.Node.Position(), Message: defect.Message})
	}
	if l.options.KeepEvidence && from.stage != beforeRounds {
		in.evidence = g
	}
	if g.Loose {
		in.running = runningMastersOf(g)
		l.runRules(in, g, from)
		return
	}
	in.summary.describe(g.Clusters[0])
	// The snapshot can use a CPU that the rules leave idle, as long as it keeps clear of
	// Master.CompareLayers, whose cache is the only part of the model that they write to.
	crashed := make(chan *manifest.Problem, 1)
	go func() {
		crashed <- catchPanic("manifestlint", func() { in.snapshot, in.origin = alone.Snapshot() })
	}()
	l.runRules(in, g, from)
	if crash := <-crashed; crash != nil {
		in.problems = append(in.problems, *crash)
	}
}

func (l *Linter) model(set *input.Input, from job) *cluster.Generation {
	return cluster.NewWith(set, cluster.Options{
		Schemas: l.options.Schemas, Fields: l.options.Fields, Fresh: from.stage == afterRound, GivenConfig: from.givenConfig, Dump: from.dump,
	})
}

// withGuests adds the objects that were named beside a generation, and belong to its cluster.
func (l *Linter) withGuests(alone *cluster.Generation, from job) *cluster.Generation {
	if alone.Loose || from.guests[alone.Clusters[0].InfraID] == nil {
		return alone
	}
	joined := *from.set
	joined.Objects = slices.Concat(from.set.Objects, from.guests[alone.Clusters[0].InfraID])
	return l.model(&joined, from)
}

func (l *Linter) runRules(in *inspection, g *cluster.Generation, from job) {
	if from.series == "" && from.set.Dir != "" {
		from.series = seriesNameOf(from.set.Dir)
	}
	ignores := l.ignoresFor(from.series)
	for i := range l.options.Rules {
		rule := &l.options.Rules[i]
		if !from.stage.runs(rule) {
			continue
		}
		pass := &Pass{rule: rule, options: &l.options, isFresh: g.Fresh}
		pass.run(func() { rule.Check(pass, g) })
		in.record(i, pass, ignores)
		in.outcomes[i].applies = !g.Loose && rule.AppliesTo != nil && rule.AppliesTo(g.Clusters[0])
	}
	in.withoutSchema = g.Violations().WithoutSchema
}

func (l *Linter) inspectSeries(series *Series) *inspection {
	in := l.newInspection()
	for i := range l.options.Rules {
		if rule := &l.options.Rules[i]; rule.CheckSeries != nil {
			pass := &Pass{rule: rule, options: &l.options}
			pass.run(func() { rule.CheckSeries(pass, series) })
			in.record(i, pass, l.ignoresFor(series.name))
		}
	}
	return in
}

func (l *Linter) ignoresFor(series string) []Ignore {
	return slices.DeleteFunc(slices.Clone(l.options.Ignores), func(entry Ignore) bool { return !entry.appliesTo(series) })
}

func problemsOf(set *input.Input, ignorable bool) []manifest.Problem {
	problems := []manifest.Problem{}
	for _, problem := range set.Problems {
		if problem.Ignorable == ignorable {
			problems = append(problems, manifest.ProblemOf(&problem))
		}
	}
	return problems
}

func (in *inspection) record(rule int, pass *Pass, ignores []Ignore) {
	result := outcome{skips: pass.skips, readPolicies: pass.readPolicies}
	kept := 0
	for _, finding := range pass.findings {
		if by := slices.IndexFunc(ignores, func(entry Ignore) bool { return entry.matches(finding) }); by >= 0 {
			in.ignored = append(in.ignored, IgnoredFinding{finding, ignores[by].Reason})
		} else {
			in.findings = append(in.findings, finding)
			kept++
		}
	}
	switch {
	case kept > 0:
		result.status = failed
	case len(pass.skips) > 0:
		result.status = skipped
	case pass.checked || len(pass.findings) > 0:
		result.status = passed
	}
	in.outcomes[rule] = result
	in.unanswered = append(in.unanswered, pass.unanswered...)
	for _, problem := range pass.problems {
		// Two rules may read, and refuse, the same value.
		if !slices.Contains(in.problems, problem) {
			in.problems = append(in.problems, problem)
		}
	}
}

// checkedSomething reports whether a rule that knows the domain reached a verdict.
func (in *inspection) checkedSomething(rules []Rule) bool {
	for i, outcome := range in.outcomes {
		if outcome.status == failed || outcome.status == passed && !rules[i].Auxiliary {
			return true
		}
	}
	return len(in.ignored) > 0
}

func (in *inspection) hasError() bool {
	return slices.ContainsFunc(in.findings, func(f Finding) bool { return f.Severity == Error })
}
