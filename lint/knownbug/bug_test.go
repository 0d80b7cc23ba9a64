package knownbug

import (
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/release"
)

func TestWhichReleasesMayBeAffected(t *testing.T) {
	bug := &Bug{Affected: "4.18", Unaffected: "4.16 4.21 5.0"}
	for version, want := range map[string]bool{
		"4.12": false, "4.16": false, "4.17": true, "4.18": true, "4.20": true, "4.21": false, "4.22": false, "5.1": false,
	} {
		if got := bug.MayAffect(release.Exactly(release.MustParse(version))); got != want {
			t.Errorf("%s: got %t, want %t", version, got, want)
		}
	}
	for channel, want := range map[string]bool{"4.16": true, "4.20": true, "4.21": false} {
		if got := bug.MayAffect(release.OfDevelopmentBuild(release.MustParse(channel))); got != want {
			t.Errorf("a development build with the channel %s: got %t, want %t", channel, got, want)
		}
	}
}

func TestAFindingNeedsTheReleaseThePlatformAndTheTrigger(t *testing.T) {
	const (
		noZones   = "{baseDomain: example.com, platform: {azure: {region: eastus}}}"
		withZones = "{baseDomain: example.com, platform: {azure: {region: eastus}}, controlPlane: {platform: {azure: {zones: ['1']}}}}"
	)
	for _, c := range []struct{ platform, release, config, rule, want string }{
		{"Azure", "4.18", noZones, "zone-mismatch", "azure-master-zones"},
		{"Azure", "4.18", noZones, "subnet-mismatch", ""},
		{"Azure", "4.18", withZones, "zone-mismatch", ""},
		{"Azure", "5.0", noZones, "zone-mismatch", ""},
		{"GCP", "4.18", noZones, "zone-mismatch", ""},
	} {
		objects, err := manifest.Parse("config.yaml", []byte(c.config))
		if err != nil {
			t.Fatal(err)
		}
		candidates := Candidates(c.platform, release.Exactly(release.MustParse(c.release)))
		got := ""
		if bug := Causing(TriggeredBy(&cluster.InstallConfig{Root: objects[0].Root}, candidates), c.rule, "master-0"); bug != nil {
			got = bug.ID
		}
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestEveryRowIsComplete(t *testing.T) {
	var testedReleases []string
	for _, build := range tested {
		testedReleases = append(testedReleases, build.release)
	}
	seen := map[string]bool{}
	for _, bug := range All() {
		if seen[bug.ID] || slices.Contains([]string{bug.ID, bug.Summary, bug.Workaround, bug.Source, bug.Affected}, "") || len(bug.symptoms) == 0 {
			t.Errorf("%s is repeated or incomplete", bug.ID)
		}
		seen[bug.ID] = true
		releases := strings.Fields(bug.Affected + " " + bug.Unaffected)
		for i, version := range releases {
			if !slices.Contains(testedReleases, version) || slices.Index(releases, version) != i {
				t.Errorf("%s lists %s, which was not tested or is listed twice", bug.ID, version)
			}
		}
		for _, name := range bug.Platforms {
			if platform.Named(name) == nil {
				t.Errorf("%s names the unknown platform %s", bug.ID, name)
			}
		}
	}
}
