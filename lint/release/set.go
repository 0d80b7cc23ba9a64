package release

import (
	"slices"
	"strings"
)

// A Set is some pairs of a supported release and a feature set, with one bit for each. Combine sets with & and |.
// The built-in schemas store sets, so they must be generated again when [Supported] or [FeatureSets] changes.
type Set uint64

// All has every pair.
var All = Set(1)<<(len(Supported)*len(FeatureSets)) - 1

func pair(releaseIndex, featureSetIndex int) Set {
	return 1 << (releaseIndex*len(FeatureSets) + featureSetIndex)
}

// Set returns the supported releases of the range, with every feature set.
func (r Range) Set() Set {
	var set Set
	for _, version := range Supported {
		if r.Has(version) {
			set |= version.Set()
		}
	}
	return set
}

// Set returns the release with every feature set. One that is not supported counts as the next that is, or else as the newest.
func (v Version) Set() Set {
	index, _ := slices.BinarySearchFunc(Supported, v, Version.Compare)
	index = min(index, len(Supported)-1)
	var set Set
	for i := range FeatureSets {
		set |= pair(index, i)
	}
	return set
}

// AndLater returns the release and all later ones, with every feature set.
func (v Version) AndLater() Set { return v.Set() | Range{since: v}.Set() }

// Set returns the feature set in every release. If it is not known, that is [All].
func (f FeatureSet) Set() Set {
	index := slices.Index(FeatureSets, f)
	if index < 0 {
		return All
	}
	var set Set
	for i := range Supported {
		set |= pair(i, index)
	}
	return set
}

// ReleaseSet returns the releases that the target may be, with every feature set.
func (t Target) ReleaseSet() Set {
	if !t.HasRelease() {
		return All
	}
	return t.Last.Set() | Range{since: t.First, before: t.Last}.Set() | t.First.Set()
}

// Set returns the pairs that the target may be.
func (t Target) Set() Set {
	if t.IsOld() {
		return t.ReleaseSet() // features moved between the sets, and older releases have no schemas to say how
	}
	return t.ReleaseSet() & t.FeatureSet.Set()
}

// Needs says what the target lacks, of something that only these pairs have. The words follow "it needs".
func (s Set) Needs(t Target) string {
	var choices []string
	if inOwnSet := s & t.FeatureSet.Set(); inOwnSet != 0 {
		choices = append(choices, "OpenShift "+inOwnSet.releases())
	}
	if inOwnRelease := s & t.ReleaseSet(); inOwnRelease != 0 {
		choices = append(choices, "the feature set "+string(inOwnRelease.firstFeatureSet()))
	}
	if len(choices) > 0 {
		return strings.Join(choices, ", or ")
	}
	featureSet := s.firstFeatureSet()
	return "the feature set " + string(featureSet) + " and OpenShift " + (s & featureSet.Set()).releases()
}

func (s Set) firstFeatureSet() FeatureSet {
	for _, featureSet := range FeatureSets {
		if s&featureSet.Set() != 0 {
			return featureSet
		}
	}
	return ""
}

// releases returns words such as "4.19 or later". The set must not be empty.
func (s Set) releases() string {
	var versions []Version
	var names []string
	for _, version := range Supported {
		if s&version.Set() != 0 {
			versions = append(versions, version)
			names = append(names, version.String())
		}
	}
	first := versions[0]
	last := versions[len(versions)-1]
	hasGaps := slices.Index(Supported, last)-slices.Index(Supported, first) >= len(versions)
	switch {
	case hasGaps:
		return strings.Join(names, " or ")
	case last == Newest():
		return first.String() + " or later"
	case first == last:
		return first.String()
	default:
		return first.String() + " to " + last.String()
	}
}

// InstalledIn returns the feature sets in which a self-managed cluster gets a CRD that has these annotations.
func InstalledIn(annotations map[string]string) Set {
	const profilePrefix = "include.release.openshift.io/"
	// Some CRDs are only for HyperShift.
	if annotations[profilePrefix+"ibm-cloud-managed"] != "" && annotations[profilePrefix+"self-managed-high-availability"] == "" {
		return 0
	}
	names, isLimited := annotations["release.openshift.io/feature-set"]
	if !isLimited {
		return All
	}
	var set Set
	for name := range strings.SplitSeq(names, ",") {
		if featureSet := FeatureSet(strings.TrimSpace(name)); slices.Contains(FeatureSets, featureSet) {
			set |= featureSet.Set()
		}
	}
	return set
}
