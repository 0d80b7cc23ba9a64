// Package configs holds the rules on the two files that people write for the installer: the install-config and the agent-config.
package configs

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/configschema"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

var onConfigs = []input.Kind{input.Config}

// configObjects returns the input's install-config and agent-config, or the one that it has.
func configObjects(g *cluster.Generation) []*manifest.Object {
	var objects []*manifest.Object
	for _, object := range g.Objects {
		if object.IsConfig() {
			objects = append(objects, object)
		}
	}
	return objects
}

// violationsIn compares a config with the fields that its release has.
func violationsIn(config *manifest.Object, g *cluster.Generation) []configschema.Violation {
	if config.Kind == manifest.KindAgentConfig {
		return configschema.AgentConfig().Check(config.Root, g.Target)
	}
	return configschema.InstallConfig().Check(config.Root, g.Target)
}

// findingAt returns a finding whose subject is a setting. The message is the setting's path, followed by the formatted words.
func findingAt(node *manifest.Node, format string, args ...any) lint.Finding {
	subject := node.Path().Relative()
	return lint.Finding{Subject: subject, Message: subject + " " + fmt.Sprintf(format, args...), Location: lint.AtSetting(node)}
}

// warningAt is findingAt for something that may be meant.
func warningAt(node *manifest.Node, format string, args ...any) lint.Finding {
	finding := findingAt(node, format, args...)
	finding.Severity = lint.Warning
	return finding
}

// withRelated adds another setting that has a part in a finding, unless that is left to its default.
func withRelated(finding lint.Finding, node *manifest.Node, message string) lint.Finding {
	if node.IsSet() {
		finding.Related = append(finding.Related, lint.Related{Location: lint.AtSetting(node), Message: message})
	}
	return finding
}

// isGiven reports whether a node is a value that has been filled in.
func isGiven(node *manifest.Node) bool {
	return node.IsScalar() && !node.IsEmpty() && !node.IsUnknown()
}
