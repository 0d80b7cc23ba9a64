package cluster

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/internal/platform"
)

// Regions lists every place that names the cluster's region, the most telling first.
func (c *Cluster) Regions() []Value { return c.placesNaming(c.table.Region) }

// Sites lists every place that names the zone of a cluster that stands in only one, and the zone that most of them name.
func (c *Cluster) Sites() (places []Value, common string) {
	places = c.placesNaming(c.table.Site)
	return places, commonest(places)
}

func (c *Cluster) placesNaming(paths platform.RegionPaths) []Value {
	var regions []Value
	add := func(region Value) {
		if region.isGiven() {
			// Azure takes "East US" for eastus.
			region.Text = strings.ToLower(strings.ReplaceAll(region.Text, " ", ""))
			regions = append(regions, region)
		}
	}
	if c.infrastructure != nil && paths.Infrastructure != "" {
		add(valueOf(c.infrastructure.Root.Get("status.platformStatus").Key(c.table.Key).Get(paths.Infrastructure)))
	}
	if c.Config != nil && paths.Config != "" {
		add(valueOf(c.Config.Platform().Get(paths.Config)))
	}
	for _, infraCluster := range c.infraClusters {
		if paths.InfraCluster != "" {
			add(valueOf(infraCluster.Root.Get(paths.InfraCluster)))
		}
	}
	for _, m := range c.machinesAndTemplate() {
		if !m.IsCAPI() && m.Unreadable == "" && paths.MAPI != "" {
			add(valueOf(m.Spec.Get(paths.MAPI)))
		}
	}
	return regions
}

// commonest is what most places name, so that one odd edit is what gets blamed.
func commonest(regions []Value) string {
	votes := map[string]int{}
	for _, region := range regions {
		if region.IsSet() {
			votes[region.Text]++
		}
	}
	best := ""
	for _, region := range regions {
		if votes[region.Text] > votes[best] {
			best = region.Text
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
	case m.Subnet.Zone != zone.Text && (m.Subnet.Zone != "" || c.OwnSubnets() != nil && m.Subnet.IsSet() && !m.Subnet.ByID):
	case c.table.Zoning == platform.ZonesRequired && c.Region != "":
		// A zone of europe-west10 is none of europe-west1's.
		rest, fits := strings.CutPrefix(zone.Text, c.Region)
		return fits && strings.TrimLeft(rest, "0123456789") == rest, true
	case c.table.Zoning == platform.ZonesByRegion && m.Master == nil && m != c.Bootstrap && len(c.Masters) > 0:
		// The installer gives the masters zones wherever the region has any.
		for _, master := range c.Masters {
			for _, form := range []*Machine{master.CAPI, master.MAPI} {
				if form != nil && form.Zone.isGiven() {
					return true, true
				}
			}
		}
		return false, !c.configNamesZones(m.Pool)
	}
	return false, false
}
