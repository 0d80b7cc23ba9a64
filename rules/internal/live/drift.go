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
	"github.com/manifestlint/manifestlint/rules/internal/compared"
	"github.com/manifestlint/manifestlint/rules/internal/cpms"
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
		"This is a warning for a worker, and for a type that only the Node contradicts, since a Node keeps its label when an instance is resized. " +
		"Nutanix's labels name Prism clusters, so they are not compared. With the install directory, each master's provider spec is " +
		"also held against that of the manifest with its index, less the boot image, the user data and Machine API's defaults. " +
		"That is a warning for a master that has been replaced since. A dump of a control plane that shows no master's zone gives exit 2.",
	On: input.Manifests,
	Check: func(p *lint.Pass, g *cluster.Generation) {
		for _, c := range g.Clusters {
			instances := drift.Instances(c)
			for _, in := range instances {
				checkInstance(p, c, in, instances)
			}
			checkManifests(p, c)
		}
		if !g.Kind.IsGeneration() {
			checkMastersWereSeen(p, g)
		}
	},
}

const mendTheZones = "Set the ControlPlaneMachineSet's strategy to OnDelete, so that no master is replaced unasked. Then make each master " +
	"Machine's zone and subnet say where it really is, and list those zones as the set's failure domains."

func checkInstance(p *lint.Pass, c *cluster.Cluster, in *drift.Instance, all []*drift.Instance) {
	differences := compared.Differences(p, in.Comparison)
	for i, d := range differences {
		if i > 0 && differences[i-1].Name == d.Name {
			continue
		}
		f := contradiction(in, differences[i:])
		switch {
		case d.Name == "providerID":
			f.Severity, f.Predicate = lint.Warning, fmt.Sprintf("its Node is the instance %s, but its spec says %s", d.Have.String(), d.Want.String())
		case in.Master == nil || d.Name == "instance type" && witnessOf(d) == itsNode:
			f.Severity = lint.Warning
		case d.Name == "zone":
			f.Predicate += "; " + afterReplacing(c, in, all)
			f.Fix, f.Table = mendTheZones, zoneTable(all)
		}
		p.Report(f)
	}
}

// contradiction is one finding for the first difference, and those after it that have its name.
func contradiction(in *drift.Instance, differences []drift.Difference) lint.Finding {
	first := differences[0]
	f := lint.Finding{Subject: in.Name, Location: lint.At(first.Want.Value)}
	var witnesses []string
	for _, d := range differences {
		if d.Name != first.Name {
			break
		}
		f.Related = append(f.Related, lint.Related{Location: lint.At(d.Have.Value), Message: witnessOf(d)})
		if d.Have.Text.Equal(first.Have.Text) {
			witnesses = append(witnesses, witnessOf(d))
		}
	}
	by := strings.Join(slices.Compact(witnesses), " and ")
	f.Predicate = fmt.Sprintf("its %s is %s by %s, but its spec says %s", first.Name, first.Have.String(), by, cmp.Or(first.Want.String(), "none"))
	return f
}

const itsNode = "its Node"

func witnessOf(d drift.Difference) string {
	switch {
	case manifest.IdentityOf(d.Have.Node).Kind == "Node":
		return itsNode
	case d.Have.Node.Name() == "providerID":
		return "its providerID"
	}
	return "its label"
}

// afterReplacing says what replacing this master alone would do to etcd.
func afterReplacing(c *cluster.Cluster, in *drift.Instance, all []*drift.Instance) string {
	target := cpms.ZoneOfReplacement(c, in.Master)
	if !target.IsSet() {
		return "a replacement could land in any zone"
	}
	var neighbours []string
	placed := map[int]bool{in.Master.Index: true}
	for _, other := range all {
		if other.Master == nil || other == in || other.Master.Index == in.Master.Index && in.Master.Index >= 0 || !other.RealZone.IsSet() {
			continue
		}
		placed[other.Master.Index] = true
		if other.RealZone.Text.Equal(target.Text) {
			neighbours = append(neighbours, other.Name)
		}
	}
	switch {
	case len(neighbours) > 0:
		return fmt.Sprintf("replacing it would put two etcd members in one zone, %s, which has %s", target.String(), strings.Join(neighbours, " and "))
	case len(placed) < memberCount(c):
		return fmt.Sprintf("a replacement would go to zone %s, and the input does not say where all the other masters are", target.String())
	}
	return fmt.Sprintf("a replacement would have zone %s to itself", target.String())
}

// memberCount is how many masters the cluster has, which a dump need not show.
func memberCount(c *cluster.Cluster) int {
	const usual = 3
	if c.CPMS == nil {
		return usual
	}
	replicas, _ := c.CPMS.Object.Root.Get("spec.replicas").Int()
	return cmp.Or(replicas, usual)
}

func zoneTable(all []*drift.Instance) [][]string {
	table := [][]string{{"", "runs in", "spec"}}
	for _, in := range all {
		if in.Master == nil {
			continue
		}
		row := []string{in.Name, cmp.Or(in.RealZone.String(), "unknown"), cmp.Or(in.Zone.String(), "none")}
		if !in.RealZone.Text.Equal(in.Zone.Text) {
			row = append(row, "differs")
		}
		table = append(table, row)
	}
	return table
}

func checkManifests(p *lint.Pass, c *cluster.Cluster) {
	running, hasDump := drift.DumpedMasters(c)
	if !hasDump {
		return
	}
	if len(running) == 0 {
		p.Skip("the live masters are of another cluster than the install directory, so they were not compared")
		return
	}
	for _, installed := range c.MAPIMasters() {
		if !slices.ContainsFunc(running, func(in *drift.Instance) bool { return in.Master.Index == installed.Index }) {
			p.Skip("a master of the install directory is not among the live ones")
		}
	}
	for _, in := range running {
		at := slices.IndexFunc(c.MAPIMasters(), func(m *cluster.Master) bool { return m.Index == in.Master.Index })
		if at < 0 {
			p.Skip("a live master has no Machine in the install directory")
			continue
		}
		installed := c.MAPIMasters()[at]
		for _, d := range compared.Differences(p, in.FromManifests(installed)) {
			f := lint.Finding{
				Subject:   in.Name,
				Predicate: fmt.Sprintf("%s: the live Machine %s, but its manifest %s", d.Name, compared.Says(d.Have), compared.Says(d.Want)),
				Location:  lint.At(d.Have.Value),
				Related:   []lint.Related{{Location: lint.At(d.Want.Value), Message: "the manifest's value"}},
				Fix:       "If the cluster was changed on purpose, make the same change in the manifests that you keep. Otherwise undo it.",
			}
			if in.Name != installed.Name {
				f.Severity = lint.Warning
			}
			p.Report(f)
		}
	}
}
