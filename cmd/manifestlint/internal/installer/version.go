package installer

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/release"
)

// A Build is what the "version" command says about an installer. What it does not say is zero.
type Build struct {
	Target release.Target
	// ReleaseImage is the payload that it installs.
	ReleaseImage string
	// OnlyArchitecture is set if that payload is for one architecture. The installer then rejects a config for any other.
	OnlyArchitecture string
	// DefaultArchitecture is that of a pool that states none.
	DefaultArchitecture string
}

// parseBuild reads the output of "version".
func parseBuild(output string) Build {
	var build Build
	lines := strings.Split(strings.ReplaceAll(strings.TrimSpace(output), "\r", ""), "\n")
	for _, line := range lines {
		if image, found := strings.CutPrefix(line, "release image "); found {
			build.ReleaseImage = image
		}
		if architecture, found := strings.CutPrefix(line, "default architecture "); found {
			build.DefaultArchitecture = architecture
		}
		architecture, found := strings.CutPrefix(line, "release architecture ")
		if found && architecture != "multi" && architecture != "unknown" {
			build.OnlyArchitecture = architecture
		}
	}
	if build.DefaultArchitecture == "" {
		build.DefaultArchitecture = build.OnlyArchitecture
	}

	// The first line is the program's path and its version. A development build has only the tag of its default image.
	if version, ok := release.Parse(afterLast(lines[0], " ")); ok {
		build.Target = release.Exactly(version)
	} else if version, ok := release.Parse(afterLast(build.ReleaseImage, ":")); ok {
		build.Target = release.OfDevelopmentBuild(version)
	}
	return build
}

func afterLast(text, separator string) string {
	return text[strings.LastIndex(text, separator)+1:]
}
