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
	// Labels alone say nothing of whether the machines are sound.
	Auxiliary: true,
	AppliesTo: applies.With(cluster.MachineAPI),
	On:        input.Manifests,
	Check:     checkInfraIDs,
}

func checkInfraIDs(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		checkNamesInside(p, g, c)
	}
	if len(g.InfraIDs) < 2 {
		return
	}
	p.Checked()
	own := g.Clusters[0]
	witness := g.InfraIDs[max(0, slices.IndexFunc(g.InfraIDs, func(id manifest.Value) bool { return id.String() == own.InfraID }))]
	var order []string
	places := map[string][]manifest.Value{}
	for _, other := range g.ForeignInfraIDs() {
		if places[other.String()] == nil {
			order = append(order, other.String())
		}
		places[other.String()] = append(places[other.String()], other)
	}
	regions := map[string]string{}
	for _, c := range g.Clusters {
		if c.Region != "" && c.Region != own.Region && own.Region != "" {
			regions[c.InfraID] = fmt.Sprintf("; they are in different regions too, %s and %s", c.Region, own.Region)
		}
	}
	for _, id := range order {
		finding := lint.Finding{
			Subject:  "infraID",
			Location: lint.At(places[id][0]),
			Related:  []lint.Related{{Location: lint.At(witness), Message: "names " + own.InfraID}},
		}
		last := finding.Object
		for _, place := range places[id][1:] {
			if location := lint.At(place); location.Object != last {
				finding.Related = append(finding.Related, lint.Related{Location: location, Message: "also names " + id})
				last = location.Object
			}
		}
		who := finding.Object.Kind + " " + finding.Object.Name + " names"
		if others := len(finding.Related) - 1; others > 0 {
			who = fmt.Sprintf("%s %s and %d more name", finding.Object.Kind, finding.Object.Name, others)
		}
		finding.Message = fmt.Sprintf("%s cluster %q, while others name %q%s", who, id, own.InfraID, regions[id])
		if !g.Kind.IsGeneration() {
			finding.Severity = lint.Warning
		}
		p.Report(finding)
	}
}
