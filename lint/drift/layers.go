package drift

import (
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// BetweenLayers compares a master's Cluster API machine, as Have, with its Machine API Machine. The master must have both.
func BetweenLayers(master *cluster.Master) Comparison {
	var result Comparison
	if !result.canCompare(master.CAPI.Unreadable, master.MAPI.Unreadable) {
		return result
	}
	for _, row := range master.CAPI.Cluster.Rows() {
		matches := compareRow(master, row)
		for i := range matches {
			if difference := result.add(&matches[i]); difference != nil {
				locateInTemplate(master, row, difference)
			}
		}
	}
	paired, _ := pairUnmapped(master)
	result.addAll(paired)
	return result
}

// compareRow compares one setting of a readable master. If the zones differ, it leaves out
// a setting that follows from the zone, since the zone is then the cause.
func compareRow(master *cluster.Master, row *platform.Row) []platform.Match {
	if master.ZonesDiffer() && master.CAPI.Cluster.Table.IsZonal(row) {
		return nil
	}
	return row.CompareLayers(master.CAPI.View, master.MAPI.View)
}

// locateInTemplate records where the CPMS keeps the Machine's side of a difference.
func locateInTemplate(master *cluster.Master, row *platform.Row, difference *Difference) {
	c := master.CAPI.Cluster
	if c.CPMS == nil || !c.CPMS.Template.IsReadable() {
		return
	}
	if c.Table.IsZonal(row) && len(c.CPMS.Domains) > 0 {
		difference.ByDomain = c.Table.NamesItsDomains
		return
	}
	matches := row.CompareLayers(master.CAPI.View, c.CPMS.Template.View)
	if match := differingMatch(matches, difference.Name); match != nil {
		difference.InTemplate = differenceOf(match).Want.Value
	}
}
