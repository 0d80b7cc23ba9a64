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
	Summary:  "a master sets a field in Cluster API or Machine API that has no known counterpart in the other",
	Why: "manifestlint cannot tell whether the two APIs agree on this setting. If only one has it, a master and its replacement " +
		"are created differently.",
	Fix: "Set the field in the other API too. If it has a different name there, or does not exist there, declare that under " +
		"\"fields\" in .manifestlint.yaml.",
	FixInRound: "Check that the installer writes this setting for both APIs, in pkg/asset/machines/<platform>/. If it has a " +
		"different name in the other API, or does not exist there, declare that under \"fields\" in .manifestlint.yaml.",
	Notes: "docs/platforms.md lists the known fields. An unknown field that has the same name in both APIs is compared by " +
		"field-mismatch instead. A master is checked only if the input has its manifests for every API that the platform uses. Empty " +
		"values are ignored.",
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
			Predicate: fmt.Sprintf("%s sets %s, which has no known counterpart to compare it with", machine.Layer.Title(), machine.PathInSpec(field)),
			// Nothing is known of the value, so it may be a credential.
			Location: lint.At(manifest.Value{Node: field}),
		}
		finding.Position = field.KeyPosition()
		finding.Source = field.SourceLineOfKey()
		p.Report(finding)
	}
}
