// Package objectcheck helps the rules that check one object at a time, and report on its fields.
package objectcheck

import (
	"fmt"
	"strconv"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Subject is one object that a rule is checking.
type Subject struct {
	Pass       *lint.Pass
	Generation *cluster.Generation
	Object     *manifest.Object
}

// A Part is the part of a rule for one kind of object.
type Part struct {
	manifest.Filter
	Check func(Subject)
}

// OnKind returns the part for every object of a kind.
func OnKind(group, kind string, check func(Subject)) Part {
	return Part{Filter: manifest.Filter{Group: group, Kind: kind}, Check: check}
}

// Parts are the parts of one rule.
type Parts []Part

// Reads returns the rule's Reads: the kinds that it checks, and the others that it looks up.
func (parts Parts) Reads(others ...manifest.Filter) []manifest.Filter {
	filters := others
	for _, part := range parts {
		filters = append(filters, part.Filter)
	}
	return filters
}

// Run is the rule's Check. A live object is left out, since its cluster has accepted it.
func (parts Parts) Run(p *lint.Pass, g *cluster.Generation) {
	for _, object := range g.Objects {
		for _, part := range parts {
			if part.Matches(object) && !object.IsLive() {
				p.Checked()
				part.Check(Subject{Pass: p, Generation: g, Object: object})
			}
		}
	}
}

// At returns the object's field at a path.
func (c Subject) At(path string) *manifest.Node { return c.Object.Root.Get(path) }

// All returns the object's values at a path through lists.
func (c Subject) All(path string) []*manifest.Node { return c.Object.Root.All(path) }

// ReportField records a finding whose predicate starts with the field's path. If the value is a placeholder, it records a skip.
func (c Subject) ReportField(severity lint.Severity, field *manifest.Node, format string, args ...any) {
	if field.IsUnknown() {
		c.Pass.Skip("a value is a placeholder or is masked")
		return
	}
	c.Report(severity, field, field.Path().Relative()+" "+fmt.Sprintf(format, args...))
}

// WarnField is ReportField for a warning.
func (c Subject) WarnField(field *manifest.Node, format string, args ...any) {
	c.ReportField(lint.Warning, field, format, args...)
}

// Report records a finding with the whole of its predicate, whatever the value is.
func (c Subject) Report(severity lint.Severity, at *manifest.Node, predicate string) {
	// The operator of a release that is no longer supported may have accepted it.
	if c.Generation.Target.IsOld() {
		severity = min(severity, lint.Warning)
	}
	location := lint.AtNode(at)
	if at.IsFreeText() {
		location.Value = ""
	}
	c.Pass.Report(lint.Finding{Severity: severity, Subject: c.Generation.Subject(c.Object), Predicate: predicate, Location: location})
}

// Quote returns a value for a message, unless a secret could be in its place.
func Quote(node *manifest.Node) string {
	if node.IsFreeText() {
		return "the value given"
	}
	return strconv.Quote(node.Text())
}
