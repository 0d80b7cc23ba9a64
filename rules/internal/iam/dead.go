package iam

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/iam/catalogue"
)

// This file decides whether a statement is dead for an action: whether no request for the action can ever match it.

// A cause says why a statement is dead for an action. Its zero value means that it is not.
type cause struct {
	node   *manifest.Node
	reason string
	// certain is false where only the catalogue says so, and AWS is known to accept more than that.
	certain bool
}

func (c cause) isDead() bool { return c.reason != "" }

// AWS's reference is stricter than AWS. These lists say where it can be relied on; they come from
// reading what the rule reports on AWS's own managed policies, as docs/aws.md describes.
var (
	// completeServices list every type of resource that their actions take.
	completeServices = []string{"autoscaling", "ec2", "eks", "elasticloadbalancing", "iam", "kms", "s3", "sts"}
	// undocumented actions take a resource that the reference does not list, going by AWS's own policies.
	undocumented = []string{"connect:GetMetricDataV2", "ec2:PutResourcePolicy", "ssm:DeregisterManagedInstance"}
)

// starOnlyActions are the patterns of the actions for which takesOnlyStar is known to be true.
var starOnlyActions = []string{"autoscaling:Describe*", "ec2:Describe*", "ec2:Get*", "elasticloadbalancing:Describe*"}

// takesOnlyStar reports whether an action with no resource type is known to be checked against
// "*" alone. Many services make up an ARN for such a request instead.
func takesOnlyStar(action catalogue.Action) bool {
	if strings.HasSuffix(action.Name, "Attribute") {
		return false
	}
	for _, pattern := range starOnlyActions {
		if matchesAction(pattern, action.Name) {
			return true
		}
	}
	return false
}

func serviceOf(action catalogue.Action) string {
	service, _, _ := strings.Cut(action.Name, ":")
	return service
}

// whyDead returns the first cause that it finds in the statement's conditions, or else the one in its resources.
// The resources come first if the condition is not certain to be a cause.
func (s *statement) whyDead(action catalogue.Action) cause {
	byResource := s.whyResourcesAreDead(action)
	for _, c := range s.conditions {
		byCondition := c.whyDead(action)
		if byCondition.certain {
			return byCondition
		}
		if byCondition.isDead() && !byResource.isDead() {
			return byCondition
		}
	}
	return byResource
}

// whyDead returns the cause if the condition needs a tag that requests for the action cannot have.
// It checks only tags. Other keys of another service may describe the caller, and then go with any action.
func (c condition) whyDead(action catalogue.Action) cause {
	if !c.needsItsKey() {
		return cause{}
	}
	key := strings.ToLower(c.key)
	if strings.HasPrefix(key, "aws:requesttag/") && !action.TakesTags {
		return cause{
			node:    c.node,
			reason:  "the condition requires aws:RequestTag, but the request sets no tags",
			certain: slices.Contains(completeServices, serviceOf(action)),
		}
	}

	prefix, _, isResourceTag := strings.Cut(key, ":resourcetag/")
	if !isResourceTag || hasPlaceholder(prefix) || slices.Contains(action.TagPrefixes, prefix) {
		return cause{}
	}
	needed, _, _ := strings.Cut(c.key, "/")
	if prefix != "aws" && !involvesService(action, prefix) {
		reason := fmt.Sprintf("the condition requires %s, which only %s requests have", needed, prefix)
		return cause{node: c.node, reason: reason, certain: true}
	}
	if len(action.ARNs) == 0 && len(action.TagPrefixes) == 0 {
		reason := fmt.Sprintf("the condition requires %s, but the request has no resource that could be tagged", needed)
		return cause{node: c.node, reason: reason, certain: takesOnlyStar(action)}
	}
	return cause{}
}

// involvesService reports whether an action, or a resource that it takes, belongs to a service.
func involvesService(action catalogue.Action, service string) bool {
	for _, arn := range action.ARNs {
		if serviceInARN(arn) == service {
			return true
		}
	}
	return serviceOf(action) == service
}

// hasPlaceholder reports whether a template may fill in a part of an operator or of a key.
func hasPlaceholder(text string) bool { return strings.ContainsAny(text, "${<") }

// needsItsKey reports whether the condition is false for a request that lacks its key.
func (c condition) needsItsKey() bool {
	operator := strings.ToLower(c.operator)
	if operator == "" || hasPlaceholder(operator) {
		return false
	}
	if strings.HasSuffix(operator, "ifexists") || strings.HasPrefix(operator, "forallvalues:") {
		return false
	}
	if operator != "null" {
		return strings.HasPrefix(operator, "foranyvalue:") || !strings.Contains(operator, "not")
	}
	for _, value := range itemsOrSelf(c.node) {
		if !strings.EqualFold(value.Text(), "false") {
			return false
		}
	}
	return true
}

// whyResourcesAreDead returns the cause if none of the statement's resources can be one that the action takes.
func (s *statement) whyResourcesAreDead(action catalogue.Action) cause {
	if s.notResource || slices.Contains(undocumented, action.Name) {
		return cause{}
	}
	allAreForeign := true
	hasOpenEnded := false
	for _, resource := range s.resources {
		// A placeholder within an ARN leaves its service known. One that a template builds does not.
		arn := placeholderInARN().ReplaceAllString(resource.Text(), "*")
		service := serviceInARN(arn)
		if resource.HasTag() || strings.ContainsAny(service, "*?") || canTake(action, arn) {
			return cause{}
		}
		if involvesService(action, service) {
			allAreForeign = false
		}
		if service == serviceOf(action) && isOpenEnded(arn) {
			hasOpenEnded = true
		}
	}

	node := s.resources[0]
	if len(action.ARNs) == 0 {
		if hasOpenEnded && !takesOnlyStar(action) {
			return cause{}
		}
		certain := takesOnlyStar(action) || action.Name == "s3:ListAllMyBuckets"
		return cause{node: node, reason: `resource-level permissions are not supported, so Resource must be "*"`, certain: certain}
	}
	if allAreForeign {
		return cause{node: node, reason: "every Resource belongs to another service", certain: true}
	}
	certain := slices.Contains(completeServices, serviceOf(action))
	return cause{node: node, reason: "no Resource has a supported resource type", certain: certain}
}

// canTake reports whether a policy's ARN can name a resource that the action takes.
func canTake(action catalogue.Action, arn string) bool {
	for _, typePattern := range action.ARNs {
		if canOverlap(typePattern, arn) {
			return true
		}
	}
	return false
}
