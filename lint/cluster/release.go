package cluster

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Release is a minor version of OpenShift. It is zero if it is not known.
type Release struct {
	Major, Minor int
	// Version is where the installer gives its version. It is nil for a development build, whose
	// release is taken from its update channel.
	Version *manifest.Node
}

// IsSince reports whether the release is known to be a given one, or later.
func (r Release) IsSince(major, minor int) bool {
	return r.Major > major || r.Major == major && r.Minor >= minor
}

// releaseOf reads the version that the installer recorded, or else the update channel.
func releaseOf(objects []*manifest.Object) Release {
	var fromChannel Release
	for _, object := range objects {
		switch {
		case object.Is("", "ConfigMap") && object.Name == "openshift-install-manifests":
			version := object.Root.Get("data.version")
			if stated := parseRelease(version.Text()); stated.Major > 0 {
				stated.Version = version
				return stated
			}
		case object.Is(groupConfig, "ClusterVersion"):
			fromChannel = parseRelease(object.Root.Get("spec.channel").Text())
		}
	}
	return fromChannel
}

// parseRelease reads a version such as v4.20.1, or a channel such as stable-4.20.
func parseRelease(text string) Release {
	const firstMajor = 4 // development builds count from v0 or v1
	number := strings.TrimLeftFunc(text, isLetterOrDash)
	var release Release
	_, err := fmt.Sscanf(number, "%d.%d", &release.Major, &release.Minor)
	if err != nil || release.Major < firstMajor {
		return Release{}
	}
	return release
}

func isLetterOrDash(r rune) bool { return unicode.IsLetter(r) || r == '-' }
