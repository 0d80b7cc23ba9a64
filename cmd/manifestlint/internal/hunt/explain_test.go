package hunt

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

const explained = `KIND:     InstallConfig
VERSION:  v1

RESOURCE: <object>
  A pool.

FIELDS:
    mode <string> -required-
      Default: "Fast"
      Valid Values: "","Fast","Slow, and sure"
      The mode, whose description goes on:
    fake <string>
      Valid Values: "No"

    disks <[]object>
      The disks.

    size <>
      Format: quantity
      A number or a string.
`

func TestExplainIsReadByTitlesAndLabels(t *testing.T) {
	want := []*field{
		{name: "mode", kind: "string", isRequired: true, choices: []Value{`"Fast"`, `"Slow, and sure"`}},
		{name: "disks", kind: "object", isList: true},
		{name: "size", format: "quantity"},
	}
	for _, text := range []string{explained, strings.ReplaceAll(explained, "\n", "\r\n")} {
		got, err := parseExplain(text)
		if diff := cmp.Diff(want, got, cmp.AllowUnexported(field{})); err != nil || diff != "" {
			t.Errorf("%v\n%s", err, diff)
		}
	}
	if _, err := parseExplain("Usage: openshift-install\n"); err == nil {
		t.Error("what is no description was read as one with no fields")
	}
}

func TestAnObjectThatHoldsItselfIsAnError(t *testing.T) {
	endless := schema{func(string) (string, error) { return explained, nil }}
	if _, err := endless.read("", everything); err == nil || !strings.Contains(err.Error(), "nested too deeply") {
		t.Errorf("got %v", err)
	}
}

func TestTheExamplesAreForKnownPlatformsAndSymptoms(t *testing.T) {
	known := strings.Join(append(matrix.Platforms(), AnyPlatform), " ") + " " + strings.Join(Symptoms(), " ")
	for platform, scopes := range builtInExamples() {
		words := []string{platform}
		for _, examples := range scopes {
			for _, example := range examples {
				for symptom := range example.Expected {
					words = append(words, string(symptom))
				}
			}
		}
		for _, word := range words {
			if !strings.Contains(" "+known+" ", " "+word+" ") {
				t.Errorf("the examples of %s name %q", platform, word)
			}
		}
	}
}

// Whatever an installer prints, each value that is made of it gives a config that parses.
func FuzzExplain(f *testing.F) {
	f.Add(explained)
	f.Fuzz(func(t *testing.T, text string) {
		fields, _ := parseExplain(text)
		b := &bench{lab: &lab{platform: "gcp", plain: []byte("platform: {gcp: {}}")}, home: bothPools}
		for _, one := range fields {
			setting := leaf{[]*field{one}}
			values, _ := b.valuesOf(setting)
			for _, value := range values {
				config := b.recipeFor(setting, value).at(b.platform, b.home...).text(b.plain)
				if _, err := manifest.ParseSettings("config", []byte(config)); err != nil {
					t.Errorf("%v:\n%s", err, config)
				}
			}
		}
	})
}
