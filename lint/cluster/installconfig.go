package cluster

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// An InstallConfig is the installer's input.
type InstallConfig struct {
	Root *manifest.Node
	// Holder is the install-config itself, or the ConfigMap that embeds it.
	Holder *manifest.Object
}

// IsEmbedded reports whether this is the installer's copy, in the ConfigMap cluster-config-v1.
func (c *InstallConfig) IsEmbedded() bool { return c.Holder.Kind != manifest.KindInstallConfig }

// PlatformKeys are the keys that an install-config can have under platform.
var PlatformKeys = []string{"aws", "azure", "baremetal", "external", "gcp", "ibmcloud", "none", "nutanix", "openstack", "ovirt", "powervc", "powervs", "vsphere"}

// Platform returns the one child of the platform key, such as platform.aws. It is not set if there is none.
func (c *InstallConfig) Platform() *manifest.Node {
	children := c.Root.Key("platform").Children()
	// A key that is indented too little becomes a sibling of the platform.
	for _, child := range children {
		if child.IsMap() && slices.Contains(PlatformKeys, strings.ToLower(child.Name())) {
			return child
		}
	}
	if len(children) > 0 {
		return children[0]
	}
	return c.Root.Get("platform.none")
}

// PlatformName returns which of [PlatformKeys] the config has, or "".
func (c *InstallConfig) PlatformName() string {
	index := slices.Index(PlatformKeys, strings.ToLower(c.Platform().Name()))
	if index < 0 || !c.Platform().IsSet() {
		return ""
	}
	return PlatformKeys[index]
}

// ExistingSubnets returns the list of an AWS config's own subnets, under its new name or its old. It is empty if there are none.
func (c *InstallConfig) ExistingSubnets() *manifest.Node {
	if old := c.Platform().Key("subnets"); !old.IsEmpty() {
		return old
	}
	return c.Platform().Get("vpc.subnets")
}

// madeFrom returns the object as an install-config, or nil if this one cannot be the installer's copy of it.
func (c *InstallConfig) madeFrom(object *manifest.Object) *InstallConfig {
	if object.Kind != manifest.KindInstallConfig {
		return nil
	}
	given := &InstallConfig{Root: object.Root, Holder: object}
	if given.Platform().Name() != c.Platform().Name() {
		return nil
	}
	return given
}

func isClusterConfig(object *manifest.Object) bool { return object.Name == "cluster-config-v1" }

// findConfigs fills in Configs.
func (g *Generation) findConfigs() {
	for _, object := range slices.Concat(g.Objects, g.Input.ConfigsCheckedApart) {
		if object.Kind == manifest.KindInstallConfig {
			g.Configs = append(g.Configs, &InstallConfig{Root: object.Root, Holder: object})
			continue
		}
		// The etcd operator keeps a second copy in its own namespace.
		if !object.Is("", "ConfigMap") || !isClusterConfig(object) || object.Namespace == "openshift-etcd" {
			continue
		}
		text := object.Root.Get("data.install-config")
		root, err := text.Embedded(text.Text())
		if root.IsMap() {
			g.Configs = append(g.Configs, &InstallConfig{Root: root, Holder: object})
		} else if err != nil {
			g.Problems = append(g.Problems, invalidAt(text, "the embedded install-config is not valid YAML: "+err.Error()))
		}
	}
}

// configFor picks a cluster's install-config, and prefers the installer's copy. It returns nil if there is none.
// In standalone files only the cluster's name links the two, so there must be exactly one that fits.
func (g *Generation) configFor(c *Cluster) *InstallConfig {
	var embedded, plain []*InstallConfig
	for _, config := range g.Configs {
		if !g.Kind.IsOneCluster() && !c.couldComeFrom(config) {
			continue
		}
		if config.IsEmbedded() && g.Kind != input.Config {
			embedded = append(embedded, config)
		} else {
			plain = append(plain, config)
		}
	}
	candidates := embedded
	if len(candidates) == 0 {
		candidates = plain
	}
	isAmbiguous := len(candidates) > 1 && !g.Kind.IsOneCluster()
	if len(candidates) == 0 || isAmbiguous {
		return nil
	}
	return candidates[0]
}

// couldComeFrom reports whether the cluster has the config's name, and none of its objects names another platform.
func (c *Cluster) couldComeFrom(config *InstallConfig) bool {
	if !isInfraIDOf(c.InfraID, config.Root.Get("metadata.name").Text()) {
		return false
	}
	stated := platform.Named(config.Platform().Name())
	if stated == nil {
		return true
	}
	for _, object := range c.objects {
		if own := tableOf(object); own != nil && own != stated {
			return false
		}
	}
	return true
}
