package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint/internal/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// facts sums up where the machines stand, so that one cause is one finding however many fields show it.
func (g *Generation) facts(masker *diff.Masker) []diff.Object {
	return slices.Concat(g.controlPlaneFacts(), g.bootstrapFacts(masker), g.workerFacts())
}

// newFact places a fact at a node, which may be nil.
func newFact(name string, role diff.Role, text string, at *manifest.Node) diff.Object {
	var position manifest.Position
	if at != nil {
		position = at.Position()
	}
	return diff.Object{Fact: name, Role: role, File: position.File, Root: diff.Fact(cmp.Or(text, "(none)"), position)}
}

func (g *Generation) machinesOf(part Part) []Machine {
	return slices.DeleteFunc(slices.Clone(g.Machines), func(m Machine) bool { return m.Part != part })
}

// masterZones gives each master's zone in the two layers. One that is in a single layer has that zone in both.
func (g *Generation) masterZones() (built, recorded []string, first *manifest.Node) {
	masters := g.machinesOf(Master)
	for i, m := range masters {
		zone := cmp.Or(m.Zone.Text, "-")
		if i > 0 && m.Name == masters[i-1].Name { // a master's MAPI form follows its CAPI form
			recorded[len(recorded)-1] = zone
			continue
		}
		built = append(built, zone)
		recorded = append(recorded, zone)
		first = cmp.Or(first, m.Zone.Node)
	}
	return built, recorded, first
}

func (g *Generation) controlPlaneFacts() []diff.Object {
	built, recorded, at := g.masterZones()
	placement := strings.Join(built, " ")
	if !slices.Equal(built, recorded) {
		placement += fmt.Sprintf(" (Machines say %s)", strings.Join(recorded, " "))
	}
	return []diff.Object{newFact(diff.ControlPlanePlacement, diff.ControlPlane, placement, at)}
}

func (g *Generation) bootstrapFacts(masker *diff.Masker) []diff.Object {
	var placement string
	var at *manifest.Node
	for _, m := range g.machinesOf(Bootstrap) {
		placement, at = m.Zone.Text, m.Zone.Node
		if m.SubnetIsZonal {
			placement = strings.TrimSpace(placement + " in " + masker.Text(m.Subnet))
		}
	}
	return []diff.Object{newFact(diff.BootstrapPlacement, diff.Other, placement, at)}
}

func (g *Generation) workerFacts() []diff.Object {
	byZone, total := map[string]int{}, 0
	var at *manifest.Node
	for _, m := range g.machinesOf(Worker) {
		byZone[cmp.Or(m.Zone.Text, m.Pool, m.Name)] += m.Count
		total += m.Count
		at = cmp.Or(at, m.Replicas, m.Zone.Node)
	}
	return []diff.Object{
		newFact(diff.WorkerPlacement, diff.Workers, listZones(byZone), at),
		newFact(diff.WorkerCount, diff.Workers, strconv.Itoa(total), at),
	}
}

// listZones writes "us-east-1a×2 us-east-1b".
func listZones(counts map[string]int) string {
	var zones []string
	for zone, count := range counts {
		if count > 1 {
			zone += "×" + strconv.Itoa(count)
		}
		if count > 0 {
			zones = append(zones, zone)
		}
	}
	slices.Sort(zones)
	return strings.Join(zones, " ")
}
