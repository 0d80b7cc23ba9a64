package inventory

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// DuplicateObject is the rule duplicate-object.
var DuplicateObject = lint.Rule{
	ID:       "duplicate-object",
	Severity: lint.Error,
	Summary:  "two objects have the same group, kind, namespace and name",
	Why:      "Only one of them is created, and which one depends on the names of the files.",
	Fix:      "Rename the copy, in its selector and labels too, or remove it.",
	Notes: "A live object that was saved twice is one object. In a tree that is searched, two objects count only if they are in one " +
		"directory, or among one kustomization's resources, or are machines of one cluster. In loose input from several clusters, " +
		"only objects named after their cluster are judged, since every cluster has the others.",
	Auxiliary: true,
	AppliesTo: applies.Everywhere,
	Check:     checkDuplicates,
}

func checkDuplicates(p *lint.Pass, g *cluster.Generation) {
	namesakes := map[manifest.Identity][]*manifest.Object{}
	for _, object := range g.Objects {
		name := object.Root.Get("metadata.name")
		if object.Kind == "" || object.Name == "" || object.Kind == manifest.KindInstallConfig || name.IsUnknown() {
			continue
		}
		p.Checked()
		earlier := namesakes[object.Identity]
		first := slices.IndexFunc(earlier, func(other *manifest.Object) bool { return goToOneCluster(g, object, other) })
		if first < 0 {
			namesakes[object.Identity] = append(earlier, object)
			continue
		}
		p.Report(lint.Finding{
			Subject:   g.Subject(object),
			Predicate: "is defined twice",
			Location:  lint.AtNode(name),
			Related:   []lint.Related{{Location: lint.AtNode(earlier[first].Root.Get("metadata.name")), Message: "the first"}},
		})
	}
}

func goToOneCluster(g *cluster.Generation, a, b *manifest.Object) bool {
	namesItsCluster := g.ClusterNaming(a) != nil
	if a.IsAppliedWith(b) {
		return namesItsCluster || len(g.Clusters) <= 1
	}
	return namesItsCluster && !a.IsPartial() && !b.IsPartial()
}
