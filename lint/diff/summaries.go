package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// placementSummaries says where the machines are, so that one cause is one finding however many fields show it.
func placementSummaries(c *cluster.Cluster, m *masker) []entry {
	return []entry{controlPlanePlacement(c), bootstrapPlacement(c, m), workerPlacement(c)}
}

// detailSummaries has the values that stay the same while a placement varies.
func detailSummaries(c *cluster.Cluster) []entry {
	builtZones, _ := masterZones(c)
	mastersByZone := map[string]int{}
	for _, zone := range builtZones {
		mastersByZone[zone]++
	}
	masterSpread := describeSpread(mastersByZone)
	if c.CPMS != nil && len(c.CPMS.Domains) > 0 {
		masterSpread += fmt.Sprintf(", with %d failure domains", len(c.CPMS.Domains))
	}
	zones := slices.Sorted(maps.Keys(mastersByZone))

	workers := 0
	sets := map[string]int{}
	for _, worker := range c.Workers {
		count, _ := worker.Count()
		workers += count
		sets[nameInAnyZone(worker)]++
	}
	return []entry{
		newDetailSummary("control-plane spread", ControlPlanePlacement, masterSpread),
		newDetailSummary("control-plane zones", ControlPlanePlacement, strings.Join(zones, " ")),
		newDetailSummary(workerCount, WorkerPlacement, strconv.Itoa(workers)),
		newDetailSummary("worker spread", WorkerPlacement, describeSpread(workersByZone(c))),
		newDetailSummary(workerSets, WorkerPlacement, listCounts(sets)),
	}
}

// newSummary takes the node at which to report the summary, which may be nil.
func newSummary(name string, r role, text string, at *manifest.Node) entry {
	var position manifest.Position
	if at != nil {
		position = at.Position()
	}
	root := &Tree{line: int32(position.Line), column: int32(position.Column)}
	root.setScalar(manifest.StringType, secret.Plain(cmp.Or(text, "(none)")))
	root.unorderedDigest = root.digest // a comma here does not make a list
	return entry{entryID: entryID{summary: name}, role: r, file: position.File, root: root}
}

func newDetailSummary(name, placement, text string) entry {
	detail := newSummary(name, otherRole, text, nil)
	detail.detailOf = placement
	return detail
}

// masterZones returns each master's zone in Cluster API and in Machine API. One that is in a single layer has that zone in both.
func masterZones(c *cluster.Cluster) (built, recorded []string) {
	for _, master := range c.Masters {
		built = append(built, cmp.Or(cmp.Or(master.CAPI, master.MAPI).Zone.String(), "-"))
		recorded = append(recorded, cmp.Or(cmp.Or(master.MAPI, master.CAPI).Zone.String(), "-"))
	}
	return built, recorded
}

func controlPlanePlacement(c *cluster.Cluster) entry {
	built, recorded := masterZones(c)
	text := strings.Join(built, " ")
	if !slices.Equal(built, recorded) {
		text += fmt.Sprintf(" (Machines say %s)", strings.Join(recorded, " "))
	}
	var at *manifest.Node
	for _, master := range c.Masters {
		at = cmp.Or(at, master.Descriptions()[0].Zone.Node)
	}
	return newSummary(ControlPlanePlacement, controlPlaneRole, text, at)
}

func bootstrapPlacement(c *cluster.Cluster, m *masker) entry {
	bootstrap := c.Bootstrap
	if bootstrap == nil {
		return newSummary(BootstrapPlacement, otherRole, "", nil)
	}
	text := bootstrap.Zone.String()
	if bootstrap.Subnet.Zonal {
		text = strings.TrimSpace(text + " in " + m.mask(bootstrap.Subnet.String()))
	}
	return newSummary(BootstrapPlacement, otherRole, text, bootstrap.Zone.Node)
}

func workerPlacement(c *cluster.Cluster) entry {
	var at *manifest.Node
	for _, worker := range c.Workers {
		at = cmp.Or(at, worker.Replicas, worker.Zone.Node)
	}
	return newSummary(WorkerPlacement, workersRole, listCounts(workersByZone(c)), at)
}

// workersByZone counts the workers in each zone. Those that have none are counted by pool.
func workersByZone(c *cluster.Cluster) map[string]int {
	counts := map[string]int{}
	for _, worker := range c.Workers {
		count, _ := worker.Count()
		counts[cmp.Or(worker.Zone.String(), worker.Pool, worker.Name)] += count
	}
	return counts
}

// nameInAnyZone drops the zone or the number from a set's name: "worker-*".
func nameInAnyZone(set *cluster.Machine) string {
	if set.HasInstallersSetName() {
		return set.Pool + "-*"
	}
	if base, found := strings.CutSuffix(set.Name, set.Zone.String()); found && set.Zone.IsSet() {
		return base + "*"
	}
	return set.Name
}

// listCounts writes "us-east-1a×2 us-east-1b".
func listCounts(counts map[string]int) string {
	var names []string
	for name, count := range counts {
		switch {
		case count == 1:
			names = append(names, name)
		case count > 1:
			names = append(names, name+"×"+strconv.Itoa(count))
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
	default:
		return fmt.Sprintf("%s in %d zones", strings.Join(counts, "+"), len(counts))
	}
}
