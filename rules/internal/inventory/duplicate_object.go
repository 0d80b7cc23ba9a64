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
	Summary:  "two objects have the same API group, kind, namespace and name",
	Why:      "Only one of them is created, and which one depends on the file names.",
	Fix:      "Remove the copy, or rename it. If it has a selector and labels, rename it there too.",
	FixInRound: "Check the install-config for a repeated zone, failure domain or host. Otherwise this is an installer bug: the " +
		"code that generates these objects must give each a unique name.",
	Notes: "Two objects count as duplicates only if they are applied together: in one install directory, one kustomization, or " +
		"one file or stream. Separate standalone files may be alternatives. An object that was saved twice from a running cluster " +
		"counts once. In a stream from several clusters, only objects named after their cluster are checked, because every cluster " +
		"has its own copy of the others.",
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
		isKubernetesObject := object.Kind != "" && !object.IsConfig()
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
			Predicate: "defined more than once, so only one definition takes effect",
			Location:  lint.AtNode(name),
			Related:   []lint.Related{{Location: lint.AtNode(earlier.Root.Get("metadata.name")), Message: "first defined here"}},
		})
	}
}
