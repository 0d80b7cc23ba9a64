package cluster

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// CompareWithConfig holds a machine, as Have, against what the install-config sets for its pool.
// Where a master's two forms disagree with each other, that is the fault, and it is left out here.
func (m *Machine) CompareWithConfig() Comparison {
	var result Comparison
	c := m.cluster
	if c.Config == nil || m.IsAddedSet() {
		return result
	}
	if _, found := c.Config.Pool(m.Pool); !found {
		return result
	}
	if !result.known(manifest.Value{Unknown: m.Unreadable}) {
		return result
	}
	isPaired := m.Master != nil && m.Master.CAPI != nil && m.Master.MAPI != nil
	views := m.inEachConfig()
	if zone := c.table.ZoneRow(); zone.Config.IsDefined() && (!isPaired || !m.Master.ZonesDiffer()) {
		result.add(firstSaid(views, func(view *platform.View) []platform.Match {
			return zone.ReadingAgainstConfig(platform.ReadingOf(m.Zone), m.forTable, view)
		})...)
	}
	for i := range c.table.Rows {
		matches := firstSaid(views, func(view *platform.View) []platform.Match { return c.table.Rows[i].AgainstConfig(m.forTable, view) })
		result.add(slices.DeleteFunc(matches, func(match platform.Match) bool { return isPaired && m.Master.layersDifferOn(match.Name) })...)
	}
	return result
}

// inEachConfig stands the machine in the install-config that the user gave, if that is known, and in the installer's copy.
func (m *Machine) inEachConfig() []*platform.View {
	given := m.cluster.GivenConfig
	if given == nil {
		return []*platform.View{m.forTable}
	}
	pool, found := given.Pool(m.Pool)
	if !found {
		return []*platform.View{m.forTable}
	}
	surroundings, view := *m.forTable.Environment, *m.forTable
	surroundings.Config = given.Platform()
	view.Environment, view.PoolSetting = &surroundings, pool.Setting
	return []*platform.View{&view, m.forTable}
}

// firstSaid gives the matches with the first config that has something to compare.
func firstSaid(views []*platform.View, match func(*platform.View) []platform.Match) (matches []platform.Match) {
	for _, view := range views {
		found := match(view)
		if len(found) > 0 && found[0].IsCompared {
			return found
		}
		if len(found) > 0 {
			matches = found
		}
	}
	return matches
}

func (m *Master) layersDifferOn(name string) bool {
	return slices.ContainsFunc(m.CompareLayers().Differences, func(d Difference) bool { return d.Name == name })
}

// PoolSize adds up the machines of an install-config's pool. It reports false if there are no
// MachineSets to add up, or a count is unknown.
func (c *Cluster) PoolSize(pool string) (size int, known bool) {
	for _, m := range c.Workers {
		if m.Pool != pool || m.IsAddedSet() {
			continue
		}
		count, counted := m.Count()
		if !counted || m.Object.IsLive() {
			return 0, false
		}
		size += count
		known = known || m.Replicas != nil
	}
	return size, known
}

// IsAddedSet reports whether this is a MachineSet that a user added, as its name tells.
func (m *Machine) IsAddedSet() bool {
	isInAPool := m.Pool == "worker" || m.Pool == "edge"
	return m.Replicas != nil && (!isInAPool || !m.cluster.isInstallersSet(m))
}

// isInstallersSet tells a pool's own MachineSets, which follow the install-config, from those that a user added.
func (c *Cluster) isInstallersSet(set *Machine) bool {
	suffix, found := strings.CutPrefix(set.Name, set.Pool)
	if !found || set.Pool == "" {
		return false
	}
	base, index := splitIndex(suffix)
	zone := set.StatedZone.String()
	// With a NAT gateway in each of Azure's zones, a zone can have several sets.
	isNumbered := index >= 0 && (base == "" || zone != "" && base == "-"+c.Region+zone)
	namesItsZone := suffix == "-"+c.Region+zone || zone != "" && strings.HasSuffix("-"+zone, suffix)
	// Its zone may have been edited, while its name still ends in one of the region's.
	namesSomeZone := c.Region != "" && len(suffix) == len(c.Region)+2 && strings.HasPrefix(suffix, "-"+c.Region)
	return suffix == "" || isNumbered || namesItsZone || namesSomeZone
}
