package release

import (
	"math"
	"slices"
)

// A FeatureSet decides which feature gates a cluster has. It is empty if it is not known.
type FeatureSet string

// The feature sets.
const (
	Default     FeatureSet = "Default"
	TechPreview FeatureSet = "TechPreviewNoUpgrade"
	DevPreview  FeatureSet = "DevPreviewNoUpgrade"
	Custom      FeatureSet = "CustomNoUpgrade"
	OKD         FeatureSet = "OKD"
)

// FeatureSets lists them all, the most common first.
var FeatureSets = []FeatureSet{Default, TechPreview, DevPreview, Custom, OKD}

// ParseFeatureSet reads the featureSet of a FeatureGate or an install-config. It returns "" for a name that it does not know.
func ParseFeatureSet(name string) FeatureSet {
	// LatencySensitive is an old name, which enables no gate.
	if name == "" || name == "LatencySensitive" {
		return Default
	}
	if slices.Contains(FeatureSets, FeatureSet(name)) {
		return FeatureSet(name)
	}
	return ""
}

// A Target is the release and the feature set that an input is meant for. The zero Target is any supported one.
type Target struct {
	// First and Last are the oldest and the newest release that it may be. They are equal if the release is certain.
	First, Last Version
	FeatureSet  FeatureSet
}

// Exactly returns the target of one release.
func Exactly(v Version) Target { return Target{First: v, Last: v} }

// OfDevelopmentBuild returns the target of an installer that states no version. Its update channel and its default release
// image name a release, but are changed some time after work on the next one has begun.
func OfDevelopmentBuild(named Version) Target { return Target{First: named, Last: named.Next()} }

// HasRelease reports whether anything is known of the release.
func (t Target) HasRelease() bool { return t.First.IsKnown() }

// IsExact reports whether the release is certain.
func (t Target) IsExact() bool { return t.HasRelease() && t.First == t.Last }

// IsOld reports whether the release may be older than every supported one.
func (t Target) IsOld() bool { return t.HasRelease() && t.First.IsBefore(Oldest()) }

// bounds returns First and Last or, if they are not known, those of every supported and future release.
func (t Target) bounds() (first, last Version) {
	if t.HasRelease() {
		return t.First, t.Last
	}
	return Oldest(), Version{Major: math.MaxInt}
}

// IsIn reports whether the release is certain to be in a range. Report a problem that only some releases have under this condition.
func (t Target) IsIn(r Range) bool {
	first, last := t.bounds()
	return r.Has(first) && r.Has(last)
}

// MayBeIn reports whether the release could be in a range. Accept what only some releases allow under this condition.
func (t Target) MayBeIn(r Range) bool {
	first, last := t.bounds()
	return r.Has(first) || r.Has(last)
}

// Including returns a target that may also be of another release.
func (t Target) Including(v Version) Target {
	if !t.HasRelease() || v.IsBefore(t.First) {
		t.First = v
	}
	if t.Last.IsBefore(v) {
		t.Last = v
	}
	return t
}

// Releases returns words such as "4.18" or "4.20 or 4.21". With no release, they name the supported ones.
func (t Target) Releases() string {
	switch {
	case !t.HasRelease():
		return Oldest().String() + " to " + Newest().String()
	case t.IsExact() || t.First == Newest() && t.Last == t.First.Next():
		return t.First.String()
	case t.Last == t.First.Next():
		return t.First.String() + " or " + t.Last.String()
	default:
		return t.First.String() + " to " + t.Last.String()
	}
}
