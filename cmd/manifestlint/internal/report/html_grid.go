package report

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

const (
	mostRows    = 100
	zoneColours = 8 // as page.html defines
)

// An htmlGrid shows the zone of each master in each generation.
type htmlGrid struct {
	Masters  []string
	Rows     []htmlRow
	RowsLeft int
}

type htmlRow struct {
	Name   string
	Faulty bool
	Cells  []htmlCell
}

// An htmlCell has one zone if the layers agree, and otherwise CAPI's and then MAPI's.
type htmlCell []htmlZone

type htmlZone struct {
	Name   string
	Colour int // 0 if there is no zone
}

type masterOf struct{ generation, name string }

func newGrid(generations []checker.Generation, findings []lint.Finding) htmlGrid {
	faulty := map[string]bool{}
	// A finding decides what is marked, since its rule also knows of absent and inferred zones.
	recorded := map[masterOf]string{}
	for _, f := range findings {
		if f.Severity == lint.Error {
			faulty[f.Generation] = true
		}
		if f.RecordedZone != nil {
			recorded[masterOf{f.Generation, f.Subject}] = *f.RecordedZone
		}
	}
	shown := generationsToShow(generations, faulty)
	grid := htmlGrid{Masters: masterNames(shown), RowsLeft: len(generations) - len(shown)}
	colours := newPalette(shown, recorded)
	for _, g := range shown {
		row := htmlRow{Name: filepath.Base(g.Path), Faulty: faulty[g.Path], Cells: make([]htmlCell, len(grid.Masters))}
		for _, master := range g.ControlPlane {
			cell := htmlCell{colours.paint(cmp.Or(master.CAPIZone, master.MAPIZone))}
			if other, differs := recorded[masterOf{g.Path, master.Name}]; differs {
				cell = htmlCell{colours.paint(master.CAPIZone), colours.paint(other)}
			}
			row.Cells[slices.Index(grid.Masters, master.Name)] = cell
		}
		grid.Rows = append(grid.Rows, row)
	}
	return grid
}

// generationsToShow puts the faulty ones first, if there is no room for all.
func generationsToShow(generations []checker.Generation, faulty map[string]bool) []checker.Generation {
	if len(generations) <= mostRows {
		return generations
	}
	var first, rest []checker.Generation
	for _, g := range generations {
		if faulty[g.Path] {
			first = append(first, g)
		} else {
			rest = append(rest, g)
		}
	}
	return append(first, rest...)[:mostRows]
}

func masterNames(generations []checker.Generation) []string {
	var names []string
	for _, g := range generations {
		for _, master := range g.ControlPlane {
			if !slices.Contains(names, master.Name) {
				names = append(names, master.Name)
			}
		}
	}
	return names
}

// A palette is the sorted names of the zones, which take the colours in turn.
type palette []string

func newPalette(generations []checker.Generation, recorded map[masterOf]string) palette {
	var zones []string
	for _, g := range generations {
		for _, master := range g.ControlPlane {
			zones = append(zones, master.CAPIZone, master.MAPIZone, recorded[masterOf{g.Path, master.Name}])
		}
	}
	zones = slices.DeleteFunc(zones, func(zone string) bool { return zone == "" })
	slices.Sort(zones)
	return slices.Compact(zones)
}

func (p palette) paint(zone string) htmlZone {
	if zone == "" {
		return htmlZone{Name: "no zone"}
	}
	return htmlZone{Name: zone, Colour: 1 + slices.Index(p, zone)%zoneColours}
}
