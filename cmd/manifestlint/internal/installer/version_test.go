package installer

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/manifestlint/manifestlint/lint/release"
)

func TestParseBuild(t *testing.T) {
	version := release.MustParse("4.18")
	for output, want := range map[string]Build{
		"/my tools/openshift-install 4.18.3\nbuilt from commit abc\nrelease image quay.example.com/release@sha256:12\nrelease architecture arm64\n": {
			Target: release.Exactly(version), ReleaseImage: "quay.example.com/release@sha256:12", OnlyArchitecture: "arm64", DefaultArchitecture: "arm64",
		},
		"openshift-install 4.18.3\nrelease architecture multi\ndefault architecture amd64\n": {
			Target: release.Exactly(version), DefaultArchitecture: "amd64",
		},
		"bin/oi was not built correctly\nrelease image ci.example.com/origin/release:4.18\nrelease architecture unknown\n": {
			Target: release.OfDevelopmentBuild(version), ReleaseImage: "ci.example.com/origin/release:4.18",
		},
		"bin/oi v1.4.18-ec2-5-gabc\n": {},
		"":                            {},
	} {
		if diff := cmp.Diff(want, parseBuild(output)); diff != "" {
			t.Errorf("%q:\n%s", output, diff)
		}
	}
}
