package provider

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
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
	// hasNoPublicZone is set if the cluster's DNS config is known, and is only private.
	hasNoPublicZone bool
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

// isComplete reports whether nothing will be added to the object. A standalone one may be an excerpt, or be completed by a patch.
func (m machine) isComplete() bool { return (m.isFinal || m.Incomplete == "") && !m.Object.IsPartial }

// require reports a field that is empty, unless the object is known to be incomplete, or a failure domain fills the field in.
func (m machine) require(field *manifest.Node, predicate string) {
	if field.IsEmpty() && m.isComplete() && !m.isSupplied(field) {
		m.report(m.errorIfFinal(), field, predicate)
	}
}

// requireKeys is require for some keys of a map, with the usual message.
func (m machine) requireKeys(holder *manifest.Node, keys ...string) {
	for _, key := range keys {
		m.require(holder.Key(key), m.PathInSpec(holder.Key(key))+" is required")
	}
}

// isSupplied reports whether the machine is a template, and its failure domains provide a field, a part of it or what holds it.
func (m machine) isSupplied(field *manifest.Node) bool {
	if m.Role != cluster.RoleTemplate {
		return false
	}
	path := fieldpath.WithoutIndexes(m.PathInSpec(field))
	for _, supplied := range m.Cluster.CPMS.SuppliedFields() {
		if fieldpath.IsWithin(path, supplied) || fieldpath.IsWithin(supplied, path) {
			return true
		}
	}
	return false
}

// requireSecretNames reports a reference to a Secret that has no name. The webhook has a default only for one that is absent.
func (m machine) requireSecretNames() {
	for _, key := range []string{"userDataSecret", "credentialsSecret"} {
		if m.at(key).IsMap() {
			m.requireKeys(m.at(key), "name")
		}
	}
}

// requireNamedKey checks a reference whose "type" says which of its other keys has the value. keysByType has the valid types.
func (m machine) requireNamedKey(reference *manifest.Node, keysByType map[string]string) {
	kind := reference.Key("type")
	m.requireKeys(reference, "type")
	if key, isValid := keysByType[kind.Text()]; isValid {
		m.require(reference.Key(key), fmt.Sprintf("%s is %q, so %s is required", m.PathInSpec(kind), kind.Text(), m.PathInSpec(reference.Key(key))))
	}
}

// requireForm reports a value that does not match a pattern, which form puts into words. It accepts a field that is empty.
func (m machine) requireForm(field *manifest.Node, pattern, form string) {
	if field.IsScalar() && !field.IsEmpty() && !regexp.MustCompile("^(?:"+pattern+")$").MatchString(field.Text()) {
		m.reject(field, "%s is %q, but must be %s", m.PathInSpec(field), field.Text(), form)
	}
}

// requireChoice reports a value that is not one of some choices, for a field whose schema allows more. It accepts a field that is empty.
func (m machine) requireChoice(field *manifest.Node, choices ...string) {
	if field.IsScalar() && !field.IsEmpty() && !slices.Contains(choices, field.Text()) {
		m.reject(field, "%s is %q, but must be %s", m.PathInSpec(field), field.Text(), strings.Join(choices, " or "))
	}
}

// rejectBlank reports an empty string in a field where the API tells that from no value.
func (m machine) rejectBlank(field *manifest.Node) {
	if field.IsScalar() && field.IsEmpty() {
		m.reject(field, "%s is an empty string; give it a value, or leave it out", m.PathInSpec(field))
	}
}

// limitLength reports a text that is too long.
func (m machine) limitLength(field *manifest.Node, most int) {
	if length := len(field.Text()); length > most {
		m.reject(field, "%s is %d characters long, but may have at most %d", m.PathInSpec(field), length, most)
	}
}

// forbid reports a field that is set, although another rules it out.
func (m machine) forbid(field *manifest.Node, condition string) {
	if field.IsMap() || !field.IsEmpty() {
		m.reject(field, "%s cannot be set %s", m.PathInSpec(field), condition)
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
