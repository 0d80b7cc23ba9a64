// Package iam holds the rules on AWS IAM policies, and on what follows from a missing permission.
package iam

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An identity is a role, user or group, or a policy that is attached to nothing known.
type identity struct {
	policies []*policy
	// unseen are the ARNs of attached policies whose documents are not in the input.
	unseen []string
}

type policy struct {
	name       string
	statements []*statement
}

type statement struct {
	node  *manifest.Node
	label string
	deny  bool
	// opaque is set if a template decides whether the statement is there, or what its effect is.
	opaque bool

	actions, resources     []*manifest.Node
	notAction, notResource bool
	conditions             []condition
}

type condition struct {
	operator, key string
	node          *manifest.Node // the values
}

// A mistake is something that makes a policy malformed.
type mistake struct {
	node    *manifest.Node
	message string
}

// A dialect is the keys that one format has for a statement's parts.
type dialect struct {
	sid, effect, action, notAction, resource, notResource, condition string
	principals                                                       []string
	// strict formats are passed to AWS as they are, which refuses any other key.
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
	mistakes   []mistake
}

func (r *reader) refuse(node *manifest.Node, format string, args ...any) {
	r.mistakes = append(r.mistakes, mistake{node, "malformed IAM policy: " + fmt.Sprintf(format, args...)})
}

// isComputed also covers CloudFormation's functions in their long form.
func isComputed(node *manifest.Node) bool {
	children := node.Children()
	return node.IsUnknown() || node.IsMap() && len(children) == 1 && (children[0].Name() == "Ref" || strings.HasPrefix(children[0].Name(), "Fn::"))
}

// oneOrMany reads a value that may be a list, or its only item.
func oneOrMany(node *manifest.Node) []*manifest.Node {
	switch {
	case !node.IsSet():
		return nil
	case node.IsList() && !node.IsUnknown():
		return node.Items()
	}
	return []*manifest.Node{node}
}

func (r *reader) statements(name string, list *manifest.Node, d dialect) *policy {
	p := &policy{name: name}
	for i, node := range oneOrMany(list) {
		if s := r.statement(node, d); s != nil {
			s.label = node.Key(d.sid).Text()
			if s.label == "" {
				s.label = fmt.Sprintf("statement %d", i)
			}
			p.statements = append(p.statements, s)
		}
	}
	return p
}

// statement returns nil for one that is malformed, or that is no identity's grant.
func (r *reader) statement(node *manifest.Node, d dialect) *statement {
	if isComputed(node) {
		return &statement{node: node, opaque: true}
	}
	if !node.IsMap() {
		r.refuse(node, "a statement must be a map")
		return nil
	}
	mistakes := len(r.mistakes)
	keys := append([]string{d.sid, d.effect, d.action, d.notAction, d.resource, d.notResource, d.condition}, d.principals...)
	for _, child := range node.Children() {
		if d.strict && !slices.Contains(keys, child.Name()) {
			nearest, _ := manifest.Nearest(child.Name(), keys)
			r.refuse(child, "a statement has no key %q; the nearest is %q", child.Name(), nearest)
			return nil
		}
	}
	effect := node.Key(d.effect)
	s := &statement{node: node, deny: effect.Text() == "Deny", opaque: isComputed(effect)}
	if !s.deny && !s.opaque && effect.Text() != "Allow" && (effect.Text() != "" || !d.effectOptional) {
		r.refuse(effect, "%s must be Allow or Deny", d.effect)
	}
	// A principal marks a trust policy or a resource's own.
	if slices.ContainsFunc(d.principals, func(key string) bool { return !node.Key(key).IsEmpty() }) {
		return nil
	}
	s.actions, s.notAction = r.either(node, d.action, d.notAction, d)
	s.resources, s.notResource = r.either(node, d.resource, d.notResource, d)
	s.conditions = r.conditions(node.Key(d.condition))
	r.checkGrammar(s)
	if len(r.mistakes) > mistakes {
		return nil
	}
	return s
}

func (r *reader) either(node *manifest.Node, key, notKey string, d dialect) (values []*manifest.Node, negated bool) {
	values, others := oneOrMany(node.Key(key)), oneOrMany(node.Key(notKey))
	switch {
	case len(values) > 0 && len(others) > 0:
		r.refuse(node.Key(notKey), "a statement may have %s or %s, but not both", key, notKey)
	case len(others) > 0:
		values, negated = others, true
	case len(values) == 0 && d.effectOptional:
		return []*manifest.Node{node.Key(key)}, false
	case len(values) == 0:
		r.refuse(node.Key(key), "the statement has no %s", key)
	}
	for _, value := range values {
		if (value.IsMap() || value.IsList()) && !isComputed(value) {
			r.refuse(value, "%s must be text, or a list of it", key)
		}
	}
	return values, negated
}

func (r *reader) conditions(node *manifest.Node) []condition {
	var conditions []condition
	if isComputed(node) {
		return []condition{{node: node}}
	}
	for _, entry := range node.Items() { // Terraform's form
		if !entry.Key("test").IsSet() {
			r.refuse(node, "a condition must map operators to keys")
			return nil
		}
		conditions = append(conditions, condition{entry.Key("test").Text(), entry.Key("variable").Text(), entry.Key("values")})
	}
	if node.IsScalar() {
		r.refuse(node, "a condition must map operators to keys")
	}
	for _, operator := range node.Children() {
		switch {
		case node.IsList():
		case isComputed(operator):
			conditions = append(conditions, condition{node: operator})
		case !operator.IsMap():
			r.refuse(operator, "the operator %s must map keys to values", operator.Name())
		default:
			for _, values := range operator.Children() {
				conditions = append(conditions, condition{operator.Name(), values.Name(), values})
			}
		}
	}
	return conditions
}
