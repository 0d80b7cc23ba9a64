package iam

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/iam/catalogue"
)

// A cause says why a statement cannot apply to an action. Its zero value means that it can.
type cause struct {
	node   *manifest.Node
	reason string
	// certain is false where only the catalogue says so, and AWS is known to be looser than it.
	certain bool
}

// AWS's reference is stricter than AWS. These lists say where it can be relied on; they come from
// reading what the rule reports on AWS's own managed policies, as docs/aws.md describes.
var (
	// completeServices list every type of resource that their actions take.
	completeServices = []string{"autoscaling", "ec2", "eks", "elasticloadbalancing", "iam", "kms", "s3", "sts"}
	// undocumented actions take a resource that the reference does not list, going by AWS's own policies.
	undocumented = []string{"connect:GetMetricDataV2", "ec2:PutResourcePolicy", "ssm:DeregisterManagedInstance"}
)

// takesOnlyStar reports whether an action with no resource type is known to be checked against
// "*" alone. Many services make up an ARN for such a request instead.
func takesOnlyStar(action catalogue.Action) bool {
	return !strings.HasSuffix(action.Name, "Attribute") && slices.ContainsFunc(
		[]string{"autoscaling:Describe*", "ec2:Describe*", "ec2:Get*", "elasticloadbalancing:Describe*"},
		func(pattern string) bool { return matchesAction(pattern, action.Name) })
}

func (s *statement) whyDead(action catalogue.Action) cause {
	byResource := s.deadResource(action)
	for _, c := range s.conditions {
		if byCondition := c.whyDead(action); byCondition.certain || byCondition.reason != "" && byResource.reason == "" {
			return byCondition
		}
	}
	return byResource
}

func serviceOf(action catalogue.Action) string {
	service, _, _ := strings.Cut(action.Name, ":")
	return service
}

// whyDead judges only tags. Other keys of another service may describe the caller, and
// then go with any action.
func (c condition) whyDead(action catalogue.Action) cause {
	if strings.HasPrefix(strings.ToLower(c.key), "aws:requesttag/") && c.needsItsKey() && !action.TakesTags {
		return cause{c.node, "the condition needs aws:RequestTag, but the request sets no tags", slices.Contains(completeServices, serviceOf(action))}
	}
	prefix, _, isTag := strings.Cut(strings.ToLower(c.key), ":resourcetag/")
	if !isTag || strings.ContainsAny(prefix, "${<") || !c.needsItsKey() || slices.Contains(action.TagPrefixes, prefix) {
		return cause{}
	}
	key := c.key[:strings.IndexByte(c.key, '/')]
	switch service := serviceOf(action); {
	case prefix != "aws" && prefix != service && !slices.ContainsFunc(action.ARNs, func(arn string) bool { return serviceInARN(arn) == prefix }):
		return cause{c.node, fmt.Sprintf("the condition needs %s, which only requests to %s carry", key, prefix), true}
	case len(action.ARNs) == 0 && len(action.TagPrefixes) == 0:
		return cause{c.node, fmt.Sprintf("the condition needs %s, but there is no resource to have tags", key), takesOnlyStar(action)}
	}
	return cause{}
}

// needsItsKey reports whether the condition is false for a request that lacks its key.
func (c condition) needsItsKey() bool {
	operator := strings.ToLower(c.operator)
	switch {
	case operator == "" || strings.ContainsAny(operator, "${<") || strings.HasSuffix(operator, "ifexists") || strings.HasPrefix(operator, "forallvalues:"):
		return false
	case operator == "null":
		return !slices.ContainsFunc(oneOrMany(c.node), func(value *manifest.Node) bool { return !strings.EqualFold(value.Text(), "false") })
	}
	return strings.HasPrefix(operator, "foranyvalue:") || !strings.Contains(operator, "not")
}

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[$%]\{+[^}]*\}+|\{\{[^}]*\}\}|<[^>]*>|\$\w+`) })

func serviceInARN(arn string) string {
	if parts := strings.SplitN(arn, ":", 4); len(parts) == 4 && parts[0] == "arn" {
		return parts[2]
	}
	return "*"
}

func (s *statement) deadResource(action catalogue.Action) cause {
	if s.notResource || slices.Contains(undocumented, action.Name) {
		return cause{}
	}
	service := serviceOf(action)
	foreign, open := true, false
	for _, resource := range s.resources {
		// A placeholder within an ARN leaves its service known. One that a template builds does not.
		arn := placeholder().ReplaceAllString(resource.Text(), "*")
		named := serviceInARN(arn)
		if resource.HasTag() || strings.ContainsAny(named, "*?") ||
			slices.ContainsFunc(action.ARNs, func(own string) bool { return canOverlap(own, arn) }) {
			return cause{}
		}
		foreign = foreign && named != service && !slices.ContainsFunc(action.ARNs, func(own string) bool { return serviceInARN(own) == named })
		open = open || named == service && isOpenEnded(arn)
	}
	at := s.resources[0]
	switch {
	case len(action.ARNs) == 0 && (takesOnlyStar(action) || !open):
		return cause{at, `there is no resource to limit, so Resource must be "*"`, takesOnlyStar(action) || action.Name == "s3:ListAllMyBuckets"}
	case len(action.ARNs) == 0:
		return cause{}
	case foreign:
		return cause{at, "the resources are all another service's", true}
	}
	return cause{at, "none of the resources is of a type that fits", slices.Contains(completeServices, service)}
}

// isOpenEnded reports whether an ARN names no resource in particular, as arn:aws:logs:*:*:log-group:* does.
func isOpenEnded(arn string) bool {
	parts := strings.SplitN(arn, ":", 6)
	names := strings.FieldsFunc(parts[len(parts)-1], func(r rune) bool { return strings.ContainsRune(":/*", r) })
	return len(parts) < 6 || len(names) == 0 || strings.Contains(parts[5], "::") || len(names) == 1 && parts[2] != "s3" && strings.ContainsAny(parts[5], ":/")
}

// canOverlap reports whether a policy's ARN can name a resource of a type's pattern. It compares
// the service, and what comes before the first wildcard of the resource.
func canOverlap(typePattern, arn string) bool {
	want, have := strings.SplitN(typePattern, ":", 6), strings.SplitN(arn, ":", 6)
	if len(want) < 6 || strings.Contains(want[2], "*") {
		return true
	}
	if want[2] != have[2] || len(have) < 6 {
		return want[2] == have[2]
	}
	if want[2] == "s3" && have[3]+have[4] == "" && want[3]+want[4] == "" {
		// Buckets and objects have no type in their ARNs, and differ only by the slash.
		isObject := strings.Contains(have[5], "/")
		return isObject == strings.Contains(want[5], "/") || !isObject && strings.Contains(have[5], "*") || strings.HasPrefix(have[5], "*")
	}
	stem := func(resource string) string {
		resource = strings.ToLower(strings.TrimPrefix(resource, "/"))
		return resource[:strings.IndexAny(resource+"*", "*?")]
	}
	a, b := stem(want[5]), stem(have[5])
	return strings.HasPrefix(a, b) || strings.HasPrefix(b, a)
}
