package matrix

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func TestEachConfigIsForItsPlatformAndUnique(t *testing.T) {
	configs, err := Select([]string{"all", "aws"})
	if err != nil || len(configs) < 60 {
		t.Fatalf("%d configs: %v", len(configs), err)
	}
	seen := map[string]string{}
	for _, config := range configs {
		objects, err := manifest.Parse(config.Name, config.Text)
		if err != nil || len(objects) != 1 || objects[0].Kind != manifest.KindInstallConfig {
			t.Fatalf("%s is not an install-config: %v", config.Name, err)
		}
		platform, _, _ := strings.Cut(config.Name, "-")
		sections := objects[0].Root.Key("platform").Children()
		if (platform == agentGroup) != (config.AgentConfig != nil) {
			t.Errorf("%s has the agent-config %q", config.Name, config.AgentConfig)
		}
		if len(sections) != 1 || sections[0].Name() != platform && platform != agentGroup {
			t.Errorf("%s is not for %s alone", config.Name, platform)
		}
		// An overlay that is empty, and whose name common.yaml lacks, would only repeat the plain config.
		content := string(config.Text) + strings.Join(config.Env, " ")
		if duplicate := seen[content]; duplicate != "" {
			t.Errorf("%s is the same as %s", config.Name, duplicate)
		}
		seen[content] = config.Name
	}
}

func TestMergePatch(t *testing.T) {
	base := document{"a": document{"kept": 1, "gone": 2, "list": []any{1, 2}}}
	got := mergePatch(base, document{"a": document{"gone": nil, "list": []any{3}, "new": document{}}})

	want := document{"a": document{"kept": 1, "list": []any{3}, "new": document{}}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	wantBase := document{"a": document{"kept": 1, "gone": 2, "list": []any{1, 2}}}
	if diff := cmp.Diff(wantBase, base); diff != "" {
		t.Errorf("the base was changed:\n%s", diff)
	}
}

func TestSelect(t *testing.T) {
	configs, err := Select([]string{"none-plain", "aws-plain", "aws-plain"})
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, config := range configs {
		names = append(names, config.Name)
	}
	if diff := cmp.Diff([]string{"aws-plain", "none-plain"}, names); diff != "" {
		t.Error(diff)
	}

	_, err = Select([]string{"all", "aws-typo"})
	if err == nil || !strings.Contains(err.Error(), `unknown platform or built-in config "aws-typo"`) {
		t.Errorf("got error %v, want one that names the unknown config", err)
	}
}

// The evidence redacts every field that is not listed as safe. A config with such a field could not be used to reproduce a run.
func TestNoConfigIsRedactedInTheEvidence(t *testing.T) {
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
