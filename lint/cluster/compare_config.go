package cluster

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/internal/platform"
)

// CompareWithConfig holds a machine, as Have, against what the install-config sets for its pool.
// Where a master's two forms disagree with each other, that is the fault, and it is left out here.
func (m *Machine) CompareWithConfig() Comparison {
	var result Comparison
	c := m.cluster
	if c.Config == nil || m.Replicas != nil && !c.isInstallersSet(m) {
		return result
	}
	if _, found := c.Config.Pool(m.Pool); !found {
		return result
	}
	if !result.known(Value{Unknown: m.Unreadable}) {
		return result
	}
	isPaired := m.Master != nil && m.Master.CAPI != nil && m.Master.MAPI != nil
	if zone := c.table.ZoneRow(); !isPaired || !m.Master.ZonesDiffer() {
		result.addConfigRow(zone, platform.ReadingOf(platform.Value(m.Zone)), m)
	}
	for _, row := range c.table.Rows {
		if row.Config.IsDefined() && (!isPaired || !m.Master.layersDifferOn(row.Name)) {
			result.addConfigRow(row, row.Read(m.forTable), m)
		}
	}
	return result
}

func (m *Master) layersDifferOn(name string) bool {
	return slices.ContainsFunc(m.CompareLayers().Differences, func(d Difference) bool { return d.Name == name })
}

func (c *Comparison) addConfigRow(row platform.Row, have platform.Reading, m *Machine) {
	want := row.Config.Read(m.forTable)
	if want.Omitted && want.Unknown == "" {
		return
	}
	have, want, known := c.knownParts(have, want)
	if !known || want.Omitted {
		return
	}
	c.Compared++
	if !row.Config.IsChoice() {
		// A machine may have more than the config asks for, such as the installer's own tags.
		if len(want.Lacking(have)) > 0 {
			c.Differences = append(c.Differences, differenceOf(row.Name, have, want))
		}
		return
	}
	if len(have.Items) == 0 || len(have.Lacking(want)) > 0 {
		c.Differences = append(c.Differences, Difference{
			Name: row.Name, Have: Setting{Value: Value(have.Value), Omitted: have.Omitted}, Want: Setting{Value: Value(want.Value)},
		})
	}
}

// PoolSize adds up the machines of an install-config's pool. It reports false if there are no
// MachineSets to add up, or a count is unknown.
func (c *Cluster) PoolSize(pool string) (size int, known bool) {
	for _, m := range c.Workers {
		if m.Pool != pool || m.Replicas != nil && !c.isInstallersSet(m) {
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

// isInstallersSet tells a pool's own MachineSets, which follow the install-config, from those that a user added.
func (c *Cluster) isInstallersSet(set *Machine) bool {
	suffix, found := strings.CutPrefix(set.Name, set.Pool)
	if !found || set.Pool == "" {
		return false
	}
	base, index := splitIndex(suffix)
	zone := set.StatedZone.Text
	isNumbered := index >= 0 && base == ""
	namesItsZone := suffix == "-"+c.Region+zone || zone != "" && strings.HasSuffix("-"+zone, suffix)
	// Its zone may have been edited, while its name still ends in one of the region's.
	namesSomeZone := c.Region != "" && len(suffix) == len(c.Region)+2 && strings.HasPrefix(suffix, "-"+c.Region)
	return suffix == "" || isNumbered || namesItsZone || namesSomeZone
}
