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
	Summary:  "a master is created in one zone, but its Machine says another",
	Why: "The installer creates each master from its Cluster API manifests, but a replacement is created from the Machine API " +
		"ones. The replacement can end up in the same zone as another etcd member, and an outage of that zone then loses quorum.",
	Fix: "Give each master the same zone in cluster-api/machines/ and in openshift/. If you did not edit these files, list the " +
		"control plane's zones in the install-config and generate the manifests again.",
	FixInRound: "This is an installer bug, like OCPBUGS-69923: pkg/asset/machines/clusterapi.go and master.go must choose the " +
		"same zones in the same order. As a workaround, list the control plane's zones in the install-config.",
	Notes: "Masters are matched by name, so the same zones in a different order are an error. So is a zone that only one layer " +
		"sets. If the input has no master Machines, the failure domains of the ControlPlaneMachineSet are assigned to the masters in " +
		"turn, as the installer does, and the finding is marked as inferred.",
	AppliesTo: hasZonesInCAPI,
	On:        input.Manifests,
	Check:     checkMasterZones,
}

func hasZonesInCAPI(c *cluster.Cluster) bool {
	return c.HasZones() && c.PlatformHas(cluster.ClusterAPI)
}

func checkMasterZones(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		if g.Input.LacksClusterAPIDir && c.HasZones() && c.PlatformHas(cluster.ClusterAPI) && len(c.MAPIMasters()) > 0 && !g.Target.IsOld() {
			p.Skip("bootstrap.ign does not say where the masters are created; check it with the cluster-api/ directory beside it, or check the state file")
		} else if c.HasZones() {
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
			p.Skip("there are no master Machines and no ControlPlaneMachineSet to compare the Cluster API masters with")
		}
		return
	}

	// These are made for the first finding, and shared by the others.
	var table [][]string
	crowding := ""
	for _, master := range c.Masters {
		lacksMAPI := hasMAPI && master.MAPI == nil
		if master.CAPI == nil || lacksMAPI {
			p.Skip("a master is missing from either Cluster API or Machine API")
			continue
		}
		built := master.CAPI.Zone
		recorded := recordedZone(c, master)
		if !p.Known(built, recorded) {
			continue
		}
		switch {
		case built.Text.IsEmpty() && recorded.Text.IsEmpty() && c.NeedsZones():
			p.Skip("a master has no zone in Cluster API or in Machine API")
		case built.Text.Equal(recorded.Text):
			p.Checked()
		default:
			if table == nil {
				table = zoneTable(c)
				crowding = describeCrowding(c)
			}
			finding := zoneFinding(master, recorded, table)
			finding.Message += crowding
			p.Report(finding)
		}
	}
}

// describeCrowding returns the end of a message if the masters are created in fewer zones than their Machines say, and otherwise "".
// That is worse than another order, even where fewer masters differ. It quotes the zones, so that a baseline tells the two apart.
func describeCrowding(c *cluster.Cluster) string {
	const mostMasters = 5
	var built []string
	builtZones := map[string]bool{}
	recordedZones := map[string]bool{}
	for _, master := range c.Masters {
		if !master.IsPaired() || !master.CAPI.Zone.IsSet() || !master.MAPI.Zone.IsSet() {
			return ""
		}
		built = append(built, master.CAPI.Zone.String())
		builtZones[master.CAPI.Zone.String()] = true
		recordedZones[master.MAPI.Zone.String()] = true
	}
	if len(builtZones) >= len(recordedZones) || len(built) > mostMasters {
		return ""
	}
	return fmt.Sprintf("; that puts the masters in fewer zones, %q", strings.Join(built, ", "))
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
		return manifest.Value{Unknown: "a master's name does not end in a number, so it cannot be matched to a failure domain"}
	}
	return c.CPMS.DomainAt(master).Zone
}

func zoneFinding(master *cluster.Master, recorded manifest.Value, table [][]string) lint.Finding {
	source := "its Machine says"
	related := "the zone in Machine API"
	if master.MAPI == nil {
		source = "the ControlPlaneMachineSet implies"
		related = "the zone in the ControlPlaneMachineSet"
	}
	actual := "without a zone"
	if !master.CAPI.Zone.Text.IsEmpty() {
		actual = fmt.Sprintf("in zone %q", master.CAPI.Zone)
	}
	expected := "no zone"
	if !recorded.Text.IsEmpty() {
		expected = fmt.Sprintf("zone %q", recorded)
	}
	return lint.Finding{
		Subject:      master.Name,
		Message:      fmt.Sprintf("%s is created %s, but %s %s", master.Name, actual, source, expected),
		Location:     lint.At(master.CAPI.Zone),
		Related:      []lint.Related{{Location: lint.At(recorded), Message: related}},
		Inferred:     master.MAPI == nil,
		Table:        table,
		RecordedZone: new(recorded.String()),
	}
}

// zoneTable returns a table of each master's zone in both layers.
func zoneTable(c *cluster.Cluster) [][]string {
	table := [][]string{{"", "Cluster API", "Machine API"}}
	if len(c.MAPIMasters()) == 0 {
		table[0][2] = "Machine API (inferred)"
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
		table = append(table, []string{"ControlPlaneMachineSet failure domains: " + strings.Join(zones, " ")})
	}
	return table
}

func zoneCell(zone manifest.Value) string {
	if !zone.IsKnown() {
		return "unknown"
	}
	return cmp.Or(zone.String(), "none")
}
