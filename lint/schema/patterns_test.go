package schema

import (
	"regexp"
	"strings"
	"testing"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/manifestlint/manifestlint/lint/release"
)

func TestEveryBuiltinPatternIsExplainedOrShort(t *testing.T) {
	patterns := map[string]bool{}
	visitor := structural.Visitor{Structural: func(s *structural.Structural) bool {
		if s.ValueValidation != nil && s.ValueValidation.Pattern != "" {
			patterns[s.ValueValidation.Pattern] = true
		}
		return false
	}}
	for _, kind := range Builtin().kinds {
		for _, h := range kind.versions {
			visitor.Visit(h.union(release.All).schema())
			for _, variant := range h.variants {
				visitor.Visit(variant.schema())
			}
		}
	}
	if len(patterns) == 0 {
		t.Fatal("no pattern was found")
	}
	for pattern := range patterns {
		explanation := explainPattern(regexp.MustCompile(pattern))
		if explanation == "" {
			t.Errorf("textFormats needs an entry for %s", pattern)
		}
		t.Logf("%.90s: must %s", pattern, explanation)
	}
}

func TestAPatternIsRecognizedHoweverItIsWritten(t *testing.T) {
	for pattern, want := range map[string]string{
		`^(\d{1,3}\.){3}\d{1,3}/\d+$`:                     "be an IPv4 CIDR",
		`^[0-9.]+/[0-9]+$`:                                "be an IPv4 CIDR",
		`^arn:(aws|aws-cn):iam::[0-9]{12}:role\/.*$`:      "be an AWS IAM role ARN",
		`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`:     "be a UUID",
		`^(Managed|Unmanaged)$`:                           "be one of Managed, Unmanaged",
		`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`:                 "be lower-case letters, digits and dashes, with",
		`^[a-z\d]+(-[a-z\d]+)*(\.[a-z\d]+(-[a-z\d]+)*)*$`: "be a lower-case DNS name",
		`(0.[0-9]+)`:                         "match the pattern",
		`^\S+:\d*$`:                          "match the pattern",
		`^[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]$`: "match the pattern",
		`^$|^[a-z0-9]([-a-z0-9]*[a-z0-9])?(.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`: "be a lower-case DNS name",
		`^[0-9]+$`: "match the pattern ^[0-9]+$",
	} {
		if got := explainPattern(regexp.MustCompile(pattern)); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}

func TestAPatternHintNamesTheCorrection(t *testing.T) {
	registry := regexp.MustCompile(`^[a-z.]+(:\d+)?(/[a-z]+)*$`)
	for value, want := range map[string]string{
		"https://example.com/ocp":   `remove "https://"`,
		"example.com/ocp/":          `remove the trailing "/"`,
		"example.com/OCP":           "write it in lower case",
		"example.com:5000/ocp:4.18": "remove the tag or digest",
		"example.com/ocp\n":         "remove the white space around it",
		"example.com/o_p":           "",
	} {
		if got := patternHint(registry, value); got != want {
			t.Errorf("%q: got %q, want %q", value, got, want)
		}
	}
}
