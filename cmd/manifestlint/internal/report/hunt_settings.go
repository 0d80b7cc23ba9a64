package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/hunt"
	"github.com/manifestlint/manifestlint/lint/cluster"
)

var poolPlaces = []hunt.Place{hunt.ControlPlane, hunt.Compute, hunt.DefaultPool}

func scopeOf(place hunt.Place) hunt.Scope {
	if slices.Contains(poolPlaces, place) {
		return hunt.ScopePool
	}
	return hunt.Scope(place)
}

// bySetting leaves out the rows of objects, which are there only if one made the installer panic.
func bySetting(rows []hunt.Row) [][]hunt.Row {
	all := groupBy(rows, func(row hunt.Row) string { return fmt.Sprint(row.Platform, " ", scopeOf(row.Place), " ", row.Setting) })
	return slices.DeleteFunc(all, func(rows []hunt.Row) bool { return rows[0].IsOmission })
}

func byPlatform(rows []hunt.Row) [][]hunt.Row {
	return groupBy(rows, func(row hunt.Row) string { return row.Platform })
}

// whyUntried counts as untried a setting of which every value was refused.
func whyUntried(rows []hunt.Row) (reason string, isUntried bool) {
	return rows[0].Reason, !slices.ContainsFunc(rows, func(row hunt.Row) bool { return row.Outcome != hunt.Untried && row.Outcome != hunt.Refused })
}

func countTried(rows []hunt.Row) (tried, all int) {
	for _, own := range bySetting(rows) {
		if _, isUntried := whyUntried(own); !isUntried {
			tried++
		}
		all++
	}
	return tried, all
}

func tableLines(rows [][]span) []string {
	var p page
	p.table(0, rows)
	return p.lines()
}

func summaryPart(rows []hunt.Row) part {
	outcomes := []hunt.Outcome{hunt.Landed, hunt.Partial, hunt.Ignored, hunt.Crashed}
	table := [][]span{cells("platform", "pool settings", "others", "landed", "partial", "ignored", "crashed")}
	for _, own := range byPlatform(rows) {
		texts := []string{own[0].Platform}
		for _, inPools := range []bool{true, false} {
			tried, all := countTried(slices.DeleteFunc(slices.Clone(own), func(row hunt.Row) bool { return slices.Contains(poolPlaces, row.Place) != inPools }))
			texts = append(texts, fmt.Sprintf("%d of %d", tried, all))
		}
		for _, outcome := range outcomes {
			texts = append(texts, strconv.Itoa(len(slices.DeleteFunc(slices.Clone(own), func(row hunt.Row) bool { return row.Outcome != outcome }))))
		}
		table = append(table, cells(texts...))
	}
	if len(table) == 1 {
		return part{}
	}
	return part{heading: "settings tried, and what became of each value in each place", lines: tableLines(table)}
}

// untriedPart gives each reason once for a platform.
func untriedPart(rows []hunt.Row) part {
	untried := slices.DeleteFunc(bySetting(rows), func(own []hunt.Row) bool {
		_, isUntried := whyUntried(own)
		return !isUntried
	})
	const mostNames = 8
	p := part{heading: "not tried, and so not passed; the config file can give a setting an example"}
	for _, alike := range groupBy(untried, func(own []hunt.Row) string { return own[0].Platform + own[0].Reason }) {
		var names []string
		for _, own := range alike {
			names = append(names, own[0].Setting)
		}
		p.lines = append(p.lines, fmt.Sprintf("%s: %s: %s", alike[0][0].Platform, abridge(names, ", ", mostNames), shorten(alike[0][0].Reason, 300)))
	}
	return p
}

func settingsPart(rows []hunt.Row) part {
	table := [][]span{cells("platform", "setting", "place", "value", "outcome", "reached")}
	for _, row := range rows {
		var remarks []string
		for _, layer := range row.Reached {
			remarks = append(remarks, string(layer))
		}
		if row.Reason != "" {
			remarks = append(remarks, "("+shorten(row.Reason, 200)+")")
		}
		table = append(table, cells(row.Platform, row.Setting, string(row.Place), shorten(row.Value, 30), string(row.Outcome), strings.Join(remarks, " ")))
	}
	return part{heading: "where each setting landed", lines: tableLines(table)}
}

// An htmlLanding is the picture of one scope of a platform: a row for each value, and a mark for each layer in each place.
type htmlLanding struct {
	Headline string
	Places   []hunt.Place
	Layers   []cluster.Layer
	Rows     []htmlLandingRow
}

type htmlLandingRow struct {
	Setting, Value, Reason string
	Places                 []htmlLandingPlace
}

type htmlLandingPlace struct {
	// Outcome is empty where the value was not tried. Reached has an entry for each layer, and none if there was no generation.
	Outcome hunt.Outcome
	Reached []bool
}

func landingsOf(rows []hunt.Row) (landings []htmlLanding) {
	for _, own := range groupBy(rows, func(row hunt.Row) string { return row.Platform + string(scopeOf(row.Place)) }) {
		landing := htmlLanding{
			Headline: fmt.Sprintf("%s: where the %s settings land", own[0].Platform, scopeOf(own[0].Place)), Places: []hunt.Place{own[0].Place},
			Layers: []cluster.Layer{cluster.LayerCAPI, cluster.LayerMAPI, cluster.LayerCPMS, cluster.LayerWorkers, "other"},
		}
		if scopeOf(own[0].Place) == hunt.ScopePool {
			landing.Places = poolPlaces
		}
		for _, ofValue := range groupBy(own, func(row hunt.Row) string { return row.Setting + "=" + row.Value }) {
			landing.Rows = append(landing.Rows, landing.rowOf(ofValue))
		}
		landings = append(landings, landing)
	}
	return landings
}

func (l htmlLanding) rowOf(rows []hunt.Row) htmlLandingRow {
	shown := htmlLandingRow{Setting: rows[0].Setting, Value: shorten(rows[0].Value, 32), Places: make([]htmlLandingPlace, len(l.Places))}
	for _, row := range rows {
		place := &shown.Places[slices.Index(l.Places, row.Place)]
		place.Outcome, place.Reached = row.Outcome, nil
		shown.Reason = cmp.Or(shown.Reason, shorten(row.Reason, 200))
		if row.Outcome == hunt.Landed || row.Outcome == hunt.Partial || row.Outcome == hunt.Ignored {
			for _, layer := range l.Layers {
				place.Reached = append(place.Reached, slices.Contains(row.Reached, layer))
			}
		}
	}
	return shown
}
