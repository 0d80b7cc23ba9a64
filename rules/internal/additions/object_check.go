// Package additions holds the rules on the objects that users most often add to an install directory.
package additions

import (
	"fmt"
	"strconv"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

const (
	clusterGroup  = "config.openshift.io"
	operatorGroup = "operator.openshift.io"
	storageGroup  = "storage.k8s.io"
)

// An objectCheck is one object that a rule is checking.
type objectCheck struct {
	pass       *lint.Pass
	generation *cluster.Generation
	object     *manifest.Object
}

// A kindCheck is the part of a rule for one kind of object.
type kindCheck struct {
	manifest.Filter
	check func(objectCheck)
}

func onKind(group, kind string, check func(objectCheck)) kindCheck {
	return kindCheck{Filter: manifest.Filter{Group: group, Kind: kind}, check: check}
}

// kindChecks are the parts of one rule.
type kindChecks []kindCheck

// reads returns the rule's Reads: the kinds that it checks, and the others that it looks up.
func (checks kindChecks) reads(others ...manifest.Filter) []manifest.Filter {
	filters := others
	for _, part := range checks {
		filters = append(filters, part.Filter)
	}
	return filters
}

// run is the rule's Check. A live object is left out, since its cluster has accepted it.
func (checks kindChecks) run(p *lint.Pass, g *cluster.Generation) {
	for _, object := range g.Objects {
		for _, part := range checks {
			if part.Matches(object) && !object.IsLive() {
				p.Checked()
				part.check(objectCheck{pass: p, generation: g, object: object})
			}
		}
	}
}

func (c objectCheck) at(path string) *manifest.Node { return c.object.Root.Get(path) }

func (c objectCheck) all(path string) []*manifest.Node { return c.object.Root.All(path) }

// report records a finding whose predicate follows the node's path, unless the value is a placeholder.
func (c objectCheck) report(severity lint.Severity, at *manifest.Node, format string, args ...any) {
	if at.IsUnknown() {
		c.pass.Skip("a value is a placeholder or is masked")
		return
	}
	c.say(severity, at, at.Path().Relative()+" "+fmt.Sprintf(format, args...))
}

func (c objectCheck) warn(at *manifest.Node, format string, args ...any) {
	c.report(lint.Warning, at, format, args...)
}

// say records a finding with the whole of its predicate.
func (c objectCheck) say(severity lint.Severity, at *manifest.Node, predicate string) {
	// The operator of a release that is no longer supported may have accepted it.
	if c.generation.Target.IsOld() {
		severity = min(severity, lint.Warning)
	}
	location := lint.AtNode(at)
	if at.IsFreeText() {
		location.Value = ""
	}
	c.pass.Report(lint.Finding{Severity: severity, Subject: c.generation.Subject(c.object), Predicate: predicate, Location: location})
}

// quoted returns a value for a message, unless a secret could be in its place.
func quoted(node *manifest.Node) string {
	if node.IsFreeText() {
		return "the value given"
	}
	return strconv.Quote(node.Text())
}

func isTrue(node *manifest.Node) bool { return node.Text() == "true" }
