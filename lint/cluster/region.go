package cluster

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// Regions lists every place that names the cluster's region, the most reliable first.
func (c *Cluster) Regions() []manifest.Value { return c.valuesAt(c.Table.Region) }

// Sites lists every place that names the zone of a cluster that can have only one, and returns the zone that most of them name.
func (c *Cluster) Sites() (places []manifest.Value, common string) {
	places = c.valuesAt(c.Table.Site)
	return places, mostCommon(places)
}

// valuesAt reads the name of a region or a site from each kind of object that has one.
func (c *Cluster) valuesAt(paths platform.RegionPaths) []manifest.Value {
	var nodes []*manifest.Node
	if c.Infrastructure != nil && paths.Infrastructure != "" {
		status := c.Infrastructure.Root.Get("status.platformStatus").Key(c.Table.Key)
		nodes = append(nodes, status.Get(paths.Infrastructure))
	}
	if c.Config != nil && paths.Config != "" {
		nodes = append(nodes, c.Config.Platform().Get(paths.Config))
	}
	for _, infraCluster := range c.infraClusters {
		if paths.InfraCluster != "" {
			nodes = append(nodes, infraCluster.Root.Get(paths.InfraCluster))
		}
	}
	for _, m := range c.MachinesAndTemplate() {
		if !m.IsCAPI() && m.IsReadable() && paths.MAPI != "" {
			nodes = append(nodes, m.Spec.Get(paths.MAPI))
		}
	}

	var values []manifest.Value
	for _, node := range nodes {
		if value := manifest.ValueOf(node); value.IsGiven() {
			value.Text = value.Text.Map(normalizeRegion)
			values = append(values, value)
		}
	}
	return values
}

// normalizeRegion allows for Azure, which takes "East US" for eastus.
func normalizeRegion(name string) string { return strings.ToLower(strings.ReplaceAll(name, " ", "")) }

// mostCommon returns the text that most values have, so that one odd edit is what gets blamed. The earliest wins a tie.
func mostCommon(values []manifest.Value) string {
	votes := map[string]int{}
	for _, value := range values {
		if value.IsSet() {
			votes[value.String()]++
		}
	}
	best := ""
	for _, value := range values {
		if votes[value.String()] > votes[best] {
			best = value.String()
		}
	}
	return best
}

// ZoneFitsRegion reports whether a machine's zone can be one of the cluster's region, and whether that can be told.
func (c *Cluster) ZoneFitsRegion(m *Machine) (fits, known bool) {
	if !m.StatedZone.IsSet() || c.subnetContradictsZone(m) {
		return false, false
	}
	switch {
	case c.Table.Zoning == platform.ZonesRequired && c.Region != "":
		// A zone of europe-west10 is not one of europe-west1.
		rest, hasRegion := strings.CutPrefix(m.StatedZone.String(), c.Region)
		continuesNumber := strings.TrimLeft(rest, "0123456789") != rest
		return hasRegion && !continuesNumber, true
	case c.Table.Zoning == platform.ZonesByRegion && m.Master == nil && m != c.Bootstrap && len(c.Masters) > 0:
		// The installer gives the masters zones wherever the region has any.
		if c.anyMasterHasZone() {
			return true, true
		}
		return false, !c.configNamesZones(m.Pool)
	default:
		return false, false
	}
}

// subnetContradictsZone reports whether a machine's subnet is in another zone, or is not one of the cluster's.
// The subnet rules report that, and it is then the cause.
func (c *Cluster) subnetContradictsZone(m *Machine) bool {
	if m.Subnet.Zone != "" {
		return m.Subnet.Zone != m.StatedZone.String()
	}
	return c.OwnSubnets() != nil && m.Subnet.IsSet() && !m.Subnet.ByID
}

func (c *Cluster) anyMasterHasZone() bool {
	for _, master := range c.Masters {
		for _, m := range master.Descriptions() {
			if m.Zone.IsGiven() {
				return true
			}
		}
	}
	return false
}
