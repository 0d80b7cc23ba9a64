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
	Summary:  "a running machine is not where, or not what, its spec or its manifests say",
	Why: "A replacement is built from the spec, and not from the instance that it replaces. A master can then land beside " +
		"another etcd member, so that one zone's outage loses quorum.",
	Fix: "Make the Machine's spec say what the instance really is, or replace the machine.",
	Notes: "The spec is held against the Machine's zone, region and instance-type labels, its providerID, and those of its Node. " +
		"This is a warning for a worker, and for a type that only the Node contradicts, since a Node keeps its label when an " +
		"instance is resized. Nutanix's labels name Prism clusters, so they are not compared. With the install directory, each " +
		"master's provider spec is also held against that of the manifest with its index, less the boot image, the user data " +
		"and Machine API's defaults. That is a warning for a master that has been replaced since. A dump of a control plane " +
		"that shows no master's zone gives exit 2.",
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

const zonesFix = "Set the ControlPlaneMachineSet's strategy to OnDelete, so that no master is replaced unasked. Then make each master " +
	"Machine's zone and subnet say where it really is, and list those zones as the set's failure domains."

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
			finding.Predicate = fmt.Sprintf("its Node is the instance %s, but its spec says %s", d.Have, d.Want)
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
		f.Related = append(f.Related, lint.Related{Location: lint.At(d.Have.Value), Message: sourceOf(d)})
		if d.Have.Text.Equal(first.Have.Text) {
			sources = append(sources, sourceOf(d))
		}
	}
	by := strings.Join(slices.Compact(sources), " and ")
	f.Predicate = fmt.Sprintf("its %s is %s by %s, but its spec says %s", first.Name, first.Have, by, cmp.Or(first.Want.String(), "none"))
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
		return "a replacement could land in any zone"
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
		return fmt.Sprintf("replacing it would put two etcd members in one zone, %s, which has %s", target, strings.Join(neighbours, " and "))
	case len(located) < memberCount(c):
		return fmt.Sprintf("a replacement would go to zone %s, and the input does not say where all the other masters are", target)
	default:
		return fmt.Sprintf("a replacement would have zone %s to itself", target)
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
	table := [][]string{{"", "runs in", "spec"}}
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
