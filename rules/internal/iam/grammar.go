package iam

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

var policyVersions = []string{"2012-10-17", "2008-10-17"}

// conditionOperators are IAM's. Each may also start with ForAllValues: or ForAnyValue:, and all but Null may end in IfExists.
var conditionOperators = []string{
	"StringEquals", "StringNotEquals", "StringEqualsIgnoreCase", "StringNotEqualsIgnoreCase", "StringLike", "StringNotLike",
	"NumericEquals", "NumericNotEquals", "NumericLessThan", "NumericLessThanEquals", "NumericGreaterThan", "NumericGreaterThanEquals",
	"DateEquals", "DateNotEquals", "DateLessThan", "DateLessThanEquals", "DateGreaterThan", "DateGreaterThanEquals",
	"ArnEquals", "ArnNotEquals", "ArnLike", "ArnNotLike", "Bool", "BinaryEquals", "IpAddress", "NotIpAddress", "Null",
}

func (r *reader) checkVersion(version *manifest.Node) {
	// A YAML tool may have written the date out again as a time.
	date, _, _ := strings.Cut(strings.Replace(version.Text(), " ", "T", 1), "T")
	if version.IsSet() && !isComputed(version) && !slices.Contains(policyVersions, date) {
		r.reject(version, "Version must be %s", strings.Join(policyVersions, " or "))
	}
}

// checkGrammar rejects the actions, resources and operators that IAM would.
func (r *reader) checkGrammar(s *statement) {
	for _, action := range writtenOut(s.actions) {
		service, _, hasService := strings.Cut(action.Text(), ":")
		switch {
		case !hasService:
			r.reject(action, "the action %q must have the form service:Action, or be \"*\"", action.Text())
		case strings.ContainsAny(service, "*?"):
			r.reject(action, "the action %q has a wildcard in its service; name the service, or use \"*\" alone", action.Text())
		}
	}
	for _, resource := range writtenOut(s.resources) {
		if !strings.HasPrefix(resource.Text(), "arn:") {
			r.reject(resource, "the resource %q must be an ARN or \"*\"", resource.Text())
		}
	}
	for _, c := range s.conditions {
		if c.operator == "" || hasPlaceholder(c.operator) {
			continue
		}
		nearest, edits := manifest.Nearest(bareOperator(c.operator), conditionOperators)
		if edits > 0 {
			r.reject(c.node, "unknown condition operator %q; the nearest is %q", c.operator, nearest)
		}
	}
}

// writtenOut returns the values whose form can be checked. It leaves out a lone *, and what a template fills in.
func writtenOut(values []*manifest.Node) []*manifest.Node {
	var written []*manifest.Node
	for _, value := range values {
		if value.IsScalar() && !isComputed(value) && value.Text() != "*" {
			written = append(written, value)
		}
	}
	return written
}

// bareOperator returns an operator in lower case, without its prefix and its suffix.
func bareOperator(operator string) string {
	operator = strings.ToLower(operator)
	operator = strings.TrimPrefix(operator, "forallvalues:")
	operator = strings.TrimPrefix(operator, "foranyvalue:")
	return strings.TrimSuffix(operator, "ifexists")
}
