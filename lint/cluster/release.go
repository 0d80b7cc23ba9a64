package cluster

import (
	"cmp"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// This file works out which release and feature set an input is meant for.

// releaseObjects are those that can say.
var releaseObjects = []manifest.Filter{
	{Group: "", Kind: "ConfigMap", Where: recordsInstallerVersion},
	{Group: groupConfig, Kind: "ClusterVersion"},
	{Group: groupConfig, Kind: "FeatureGate"},
}

func recordsInstallerVersion(object *manifest.Object) bool {
	// A running cluster keeps this ConfigMap through its upgrades.
	return object.Name == "openshift-install-manifests" && !object.IsLive()
}

// ReleaseObjects returns the objects from which Target was read.
func (g *Generation) ReleaseObjects() []*manifest.Object {
	var objects []*manifest.Object
	for _, object := range g.Objects {
		if manifest.MatchesAny(releaseObjects, object) {
			objects = append(objects, object)
		}
	}
	return objects
}

// findTarget fills in Target and StatedVersion. What the input states comes first, then what the user says, and then the update channel.
func (g *Generation) findTarget() {
	var stated, guessed release.Target
	var gates []*manifest.Object
	for _, object := range g.ReleaseObjects() {
		switch {
		case object.Kind == "FeatureGate":
			gates = append(gates, object)
		case object.Kind == "ConfigMap":
			node := object.Root.Get("data.version")
			if version, ok := release.Parse(node.Text()); ok {
				stated = stated.Including(version)
				g.StatedVersion = node
			}
		case object.IsLive():
			stated = includingRunning(stated, object)
		case g.Kind.IsGeneration(): // in other files, the channel may be that of a planned upgrade
			if version, ok := release.Parse(object.Root.Get("spec.channel").Text()); ok {
				guessed = release.OfDevelopmentBuild(version)
			}
		}
	}

	assumed := g.options.Assumed
	if g.Kind.IsRound() {
		assumed = release.Target{} // the user's setting is for their files, not for whichever installer is being tested
	}
	switch {
	case stated.HasRelease():
		g.Target = stated
	case assumed.HasRelease():
		g.Target = assumed
	default:
		g.Target = guessed
	}
	g.Target.FeatureSet = cmp.Or(g.findFeatureSet(gates), assumed.FeatureSet)
}

// includingRunning adds the release of a running cluster to a target. During an upgrade, that is two releases.
func includingRunning(target release.Target, clusterVersion *manifest.Object) release.Target {
	versions := []*manifest.Node{clusterVersion.Root.Get("status.desired.version")}
	for _, update := range clusterVersion.Root.Get("status.history").Items() { // the latest is first
		versions = append(versions, update.Key("version"))
		if update.Key("state").Text() != "Partial" {
			break
		}
	}
	for _, node := range versions {
		if version, ok := release.Parse(node.Text()); ok {
			target = target.Including(version)
		}
	}
	return target
}

// findFeatureSet returns the feature set on which the FeatureGates agree or, if there are none, that of a generation's install-config.
func (g *Generation) findFeatureSet(gates []*manifest.Object) release.FeatureSet {
	var names []*manifest.Node
	for _, gate := range gates {
		name := gate.Root.Get("spec.featureSet")
		if gate.IsPartial && name.IsEmpty() {
			return "" // a patch may set it
		}
		names = append(names, name)
	}
	if len(gates) == 0 && g.Kind.IsOneCluster() && g.Clusters[0].Config != nil {
		names = append(names, g.Clusters[0].Config.Root.Key("featureSet"))
	}

	var agreed release.FeatureSet
	for i, name := range names {
		featureSet := release.ParseFeatureSet(name.Text())
		if name.IsUnknown() || i > 0 && featureSet != agreed {
			return ""
		}
		agreed = featureSet
	}
	return agreed
}
