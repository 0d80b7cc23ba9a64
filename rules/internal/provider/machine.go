package provider

import (
	"fmt"
	"strconv"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// A machine is one description that is being checked. Its methods are the tests that the platforms share.
type machine struct {
	*cluster.Machine
	pass *lint.Pass
	// isFinal is not set in standalone files, where a later step may yet add a field or change a name.
	isFinal bool
	target  release.Target
}

func (m machine) at(path string) *manifest.Node { return m.Spec.Get(path) }

// report records a finding, or a skip if the value is a placeholder.
func (m machine) report(severity lint.Severity, at *manifest.Node, predicate string) {
	if at.IsUnknown() {
		m.pass.Skip("a value is a placeholder or is masked")
		return
	}
	// The webhooks of a release that is no longer supported may have accepted it.
	if m.target.IsOld() {
		severity = min(severity, lint.Warning)
	}
	m.pass.Report(lint.Finding{Severity: severity, Subject: m.Name, Predicate: predicate, Location: lint.AtNode(at)})
}

// reject reports an error.
func (m machine) reject(at *manifest.Node, format string, args ...any) {
	m.report(lint.Error, at, fmt.Sprintf(format, args...))
}

// errorIfFinal returns the severity of something that a later step could fix.
func (m machine) errorIfFinal() lint.Severity {
	if m.isFinal {
		return lint.Error
	}
	return lint.Warning
}

// isComplete reports whether nothing shows the object to be cut short, or to be completed by a patch.
func (m machine) isComplete() bool { return m.Incomplete == "" && !m.Object.IsPartial }

// require reports a field that is empty, unless the object is known to be incomplete.
func (m machine) require(field *manifest.Node, predicate string) {
	if field.IsEmpty() && m.isComplete() {
		m.report(m.errorIfFinal(), field, predicate)
	}
}

// requireRange reports a number that is out of range. It accepts a field that is omitted.
func (m machine) requireRange(field *manifest.Node, least, most int) {
	number, isNumber := field.Int()
	if isNumber && (number < least || number > most) {
		m.reject(field, "%s is %d, but must be from %d to %d", field.Name(), number, least, most)
	}
}

// limitItems reports a list that is too long.
func (m machine) limitItems(list *manifest.Node, most int) {
	if count := len(list.Items()); count > most {
		m.reject(list, "%s has %d items, but may have at most %d", list.Name(), count, most)
	}
}

// requireDistinct reports each item of a list that has the same key as an earlier one.
func (m machine) requireDistinct(list *manifest.Node, noun string, keyOf func(*manifest.Node) string) {
	seen := map[string]bool{}
	for _, item := range list.Items() {
		key := keyOf(item)
		if seen[key] {
			m.reject(item, "%s has %s %q more than once", list.Name(), noun, key)
		}
		seen[key] = true
	}
}

// isZero reports whether a number is 0 or is omitted, which is the same to the providers.
func isZero(field *manifest.Node) bool { return !field.IsSet() || field.Text() == "0" }

// isGiven reports whether a field has a value that is not a placeholder.
func isGiven(field *manifest.Node) bool { return !field.IsEmpty() && !field.IsUnknown() }

// describeValue returns a field's quoted value for a message, or "not set".
func describeValue(field *manifest.Node) string {
	if field.IsEmpty() {
		return "not set"
	}
	return strconv.Quote(field.Text())
}
