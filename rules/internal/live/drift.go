// Package live holds the rule on a running cluster.
package live

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/drift"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/cpms"
	"github.com/manifestlint/manifestlint/rules/internal/driftreport"
)

// Drift is the rule live-drift.
var Drift = lint.Rule{
	ID:       "live-drift",
	Severity: lint.Error,
	Summary: "a running machine's zone, region or instance type differs from its spec, or its spec differs from the install " +
		"manifests",
	Why: "A replacement is created from the spec, not from the running instance. A replacement master can then end up in the same " +
		"zone as another etcd member, and an outage of that zone loses quorum.",
	Fix: "Change the Machine's spec to match the running instance, or replace the machine.",
	Notes: "The spec is compared with the zone, region and instance-type labels and the providerID of the Machine and of its " +
		"Node. The finding is only a warning for a worker, and for an instance type that only the Node contradicts, because a Node " +
		"keeps its label when the instance is resized. Labels are not compared on Nutanix, where they refer to Prism clusters. If you " +
		"also pass the install directory, each master's provider spec is compared with the manifest that has the same index, ignoring " +
		"the boot image, the user data and Machine API's defaults. A difference there is only a warning if the master has been " +
		"replaced since the install. If a dump of the control plane shows no master's zone, the exit code is 2.",
	On:    input.Manifests,
	Check: checkDrift,
}

func checkDrift(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		instances := drift.Instances(c)
		for _, instance := range instances {
			checkInstance(p, c, instance, instances)
		}
		compareWithManifests(p, c)
	}
	// Only standalone files can be a dump that was taken to find out where the masters run.
	if g.Kind == input.Standalone {
		checkMastersWereSeen(p, g)
	}
}

const zonesFix = "Set the ControlPlaneMachineSet's strategy to OnDelete, so that no master is replaced automatically. Then set each " +
	"master Machine's zone and subnet to where it actually runs, and list those zones as the ControlPlaneMachineSet's failure domains."

// checkInstance reports each setting in which a running machine contradicts its own spec.
func checkInstance(p *lint.Pass, c *cluster.Cluster, instance *drift.Instance, all []*drift.Instance) {
	differences := driftreport.Differences(p, instance.Comparison)
	for i, d := range differences {
		if i > 0 && differences[i-1].Name == d.Name {
			continue // it is a part of the previous finding
		}
		finding := contradiction(instance, differences[i:])
		mayBeResized := d.Name == "instance type" && sourceOf(d) == itsNode
		switch {
		case d.Name == "providerID":
			finding.Severity = lint.Warning
			finding.Predicate = fmt.Sprintf("its Node has providerID %q, but its spec says %q", d.Have, d.Want)
		case instance.Master == nil || mayBeResized:
			finding.Severity = lint.Warning
		case d.Name == "zone":
			finding.Predicate += "; " + effectOfReplacing(c, instance, all)
			finding.Fix = zonesFix
			finding.Table = zoneTable(all)
		}
		p.Report(finding)
	}
}

// contradiction returns one finding for the first difference, and those after it that have its name.
func contradiction(instance *drift.Instance, differences []drift.Difference) lint.Finding {
	first := differences[0]
	f := lint.Finding{Subject: instance.Name, Location: lint.At(first.Want.Value)}
	var sources []string
	for _, d := range differences {
		if d.Name != first.Name {
			break
		}
		f.Related = append(f.Related, lint.Related{Location: lint.At(d.Have.Value), Message: "the actual value, in " + sourceOf(d)})
		if d.Have.Text.Equal(first.Have.Text) {
			sources = append(sources, sourceOf(d))
		}
	}
	by := strings.Join(slices.Compact(sources), " and ")
	inSpec := "does not set one"
	if !first.Want.Text.IsEmpty() {
		inSpec = fmt.Sprintf("says %q", first.Want)
	}
	f.Predicate = fmt.Sprintf("its actual %s is %q (according to %s), but its spec %s", first.Name, first.Have, by, inSpec)
	return f
}

const itsNode = "its Node"

// sourceOf names what shows the real value in a difference.
func sourceOf(d drift.Difference) string {
	switch {
	case manifest.IdentityOf(d.Have.Node).Kind == "Node":
		return itsNode
	case d.Have.Node.Name() == "providerID":
		return "its providerID"
	}
	return "its label"
}

// effectOfReplacing says what replacing this master alone would do to etcd.
func effectOfReplacing(c *cluster.Cluster, instance *drift.Instance, all []*drift.Instance) string {
	target := cpms.ZoneOfReplacement(c, instance.Master)
	if !target.IsSet() {
		return "a replacement could be created in any zone"
	}

	index := instance.Master.Index
	located := map[int]bool{index: true}
	var neighbours []string
	for _, other := range all {
		if other == instance || other.Master == nil || !other.RealZone.IsSet() {
			continue
		}
		if index >= 0 && other.Master.Index == index {
			continue // one of the two is replacing the other
		}
		located[other.Master.Index] = true
		if other.RealZone.Text.Equal(target.Text) {
			neighbours = append(neighbours, other.Name)
		}
	}

	switch {
	case len(neighbours) > 0:
		return fmt.Sprintf("replacing it would put two etcd members in zone %q, which already has %s", target, strings.Join(neighbours, " and "))
	case len(located) < memberCount(c):
		return fmt.Sprintf("a replacement would be created in zone %q, and the input does not show every other master's zone", target)
	default:
		return fmt.Sprintf("a replacement would be the only master in zone %q", target)
	}
}

// memberCount returns how many masters the cluster has, which a dump need not show.
func memberCount(c *cluster.Cluster) int {
	const usual = 3
	if c.CPMS == nil {
		return usual
	}
	replicas, _ := c.CPMS.Object.Root.Get("spec.replicas").Int()
	return cmp.Or(replicas, usual)
}

// zoneTable returns a table of where each master runs, and where its spec says.
func zoneTable(all []*drift.Instance) [][]string {
	table := [][]string{{"", "runs in", "spec says"}}
	for _, instance := range all {
		if instance.Master == nil {
			continue
		}
		row := []string{instance.Name, cmp.Or(instance.RealZone.String(), "unknown"), cmp.Or(instance.Zone.String(), "none")}
		if !instance.RealZone.Text.Equal(instance.Zone.Text) {
			row = append(row, "differs")
		}
		table = append(table, row)
	}
	return table
}
