// Package inventory holds the rules on which objects exist, and on how they refer to each other.
package inventory

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
	"github.com/manifestlint/manifestlint/rules/internal/whole"
)

// MachineMissing is the rule machine-missing.
var MachineMissing = lint.Rule{
	ID:       "machine-missing",
	Severity: lint.Error,
	Summary:  "the layers of a generation do not describe the same masters",
	Why: "A master with no Machine is never replaced, one with no Cluster API machine is never built, and an Active " +
		"ControlPlaneMachineSet that finds no Machines leaves its operator degraded.",
	Notes: "A layer that is absent altogether is left to layer-missing. Loose files and live objects are not judged, since they " +
		"may be an excerpt.",
	Fix: "Restore the missing files, or make the counts agree. For a user-provisioned install, remove the " +
		"ControlPlaneMachineSet along with the Machines.",
	AppliesTo: applies.With(cluster.MachineAPI),
	On:        input.Generations,
	Check:     checkMasters,
}

// A layer finds a master's object of one kind, or nil.
type layer struct {
	name   string
	object func(*cluster.Master) *manifest.Object
}

var (
	mapiLayer = layer{"Machine API Machine", func(m *cluster.Master) *manifest.Object {
		if m.MAPI == nil {
			return nil
		}
		return m.MAPI.Object
	}}
	capiLayer = layer{"Cluster API Machine", func(m *cluster.Master) *manifest.Object {
		if m.CAPI == nil {
			return nil
		}
		return m.CAPI.Owner
	}}
	infraLayer = layer{"Cluster API infrastructure machine", func(m *cluster.Master) *manifest.Object {
		if m.CAPI == nil || m.CAPI.Spec == nil {
			return nil
		}
		return m.CAPI.Object
	}}
)

func (l layer) presentIn(c *cluster.Cluster) bool {
	return slices.ContainsFunc(c.Masters, func(m *cluster.Master) bool { return l.object(m) != nil })
}

func checkMasters(p *lint.Pass, g *cluster.Generation) {
	c := g.Clusters[0]
	live := slices.ContainsFunc(c.Machines(), func(m *cluster.Machine) bool { return m.Object.IsLive() })
	switch {
	case live || c.CPMS != nil && c.CPMS.Object.IsLive():
	case whole.WhyMaybeLost(g) != "":
		p.Skip(whole.WhyMaybeLost(g))
	case len(c.Masters) > 0 || c.CPMS != nil || g.Extent >= cluster.Pruned:
		findings := missingFromLayers(c)
		if len(findings) == 0 {
			findings = wrongCounts(c)
		}
		findings = append(findings, orphanedSet(g, c)...)
		if len(findings) > 0 && g.HasForeignMasters {
			p.Skip(whole.OtherClusterReason)
			return
		}
		p.Checked()
		for _, finding := range findings {
			p.Report(finding)
		}
	}
}

func missingFromLayers(c *cluster.Cluster) []lint.Finding {
	var expected []layer
	for _, l := range []layer{capiLayer, infraLayer, mapiLayer} {
		// A CAPI Machine builds nothing without its infrastructure machine.
		if l.presentIn(c) || l.name == infraLayer.name && capiLayer.presentIn(c) {
			expected = append(expected, l)
		}
	}
	var findings []lint.Finding
	for _, master := range c.Masters {
		lacks := ""
		var witness *manifest.Object
		for _, l := range expected {
			switch object := l.object(master); {
			case object != nil:
				witness = object
			case lacks == "":
				lacks = l.name
			default:
				lacks += " and no " + l.name
			}
		}
		if lacks != "" {
			findings = append(findings, lint.Finding{
				Subject:   master.Name,
				Predicate: fmt.Sprintf("has no %s", lacks),
				Location:  lint.AtNode(witness.Root.Get("metadata.name")),
			})
		}
	}
	return findings
}

func wrongCounts(c *cluster.Cluster) []lint.Finding {
	var findings []lint.Finding
	compare := func(subject string, replicas *manifest.Node) {
		if want, known := replicas.Int(); known && len(c.Masters) > 0 && want != len(c.Masters) {
			findings = append(findings, lint.Finding{
				Subject:   subject,
				Predicate: fmt.Sprintf("asks for %d masters, but the generation has %d", want, len(c.Masters)),
				Location:  lint.AtNode(replicas),
			})
		}
	}
	if c.Config != nil {
		compare("install-config", c.Config.Root.Get("controlPlane.replicas"))
	}
	if c.CPMS != nil {
		replicas := c.CPMS.Object.Root.Get("spec.replicas")
		compare("CPMS", replicas)
		const defaultReplicas = 3
		if !replicas.IsSet() && c.CPMS.Active && !c.CPMS.Object.IsPartial && len(c.Masters) > 0 && len(c.Masters) != defaultReplicas {
			findings = append(findings, lint.Finding{
				Subject:   "CPMS",
				Predicate: fmt.Sprintf("omits replicas, meaning %d, but the generation has %d masters", defaultReplicas, len(c.Masters)),
				Location:  lint.AtNode(replicas),
			})
		}
	}
	return findings
}

func orphanedSet(g *cluster.Generation, c *cluster.Cluster) []lint.Finding {
	if c.CPMS == nil || !c.CPMS.Active || mapiLayer.presentIn(c) {
		return nil
	}
	finding := lint.Finding{
		Subject:  "CPMS",
		Message:  "the ControlPlaneMachineSet is Active, but there are no master Machines for it to select",
		Location: lint.AtNode(c.CPMS.Object.Root.Get("spec.state")),
	}
	if g.Extent == cluster.Excerpt {
		finding.Severity = lint.Warning
		finding.Message += " (there is no manifests/ either, so this may be an excerpt)"
	}
	return []lint.Finding{finding}
}
