package snapshot

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint/diff"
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

// newDetailFact makes a fact that stays the same while a placement varies.
func newDetailFact(name, placement, text string) diff.Object {
	fact := newFact(name, diff.Other, text, nil)
	fact.DetailOf = placement
	return fact
}

func (g *Generation) machinesOf(part Part) []Machine {
	return slices.DeleteFunc(slices.Clone(g.Machines), func(m Machine) bool { return m.Part != part })
}

// masterZones gives each master's zone in the two layers. One that is in a single layer has that zone in both.
func (g *Generation) masterZones() (built, recorded []string, first *manifest.Node) {
	masters := g.machinesOf(Master)
	for i, m := range masters {
		zone := cmp.Or(m.Zone.String(), "-")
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
	byZone := map[string]int{}
	for _, zone := range built {
		byZone[zone]++
	}
	spread := describeSpread(byZone)
	if len(g.FailureDomains) > 0 {
		spread += fmt.Sprintf(", with %d failure domains", len(g.FailureDomains))
	}
	return []diff.Object{
		newFact(diff.ControlPlanePlacement, diff.ControlPlane, placement, at),
		newDetailFact("control-plane spread", diff.ControlPlanePlacement, spread),
		newDetailFact("control-plane zones", diff.ControlPlanePlacement, strings.Join(slices.Sorted(maps.Keys(byZone)), " ")),
	}
}

func (g *Generation) bootstrapFacts(masker *diff.Masker) []diff.Object {
	var placement string
	var at *manifest.Node
	for _, m := range g.machinesOf(Bootstrap) {
		placement, at = m.Zone.String(), m.Zone.Node
		if m.SubnetIsZonal {
			placement = strings.TrimSpace(placement + " in " + masker.Text(m.Subnet))
		}
	}
	return []diff.Object{newFact(diff.BootstrapPlacement, diff.Other, placement, at)}
}

func (g *Generation) workerFacts() []diff.Object {
	byZone, sets, total := map[string]int{}, map[string]int{}, 0
	var at *manifest.Node
	for _, m := range g.machinesOf(Worker) {
		byZone[cmp.Or(m.Zone.String(), m.Pool, m.Name)] += m.Count
		sets[m.nameInAnyZone()]++
		total += m.Count
		at = cmp.Or(at, m.Replicas, m.Zone.Node)
	}
	return []diff.Object{
		newFact(diff.WorkerPlacement, diff.Workers, listCounts(byZone), at),
		newDetailFact(diff.WorkerCount, diff.WorkerPlacement, strconv.Itoa(total)),
		newDetailFact("worker spread", diff.WorkerPlacement, describeSpread(byZone)),
		newDetailFact(diff.WorkerSets, diff.WorkerPlacement, listCounts(sets)),
	}
}

// nameInAnyZone drops the zone or the number from a set's name: "worker-*".
func (m Machine) nameInAnyZone() string {
	if m.IsInstallersSet {
		return m.Pool + "-*"
	}
	if base, found := strings.CutSuffix(m.Name, m.Zone.String()); found && m.Zone.IsSet() {
		return base + "*"
	}
	return m.Name
}

// listCounts writes "us-east-1a×2 us-east-1b".
func listCounts(counts map[string]int) string {
	var names []string
	for name, count := range counts {
		if count > 1 {
			name += "×" + strconv.Itoa(count)
		}
		if count > 0 {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

// describeSpread leaves out which zone has how many: "2+1 in 2 zones".
func describeSpread(byZone map[string]int) string {
	var counts []string
	for _, count := range slices.Backward(slices.Sorted(maps.Values(byZone))) {
		if count > 0 {
			counts = append(counts, strconv.Itoa(count))
		}
	}
	switch len(counts) {
	case 0:
		return ""
	case 1:
		return counts[0] + " in one zone"
	}
	return fmt.Sprintf("%s in %d zones", strings.Join(counts, "+"), len(counts))
}
