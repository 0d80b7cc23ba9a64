package manifest

import (
	"path/filepath"
	"strings"
)

// This file recognises the two files that people write for the installer.

// The kinds of those files. An install-config usually states none.
const (
	KindInstallConfig = "InstallConfig"
	KindAgentConfig   = "AgentConfig"
)

// IsConfig reports whether the object is an install-config or an agent-config.
func (id Identity) IsConfig() bool {
	return id.Group == "" && (id.Kind == KindInstallConfig || id.Kind == KindAgentConfig)
}

// ConfigKindOfFile returns the kind that the installer expects in a file with this name, or "". It allows for the extension .yml.
func ConfigKindOfFile(path string) string {
	switch filepath.Base(path) {
	case "install-config.yaml", "install-config.yml":
		return KindInstallConfig
	case "agent-config.yaml", "agent-config.yml":
		return KindAgentConfig
	default:
		return ""
	}
}

// configKindOf returns the kind of config that the top of a document is, or "". The installer needs no kind
// and takes keys in any case, and a config with a mistake in one key must still be recognised.
func configKindOf(root *Node) string {
	if kind := root.childInAnyCase("kind"); kind != nil {
		if kind.text == KindInstallConfig || kind.text == KindAgentConfig {
			return kind.text
		}
		if !strings.EqualFold(strings.ReplaceAll(kind.text, "-", ""), KindInstallConfig) {
			return ""
		}
	}
	has := func(key string) bool { return root.childInAnyCase(key) != nil }
	switch {
	case !root.IsMap():
		return ""
	case has("baseDomain") && has("platform"):
		return KindInstallConfig
	case has("apiVersion") && (has("baseDomain") || has("controlPlane") || has("platform") && has("metadata")):
		return KindInstallConfig
	case has("apiVersion") && has("rendezvousIP"):
		return KindAgentConfig
	case root.parent == nil && root.extra != nil:
		return ConfigKindOfFile(root.extra.file)
	default:
		return ""
	}
}

func (n *Node) childInAnyCase(key string) *Node {
	for _, child := range n.children {
		if len(child.key) == len(key) && strings.EqualFold(child.key, key) {
			return child
		}
	}
	return nil
}
