package fields

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/drift"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// Unmapped is the rule unmapped-field.
var Unmapped = lint.Rule{
	ID:       "unmapped-field",
	Severity: lint.Warning,
	Summary:  "one layer of a master sets a field that no row compares, and that is not listed as having no counterpart",
	Why: "A field that is added to one API alone is how the layers come to disagree: the master is built with it and replaced " +
		"without it, or the other way round.",
	Fix: "Set it in the other layer too. If it has another name there, or none, say so under fields in the config file.",
	Notes: "docs/platforms.md has the rows and the lists. A field that both layers have under one name is compared by field-mismatch. " +
		"Only a master that has all of its platform's layers is judged. An empty value does not count.",
	// Its pass says only that nothing unknown is there.
	Auxiliary: true,
	AppliesTo: applies.With(cluster.MachineAPI),
	On:        input.Manifests,
	Check:     checkUnmapped,
}

func checkUnmapped(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		hasOnlyMAPI := !c.PlatformHas(cluster.ClusterAPI)
		for _, master := range c.MAPIMasters() {
			isOnlyManifest := hasOnlyMAPI && !master.MAPI.Object.IsLive()
			if master.IsPaired() || isOnlyManifest {
				reportUnmapped(p, master)
			}
		}
	}
}

func reportUnmapped(p *lint.Pass, master *cluster.Master) {
	if !master.MAPI.IsReadable() {
		p.Skip(master.MAPI.Unreadable)
		return
	}
	if master.CAPI != nil && !master.CAPI.IsReadable() {
		p.Skip(master.CAPI.Unreadable)
		return
	}
	p.Checked()
	for _, field := range drift.Unmapped(master) {
		machine := master.MAPI
		if manifest.IdentityOf(field).Group != machine.Object.Group {
			machine = master.CAPI
		}
		finding := lint.Finding{
			Subject:   master.Name,
			Predicate: fmt.Sprintf("%s sets %s, which is compared with nothing", machine.Layer.Title(), shownPath(machine, field)),
			// Nothing is known of the value, so it may be a credential.
			Location: lint.At(manifest.Value{Node: field}),
		}
		finding.Position = field.KeyPosition()
		p.Report(finding)
	}
}

// shownPath returns the path of a field from the machine's spec. A field outside the spec keeps its whole path.
func shownPath(m *cluster.Machine, field *manifest.Node) string {
	path := field.Path()
	specPath := m.Spec.Path()
	if path.IsWithin(specPath) {
		return path[len(specPath):].Relative()
	}
	return path.String()
}
