package configs

import (
	"regexp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// Invalid is the rule config-invalid.
var Invalid = lint.Rule{
	ID:       "config-invalid",
	Severity: lint.Error,
	Summary:  "a value in the install-config or the agent-config is missing, has the wrong type, or is not one of those allowed",
	Why:      "The installer rejects the file or, for a zone of another region, may fail only once it creates the machines.",
	Fix:      `Correct the value. "openshift-install explain installconfig" describes each setting.`,
	Notes: "This rule checks types, enum values, the four keys that every install-config needs, the form of the region, its zones, and a path in place of a key. " +
		"For the rest of the installer's validation, use check --installer. A pull secret is not required.",
	On:    onConfigs,
	Check: checkValues,
}

func checkValues(p *lint.Pass, g *cluster.Generation) {
	p.Checked()
	for _, config := range configObjects(g) {
		for _, violation := range violationsIn(config, g) {
			if violation.IsUnknownKey || isUnquotedPlaceholder(violation.Node) {
				continue
			}
			finding := findingAt(violation.Node, "%s", violation.Predicate)
			if violation.IsUncertain {
				finding.Severity = lint.Warning
			}
			p.Report(finding)
		}
		require(p, config.Root.Key("apiVersion"))
	}
	config := g.Clusters[0].Config
	if config == nil {
		return
	}
	require(p, config.Root.Key("baseDomain"))
	require(p, config.Root.Get("metadata.name"))
	checkAPIVersion(p, config.Root.Key("apiVersion"))
	checkPlatform(p, config.Root.Key("platform"))
	checkFeatureSet(p, config.Root.Key("featureSet"), g.Target)
	checkZones(p, config)
	for _, key := range []string{"sshKey", "pullSecret", "additionalTrustBundle"} {
		if value := config.Root.Key(key); value.Content().Matches(filePath) {
			finding := findingAt(value, "is the path of a file, but must be that file's contents")
			finding.Severity = lint.Warning // a script may put the contents there
			p.Report(finding)
		}
	}
}

var filePath = regexp.MustCompile(`^(?:~|\.{0,2})/[\w./-]+$`)

// isUnquotedPlaceholder reports whether a key that people leave to be filled in has something like {"auths": ...} or [your key].
// The installer would reject that, but so it would any other placeholder.
func isUnquotedPlaceholder(node *manifest.Node) bool {
	isFilledInLater := strings.EqualFold(node.Name(), "pullSecret") || strings.EqualFold(node.Name(), "sshKey")
	return isFilledInLater && len(node.Key("auths").Children()) == 0
}

// require reports a key that is missing or blank. If its parent has the wrong type, that has a finding of its own.
func require(p *lint.Pass, node *manifest.Node) {
	parent := node.Parent()
	if node.IsEmpty() && !node.IsUnknown() && (parent.IsMap() || !parent.IsSet()) {
		p.Report(findingAt(node, "is required, but is missing or empty"))
	}
}

func checkAPIVersion(p *lint.Pass, version *manifest.Node) {
	// The installer still converts the two versions from before 4.1.
	if isGiven(version) && !slices.Contains([]string{"v1", "v1beta3", "v1beta4"}, version.Text()) {
		p.Report(findingAt(version, `is %.80q, but must be "v1"`, version.Text()))
	}
}

// checkPlatform requires exactly one platform. A key with nothing after it, such as "none:", is null, and does not count.
func checkPlatform(p *lint.Pass, section *manifest.Node) {
	if section.IsUnknown() || section.IsSet() && !section.IsMap() {
		return
	}
	var named, given []string
	for _, child := range section.Children() {
		if !slices.Contains(cluster.PlatformKeys, strings.ToLower(child.Name())) {
			continue
		}
		named = append(named, child.Name())
		if child.IsSet() {
			given = append(given, child.Name())
		}
	}
	switch {
	case len(given) > 1:
		p.Report(findingAt(section, "has %s, but must have only one platform", strings.Join(given, " and ")))
	case len(given) == 0 && len(named) > 0:
		p.Report(findingAt(section.Key(named[0]), "has no value, so the config has no platform; indent its settings below it, or write {}"))
	case len(given) == 0:
		p.Report(findingAt(section, "must have one of the keys %s", strings.Join(cluster.PlatformKeys, ", ")))
	}
}

// checkFeatureSet checks the one enum that the installer's CRD does not list.
func checkFeatureSet(p *lint.Pass, featureSet *manifest.Node, target release.Target) {
	if !isGiven(featureSet) || release.ParseFeatureSet(featureSet.Text()) != "" || target.IsOld() {
		return
	}
	p.Report(findingAt(featureSet, "is %.80q, but must be %s, %s or %s", featureSet.Text(), release.TechPreview, release.DevPreview, release.Custom))
}
