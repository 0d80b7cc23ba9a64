package release

import "testing"

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"4.18": "4.18", "4.20": "4.20", "v4.18.0": "4.18", "4.21.0-0.nightly-2025-12-01-000000": "4.21", "5.0.0-ec.3": "5.0",
		"stable-4.16": "4.16", "candidate-5.0": "5.0", "4.19.0-okd-scos.1": "4.19", "v4.2.0-202001": "4.2",
		"v1.4.21-pre-12-gabc": "", "stable-4": "", "stable-scos-4": "", "was not built correctly": "", "4": "", "4.x": "", "4.180": "", "42.0": "", "": "",
	} {
		if got, ok := Parse(text); got.String() != want || ok != (want != "") {
			t.Errorf("%q: got %q, %t, want %q", text, got, ok, want)
		}
	}
}

func TestWhetherATargetIsInARange(t *testing.T) {
	development := OfDevelopmentBuild(MustParse("4.20"))
	for _, c := range []struct {
		target        Target
		releases      Range
		isIn, mayBeIn bool
	}{
		{Exactly(MustParse("4.20")), Before("4.21"), true, true},
		{Exactly(MustParse("4.21")), Before("4.21"), false, false},
		{Exactly(MustParse("5.0")), Since("4.21"), true, true},
		{Exactly(MustParse("4.6")), Since("4.16"), false, false},
		{development, Before("4.21"), false, true},
		{development, Since("4.21"), false, true},
		{development, Since("4.22"), false, false},
		{OfDevelopmentBuild(MustParse("4.22")), Since("5.0"), false, true},
		{Target{}, Since("4.16"), true, true},
		{Target{}, Since("4.17"), false, true},
		{Target{}, Before("4.16"), false, false},
		{Exactly(MustParse("4.1")), Range{}, true, true},
	} {
		if c.target.IsIn(c.releases) != c.isIn || c.target.MayBeIn(c.releases) != c.mayBeIn {
			t.Errorf("%s in %s: want %t and %t", c.target.Releases(), c.releases, c.isIn, c.mayBeIn)
		}
	}
}

func TestEveryPairFitsInASet(t *testing.T) {
	if pairs := len(Supported) * len(FeatureSets); pairs >= 64 {
		t.Errorf("a Set cannot hold %d pairs; drop the oldest release", pairs)
	}
}

func TestAnUnsupportedReleaseHasTheSchemasOfTheNearest(t *testing.T) {
	for version, want := range map[string]string{"4.6": "4.16", "4.23": "5.0", "5.3": "5.0"} {
		if Exactly(MustParse(version)).Set() != MustParse(want).Set() {
			t.Errorf("%s does not get the schemas of %s", version, want)
		}
	}
}

func TestNeeds(t *testing.T) {
	target := Target{First: MustParse("4.18"), Last: MustParse("4.18"), FeatureSet: Default}
	for set, want := range map[Set]string{
		Since("4.19").Set():                     "OpenShift 4.19 or later",
		Before("4.18").Set():                    "OpenShift 4.16 to 4.17",
		TechPreview.Set():                       "the feature set TechPreviewNoUpgrade",
		TechPreview.Set() | Since("4.20").Set(): "OpenShift 4.20 or later, or the feature set TechPreviewNoUpgrade",
		DevPreview.Set() & Since("5.0").Set():   "the feature set DevPreviewNoUpgrade and OpenShift 5.0 or later",
		Before("4.17").Set() | Newest().Set():   "OpenShift 4.16 or 5.0",
	} {
		if got := set.Needs(target); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
