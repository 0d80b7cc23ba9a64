package zones

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// RegionMismatch is the rule region-mismatch.
var RegionMismatch = lint.Rule{
	ID:       "region-mismatch",
	Severity: lint.Error,
	Summary:  "objects of one cluster name different regions, or a zone that their region lacks",
	Why:      "A machine in another region cannot reach the cluster's network, and never starts. This mostly comes of copying a MachineSet.",
	Fix:      "Use the cluster's region, and one of its zones.",
	Notes: "The region that most objects name is taken as the cluster's. This is a warning in loose input, and for a worker " +
		"that has a zone where no master has one.",
	AppliesTo: func(c *cluster.Cluster) bool { return c.Region != "" },
	Check: func(p *lint.Pass, g *cluster.Generation) {
		severity := lint.Error
		if g.Loose {
			severity = lint.Warning
		}
		for _, c := range g.Clusters {
			checkZonesFit(p, c, severity, checkRegions(p, c, severity))
		}
	},
}

func checkRegions(p *lint.Pass, c *cluster.Cluster, severity lint.Severity) (elsewhere map[manifest.Identity]bool) {
	elsewhere = map[manifest.Identity]bool{}
	regions := slices.DeleteFunc(c.Regions(), func(region cluster.Value) bool { return !p.Known(region) })
	if len(regions) > 1 && len(c.Machines()) > 0 {
		p.Checked()
	}
	common := slices.IndexFunc(regions, func(region cluster.Value) bool { return region.Text == c.Region })
	for _, region := range regions {
		if region.Text == c.Region {
			continue
		}
		location := lint.At(region)
		elsewhere[location.Object] = true
		subject := c.Subject(location.Object)
		p.Report(lint.Finding{
			Severity:  severity,
			Subject:   subject,
			Predicate: fmt.Sprintf("names region %q, but the cluster is in %q", region.Text, c.Region),
			Location:  location,
			Related:   []lint.Related{{Location: lint.At(regions[common]), Message: "the cluster's region"}},
		})
	}
	return elsewhere
}

func checkZonesFit(p *lint.Pass, c *cluster.Cluster, severity lint.Severity, elsewhere map[manifest.Identity]bool) {
	for _, m := range c.Machines() {
		fits, known := c.ZoneFitsRegion(m)
		if fits || !known || elsewhere[m.Object.Identity] || m.Master != nil && m.Master.ZonesDiffer() {
			continue
		}
		finding := lint.Finding{
			Severity:  severity,
			Subject:   m.Name,
			Predicate: fmt.Sprintf("zone %q is not in the cluster's region, %q", m.StatedZone.Text, c.Region),
			Location:  lint.At(m.StatedZone),
		}
		if !c.NeedsZones() {
			finding.Severity = lint.Warning
			finding.Predicate = fmt.Sprintf("asks for zone %q, but no master has a zone, so the region may have none", m.StatedZone.Text)
		}
		p.Report(finding)
	}
}
