package inventory

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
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
	Notes: "Two objects count only if they are known to be applied together: in one generation, one kustomization, or one file or " +
		"stream. Separate files may be alternatives. A live object that was saved twice is one object. In a stream from several " +
		"clusters, only objects named after their cluster are checked, since every cluster has the others.",
	Auxiliary: true,
	AppliesTo: applies.Everywhere,
	On:        input.Manifests,
	ScansAll:  true,
	Check:     checkDuplicates,
}

func checkDuplicates(p *lint.Pass, g *cluster.Generation) {
	type key struct {
		manifest.Identity
		unit string
	}
	first := map[key]*manifest.Object{}
	for _, object := range g.Objects {
		name := object.Root.Get("metadata.name")
		isKubernetesObject := object.Kind != "" && object.Kind != manifest.KindInstallConfig
		if !isKubernetesObject || object.Name == "" || name.IsUnknown() {
			continue
		}
		p.Checked()
		own := key{Identity: object.Identity}
		// All of a generation is applied together, while standalone files may be alternatives.
		if g.Extent == cluster.StandaloneFiles {
			own.unit = object.AppliedTogetherKey
		}
		earlier := first[own]
		if earlier == nil {
			first[own] = object
			continue
		}
		if len(g.Clusters) > 1 && g.ClusterNaming(object) == nil {
			continue // each of the clusters may have one
		}
		p.Report(lint.Finding{
			Subject:   g.Subject(object),
			Predicate: "is defined twice",
			Location:  lint.AtNode(name),
			Related:   []lint.Related{{Location: lint.AtNode(earlier.Root.Get("metadata.name")), Message: "the first"}},
		})
	}
}
