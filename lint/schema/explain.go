package schema

import (
	"regexp"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// This file turns the errors of Kubernetes' validator into violations.

// A rewording turns the end of one of the validator's texts into plain words.
type rewording struct {
	pattern *regexp.Regexp
	plain   string
}

// rewordings take from the validator's text only what the schema says, since the rest may quote a value.
// They are compiled on first use, which a passing run never reaches.
var rewordings = sync.OnceValue(compileRewordings)

func compileRewordings() []rewording {
	return []rewording{
		{pattern: regexp.MustCompile(`should match '(.*)'$`), plain: "does not match the pattern $1"},
		{pattern: regexp.MustCompile(`should be at least (\d+) chars long$`), plain: "is too short: its least length is $1"},
		{pattern: regexp.MustCompile(`^may not be (?:more|longer) than (\d+)`), plain: "is too long: its greatest length is $1"},
		{pattern: regexp.MustCompile(`should be greater than or equal to (\S+)$`), plain: "must be at least $1"},
		{pattern: regexp.MustCompile(`should be less than or equal to (\S+)$`), plain: "must be at most $1"},
		{pattern: regexp.MustCompile(`should be ((?:greater than|less than|a multiple of) \S+)$`), plain: "must be $1"},
		{pattern: regexp.MustCompile(`should have at least (\d+) (?:items|properties)$`), plain: "has too few entries: it needs $1"},
		{pattern: regexp.MustCompile(`^must have at most (\d+) item`), plain: "has too many entries: it may have $1"},
		{pattern: rangeError, plain: "is out of range"},
		{pattern: regexp.MustCompile(`must be of type byte:`), plain: "is not valid base64"},
		{pattern: regexp.MustCompile(`must be of type [\w,-]+: "null"$`), plain: "is empty; remove it"},
		{pattern: regexp.MustCompile(`must be of type ([\w-]+)`), plain: "is not a valid $1"},
		{pattern: regexp.MustCompile(`\((?:one|any|all)Of\)|\(not\)`), plain: "has none of the forms that its API allows"},
	}
}

// Two kinds of error have no Field. The first group of each pattern is the path in their text.
var (
	// compositeError matches an error of oneOf or the like.
	compositeError = regexp.MustCompile(`^"([^"]*)" must `)
	// rangeError matches an error on a number that its format cannot hold.
	rangeError = regexp.MustCompile(`^Checked value must be .* in (\S+)$`)
)

// addValidatorError adds a violation for an error of the OpenAPI validator, unless it is excused.
func (v *Validation) addValidatorError(err *field.Error) {
	node := locate(v.object.Root, pathOfError(err))
	if v.isExcused(node, err) {
		return
	}
	switch err.Type {
	case field.ErrorTypeRequired:
		v.add(Missing, node, "%s is required, and is missing", node.Path())
	case field.ErrorTypeDuplicate:
		v.add(Rejected, node, "%s repeats an earlier item, and this list takes each only once", nameOf(node))
	default:
		v.add(Rejected, node, "%s %s%s", nameOf(node), reword(err.Detail), v.asOfRelease())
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

func reword(detail string) string {
	for _, r := range rewordings() {
		if match := r.pattern.FindStringSubmatchIndex(detail); match != nil {
			return string(r.pattern.ExpandString(nil, r.plain, detail, match))
		}
	}
	return "has a value that its API refuses"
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
	v.add(Rejected, node, "%s breaks a rule of its CRD: %.300s", nameOf(node), message)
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
