// Package zones holds the rules on the region, zone and subnet of each machine.
package zones

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Mismatch is the rule zone-mismatch.
var Mismatch = lint.Rule{
	ID:       "zone-mismatch",
	Severity: lint.Error,
	Fixable:  true,
	Summary:  "a master is built in one zone, and its Machine records another",
	Why: "Cluster API builds the instance, and Machine API only adopts it. A replaced master follows its Machine, " +
		"and can land beside another etcd member, so that one zone's outage loses quorum.",
	Notes: "Masters are paired by name, so the same zones in another order are a fault, as is a zone in one layer only. " +
		"With no Machine API masters, failure domain i mod k stands in for master i, and the finding is marked as inferred.",
	Fix: "Give each master the same zone in cluster-api/machines/ and in openshift/. If the installer wrote this, " +
		"name the control plane's zones in the install-config, or use a fixed installer, and generate again.",
	AppliesTo: hasZonesInCAPI,
	On:        input.Manifests,
	Check:     checkMasterZones,
}

func hasZonesInCAPI(c *cluster.Cluster) bool {
	return c.HasZones() && c.PlatformHas(cluster.ClusterAPI)
}

func checkMasterZones(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		if c.HasZones() {
			compareZones(p, c, g.Extent)
		}
	}
}

func compareZones(p *lint.Pass, c *cluster.Cluster, extent cluster.Extent) {
	if c.Unsupported != "" && len(c.Masters) > 0 {
		p.Skip(c.Unsupported)
		return
	}
	if !c.HasCAPIMasters() {
		return
	}
	hasMAPI := len(c.MAPIMasters()) > 0
	if !hasMAPI && c.CPMS == nil {
		// In a whole generation, this is a user-provisioned install.
		if extent <= cluster.NoManifestsDir {
			p.Skip("the Cluster API masters have no Machines and no ControlPlaneMachineSet to be compared with")
		}
		return
	}

	var table [][]string // made for the first finding, and shared by the others
	for _, master := range c.Masters {
		lacksMAPI := hasMAPI && master.MAPI == nil
		if master.CAPI == nil || lacksMAPI {
			p.Skip("a master is in only one of Cluster API and Machine API")
			continue
		}
		built := master.CAPI.Zone
		recorded := recordedZone(c, master)
		if !p.Known(built, recorded) {
			continue
		}
		switch {
		case built.Text.IsEmpty() && recorded.Text.IsEmpty() && c.NeedsZones():
			p.Skip("a master has no zone in either layer")
		case built.Text.Equal(recorded.Text):
			p.Checked()
		default:
			if table == nil {
				table = zoneTable(c)
			}
			p.Report(zoneFinding(master, recorded, table))
		}
	}
}

// recordedZone returns the zone that a master's Machine says. If no master has a Machine, it infers that from the CPMS.
func recordedZone(c *cluster.Cluster, master *cluster.Master) manifest.Value {
	switch {
	case master.MAPI != nil:
		return master.MAPI.Zone
	case c.CPMS == nil || len(c.MAPIMasters()) > 0:
		return manifest.Value{Unknown: "absent"}
	case c.CPMS.Unreadable != "":
		return manifest.Value{Unknown: c.CPMS.Unreadable}
	case len(c.CPMS.Domains) == 0:
		return c.CPMS.Template.Zone
	case master.Index < 0:
		return manifest.Value{Unknown: "a master's name ends in no index, so no failure domain can stand in for it"}
	}
	return c.CPMS.DomainAt(master).Zone
}

func zoneFinding(master *cluster.Master, recorded manifest.Value, table [][]string) lint.Finding {
	source := "its Machine says"
	related := "the Machine API zone"
	if master.MAPI == nil {
		source = "with no Machine to ask, the ControlPlaneMachineSet implies"
		related = "the inferred Machine API zone"
	}
	return lint.Finding{
		Subject: master.Name,
		Message: fmt.Sprintf("%s is built in %s, but %s %s",
			master.Name, cmp.Or(master.CAPI.Zone.String(), "no set zone"), source, cmp.Or(recorded.String(), "no zone")),
		Location:     lint.At(master.CAPI.Zone),
		Related:      []lint.Related{{Location: lint.At(recorded), Message: related}},
		Inferred:     master.MAPI == nil,
		Table:        table,
		RecordedZone: new(recorded.String()),
	}
}

// zoneTable returns a table of each master's zone in both layers.
func zoneTable(c *cluster.Cluster) [][]string {
	table := [][]string{{"", "CAPI", "MAPI"}}
	if len(c.MAPIMasters()) == 0 {
		table[0][2] = "MAPI (inferred)"
	}
	for _, master := range c.Masters {
		if master.CAPI == nil {
			continue
		}
		built := master.CAPI.Zone
		recorded := recordedZone(c, master)
		row := []string{master.Name, zoneCell(built), zoneCell(recorded)}
		if built.IsKnown() && recorded.IsKnown() && !built.Text.Equal(recorded.Text) {
			row = append(row, "differs")
		}
		table = append(table, row)
	}
	if c.CPMS != nil && len(c.CPMS.Domains) > 0 {
		var zones []string
		for _, domain := range c.CPMS.Domains {
			zones = append(zones, zoneCell(domain.Zone))
		}
		table = append(table, []string{"CPMS failure domains: " + strings.Join(zones, " ")})
	}
	return table
}

func zoneCell(zone manifest.Value) string {
	if !zone.IsKnown() {
		return "unknown"
	}
	return cmp.Or(zone.String(), "none")
}
