package configschema

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

func violationsOf(t *testing.T, text string, target release.Target) []Violation {
	t.Helper()
	root, err := manifest.ParseSettings("install-config.yaml", []byte(text))
	if err != nil {
		t.Fatalf("%v, in %s", err, text)
	}
	return InstallConfig().Check(root, target)
}

// randomValue returns a valid value of a field as JSON, with each key in a random letter case.
func randomValue(f *Field, target release.Target, random *rand.Rand) string {
	if values := f.valuesFor(target); len(values) > 0 && f.kind == kindString {
		return `"` + values[random.IntN(len(values))] + `"`
	}
	switch {
	case len(f.values) > 0:
		return "null"
	case f.kind == kindArray:
		return "[" + randomValue(f.element, target, random) + "]"
	case f.element != nil:
		return `{"free": ` + randomValue(f.element, target, random) + "}"
	case f.kind != kindObject:
		return map[kind]string{kindAny: "[{}]", kindString: `"text"`, kindInteger: "7", kindBoolean: "true"}[f.kind]
	}
	var entries []string
	for _, key := range f.keys {
		if key.releases.includes(target) && random.IntN(3) > 0 {
			name := []string{key.name, strings.ToLower(key.name), strings.ToUpper(key.name)}[random.IntN(3)]
			entries = append(entries, `"`+name+`": `+randomValue(key, target, random))
		}
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

func TestAConfigOfOneReleaseIsValidForItAndForNone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, version := range release.Supported {
		text := randomValue(InstallConfig(), release.Exactly(version), random)
		for _, target := range []release.Target{release.Exactly(version), {}} {
			for _, violation := range violationsOf(t, text, target) {
				t.Errorf("a config of %s, checked for %s: %s %s", version, target.Releases(), violation.Node.Path(), violation.Predicate)
			}
		}
	}
}

func TestWhatTheReleaseDecides(t *testing.T) {
	const joinSubnet = "networking: {ovnKubernetesConfig: {}}"
	for _, c := range []struct{ config, release, want string }{
		{joinSubnet, "4.16", "certain"},
		{joinSubnet, "4.17", "uncertain"}, // it may have been backported
		{joinSubnet, "4.18", "valid"},
		{joinSubnet, "5.9", "valid"},
		{"colour: blue", "4.12", "valid"}, // it may have been removed since
		{"colour: blue", "4.18", "certain"},
		{"colour: blue", "5.9", "uncertain"},
	} {
		got := "valid"
		for _, violation := range violationsOf(t, c.config, release.Exactly(release.MustParse(c.release))) {
			got = map[bool]string{false: "certain", true: "uncertain"}[violation.IsUncertain]
		}
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestTheJSONSchemaClosesObjectsAndListsEnums(t *testing.T) {
	var schema jsonSchema
	if err := json.Unmarshal(InstallConfig().JSONSchema("title", release.Target{}), &schema); err != nil {
		t.Fatal(err)
	}
	aws := schema.Properties["platform"].Properties["aws"]
	if string(aws.AdditionalProperties) != "false" || string(aws.Properties["userTags"].AdditionalProperties) == "false" {
		t.Errorf("platform.aws must reject other keys, and its userTags must take any")
	}
	values, _ := json.Marshal(schema.Properties["compute"].Items.Properties["hyperthreading"].Enum)
	if want := `["Disabled","Enabled","",null]`; string(values) != want {
		t.Errorf("hyperthreading: got %s, want %s", values, want)
	}
}
