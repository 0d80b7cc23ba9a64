package iam

import (
	"regexp"
	"strings"
	"sync"
)

// arnParts are those of arn:partition:service:region:account:resource, or as much of that as a text has.
type arnParts struct {
	service string
	// isGlobal is set if there is no region and no account.
	isGlobal bool
	resource string
	// isComplete is set if the text has all six parts.
	isComplete bool
}

func splitARN(arn string) arnParts {
	parts := make([]string, 6)
	count := copy(parts, strings.SplitN(arn, ":", len(parts)))
	return arnParts{service: parts[2], isGlobal: parts[3] == "" && parts[4] == "", resource: parts[5], isComplete: count == len(parts)}
}

var placeholderInARN = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[$%]\{+[^}]*\}+|\{\{[^}]*\}\}|<[^>]*>|\$\w+`)
})

// serviceInARN returns an ARN's service. It returns "*" for a text that does not get as far as the region.
func serviceInARN(arn string) string {
	parts := strings.SplitN(arn, ":", 4)
	if len(parts) < 4 || parts[0] != "arn" {
		return "*"
	}
	return parts[2]
}

// isOpenEnded reports whether an ARN names no resource in particular, as arn:aws:logs:*:*:log-group:* does.
func isOpenEnded(arn string) bool {
	parts := splitARN(arn)
	names := strings.FieldsFunc(parts.resource, separatesNames)
	if len(names) == 0 || strings.Contains(parts.resource, "::") {
		return true
	}
	// One name with a separator is a type. S3 has no types, so there it is a bucket.
	return len(names) == 1 && parts.service != "s3" && strings.ContainsAny(parts.resource, ":/")
}

func separatesNames(r rune) bool { return r == ':' || r == '/' || r == '*' }

// canOverlap reports whether a policy's ARN can name a resource of a type's pattern. It compares
// the service, and what comes before the first wildcard of the resource.
func canOverlap(typePattern, arn string) bool {
	want := splitARN(typePattern)
	have := splitARN(arn)
	switch {
	case !want.isComplete || strings.Contains(want.service, "*"):
		return true
	case want.service != have.service:
		return false
	case !have.isComplete:
		return true
	case want.service == "s3" && want.isGlobal && have.isGlobal:
		return canOverlapInS3(want.resource, have.resource)
	}
	wantStart := beforeWildcard(want.resource)
	haveStart := beforeWildcard(have.resource)
	return strings.HasPrefix(wantStart, haveStart) || strings.HasPrefix(haveStart, wantStart)
}

// canOverlapInS3 is canOverlap for buckets and objects, which have no type in their ARNs, and differ only by the slash.
func canOverlapInS3(typePattern, resource string) bool {
	isObject := strings.Contains(resource, "/")
	if isObject == strings.Contains(typePattern, "/") {
		return true
	}
	// A wildcard can stand for the slash, or for all of the bucket's name.
	if isObject {
		return strings.HasPrefix(resource, "*")
	}
	return strings.Contains(resource, "*")
}

// beforeWildcard returns a resource up to its first wildcard, in lower case.
func beforeWildcard(resource string) string {
	resource = strings.ToLower(strings.TrimPrefix(resource, "/"))
	if i := strings.IndexAny(resource, "*?"); i >= 0 {
		return resource[:i]
	}
	return resource
}
