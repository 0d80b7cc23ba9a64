package cluster

import (
	"regexp"
	"strconv"
	"sync"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Release is a minor version of OpenShift. It is zero if it is not known.
type Release struct {
	Major, Minor int
	// Version is where the installer gives its version. It is nil for a development build, whose
	// update channel stands in.
	Version *manifest.Node
}

// IsSince reports whether the release is known to be a given one, or later.
func (r Release) IsSince(major, minor int) bool {
	return r.Major > major || r.Major == major && r.Minor >= minor
}

var releasePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:v|[a-z]+-)?([4-9])\.(\d+)(?:\.\d|$)`) })

func releaseOf(objects []*manifest.Object) (release Release) {
	for _, object := range objects {
		switch {
		case object.Is("", "ConfigMap") && object.Name == "openshift-install-manifests":
			version := object.Root.Get("data.version")
			if stated := releaseIn(version); stated.Major > 0 {
				stated.Version = version
				return stated
			}
		case object.Is(groupConfig, "ClusterVersion"):
			release = releaseIn(object.Root.Get("spec.channel"))
		}
	}
	return release
}

func releaseIn(text *manifest.Node) (release Release) {
	if match := releasePattern().FindStringSubmatch(text.Text()); match != nil {
		release.Major, _ = strconv.Atoi(match[1])
		release.Minor, _ = strconv.Atoi(match[2])
	}
	return release
}
