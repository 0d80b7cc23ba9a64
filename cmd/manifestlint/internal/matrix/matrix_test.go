package matrix

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func TestEachConfigIsOfItsPlatformAndUnlikeTheOthers(t *testing.T) {
	configs, err := Select([]string{"all", "aws"})
	if err != nil || len(configs) < 60 {
		t.Fatalf("%d configs: %v", len(configs), err)
	}
	seen := map[string]string{}
	for _, config := range configs {
		objects, err := manifest.Parse(config.Name, config.Text)
		if err != nil || len(objects) != 1 || objects[0].Kind != manifest.KindInstallConfig {
			t.Fatalf("%s is no install-config: %v", config.Name, err)
		}
		platform, _, _ := strings.Cut(config.Name, "-")
		if sections := objects[0].Root.Key("platform").Children(); len(sections) != 1 || sections[0].Name() != platform {
			t.Errorf("%s is not for %s alone", config.Name, platform)
		}
		// An overlay that is empty, and whose name common.yaml lacks, would only repeat the plain config.
		whole := string(config.Text) + strings.Join(config.Env, " ")
		if twin := seen[whole]; twin != "" {
			t.Errorf("%s is the same as %s", config.Name, twin)
		}
		seen[whole] = config.Name
	}
}

func TestAnOverlayMergesMapsAndLeavesItsBaseAlone(t *testing.T) {
	base := func() document { return document{"a": document{"kept": 1, "gone": 2, "list": []any{1, 2}}} }
	original := base()
	got := overlaid(original, document{"a": document{"gone": nil, "list": []any{3}, "new": document{}}})
	want := document{"a": document{"kept": 1, "list": []any{3}, "new": document{}}}
	if diff := cmp.Diff(want, got) + cmp.Diff(base(), original); diff != "" {
		t.Error(diff)
	}
}

// A field that is missing from the list of safe ones would be hidden in the evidence, which could then not generate again.
func TestTheEvidenceKeepsEveryOrdinarySetting(t *testing.T) {
	configs, err := Select([]string{"all"})
	if err != nil || len(configs) == 0 {
		t.Fatalf("got %d configs: %v", len(configs), err)
	}
	for _, config := range configs {
		objects, err := manifest.Parse(config.Name, config.Text)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(objects[0].Root.YAML(), manifest.PublishableConfig(objects[0].Root)); diff != "" {
			t.Errorf("%s:\n%s", config.Name, diff)
		}
	}
}
