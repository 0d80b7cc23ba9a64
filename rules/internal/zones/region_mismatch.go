package zones

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// RegionMismatch is the rule region-mismatch.
var RegionMismatch = lint.Rule{
	ID:       "region-mismatch",
	Severity: lint.Error,
	Summary:  "objects of one cluster name different regions, or a zone that their region lacks",
	Why:      "A machine in another region cannot reach the cluster's network, and never starts. This mostly comes of copying a MachineSet.",
	Fix:      "Use the cluster's region, and one of its zones.",
	Notes: "The region that most objects name is taken as the cluster's, and so is PowerVS's one zone. This is a warning in loose input, and for a worker " +
		"that has a zone where no master has one.",
	AppliesTo: func(c *cluster.Cluster) bool { return c.Region != "" },
	On:        input.Manifests,
	Check: func(p *lint.Pass, g *cluster.Generation) {
		severity := lint.Error
		if !g.Kind.IsGeneration() {
			severity = lint.Warning
		}
		for _, c := range g.Clusters {
			elsewhere := checkAgreement(p, c, severity, "region", c.Regions(), c.Region)
			checkZonesFit(p, c, severity, elsewhere)
			if sites, common := c.Sites(); len(elsewhere) == 0 {
				checkAgreement(p, c, severity, "zone", sites, common)
			}
		}
	},
}

// checkAgreement reports each place that does not name the common region or zone, and gives the objects that hold them.
func checkAgreement(p *lint.Pass, c *cluster.Cluster, severity lint.Severity, what string, places []manifest.Value, common string) map[manifest.Identity]bool {
	elsewhere := map[manifest.Identity]bool{}
	places = slices.DeleteFunc(places, func(place manifest.Value) bool { return !p.Known(place) })
	if len(places) > 1 && len(c.Machines()) > 0 {
		p.Checked()
	}
	witness := slices.IndexFunc(places, func(place manifest.Value) bool { return place.String() == common })
	for _, place := range places {
		if place.String() == common {
			continue
		}
		location := lint.At(place)
		elsewhere[location.Object] = true
		p.Report(lint.Finding{
			Severity:  severity,
			Subject:   c.Subject(location.Object),
			Predicate: fmt.Sprintf("names %s %q, but the cluster is in %q", what, place.String(), common),
			Location:  location,
			Related:   []lint.Related{{Location: lint.At(places[witness]), Message: "the cluster's " + what}},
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
			Predicate: fmt.Sprintf("zone %q is not in the cluster's region, %q", m.StatedZone.String(), c.Region),
			Location:  lint.At(m.StatedZone),
		}
		if !c.NeedsZones() {
			finding.Severity = lint.Warning
			finding.Predicate = fmt.Sprintf("asks for zone %q, but no master has a zone, so the region may have none", m.StatedZone.String())
		}
		p.Report(finding)
	}
}
