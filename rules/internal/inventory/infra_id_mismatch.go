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
	Summary:  "objects in one install directory have different infraIDs, so they belong to different clusters",
	Why: "Such a machine uses another cluster's subnets and roles, or is not recognized as part of this cluster. The usual causes " +
		"are a copied file, and running the installer again in a used directory, which leaves the old Cluster API machines behind.",
	Fix: "Generate the manifests in an empty directory. In any file copied from another cluster, replace every occurrence of the " +
		"old infraID.",
	FixInRound: "This is an installer bug: every object of one run must use the infraID from the ClusterID asset " +
		"(pkg/asset/installconfig/clusterid.go).",
	Notes: "The cluster's infraID is the one that most objects use, and the other rules ignore objects that have a different one. " +
		"In standalone files the finding is only a warning, and each cluster is checked separately. Inside a provider spec, an " +
		"infraID is recognized in the ownership tag, and in names that look like those the installer generates. An infraID that " +
		"appears in the install-config is allowed.",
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
		Related:  []lint.Related{{Location: lint.At(firstPlaceNaming(g, ownID)), Message: "uses infraID " + ownID}},
	}

	otherObjects := 0
	previous := finding.Object
	for _, place := range places[1:] {
		location := lint.At(place)
		if location.Object == previous {
			continue
		}
		finding.Related = append(finding.Related, lint.Related{Location: location, Message: "also uses " + id})
		previous = location.Object
		otherObjects++
	}

	who := fmt.Sprintf("%s %s has", finding.Object.Kind, finding.Object.Name)
	if otherObjects > 0 {
		who = fmt.Sprintf("%s %s and %d more have", finding.Object.Kind, finding.Object.Name, otherObjects)
	}
	finding.Message = fmt.Sprintf("%s infraID %q, but other objects have %q%s", who, id, ownID, regionRemark(g, id))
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
			return fmt.Sprintf("; their regions also differ (%s and %s)", c.Region, ownRegion)
		}
	}
	return ""
}
