package lint

import (
	"slices"
	"sync"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/internal/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An inspection is what remains of a generation, or of the loose input, once it has been checked.
type inspection struct {
	summary  Generation
	outcomes []outcome // one for each rule
	findings []Finding
	ignored  []IgnoredFinding
	problems []Problem
	// evidence is the whole generation, held only until it joins its series.
	evidence *cluster.Generation
	// recipe is equal for generations of one install-config and installer version.
	recipe string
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
	status status
	skips  []string
}

func (l *Linter) inspect(set *manifest.Set, runs func(*Rule) bool) *inspection {
	g := cluster.New(set)
	in := &inspection{outcomes: make([]outcome, len(l.options.Rules))}
	// The snapshot can use a CPU that the rules leave idle, as long as it keeps clear of
	// Master.CompareLayers, whose cache is the only part of the model that they write to.
	var snapshotting sync.WaitGroup
	if !g.Loose {
		snapshotting.Go(func() { in.snapshot, in.recipe = g.Snapshot() })
	}
	in.problems = problemsOf(set, false)
	for _, defect := range g.Defects {
		in.problems = append(in.problems, Problem{Kind: ProblemInvalid, Position: defect.Node.Position(), Message: defect.Message})
	}
	for i := range l.options.Rules {
		if rule := &l.options.Rules[i]; rule.Check != nil && runs(rule) {
			pass := &Pass{rule: rule, options: &l.options}
			rule.Check(pass, g)
			in.record(i, pass, l.options.Ignores)
		}
	}
	if !g.Loose {
		in.summary = summarise(set.Dir, g.Clusters[0])
		if l.options.KeepEvidence {
			in.evidence = g
		}
		if snapshotting.Wait(); len(in.problems) > 0 {
			in.snapshot = nil
		}
	}
	return in
}

func everyRule(*Rule) bool { return true }

func (l *Linter) inspectSeries(series *Series) *inspection {
	in := &inspection{outcomes: make([]outcome, len(l.options.Rules))}
	for i := range l.options.Rules {
		if rule := &l.options.Rules[i]; rule.CheckSeries != nil {
			pass := &Pass{rule: rule, options: &l.options}
			rule.CheckSeries(pass, series)
			in.record(i, pass, l.options.Ignores)
		}
	}
	return in
}

func problemsOf(set *manifest.Set, ignorable bool) []Problem {
	problems := []Problem{}
	for _, problem := range set.Problems {
		if problem.Ignorable == ignorable {
			problems = append(problems, ProblemOf(&problem))
		}
	}
	return problems
}

func (in *inspection) record(rule int, pass *Pass, ignores []Ignore) {
	pass.findings = slices.DeleteFunc(pass.findings, func(f Finding) bool {
		by := slices.IndexFunc(ignores, func(entry Ignore) bool { return entry.matches(f) })
		if by >= 0 {
			in.ignored, pass.checked = append(in.ignored, IgnoredFinding{f, ignores[by].Reason}), true
		}
		return by >= 0
	})
	result := outcome{skips: pass.skips}
	switch {
	case len(pass.findings) > 0:
		result.status = failed
	case len(pass.skips) > 0:
		result.status = skipped
	case pass.checked:
		result.status = passed
	}
	in.outcomes[rule] = result
	in.findings = append(in.findings, pass.findings...)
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

func summarise(path string, c *cluster.Cluster) Generation {
	summary := Generation{
		Path: path, Platform: c.Platform, Region: c.Region, InfraID: c.InfraID,
		ControlPlane: []Master{}, FailureDomains: []string{},
	}
	if given, known := c.ZonesGiven(); known {
		summary.ZonesGiven = &given
	}
	for _, master := range c.Masters {
		row := Master{Name: master.Name}
		if master.MAPI != nil {
			row.MAPIZone, row.InstanceType = master.MAPI.Zone.Text, master.MAPI.InstanceType()
		}
		if master.CAPI != nil {
			row.CAPIZone, row.InstanceType = master.CAPI.Zone.Text, master.CAPI.InstanceType()
		}
		summary.ControlPlane = append(summary.ControlPlane, row)
	}
	if c.CPMS != nil {
		for _, domain := range c.CPMS.Domains {
			if domain.Zone.IsSet() {
				summary.FailureDomains = append(summary.FailureDomains, domain.Zone.Text)
			}
		}
	}
	return summary
}
