package report

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

const (
	maxGridRows = 100
	zoneColours = 8 // as page.html defines
)

// A ZoneGrid shows the zone of each master in each generation of a series.
type ZoneGrid struct {
	Masters     []string
	Rows        []ZoneRow
	OmittedRows int
}

// A ZoneRow is one generation. It has a cell for each of the grid's masters.
type ZoneRow struct {
	Name     string
	HasError bool
	Cells    []ZoneCell
}

// A ZoneCell has one zone if the layers agree, and otherwise CAPI's and then MAPI's.
type ZoneCell []Zone

// A Zone is a name with the number of its colour, which is 0 if there is no zone.
type Zone struct {
	Name   string
	Colour int
}

// HasError reports whether any generation of the grid has an error.
func (g ZoneGrid) HasError() bool {
	for _, row := range g.Rows {
		if row.HasError {
			return true
		}
	}
	return false
}

type masterID struct {
	generation string
	name       string
}

// ZoneGrid returns the grid of a series.
func (s *RunFacts) ZoneGrid(series *checker.Series) ZoneGrid {
	hasError := map[string]bool{}
	// A finding decides which cells show a mismatch, since its rule also knows of absent and inferred zones.
	recordedZones := map[masterID]string{}
	for _, f := range s.findingsOf(series.ID) {
		if f.Severity == lint.Error {
			hasError[f.Generation] = true
		}
		if f.RecordedZone != nil {
			recordedZones[masterID{generation: f.Generation, name: f.Subject}] = *f.RecordedZone
		}
	}
	generations := s.generationsOf(series)
	shown := generationsToShow(generations, hasError)
	grid := ZoneGrid{Masters: masterNames(shown), OmittedRows: len(generations) - len(shown)}
	colours := newPalette(shown, recordedZones)
	for _, g := range shown {
		row := ZoneRow{Name: filepath.Base(g.Path), HasError: hasError[g.Path], Cells: make([]ZoneCell, len(grid.Masters))}
		for _, master := range g.ControlPlane {
			cell := ZoneCell{colours.zone(cmp.Or(master.CAPIZone, master.MAPIZone))}
			if recorded, differs := recordedZones[masterID{generation: g.Path, name: master.Name}]; differs {
				cell = ZoneCell{colours.zone(master.CAPIZone), colours.zone(recorded)}
			}
			row.Cells[slices.Index(grid.Masters, master.Name)] = cell
		}
		grid.Rows = append(grid.Rows, row)
	}
	return grid
}

// generationsToShow returns the generations that fit in a grid. If not all do, those with an error come first.
func generationsToShow(generations []checker.GenerationSummary, hasError map[string]bool) []checker.GenerationSummary {
	if len(generations) <= maxGridRows {
		return generations
	}
	var failing, passing []checker.GenerationSummary
	for _, g := range generations {
		if hasError[g.Path] {
			failing = append(failing, g)
		} else {
			passing = append(passing, g)
		}
	}
	return FirstN(append(failing, passing...), maxGridRows)
}

func masterNames(generations []checker.GenerationSummary) []string {
	var names []string
	for _, g := range generations {
		for _, master := range g.ControlPlane {
			names = AppendNew(names, master.Name)
		}
	}
	return names
}

// A palette is the sorted names of the zones, which take the colours in turn.
type palette []string

func newPalette(generations []checker.GenerationSummary, recordedZones map[masterID]string) palette {
	zones := map[string]bool{}
	for _, g := range generations {
		for _, master := range g.ControlPlane {
			recorded := recordedZones[masterID{generation: g.Path, name: master.Name}]
			zones[recorded] = true
			zones[master.CAPIZone] = true
			zones[master.MAPIZone] = true
		}
	}
	delete(zones, "")
	return slices.Sorted(maps.Keys(zones))
}

func (p palette) zone(name string) Zone {
	if name == "" {
		return Zone{Name: "no zone"}
	}
	return Zone{Name: name, Colour: 1 + slices.Index(p, name)%zoneColours}
}
