package hunt

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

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
		{name: "mode", kind: "string", isRequired: true, byDefault: `"Fast"`, choices: []Value{`"Fast"`, `"Slow, and sure"`}},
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
		t.Error("a usage message was read as an object with no fields")
	}
}

func TestAnObjectThatHoldsItselfIsAnError(t *testing.T) {
	endless := schema{explain: func(string) (string, error) { return explained, nil }}
	if _, err := endless.read("", everyObject); err == nil || !strings.Contains(err.Error(), "nested too deeply") {
		t.Errorf("got %v", err)
	}
}

// FuzzExplain checks that whatever an installer prints, each value that is derived from it makes a config that parses.
func FuzzExplain(f *testing.F) {
	f.Add(explained)
	f.Fuzz(func(t *testing.T, text string) {
		fields, _ := parseExplain(text)
		p := newProber(&runner{platform: "gcp", plain: []byte("platform: {gcp: {}}")}, section{places: bothPools})
		for _, parsed := range fields {
			chain := fieldChain{parsed}
			values, _ := p.valuesOf(chain)
			for _, value := range values {
				rendered := p.render(p.overridesFor(chain, value).at(p.platform, p.places...))
				if _, err := manifest.ParseSettings("config", []byte(rendered)); err != nil {
					t.Errorf("%v:\n%s", err, rendered)
				}
			}
		}
	})
}
