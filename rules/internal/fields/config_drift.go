package fields

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/drift"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
	"github.com/manifestlint/manifestlint/rules/internal/compared"
)

// ConfigDrift is the rule install-config-drift.
var ConfigDrift = lint.Rule{
	ID:       "install-config-drift",
	Severity: lint.Warning,
	InRound:  lint.Error,
	Summary:  "a machine ignores a value that the install-config sets",
	Why:      "Either the installer dropped the setting, or the manifests were edited. The machine's value is the one that gets built.",
	Fix:      "If the edit is meant, put it in the install-config too, and generate again.",
	Notes: "Only the masters and the MachineSets that the installer names are judged, and never live objects. Where a master's " +
		"two forms disagree, field-mismatch reports it instead. Replicas that do not add up to the pool's are info. " +
		"In repeat, each of these is an error, and the install-config is the one that was given, before the installer's defaults.",
	AppliesTo: applies.With(cluster.ClusterAPI),
	On:        input.Manifests,
	Check: func(p *lint.Pass, g *cluster.Generation) {
		for _, c := range g.Clusters {
			if c.Config == nil {
				continue
			}
			for _, master := range c.Masters {
				compareWithConfig(p, g, cmp.Or(master.CAPI, master.MAPI))
			}
			for _, worker := range c.Workers {
				compareWithConfig(p, g, worker)
			}
			if g.Kind.IsGeneration() && !g.Damaged && len(g.ForeignInfraIDs()) == 0 {
				compareReplicas(p, g, c)
			}
		}
	},
}

func compareWithConfig(p *lint.Pass, g *cluster.Generation, m *cluster.Machine) {
	if m.Object.IsLive() {
		return
	}
	for _, d := range compared.Differences(p, drift.FromConfig(m)) {
		p.Report(lint.Finding{
			Subject:   m.Name,
			Predicate: fmt.Sprintf("%s: the manifest %s, which is what gets built, but the install-config %s", d.Name, compared.Says(d.Have), compared.Says(d.Want)),
			Location:  lint.At(d.Have.Value),
			Fix:       adviceFor(g),
			Related:   []lint.Related{{Location: lint.At(d.Want.Value), Message: "the install-config's value"}},
		})
	}
}

func compareReplicas(p *lint.Pass, g *cluster.Generation, c *cluster.Cluster) {
	severity := lint.Info
	if g.Kind == input.Round {
		severity = lint.Error
	}
	for _, pool := range cmp.Or(c.GivenConfig, c.Config).Pools()[1:] {
		want, set := pool.Node.Key("replicas").Int()
		have, known := c.PoolSize(pool.Name)
		// An edge pool of 0 gets one machine in each zone.
		if !set || !known || have == want || pool.Name == "edge" && want == 0 {
			continue
		}
		first := slices.IndexFunc(c.Workers, func(m *cluster.Machine) bool { return m.Pool == pool.Name && m.Replicas != nil })
		p.Report(lint.Finding{
			Severity:  severity,
			Fix:       adviceFor(g),
			Subject:   pool.Name,
			Predicate: fmt.Sprintf("its MachineSets add up to %d replicas, which is what gets built, but the install-config says %d", have, want),
			Location:  lint.AtNode(c.Workers[first].Replicas),
			Related:   []lint.Related{{Location: lint.AtNode(pool.Node.Key("replicas")), Message: "the install-config's value"}},
		})
	}
}

func adviceFor(g *cluster.Generation) string {
	if g.Kind == input.Round {
		return "Nobody has edited this output, so the installer dropped the value. Report that, with the install-config."
	}
	return ""
}
