// Package release names OpenShift's releases and feature sets, and says which of them an input is meant for.
//
// A rule or a table row states when it applies with a [Range], and tests that against the input's [Target]:
//
//	if g.Target.IsIn(release.Before("4.21")) { ... }
package release

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
)

// A Version is a minor release, such as 4.18. The zero Version is not known.
type Version struct{ Major, Minor int }

// Supported lists the releases that have built-in schemas, the oldest first.
var Supported = []Version{{4, 16}, {4, 17}, {4, 18}, {4, 19}, {4, 20}, {4, 21}, {4, 22}, {5, 0}}

// Oldest returns the first supported release.
func Oldest() Version { return Supported[0] }

// Newest returns the last supported release.
func Newest() Version { return Supported[len(Supported)-1] }

// versionText matches a version such as v4.20.1-rc.0, and an update channel such as stable-4.20.
var versionText = regexp.MustCompile(`^(?:v|[a-z-]+-)?(\d{1,2})\.(\d{1,2})(?:$|[.+-])`)

// Parse reads a version or an update channel. It reports false for anything else, such as the v1.4.20 of a development build.
func Parse(text string) (Version, bool) {
	const firstMajor, lastMajor = 4, 9 // 42.0 is a slip for 4.20
	match := versionText.FindStringSubmatch(text)
	if match == nil {
		return Version{}, false
	}
	major, _ := strconv.Atoi(match[1]) // the pattern allows only digits
	minor, _ := strconv.Atoi(match[2])
	if major < firstMajor || major > lastMajor {
		return Version{}, false
	}
	return Version{Major: major, Minor: minor}, true
}

// MustParse is [Parse] for a constant. It panics if that is not a version.
func MustParse(text string) Version {
	version, ok := Parse(text)
	if !ok {
		panic(fmt.Sprintf("%q is not an OpenShift release", text))
	}
	return version
}

// IsKnown reports whether the version is not zero.
func (v Version) IsKnown() bool { return v != Version{} }

// Compare returns -1, 0 or 1 if v is older than, equal to or newer than the other version.
func (v Version) Compare(other Version) int {
	return cmp.Or(cmp.Compare(v.Major, other.Major), cmp.Compare(v.Minor, other.Minor))
}

// IsBefore reports whether v is older than the other version.
func (v Version) IsBefore(other Version) bool { return v.Compare(other) < 0 }

// Next returns the release that follows v.
func (v Version) Next() Version {
	for i, supported := range Supported[:len(Supported)-1] {
		if supported == v {
			return Supported[i+1]
		}
	}
	return Version{Major: v.Major, Minor: v.Minor + 1}
}

// String returns a text such as "4.18", or "" if the version is not known.
func (v Version) String() string {
	if !v.IsKnown() {
		return ""
	}
	return fmt.Sprintf("%d.%d", v.Major, v.Minor)
}

// A Range is the releases in which something is true. The zero Range has every release.
type Range struct {
	// since is in the range, and before is not. Each is zero if there is no limit.
	since, before Version
}

// Since returns the range of a release and all later ones.
func Since(version string) Range { return Range{since: MustParse(version)} }

// Before returns the range of all the releases that are older than one.
func Before(version string) Range { return Range{before: MustParse(version)} }

// Has reports whether a release is in the range.
func (r Range) Has(v Version) bool {
	if v.IsBefore(r.since) {
		return false
	}
	return !r.before.IsKnown() || v.IsBefore(r.before)
}

// String returns words such as "4.19 and later", or "" for every release.
func (r Range) String() string {
	switch {
	case r.since.IsKnown():
		return r.since.String() + " and later"
	case r.before.IsKnown():
		return "before " + r.before.String()
	default:
		return ""
	}
}
