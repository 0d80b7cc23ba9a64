// Package iam has the rules on AWS IAM policies, and on what follows from a missing permission.
package iam

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An identity is a role, user or group, or a policy that is attached to nothing known.
type identity struct {
	policies []*policy
	// unknownPolicies are the ARNs of attached policies whose documents are not in the input.
	unknownPolicies []string
}

// merge adds the policies of another identity.
func (id *identity) merge(other identity) {
	id.policies = append(id.policies, other.policies...)
	id.unknownPolicies = append(id.unknownPolicies, other.unknownPolicies...)
}

type policy struct {
	name       string
	statements []*statement
}

type statement struct {
	node *manifest.Node
	// label is its Sid, or else its position.
	label string
	deny  bool
	// opaque is set if a template decides whether the statement is there, or what its effect is.
	opaque bool

	actions, resources []*manifest.Node
	// notAction and notResource are set if those lists say what the statement does not apply to.
	notAction, notResource bool
	conditions             []condition
}

// A condition is one key under one operator. The operator is empty if a template computes the condition.
type condition struct {
	operator, key string
	node          *manifest.Node // the values
}

// A problem is something that makes a policy malformed.
type problem struct {
	node    *manifest.Node
	message string
}

// A dialect is the keys that one format has for a statement's parts.
type dialect struct {
	sid, effect, action, notAction, resource, notResource, condition string
	principals                                                       []string
	// strict formats are passed to AWS as they are, which rejects any other key.
	strict bool
	// effectOptional formats take a missing effect as Allow, and may leave out what is not yet known.
	effectOptional bool
}

var (
	awsDialect = dialect{
		sid: "Sid", effect: "Effect", action: "Action", notAction: "NotAction", resource: "Resource", notResource: "NotResource",
		condition: "Condition", principals: []string{"Principal", "NotPrincipal"}, strict: true,
	}
	terraformDialect = dialect{
		sid: "sid", effect: "effect", action: "actions", notAction: "not_actions", resource: "resources", notResource: "not_resources",
		condition: "condition", principals: []string{"principals", "not_principals"}, effectOptional: true,
	}
	credentialsRequestDialect = dialect{effect: "effect", action: "action", resource: "resource", condition: "policyCondition"}
)

// A reader finds and parses policies.
type reader struct {
	identities []*identity
	problems   []problem
}

// reject records that a policy is malformed.
func (r *reader) reject(node *manifest.Node, format string, args ...any) {
	r.problems = append(r.problems, problem{node: node, message: "malformed IAM policy: " + fmt.Sprintf(format, args...)})
}

func (r *reader) reportProblems(p *lint.Pass) {
	for _, found := range r.problems {
		p.Skip("an IAM policy is malformed")
		p.Reject(found.node, found.message)
	}
}

// isComputed reports whether a value is a placeholder, or one of CloudFormation's functions in its short or its long form.
func isComputed(node *manifest.Node) bool {
	if node.IsUnknown() {
		return true
	}
	if !node.IsMap() || len(node.Children()) != 1 {
		return false
	}
	key := node.Children()[0].Name()
	return key == "Ref" || strings.HasPrefix(key, "Fn::")
}

// itemsOrSelf reads a value that may be a list, or its only item.
func itemsOrSelf(node *manifest.Node) []*manifest.Node {
	switch {
	case !node.IsSet():
		return nil
	case node.IsList() && !node.IsUnknown():
		return node.Items()
	}
	return []*manifest.Node{node}
}

// statements parses a list of statements, or a single one, into a policy.
func (r *reader) statements(name string, list *manifest.Node, d dialect) *policy {
	p := &policy{name: name}
	for i, node := range itemsOrSelf(list) {
		s := r.statement(node, d)
		if s == nil {
			continue
		}
		s.label = cmp.Or(node.Key(d.sid).Text(), fmt.Sprintf("statement %d", i))
		p.statements = append(p.statements, s)
	}
	return p
}

// statement parses one statement. It returns nil for one that is malformed, or that is no identity's grant.
func (r *reader) statement(node *manifest.Node, d dialect) *statement {
	if isComputed(node) {
		return &statement{node: node, opaque: true}
	}
	if !node.IsMap() {
		r.reject(node, "a statement must be a map")
		return nil
	}
	problemsBefore := len(r.problems)
	if d.strict {
		r.checkKeys(node, d)
	}
	if len(r.problems) > problemsBefore {
		return nil
	}

	effect := node.Key(d.effect)
	s := &statement{node: node, deny: effect.Text() == "Deny", opaque: isComputed(effect)}
	allowsByDefault := effect.Text() == "" && d.effectOptional
	allows := effect.Text() == "Allow" || allowsByDefault
	if !allows && !s.deny && !s.opaque {
		r.reject(effect, "%s must be Allow or Deny", d.effect)
	}
	// A principal marks a trust policy or a resource's own.
	for _, key := range d.principals {
		if !node.Key(key).IsEmpty() {
			return nil
		}
	}
	s.actions, s.notAction = r.either(node, d.action, d.notAction, d)
	s.resources, s.notResource = r.either(node, d.resource, d.notResource, d)
	s.conditions = r.conditions(node.Key(d.condition))
	r.checkGrammar(s)
	if len(r.problems) > problemsBefore {
		return nil
	}
	return s
}

// checkKeys rejects the first key of a statement that the dialect does not have.
func (r *reader) checkKeys(node *manifest.Node, d dialect) {
	keys := append([]string{d.sid, d.effect, d.action, d.notAction, d.resource, d.notResource, d.condition}, d.principals...)
	for _, child := range node.Children() {
		if !slices.Contains(keys, child.Name()) {
			nearest, _ := manifest.Nearest(child.Name(), keys)
			r.reject(child, "a statement has an unknown key %q; the nearest is %q", child.Name(), nearest)
			return
		}
	}
}

// either reads whichever of two keys a statement has, such as Action or NotAction, and reports whether it is the second.
func (r *reader) either(node *manifest.Node, key, notKey string, d dialect) (values []*manifest.Node, negated bool) {
	values = itemsOrSelf(node.Key(key))
	others := itemsOrSelf(node.Key(notKey))
	switch {
	case len(values) > 0 && len(others) > 0:
		r.reject(node.Key(notKey), "a statement may have %s or %s, but not both", key, notKey)
	case len(others) > 0:
		values = others
		negated = true
	case len(values) == 0 && d.effectOptional:
		return []*manifest.Node{node.Key(key)}, false
	case len(values) == 0:
		r.reject(node.Key(key), "the statement has no %s", key)
	}
	for _, value := range values {
		if (value.IsMap() || value.IsList()) && !isComputed(value) {
			r.reject(value, "%s must be a string or a list of strings", key)
		}
	}
	return values, negated
}

const conditionNotAMap = "a condition must be a map of operators, such as StringEquals"

// conditions parses a statement's conditions: a map of operators, or Terraform's list.
func (r *reader) conditions(node *manifest.Node) []condition {
	switch {
	case isComputed(node):
		return []condition{{node: node}}
	case node.IsList():
		return r.terraformConditions(node)
	case node.IsScalar():
		r.reject(node, conditionNotAMap)
		return nil
	}
	var conditions []condition
	for _, operator := range node.Children() {
		switch {
		case isComputed(operator):
			conditions = append(conditions, condition{node: operator})
		case !operator.IsMap():
			r.reject(operator, "the operator %s must be a map of condition keys to values", operator.Name())
		default:
			for _, values := range operator.Children() {
				conditions = append(conditions, condition{operator: operator.Name(), key: values.Name(), node: values})
			}
		}
	}
	return conditions
}
