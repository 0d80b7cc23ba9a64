package schema

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// wordings turn the end of the validator's text into plain words. They take from it only what
// the schema says, since the rest may quote a value. They are compiled on first use, which a sound run never reaches.
var wordings = sync.OnceValue(func() []wording {
	return []wording{
		{regexp.MustCompile(`should match '(.*)'$`), "does not match the pattern $1"},
		{regexp.MustCompile(`should be at least (\d+) chars long$`), "is too short: its least length is $1"},
		{regexp.MustCompile(`^may not be (?:more|longer) than (\d+)`), "is too long: its greatest length is $1"},
		{regexp.MustCompile(`should be greater than or equal to (\S+)$`), "must be at least $1"},
		{regexp.MustCompile(`should be less than or equal to (\S+)$`), "must be at most $1"},
		{regexp.MustCompile(`should be ((?:greater than|less than|a multiple of) \S+)$`), "must be $1"},
		{regexp.MustCompile(`should have at least (\d+) (?:items|properties)$`), "has too few entries: it needs $1"},
		{regexp.MustCompile(`^must have at most (\d+) item`), "has too many entries: it may have $1"},
		{rangePath, "is out of range"},
		{regexp.MustCompile(`must be of type byte:`), "is not valid base64"},
		{regexp.MustCompile(`must be of type [\w,-]+: "null"$`), "is empty; remove it"},
		{regexp.MustCompile(`must be of type ([\w-]+)`), "is not a valid $1"},
		{regexp.MustCompile(`\((?:one|any|all)Of\)|\(not\)`), "has none of the forms that its API allows"},
	}
})

type wording struct {
	raw   *regexp.Regexp
	plain string
}

// compositePath starts the text of an error of oneOf or the like, which has no field of its own.
var compositePath = regexp.MustCompile(`^"([^"]*)" must `)

// rangePath ends the text of an error on a number that its format cannot hold, which has no field either.
var rangePath = regexp.MustCompile(`^Checked value must be .* in (\S+)$`)

func (in *Validation) explain(err *field.Error) {
	path := err.Field
	for _, pattern := range []*regexp.Regexp{compositePath, rangePath} {
		if match := pattern.FindStringSubmatch(err.Detail); match != nil {
			path = match[1]
		}
	}
	node := locate(in.object.Root, path)
	if in.isExcused(node, err) {
		return
	}
	switch err.Type {
	case field.ErrorTypeRequired:
		in.add(Missing, node, "%s is required, and is missing", node.Path().String())
	case field.ErrorTypeDuplicate:
		in.add(Rejected, node, "%s repeats an earlier item, and this list takes each only once", nameOf(node))
	default:
		in.add(Rejected, node, "%s %s%s", nameOf(node), plainWords(err.Detail), in.release())
	}
}

func plainWords(raw string) string {
	for _, wording := range wordings() {
		if match := wording.raw.FindStringSubmatchIndex(raw); match != nil {
			return string(wording.raw.ExpandString(nil, wording.plain, raw, match))
		}
	}
	return "has a value that its API refuses"
}

// explainRule gives the CRD's own message, unless that may have been built from free text.
func (in *Validation) explainRule(err *field.Error) {
	node := locate(in.object.Root, err.Field)
	hide := manifest.NewRedactor([]*manifest.Object{in.object})
	message := hide(err.Detail)
	eachBelow(in.object.Root, func(value *manifest.Node) {
		const shortestCredential = 8
		if len(value.Text()) >= shortestCredential && value.IsFreeText() && !isKeyword(value.Text()) {
			message = strings.ReplaceAll(message, value.Text(), secret.Mark)
		}
	})
	in.add(Rejected, node, "%s breaks a rule of its CRD: %.300s", nameOf(node), message)
}

// isKeyword is true of a value such as LoadBalancerService, which a rule's message may well name.
var isKeyword = regexp.MustCompile(`^([A-Z]+[a-z]{2,})+$`).MatchString

func eachBelow(node *manifest.Node, visit func(*manifest.Node)) {
	visit(node)
	for _, child := range node.Children() {
		eachBelow(child, visit)
	}
}

func (in *Validation) isExcused(node *manifest.Node, err *field.Error) bool {
	path := node.Path().String()
	// The installer writes this for an OpenStack machine with no zone, and it installs.
	if in.object.Is("cluster.x-k8s.io", "Machine") && path == ".spec.failureDomain" && node.Text() == "" {
		return true
	}
	if err.Type == field.ErrorTypeRequired && in.serverFillsIn(node) {
		return true
	}
	lacksSomething := err.Type == field.ErrorTypeRequired || strings.Contains(err.Detail, "should have at least")
	isComposite := compositePath.MatchString(err.Detail)
	if in.object.IsPartial && (lacksSomething || isComposite) {
		return true
	}
	return slices.ContainsFunc(in.excused, func(excused *manifest.Node) bool {
		return fieldpath.IsWithin(path, excused.Path().String()) || isComposite && fieldpath.IsWithin(excused.Path().String(), path)
	})
}

// locate follows one of the validator's paths, in which a key that holds dots has no quotes.
func locate(node *manifest.Node, path string) *manifest.Node {
	path = strings.TrimPrefix(path, ".")
	if path == "" || path == "<nil>" {
		return node
	}
	var found *manifest.Node
	var step string
	for i, child := range node.Children() {
		spellings := []string{child.Name(), "[" + child.Name() + "]"}
		if node.IsList() {
			spellings = []string{"[" + strconv.Itoa(i) + "]"}
		}
		for _, spelling := range spellings {
			if len(spelling) > len(step) && fieldpath.IsWithin(path, spelling) {
				found, step = child, spelling
			}
		}
	}
	if found == nil {
		return node.Get(path)
	}
	return locate(found, path[len(step):])
}
