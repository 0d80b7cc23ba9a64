package zones

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// RegionMismatch is the rule region-mismatch.
var RegionMismatch = lint.Rule{
	ID:       "region-mismatch",
	Severity: lint.Error,
	Summary:  "an object is in a different region than the rest of the cluster, or in a zone outside the cluster's region",
	Why: "A machine in another region cannot reach the cluster's network, so it never starts. The usual cause is a MachineSet " +
		"copied from another cluster.",
	Fix: "Change the object to use the cluster's region and one of that region's zones.",
	FixInRound: "Check that every zone in the install-config is in its region. If so, this is an installer bug: see how " +
		"pkg/asset/machines/<platform>/ sets the region and zone.",
	Notes: "The cluster's region is the one that most objects use. On PowerVS, where a cluster has a single zone, that zone is " +
		"checked in the same way. The finding is only a warning in standalone files, and for a worker that has a zone when no master " +
		"has one.",
	AppliesTo: hasRegion,
	On:        input.Manifests,
	Check:     checkRegions,
}

func hasRegion(c *cluster.Cluster) bool { return c.Region != "" }

func checkRegions(p *lint.Pass, g *cluster.Generation) {
	severity := lint.Error
	if g.Extent == cluster.StandaloneFiles {
		severity = lint.Warning // the files may be meant for different clusters
	}
	for _, c := range g.Clusters {
		check := regionCheck{pass: p, cluster: c, severity: severity}
		inOtherRegion := check.compareNames("region", c.Regions(), c.Region)
		check.checkZones(inOtherRegion)
		if len(inOtherRegion) == 0 {
			sites, commonSite := c.Sites()
			check.compareNames("zone", sites, commonSite)
		}
	}
}

// A regionCheck is the rule's run over one cluster.
type regionCheck struct {
	pass     *lint.Pass
	cluster  *cluster.Cluster
	severity lint.Severity
}

// compareNames reports each value that is not the most common region or zone, and returns the objects that hold them.
func (r regionCheck) compareNames(noun string, values []manifest.Value, common string) map[manifest.Identity]bool {
	var agreeing, differing []manifest.Value
	for _, value := range values {
		if !r.pass.Known(value) {
			continue
		}
		if value.String() == common {
			agreeing = append(agreeing, value)
		} else {
			differing = append(differing, value)
		}
	}
	if len(agreeing)+len(differing) > 1 && len(r.cluster.Machines()) > 0 {
		r.pass.Checked()
	}

	reported := map[manifest.Identity]bool{}
	for _, value := range differing {
		location := lint.At(value)
		reported[location.Object] = true
		r.pass.Report(lint.Finding{
			Severity:  r.severity,
			Subject:   r.cluster.Subject(location.Object),
			Predicate: fmt.Sprintf("%s is %q, but the rest of the cluster is in %q", noun, value, common),
			Location:  location,
			Related:   []lint.Related{{Location: lint.At(agreeing[0]), Message: "the cluster's " + noun}},
		})
	}
	return reported
}

// checkZones reports each machine whose zone cannot be in the cluster's region.
func (r regionCheck) checkZones(inOtherRegion map[manifest.Identity]bool) {
	c := r.cluster
	for _, m := range c.Machines() {
		fits, known := c.ZoneFitsRegion(m)
		if fits || !known {
			continue
		}
		if inOtherRegion[m.Object.Identity] || hasZoneMismatch(m) {
			continue // the cause has its own finding
		}
		finding := lint.Finding{
			Severity:  r.severity,
			Subject:   m.Name,
			Predicate: fmt.Sprintf("zone %q is not in the cluster's region %q", m.StatedZone, c.Region),
			Location:  lint.At(m.StatedZone),
		}
		if !c.NeedsZones() {
			finding.Severity = lint.Warning
			finding.Predicate = fmt.Sprintf("zone is %q, but no master has a zone, so the region may not support zones", m.StatedZone)
		}
		r.pass.Report(finding)
	}
}
