package checker

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// settingBehind returns the setting of an install-config that caused a finding in a generated file, or nil if that is not known.
func settingBehind(finding lint.Finding, config *manifest.Object, bugs knownBugs) *manifest.Node {
	for _, bug := range bugs.ofRelease {
		if bug.ID != finding.KnownBug {
			continue
		}
		if setting := bug.SettingIn(&cluster.InstallConfig{Root: config.Root, Holder: config}); setting != nil {
			return setting
		}
	}
	if finding.Rule == "config-key-ignored" {
		return onlyNode(config, func(node *manifest.Node) bool { return node.Name() == finding.Subject })
	}
	for _, location := range locationsOf([]lint.Finding{finding}) {
		if setting := settingAt(location, config); setting != nil {
			return setting
		}
	}
	return nil
}

// settingAt returns the setting that a place was copied from: the same field of the installer's copy of the config,
// or else the only setting with the same value.
func settingAt(location manifest.Location, config *manifest.Object) *manifest.Node {
	const shortestTelling = 4 // a shorter value, such as a number of replicas, may be equal by chance
	if _, field, isEmbedded := strings.Cut(location.Field, "| from_yaml | "); isEmbedded {
		return onlyNode(config, func(node *manifest.Node) bool { return strings.EqualFold(node.Path().String(), field) })
	}
	value := location.Value
	if len(value) < shortestTelling || value == "true" || value == "false" || value == manifest.Redacted {
		return nil
	}
	return onlyNode(config, func(node *manifest.Node) bool { return node.Text() == value && node.Name() != "name" })
}

// onlyNode returns the one node of a config that passes a test, or nil.
func onlyNode(config *manifest.Object, test func(*manifest.Node) bool) *manifest.Node {
	if nodes := config.Root.FindBelow(test); len(nodes) == 1 {
		return nodes[0]
	}
	return nil
}
