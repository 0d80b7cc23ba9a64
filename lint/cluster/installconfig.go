package cluster

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// An InstallConfig is the installer's input.
type InstallConfig struct {
	Root *manifest.Node

	holder *manifest.Object // the install-config itself, or the ConfigMap that embeds it
}

// Platform is the one child of the platform key, such as platform.aws. It is not set if there is none.
func (c *InstallConfig) Platform() *manifest.Node {
	if children := c.Root.Key("platform").Children(); len(children) > 0 {
		return children[0]
	}
	return c.Root.Get("platform.none")
}

// madeFrom gives nil unless the object is an install-config that could be this one's input.
func (c *InstallConfig) madeFrom(object *manifest.Object) *InstallConfig {
	if c == nil || object == nil || object.Kind != manifest.KindInstallConfig {
		return nil
	}
	given := &InstallConfig{Root: object.Root, holder: object}
	if given.Platform().Name() != c.Platform().Name() {
		return nil
	}
	return given
}

// ExistingSubnets is the list of an AWS config's own subnets, under its new name or its old. It is empty if there are none.
func (c *InstallConfig) ExistingSubnets() *manifest.Node {
	if old := c.Platform().Key("subnets"); !old.IsEmpty() {
		return old
	}
	return c.Platform().Get("vpc.subnets")
}

// A Pool is the control plane, or one entry of compute.
type Pool struct {
	// Name is "master", "worker" or "edge".
	Name string
	// Node is not set for a pool that the config leaves to its defaults.
	Node *manifest.Node

	config *InstallConfig
}

// Pools lists the control plane and then the compute pools.
func (c *InstallConfig) Pools() []Pool {
	pools := []Pool{{poolMaster, c.Root.Key("controlPlane"), c}}
	for _, entry := range c.Root.Key("compute").Items() {
		name := entry.Key("name").Text()
		if name == "" {
			name = "worker"
		}
		pools = append(pools, Pool{name, entry, c})
	}
	if len(pools) == 1 {
		pools = append(pools, Pool{"worker", c.Root.Get("compute[0]"), c})
	}
	return pools
}

// Pool finds a pool by name.
func (c *InstallConfig) Pool(name string) (Pool, bool) {
	pools := c.Pools()
	if i := slices.IndexFunc(pools, func(p Pool) bool { return p.Name == name }); i >= 0 {
		return pools[i], true
	}
	return Pool{}, false
}

// Setting gives the pool's own value at a path, or else that of defaultMachinePlatform.
// If neither has one, it is empty.
func (p Pool) Setting(path string) *manifest.Node {
	section := p.config.Platform()
	pool := p.Node.Key("platform").Key(section.Name())
	own := pool.Get(path)
	defaults := section.All("defaultMachinePlatform")
	if defaults == nil {
		return own
	}
	if fallback := defaults[0].Get(path); platform.IsUnset(own) && !platform.IsUnset(fallback) && !replacesWhole(pool, path) {
		return fallback
	}
	return own
}

// replacesWhole reports whether a path lies in a map that the pool sets, and that the installer does not merge.
func replacesWhole(pool *manifest.Node, path string) bool {
	table := platform.Named(pool.Name())
	return table != nil && slices.ContainsFunc(table.WholeInPool, func(whole string) bool {
		// The installer's copy spells out some maps that the user left out, with blanks.
		own := pool.Get(whole)
		return strings.HasPrefix(path, whole+".") && own.IsSet() && (len(own.Children()) == 0 || !own.IsEmpty())
	})
}

func (g *Generation) findConfigs() {
	for _, object := range g.Objects {
		switch {
		case object.Kind == manifest.KindInstallConfig:
			g.Configs = append(g.Configs, &InstallConfig{object.Root, object})
		case object.Is("", "ConfigMap") && object.Name == "cluster-config-v1" && object.Namespace != "openshift-etcd":
			text := object.Root.Get("data.install-config")
			if root, err := text.Embedded(text.Text()); root.IsMap() {
				g.Configs = append(g.Configs, &InstallConfig{root, object})
			} else if err != nil {
				g.Defects = append(g.Defects, Defect{text, "the embedded install-config does not parse: " + err.Error()})
			}
		}
	}
}

// configFor picks a cluster's install-config. In loose input only the cluster's name links the
// two, so there must be no doubt.
func (g *Generation) configFor(c *Cluster) *InstallConfig {
	var embedded, plain []*InstallConfig
	for _, config := range g.Configs {
		switch {
		case g.Loose && !isInfraIDOf(c.InfraID, config.Root.Get("metadata.name").Text()):
		case g.Loose && !c.mayBeOn(config.Platform().Name()):
		case config.holder.Kind == manifest.KindInstallConfig:
			plain = append(plain, config)
		default:
			embedded = append(embedded, config)
		}
	}
	if len(embedded) == 0 {
		embedded = plain
	}
	if len(embedded) == 1 || len(embedded) > 1 && !g.Loose {
		return embedded[0]
	}
	return nil
}

// mayBeOn reports false only if one of the cluster's objects names another platform than the config does.
func (c *Cluster) mayBeOn(configKey string) bool {
	stated := platform.Named(configKey)
	return stated == nil || !slices.ContainsFunc(c.objects, func(o *manifest.Object) bool {
		own := tableOf(o)
		return own != nil && own != stated
	})
}

// isInfraIDOf undoes how the installer makes an infraID: the name, cleaned and cut to 21
// characters, then a dash and five random ones.
func isInfraIDOf(infraID, clusterName string) bool {
	const longestBase, randomPart = 21, 5
	base := strings.ReplaceAll(clusterName, ".", "-")
	base = strings.TrimRight(base[:min(len(base), longestBase)], "-") + "-"
	return strings.HasPrefix(infraID, base) && len(infraID) == len(base)+randomPart
}

// ZonesGiven reports whether the install-config chooses the control plane's zones, and whether that can be told.
func (c *Cluster) ZonesGiven() (given, known bool) {
	if c.Config == nil || c.table.ConfigZones == "" {
		return false, false
	}
	return c.configNamesZones(poolMaster), true
}

func (c *Cluster) configNamesZones(poolName string) bool {
	if c.Config == nil {
		return false
	}
	pool, found := c.Config.Pool(poolName)
	return found && !platform.IsUnset(pool.Setting(c.table.ConfigZones))
}
