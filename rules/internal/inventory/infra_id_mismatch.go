package inventory

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// InfraIDMismatch is the rule infra-id-mismatch.
var InfraIDMismatch = lint.Rule{
	ID:       "infra-id-mismatch",
	Severity: lint.Error,
	Summary:  "objects of one generation name different clusters",
	Why: "Such a machine looks for another cluster's subnets and roles, or is not seen as this cluster's. It comes of copying " +
		"a file, or of running the installer again in a used directory, which leaves the old Cluster API machines behind.",
	Fix: "Generate into an empty directory, and replace the infraID throughout any file that you copy.",
	Notes: "The infraID that most objects name is taken as the cluster's, and the other rules leave the rest of a generation " +
		"alone. In loose input this is a warning, and each cluster is checked by itself. Inside a provider spec, an infraID is " +
		"known by the ownership tag, or by its form and an ending that the installer uses. One that the install-config names is exempt.",
	// Labels alone say nothing of whether the machines are correct.
	Auxiliary: true,
	AppliesTo: applies.With(cluster.MachineAPI),
	On:        input.Manifests,
	Check:     checkInfraIDs,
}

func checkInfraIDs(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		checkProviderSpecs(p, g, c)
	}
	if len(g.InfraIDs) < 2 {
		return
	}
	p.Checked()

	var foreignIDs []string
	places := map[string][]manifest.Value{}
	for _, place := range g.ForeignInfraIDs() {
		id := place.String()
		if places[id] == nil {
			foreignIDs = append(foreignIDs, id)
		}
		places[id] = append(places[id], place)
	}
	for _, id := range foreignIDs {
		p.Report(foreignIDFinding(g, id, places[id]))
	}
}

// foreignIDSeverity returns the severity of naming another cluster. Standalone files may rightly come from several.
func foreignIDSeverity(g *cluster.Generation) lint.Severity {
	if g.Extent == cluster.StandaloneFiles {
		return lint.Warning
	}
	return lint.Error
}

// foreignIDFinding returns one finding for all the places that name one other cluster.
func foreignIDFinding(g *cluster.Generation, id string, places []manifest.Value) lint.Finding {
	ownID := g.Clusters[0].InfraID
	finding := lint.Finding{
		Severity: foreignIDSeverity(g),
		Subject:  "infraID",
		Location: lint.At(places[0]),
		Related:  []lint.Related{{Location: lint.At(firstPlaceNaming(g, ownID)), Message: "names " + ownID}},
	}

	otherObjects := 0
	previous := finding.Object
	for _, place := range places[1:] {
		location := lint.At(place)
		if location.Object == previous {
			continue
		}
		finding.Related = append(finding.Related, lint.Related{Location: location, Message: "also names " + id})
		previous = location.Object
		otherObjects++
	}

	who := fmt.Sprintf("%s %s names", finding.Object.Kind, finding.Object.Name)
	if otherObjects > 0 {
		who = fmt.Sprintf("%s %s and %d more name", finding.Object.Kind, finding.Object.Name, otherObjects)
	}
	finding.Message = fmt.Sprintf("%s cluster %q, while others name %q%s", who, id, ownID, regionRemark(g, id))
	return finding
}

// firstPlaceNaming returns the first place that names a cluster, or else the first that names any.
func firstPlaceNaming(g *cluster.Generation, infraID string) manifest.Value {
	for _, place := range g.InfraIDs {
		if place.String() == infraID {
			return place
		}
	}
	return g.InfraIDs[0]
}

// regionRemark returns the end of a message if another cluster is known to be in another region than the largest, and otherwise "".
func regionRemark(g *cluster.Generation, infraID string) string {
	ownRegion := g.Clusters[0].Region
	if ownRegion == "" {
		return ""
	}
	for _, c := range slices.Backward(g.Clusters) {
		if c.InfraID == infraID && c.Region != "" && c.Region != ownRegion {
			return fmt.Sprintf("; they are in different regions too, %s and %s", c.Region, ownRegion)
		}
	}
	return ""
}
