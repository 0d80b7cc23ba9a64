package schema

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// This file turns the errors of Kubernetes' validator into violations.

// A rewording turns the end of one of the validator's texts into a requirement, in words that follow "must".
type rewording struct {
	pattern     *regexp.Regexp
	requirement string
	// actual describes what the node has instead, starting with ", but". It returns "" if that may not be shown.
	actual func(*manifest.Node) string
}

// rewordings take from the validator's text only what the schema says, since the rest may quote a value.
// They are compiled on first use, which a passing run never reaches.
var rewordings = sync.OnceValue(compileRewordings)

func compileRewordings() []rewording {
	with := regexp.MustCompile
	return []rewording{
		{pattern: with(`should be at least 1 chars long$`), requirement: "not be empty", actual: sayNothing},
		{pattern: with(`should be at least (\d+) chars long$`), requirement: "have at least $1 characters", actual: butHasLength},
		{pattern: with(`^may not be (?:more|longer) than (\d+)`), requirement: "have at most $1 characters", actual: butHasLength},
		{pattern: with(`should be greater than or equal to (\S+)$`), requirement: "be at least $1", actual: butIs},
		{pattern: with(`should be less than or equal to (\S+)$`), requirement: "be at most $1", actual: butIs},
		{pattern: with(`should be ((?:greater than|less than|a multiple of) \S+)$`), requirement: "be $1", actual: butIs},
		{pattern: with(`should have at least 1 (?:items|properties)$`), requirement: "not be empty", actual: sayNothing},
		{pattern: with(`should have at least (\d+) (?:items|properties)$`), requirement: "have at least $1 entries", actual: butHasEntries},
		{pattern: with(`^must have at most 1 item`), requirement: "have at most 1 entry", actual: butHasEntries},
		{pattern: with(`^must have at most (\d+) item`), requirement: "have at most $1 entries", actual: butHasEntries},
		{pattern: with(`^Checked value must be .* format int(\d+) in \S+$`), requirement: "fit in a $1-bit integer", actual: butIs},
		{pattern: rangeError, requirement: "be within the range of its number type", actual: butIs},
		{pattern: with(`must be of type byte:`), requirement: "be valid base64", actual: sayNothing},
		{pattern: with(`must be of type [\w,-]+: "null"$`), requirement: "not be null; give it a value or remove it", actual: sayNothing},
	}
}

// formatNames describes OpenAPI's string formats.
var formatNames = map[string]string{
	"cidr":      `a CIDR, such as "10.0.0.0/16"`,
	"date":      `a date, such as "2026-01-31"`,
	"date-time": `a date and time, such as "2026-01-31T12:00:00Z"`,
	"duration":  `a duration, such as "30s" or "1h30m"`,
	"email":     "an email address",
	"hostname":  "a host name",
	"ipv4":      "an IPv4 address",
	"ipv6":      "an IPv6 address",
	"mac":       "a MAC address",
	"uri":       "a URL",
	"uuid":      "a UUID",
}

// The first group of each of these is what the schema requires.
var (
	patternError = regexp.MustCompile(`(?s)should match '(.*)'$`)
	formatError  = regexp.MustCompile(`must be of type ([\w-]+)`)
)

// Two kinds of error have no Field. The first group of each pattern is the path in their text.
var (
	// compositeError matches an error of oneOf or the like.
	compositeError = regexp.MustCompile(`^"([^"]*)" must `)
	// rangeError matches an error on a number that is too large for its format.
	rangeError = regexp.MustCompile(`^Checked value must be .* in (\S+)$`)
)

// addValidatorError adds a violation for an error of the OpenAPI validator, unless it is excused.
func (v *Validation) addValidatorError(err *field.Error) {
	node := locate(v.object.Root, pathOfError(err))
	if v.isExcused(node, err) {
		return
	}
	constrained := node
	switch err.Type {
	case field.ErrorTypeRequired:
		constrained = cmp.Or(node.Parent(), node)
		v.addMissing(node)
	case field.ErrorTypeDuplicate:
		v.add(Rejected, node, "%s must be unique in its list, but duplicates an earlier item", nameOf(node))
	default:
		v.add(Rejected, node, "%s %s", nameOf(node), v.reword(node, err.Detail))
	}
	if v.mayHaveShipped(v.constrainingOtherwise(constrained)) {
		v.doubtLast()
	}
}

func pathOfError(err *field.Error) string {
	if match := compositeError.FindStringSubmatch(err.Detail); match != nil {
		return match[1]
	}
	if match := rangeError.FindStringSubmatch(err.Detail); match != nil {
		return match[1]
	}
	return err.Field
}

// reword returns what one of the validator's texts says about a node, in words that follow the node's name.
func (v *Validation) reword(node *manifest.Node, detail string) string {
	if match := patternError.FindStringSubmatch(detail); match != nil {
		return v.describeMismatch(node, match[1])
	}
	for _, r := range rewordings() {
		if match := r.pattern.FindStringSubmatchIndex(detail); match != nil {
			requirement := r.pattern.ExpandString(nil, r.requirement, detail, match)
			return "must " + string(requirement) + r.actual(node) + v.asOfRelease()
		}
	}
	if match := formatError.FindStringSubmatch(detail); match != nil {
		format := cmp.Or(formatNames[match[1]], "a valid "+match[1])
		return "must be " + format + butIs(node) + v.asOfRelease()
	}
	if node.IsMap() {
		return "must have a combination of keys that its schema allows" + v.asOfRelease() + v.seeExplain(node)
	}
	return "must have a value that its schema allows" + butIs(node) + v.asOfRelease() + v.seeExplain(node)
}

// describeMismatch is reword for a string that does not match a pattern.
func (v *Validation) describeMismatch(node *manifest.Node, expression string) string {
	pattern, err := regexp.Compile(expression)
	if err != nil {
		return "cannot be validated, because its schema has an invalid pattern"
	}
	requirement := explainPattern(pattern)
	text := "must " + cmp.Or(requirement, "match the pattern in its schema") + butIs(node)
	if hint := patternHint(pattern, node.Text()); hint != "" {
		return text + "; " + hint
	}
	if requirement == "" {
		return text + v.asOfRelease() + v.seeExplain(node)
	}
	return text + v.asOfRelease()
}

// seeExplain returns advice to read the documentation of a node's field.
func (v *Validation) seeExplain(node *manifest.Node) string {
	keys := []string{strings.ToLower(v.object.Kind)}
	for _, step := range node.Path() {
		if step.Kind == fieldpath.Key {
			keys = append(keys, step.Key)
		}
	}
	return fmt.Sprintf("; see %q", "oc explain "+strings.Join(keys, "."))
}

// isExcused reports whether an error of the validator is harmless, or follows from something that is already known.
func (v *Validation) isExcused(node *manifest.Node, err *field.Error) bool {
	// The installer writes this for an OpenStack machine with no zone, and it installs.
	if v.object.Is("cluster.x-k8s.io", "Machine") && hasPath(node, "spec.failureDomain") && node.Text() == "" {
		return true
	}
	isRequired := err.Type == field.ErrorTypeRequired
	if isRequired && v.serverFillsIn(node) {
		return true
	}
	isComposite := compositeError.MatchString(err.Detail)
	mayLackSomething := isRequired || isComposite || strings.Contains(err.Detail, "should have at least")
	if v.object.IsPartial && mayLackSomething {
		return true
	}
	for _, excused := range v.excused {
		if isWithin(node, excused) {
			return true
		}
		// Any value inside a oneOf can be why it fails.
		if isComposite && isWithin(excused, node) {
			return true
		}
	}
	return false
}

// addRuleError adds a violation for a CEL rule, with the CRD's own message. That may quote values, so they are hidden.
func (v *Validation) addRuleError(err *field.Error) {
	node := locate(v.object.Root, err.Field)
	redact := manifest.NewRedactor([]*manifest.Object{v.object})
	message := hideFreeText(redact(err.Detail), v.object.Root)
	v.add(Rejected, node, "%s fails a validation rule of its CRD: %.300s", nameOf(node), message)
}

// keyword matches a value such as LoadBalancerService, which a rule's message may well name.
var keyword = regexp.MustCompile(`^([A-Z]+[a-z]{2,})+$`)

// hideFreeText returns the message without any value of a tree that could be a credential.
func hideFreeText(message string, node *manifest.Node) string {
	const shortestCredential = 8
	text := node.Text()
	if len(text) >= shortestCredential && node.IsFreeText() && !keyword.MatchString(text) {
		message = strings.ReplaceAll(message, text, secret.Mark)
	}
	for _, child := range node.Children() {
		message = hideFreeText(message, child)
	}
	return message
}
