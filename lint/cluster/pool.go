package cluster

import (
	"cmp"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// A Pool is an install-config's control plane, or one entry of its compute list.
type Pool struct {
	// Name is "master", "worker" or "edge".
	Name string
	// Node is not set for a pool that the config leaves to its defaults.
	Node *manifest.Node

	config *InstallConfig
}

// Pools lists the control plane and then the compute pools.
func (c *InstallConfig) Pools() []Pool {
	pools := []Pool{{Name: poolMaster, Node: c.Root.Key("controlPlane"), config: c}}
	compute := c.Root.Key("compute")
	if len(compute.Items()) == 0 {
		return append(pools, Pool{Name: "worker", Node: compute.Item(0), config: c})
	}
	for _, entry := range compute.Items() {
		pools = append(pools, Pool{Name: cmp.Or(entry.Key("name").Text(), "worker"), Node: entry, config: c})
	}
	return pools
}

// Pool finds a pool by name.
func (c *InstallConfig) Pool(name string) (Pool, bool) {
	for _, pool := range c.Pools() {
		if pool.Name == name {
			return pool, true
		}
	}
	return Pool{}, false
}

// InEveryPool returns the nodes at a path in defaultMachinePlatform, and in the platform section of each machine pool.
func (c *InstallConfig) InEveryPool(path string) []*manifest.Node {
	nodes := c.Platform().Key("defaultMachinePlatform").All(path)
	for _, pool := range c.Pools() {
		nodes = append(nodes, pool.Section().All(path)...)
	}
	return nodes
}

// Section returns the pool's own settings for the cluster's platform, such as controlPlane.platform.aws.
func (p Pool) Section() *manifest.Node { return p.Node.Key("platform").Key(p.config.Platform().Name()) }

// Setting returns the pool's own value at a path, or else that of defaultMachinePlatform. If neither has one, it is empty.
func (p Pool) Setting(path string) *manifest.Node {
	section := p.config.Platform()
	pool := p.Section()
	own := pool.Get(path)
	if !platform.IsBlankOrZero(own) || !section.Has("defaultMachinePlatform") {
		return own
	}
	fallback := section.Key("defaultMachinePlatform").Get(path)
	if platform.IsBlankOrZero(fallback) || replacesDefault(pool, path) {
		return own
	}
	return fallback
}

// replacesDefault reports whether a path lies in a map that the pool sets, and that the installer
// does not merge with the default pool's.
func replacesDefault(pool *manifest.Node, path string) bool {
	table := platform.Named(pool.Name())
	if table == nil {
		return false
	}
	for _, mapPath := range table.ReplacedInPool {
		if !strings.HasPrefix(path, mapPath+".") {
			continue
		}
		// The installer's copy writes out some maps that the user left out, with blank values.
		own := pool.Get(mapPath)
		hasOnlyBlanks := len(own.Children()) > 0 && own.IsEmpty()
		if own.IsSet() && !hasOnlyBlanks {
			return true
		}
	}
	return false
}

// ZonesGiven reports whether the install-config chooses the control plane's zones, and whether that can be told.
func (c *Cluster) ZonesGiven() (given, known bool) {
	if c.Config == nil || c.Table.ConfigZones == "" {
		return false, false
	}
	return c.configNamesZones(poolMaster), true
}

func (c *Cluster) configNamesZones(poolName string) bool {
	if c.Config == nil {
		return false
	}
	pool, found := c.Config.Pool(poolName)
	return found && !platform.IsBlankOrZero(pool.Setting(c.Table.ConfigZones))
}

// PoolSize adds up the machines of an install-config's pool. It reports false if there are no
// MachineSets to add up, or a count is unknown.
func (c *Cluster) PoolSize(pool string) (size int, known bool) {
	hasSet := false
	for _, m := range c.Workers {
		if m.Pool != pool || m.IsAddedSet() {
			continue
		}
		count, isCounted := m.Count()
		if !isCounted || m.Object.IsLive() {
			return 0, false
		}
		size += count
		if m.IsMachineSet() {
			hasSet = true
		}
	}
	return size, hasSet
}

// IsAddedSet reports whether this is a MachineSet that a user added, and that need not follow the install-config.
func (m *Machine) IsAddedSet() bool {
	if !m.IsMachineSet() {
		return false
	}
	isInComputePool := m.Pool == "worker" || m.Pool == "edge"
	return !isInComputePool || !m.HasInstallersSetName()
}

// HasInstallersSetName reports whether this is a set with a name that the installer gives: that of
// its pool, followed by nothing, a number or a zone.
func (m *Machine) HasInstallersSetName() bool {
	suffix, found := strings.CutPrefix(m.Name, m.Pool)
	if !m.IsMachineSet() || m.Pool == "" || !found {
		return false
	}
	if suffix == "" {
		return true
	}
	region := m.Cluster.Region
	zone := m.StatedZone.String()
	regionAndZone := "-" + region + zone
	base, index := splitIndex(suffix)
	switch {
	case index >= 0 && base == "":
		return true
	case index >= 0 && zone != "" && base == regionAndZone:
		return true // with a NAT gateway in each of Azure's zones, a zone can have several sets
	case suffix == regionAndZone:
		return true
	case zone != "" && strings.HasSuffix("-"+zone, suffix):
		return true
	default:
		// Its zone may have been edited, while its name still ends in one of the region's.
		return region != "" && len(suffix) == len("-"+region)+1 && strings.HasPrefix(suffix, "-"+region)
	}
}

// Replicas returns the size of the pool, and whether that is known.
func (p Pool) Replicas() (int, bool) {
	replicas := p.Node.Key("replicas")
	switch {
	case replicas.IsSet() || replicas.IsUnknown():
		return replicas.Int()
	case p.Name == "edge":
		return 0, true // it depends on the zones, and is at least that
	default:
		return 3, p.Node.IsMap() || !p.Node.IsSet()
	}
}
