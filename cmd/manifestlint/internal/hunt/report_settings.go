package hunt

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint/cluster"
)

// poolScopePlaces are the places that take a machine pool's settings.
var poolScopePlaces = []Place{ControlPlane, Compute, DefaultPool}

// chartLayers are the columns of each place in a chart. page.html expects five.
var chartLayers = []cluster.Layer{cluster.LayerCAPI, cluster.LayerMAPI, cluster.LayerCPMS, cluster.LayerWorkers, "other"}

// scopeLabels are the words that a heading uses for each scope.
var scopeLabels = map[Scope]string{ScopePool: "machine pool", ScopeEdge: "edge pool", ScopePlatform: "platform", ScopeConfig: "top-level"}

// maxReasonLength cuts a reason short in a table.
const maxReasonLength = 200

func scopeOfPlace(place Place) Scope {
	if slices.Contains(poolScopePlaces, place) {
		return ScopePool
	}
	return Scope(place)
}

// A settingID identifies a setting, in whichever of its places it was tried.
type settingID struct {
	platform string
	scope    Scope
	name     string
}

func (r Row) settingID() settingID {
	return settingID{platform: r.Platform, scope: scopeOfPlace(r.Place), name: r.Setting}
}

func (f Finding) settingID() settingID {
	return settingID{platform: f.Series, scope: scopeOfPlace(f.Place), name: f.Setting}
}

// groupBySetting returns the rows of each setting. It leaves out objects, which have a row only if omitting one made the installer panic.
func groupBySetting(rows []Row) [][]Row {
	var settings [][]Row
	for _, ofSetting := range report.GroupBy(rows, Row.settingID) {
		if !ofSetting[0].IsOmission {
			settings = append(settings, ofSetting)
		}
	}
	return settings
}

// anyTried reports whether any of a setting's values was tried. A value that the installer rejected does not count.
func anyTried(rows []Row) bool {
	for _, row := range rows {
		if row.Outcome != Untried && row.Outcome != Rejected {
			return true
		}
	}
	return false
}

func countTried(settings [][]Row) int {
	count := 0
	for _, rows := range settings {
		if anyTried(rows) {
			count++
		}
	}
	return count
}

// outcomeCountSection returns a table that counts each platform's settings, and the outcomes of their values.
func outcomeCountSection(rows []Row) report.Section {
	if len(rows) == 0 {
		return report.Section{}
	}
	outcomes := []Outcome{Landed, Partial, Ignored, Crashed}
	headings := []string{"platform", "machine pool settings", "other settings"}
	for _, outcome := range outcomes {
		headings = append(headings, outcome.label())
	}
	table := report.Table{headings}
	for _, ofPlatform := range report.GroupBy(rows, func(row Row) string { return row.Platform }) {
		var poolRows, otherRows []Row
		counts := map[Outcome]int{}
		for _, row := range ofPlatform {
			counts[row.Outcome]++
			if scopeOfPlace(row.Place) == ScopePool {
				poolRows = append(poolRows, row)
			} else {
				otherRows = append(otherRows, row)
			}
		}
		cells := []string{ofPlatform[0].Platform, triedOfAll(poolRows), triedOfAll(otherRows)}
		for _, outcome := range outcomes {
			cells = append(cells, strconv.Itoa(counts[outcome]))
		}
		table = append(table, cells)
	}
	return report.Section{Heading: "settings tried, and results for their values", Lines: table.Lines()}
}

func triedOfAll(rows []Row) string {
	settings := groupBySetting(rows)
	return fmt.Sprintf("%d of %d", countTried(settings), len(settings))
}

// untriedRows returns one row for each setting that was not tried.
func untriedRows(rows []Row) []Row {
	var untried []Row
	for _, ofSetting := range groupBySetting(rows) {
		if !anyTried(ofSetting) {
			untried = append(untried, ofSetting[0])
		}
	}
	return untried
}

// untriedSection lists some settings that were not tried, with each reason once for a platform.
func untriedSection(untried []Row) report.Section {
	const (
		maxNames  = 8
		maxLength = 300
	)
	section := report.Section{Heading: "settings not checked: to check one, add an example value for it to the manifestlint config file"}
	for _, alike := range report.GroupBy(untried, Row.platformAndReason) {
		var names []string
		for _, row := range alike {
			names = append(names, row.Setting)
		}
		reason := report.Shorten(alike[0].Reason, maxLength)
		line := fmt.Sprintf("%s: %s: %s", alike[0].Platform, report.Abridge(names, ", ", maxNames), reason)
		section.Lines = append(section.Lines, line)
	}
	return section
}

func (r Row) platformAndReason() [2]string { return [2]string{r.Platform, r.Reason} }

func (r Row) platformAndScope() [2]string {
	return [2]string{r.Platform, string(scopeOfPlace(r.Place))}
}

func (r Row) settingAndValue() [2]string { return [2]string{r.Setting, r.Value} }

// everySettingSection returns a table of all the rows.
func everySettingSection(rows []Row) report.Section {
	const maxValueLength = 30
	if len(rows) == 0 {
		return report.Section{}
	}
	table := report.Table{{"platform", "setting", "set in", "value", "result", "manifests changed"}}
	for _, row := range rows {
		var remarks []string
		for _, layer := range row.Reached {
			remarks = append(remarks, string(layer))
		}
		if row.Reason != "" {
			remarks = append(remarks, "("+report.Shorten(row.Reason, maxReasonLength)+")")
		}
		value := report.Shorten(row.Value, maxValueLength)
		table = append(table, []string{row.Platform, row.Setting, string(row.Place), value, row.Outcome.label(), strings.Join(remarks, " ")})
	}
	const legend = "capi: Cluster API; mapi: Machine API; cpms: ControlPlaneMachineSet; workers: MachineSets; other: all other objects"
	return report.Section{Heading: "result for each setting and value", Lines: append(table.Lines(), legend)}
}

// settingsCharts returns a chart for each scope of each platform.
func settingsCharts(rows []Row) []report.SettingsChart {
	var charts []report.SettingsChart
	for _, ofScope := range report.GroupBy(rows, Row.platformAndScope) {
		first := ofScope[0]
		scope := scopeOfPlace(first.Place)
		places := []Place{first.Place}
		if scope == ScopePool {
			places = poolScopePlaces
		}
		heading := fmt.Sprintf("%s: manifests changed by each %s setting", first.Platform, scopeLabels[scope])
		chart := report.SettingsChart{Heading: heading, Layers: chartLayers}
		for _, place := range places {
			chart.Places = append(chart.Places, string(place))
		}
		for _, ofValue := range report.GroupBy(ofScope, Row.settingAndValue) {
			chart.Rows = append(chart.Rows, chartRow(ofValue, places))
		}
		charts = append(charts, chart)
	}
	return charts
}

// chartRow joins the rows of one value, with a cell for each place. It shows the first reason.
func chartRow(rows []Row, places []Place) report.SettingsRow {
	const maxValueLength = 32
	joined := report.SettingsRow{
		Setting: rows[0].Setting,
		Value:   report.Shorten(rows[0].Value, maxValueLength),
		Cells:   make([]report.SettingsCell, len(places)),
	}
	for _, row := range rows {
		joined.Cells[slices.Index(places, row.Place)] = chartCell(row)
		if joined.Reason == "" {
			joined.Reason = report.Shorten(row.Reason, maxReasonLength)
		}
	}
	return joined
}

func chartCell(row Row) report.SettingsCell {
	cell := report.SettingsCell{Outcome: string(row.Outcome), Label: row.Outcome.label()}
	hasGeneration := row.Outcome == Landed || row.Outcome == Partial || row.Outcome == Ignored
	if !hasGeneration {
		return cell
	}
	for _, layer := range chartLayers {
		cell.Reached = append(cell.Reached, slices.Contains(row.Reached, layer))
	}
	return cell
}
