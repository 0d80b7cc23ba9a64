package schema

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// This file has what the built-in schemas lack, since they leave out the CRDs' CEL rules: compiling those would cost more
// than the rest of a check. The tables in cross_field_*.go repeat the rules of the kinds that people write or edit.

// A fieldRule is a condition on the values at some paths of a kind.
type fieldRule struct {
	paths []string
	// check returns the node that is wrong and what is wrong with it, or nil. It gets only values that are set, and have no placeholder.
	check fieldCheck
	// releases have the rule. For any other, a violation is uncertain.
	releases release.Range
}

// A fieldCheck returns a predicate that follows the path of the node.
type fieldCheck func(*manifest.Node) (*manifest.Node, string)

func rule(check fieldCheck, paths ...string) fieldRule { return fieldRule{paths: paths, check: check} }

func (r fieldRule) since(version string) fieldRule {
	r.releases = release.Since(version)
	return r
}

func fieldRulesOf(object *manifest.Object) []fieldRule {
	switch object.Group + "/" + object.Kind {
	case "operator.openshift.io/Network":
		return networkRules()
	case "operator.openshift.io/IngressController":
		return ingressRules()
	case "config.openshift.io/Image":
		return imageRules()
	case "config.openshift.io/Infrastructure":
		return infrastructureRules()
	}
	if object.Group == infraGroup {
		return infraRules(object.Kind)
	}
	return nil
}

func (v *Validation) checkFieldRules() {
	for _, r := range fieldRulesOf(v.object) {
		for _, path := range r.paths {
			for _, node := range v.object.Root.All(path) {
				v.checkFieldRule(r, node)
			}
		}
	}
}

func (v *Validation) checkFieldRule(r fieldRule, node *manifest.Node) {
	if !node.IsSet() || node.IsUnknown() {
		return
	}
	wrong, predicate := r.check(node)
	if wrong == nil || wrong.IsUnknown() || v.hasViolationAt(wrong) {
		return
	}
	v.add(Rejected, wrong, "%s %s", nameOf(wrong), predicate)
	if v.Target.IsOld() || r.releases != (release.Range{}) && !v.Target.IsIn(r.releases) {
		v.doubtLast()
	}
}

// hasViolationAt reports whether a node, or what holds it, has been reported or is dropped.
func (v *Validation) hasViolationAt(node *manifest.Node) bool {
	for _, violation := range v.Violations {
		if node.Path().IsWithin(violation.Node.Path()) {
			return true
		}
	}
	return false
}

// mustSatisfy checks one value. The words say what it must be.
func mustSatisfy(isValid func(text string) bool, words string) fieldCheck {
	return func(node *manifest.Node) (*manifest.Node, string) {
		if !node.IsScalar() || isValid(node.Text()) {
			return nil, ""
		}
		return node, "must " + words + butIs(node)
	}
}

// oneOf requires at least one of some keys.
func oneOf(keys ...string) fieldCheck {
	return func(node *manifest.Node) (*manifest.Node, string) {
		if !node.IsMap() || countKeys(node, keys) > 0 {
			return nil, ""
		}
		return node, "must have " + strings.Join(keys, " or ")
	}
}

// atMostOneOf forbids a second of some keys.
func atMostOneOf(keys ...string) fieldCheck {
	return func(node *manifest.Node) (*manifest.Node, string) {
		if countKeys(node, keys) <= 1 {
			return nil, ""
		}
		return node, "may have only one of " + strings.Join(keys, " and ")
	}
}

func countKeys(node *manifest.Node, keys []string) int {
	count := 0
	for _, key := range keys {
		if node.Key(key).IsSet() {
			count++
		}
	}
	return count
}

// onlyIf allows a field only while another has one of some values.
func onlyIf(path, otherPath string, values ...string) fieldCheck {
	return func(node *manifest.Node) (*manifest.Node, string) {
		other := node.Get(otherPath)
		if !node.Get(path).IsSet() || other.IsUnknown() || slices.Contains(values, other.Text()) {
			return nil, ""
		}
		return node.Get(path), "is allowed only if " + otherPath + " is " + strings.Join(values, " or ")
	}
}

// notIf forbids a field while another has a value.
func notIf(path, otherPath, value string) fieldCheck {
	return func(node *manifest.Node) (*manifest.Node, string) {
		if node.Get(path).IsEmpty() || node.Get(otherPath).Text() != value {
			return nil, ""
		}
		return node.Get(path), "is not allowed if " + otherPath + " is " + value
	}
}

// requiredIf requires a field while another has a value.
func requiredIf(path, otherPath, value string) fieldCheck {
	return func(node *manifest.Node) (*manifest.Node, string) {
		if node.Get(path).IsSet() || node.Get(otherPath).Text() != value {
			return nil, ""
		}
		return node.Get(path), "is required if " + otherPath + " is " + value
	}
}

// exactlyIf requires a field while another has a value, and forbids it otherwise.
func exactlyIf(path, otherPath, value string) fieldCheck {
	return all(requiredIf(path, otherPath, value), onlyIf(path, otherPath, value))
}

// all returns the first violation of some checks.
func all(checks ...fieldCheck) fieldCheck {
	return func(node *manifest.Node) (*manifest.Node, string) {
		for _, check := range checks {
			if wrong, predicate := check(node); wrong != nil {
				return wrong, predicate
			}
		}
		return nil, ""
	}
}

// isDistinct checks a list of single values.
func isDistinct(list *manifest.Node) (*manifest.Node, string) {
	seen := map[string]bool{}
	for _, item := range list.Items() {
		if seen[item.Text()] {
			return item, "must be unique in its list, but duplicates an earlier item"
		}
		seen[item.Text()] = true
	}
	return nil, ""
}
