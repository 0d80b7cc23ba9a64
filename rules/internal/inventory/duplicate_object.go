package inventory

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// DuplicateObject is the rule duplicate-object.
var DuplicateObject = lint.Rule{
	ID:       "duplicate-object",
	Severity: lint.Error,
	Summary:  "two objects have the same group, kind, namespace and name",
	Why:      "Only one of them is created, and which one depends on the names of the files.",
	Fix:      "Rename the copy, in its selector and labels too, or remove it.",
	Notes: "A live object that was saved twice is one object. In loose input from several clusters, only objects named " +
		"after their cluster are judged, since every cluster has the others.",
	Auxiliary: true,
	Check:     checkDuplicates,
}

func checkDuplicates(p *lint.Pass, g *cluster.Generation) {
	first := map[manifest.Identity]*manifest.Object{}
	for _, object := range g.Objects {
		name := object.Root.Get("metadata.name")
		if object.Kind == "" || object.Name == "" || object.Kind == manifest.KindInstallConfig || name.IsUnknown() {
			continue
		}
		p.Checked()
		earlier := first[object.Identity]
		if earlier == nil {
			first[object.Identity] = object
			continue
		}
		if len(g.Clusters) > 1 && g.ClusterNaming(object) == nil {
			continue
		}
		subject := g.Subject(object)
		p.Report(lint.Finding{
			Subject:   subject,
			Predicate: "is defined twice",
			Location:  lint.AtNode(name),
			Related:   []lint.Related{{Location: lint.AtNode(earlier.Root.Get("metadata.name")), Message: "the first"}},
		})
	}
}
