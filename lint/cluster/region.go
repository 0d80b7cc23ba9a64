package cluster

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// Regions lists every place that names the cluster's region, the most telling first.
func (c *Cluster) Regions() []manifest.Value { return c.placesNaming(c.table.Region) }

// Sites lists every place that names the zone of a cluster that stands in only one, and the zone that most of them name.
func (c *Cluster) Sites() (places []manifest.Value, common string) {
	places = c.placesNaming(c.table.Site)
	return places, commonest(places)
}

func (c *Cluster) placesNaming(paths platform.RegionPaths) []manifest.Value {
	var regions []manifest.Value
	add := func(region manifest.Value) {
		if region.IsGiven() {
			// Azure takes "East US" for eastus.
			region.Text = secret.Plain(strings.ToLower(strings.ReplaceAll(region.String(), " ", "")))
			regions = append(regions, region)
		}
	}
	if c.infrastructure != nil && paths.Infrastructure != "" {
		add(manifest.ValueOf(c.infrastructure.Root.Get("status.platformStatus").Key(c.table.Key).Get(paths.Infrastructure)))
	}
	if c.Config != nil && paths.Config != "" {
		add(manifest.ValueOf(c.Config.Platform().Get(paths.Config)))
	}
	for _, infraCluster := range c.infraClusters {
		if paths.InfraCluster != "" {
			add(manifest.ValueOf(infraCluster.Root.Get(paths.InfraCluster)))
		}
	}
	for _, m := range c.machinesAndTemplate() {
		if !m.IsCAPI() && m.Unreadable == "" && paths.MAPI != "" {
			add(manifest.ValueOf(m.Spec.Get(paths.MAPI)))
		}
	}
	return regions
}

// commonest is what most places name, so that one odd edit is what gets blamed.
func commonest(regions []manifest.Value) string {
	votes := map[string]int{}
	for _, region := range regions {
		if region.IsSet() {
			votes[region.String()]++
		}
	}
	best := ""
	for _, region := range regions {
		if votes[region.String()] > votes[best] {
			best = region.String()
		}
	}
	return best
}

func (c *Cluster) machinesAndTemplate() []*Machine {
	machines := c.Machines()
	if c.CPMS != nil {
		machines = append(machines, c.CPMS.Template)
	}
	return machines
}

// ZoneFitsRegion reports whether a machine's zone can be one of the cluster's region, and whether
// that can be told.
func (c *Cluster) ZoneFitsRegion(m *Machine) (fits, known bool) {
	zone := m.StatedZone
	switch {
	case !zone.IsSet():
	// The subnet's rules already have a zone that is not its subnet's, or a subnet that is not the cluster's.
	case m.Subnet.Zone != zone.String() && (m.Subnet.Zone != "" || c.OwnSubnets() != nil && m.Subnet.IsSet() && !m.Subnet.ByID):
	case c.table.Zoning == platform.ZonesRequired && c.Region != "":
		// A zone of europe-west10 is none of europe-west1's.
		rest, fits := strings.CutPrefix(zone.String(), c.Region)
		return fits && strings.TrimLeft(rest, "0123456789") == rest, true
	case c.table.Zoning == platform.ZonesByRegion && m.Master == nil && m != c.Bootstrap && len(c.Masters) > 0:
		// The installer gives the masters zones wherever the region has any.
		for _, master := range c.Masters {
			for _, form := range []*Machine{master.CAPI, master.MAPI} {
				if form != nil && form.Zone.IsGiven() {
					return true, true
				}
			}
		}
		return false, !c.configNamesZones(m.Pool)
	}
	return false, false
}
