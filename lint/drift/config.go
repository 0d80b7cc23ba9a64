package drift

import (
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// FromConfig compares a machine, as Have, with what the install-config sets for its pool.
// It leaves out a setting on which a master's two layers disagree, since that has its own finding.
func FromConfig(m *cluster.Machine) Comparison {
	var result Comparison
	c := m.Cluster
	if c.Config == nil || m.IsAddedSet() {
		return result
	}
	if _, found := c.Config.Pool(m.Pool); !found {
		return result
	}
	if !result.canCompare(m.Unreadable) {
		return result
	}
	configs := configViews(m)
	result.addAll(zoneAgainstConfigs(m, configs))
	for i := range c.Table.Rows {
		row := &c.Table.Rows[i]
		matches := rowAgainstConfigs(m, row, configs)
		for j := range matches {
			if !layersDisagree(m.Master, row, matches[j].Name) {
				result.add(&matches[j])
			}
		}
	}
	return result
}

// configViews returns a view of the machine for each install-config that it should follow: the one that we gave
// the installer, if this is a round, and then the installer's copy. The first that has the setting decides.
func configViews(m *cluster.Machine) []*platform.View {
	given := m.Cluster.GivenConfig
	if given == nil {
		return []*platform.View{m.View}
	}
	pool, found := given.Pool(m.Pool)
	if !found {
		return []*platform.View{m.View}
	}
	environment := *m.View.Environment
	environment.Config = given.Platform()
	view := *m.View
	view.Environment = &environment
	view.PoolSetting = pool.Setting
	return []*platform.View{&view, m.View}
}

func zoneAgainstConfigs(m *cluster.Machine, configs []*platform.View) []platform.Match {
	row := m.Cluster.Table.ZoneRow()
	if !row.Config.IsDefined() || m.Master != nil && m.Master.ZonesDiffer() {
		return nil
	}
	var matches []platform.Match
	for _, config := range configs {
		matches = preferCompared(matches, row.CompareReadingWithConfig(platform.ReadingOf(m.Zone), m.View, config))
	}
	return matches
}

func rowAgainstConfigs(m *cluster.Machine, row *platform.Row, configs []*platform.View) []platform.Match {
	var matches []platform.Match
	for _, config := range configs {
		matches = preferCompared(matches, row.CompareWithConfig(m.View, config))
	}
	return matches
}

// preferCompared keeps the matches with an earlier config if they compared something, or if the later config has none.
func preferCompared(earlier, later []platform.Match) []platform.Match {
	if len(later) == 0 || len(earlier) > 0 && earlier[0].IsCompared {
		return earlier
	}
	return later
}

// layersDisagree reports whether the master's two layers differ in a row, or in the detail of it that has this name. The master may be nil.
func layersDisagree(master *cluster.Master, row *platform.Row, name string) bool {
	if master == nil || !master.IsReadable() {
		return false
	}
	return differingMatch(compareRow(master, row), name) != nil
}
