package fields

import (
	"cmp"
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/drift"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
	"github.com/manifestlint/manifestlint/rules/internal/driftreport"
)

// ConfigDrift is the rule install-config-drift.
var ConfigDrift = lint.Rule{
	ID:              "install-config-drift",
	Severity:        lint.Warning,
	SeverityInRound: lint.Error,
	Summary:         "a machine ignores a value that the install-config sets",
	Why:             "Either the installer dropped the setting, or the manifests were edited. The machine's value is the one that gets built.",
	Fix:             "If the edit is meant, put it in the install-config too, and generate again.",
	Notes: "Only the masters and the MachineSets that the installer names are judged, and never live objects. Where a master's " +
		"two forms disagree, field-mismatch reports it instead. Replicas that do not add up to the pool's are info. " +
		"In repeat, each of these is an error, and the install-config is the one that was given, before the installer's defaults.",
	AppliesTo: applies.With(cluster.ClusterAPI),
	On:        input.Manifests,
	Check:     checkConfigDrift,
}

func checkConfigDrift(p *lint.Pass, g *cluster.Generation) {
	check := configCheck{pass: p, replicasSeverity: lint.Info}
	// In a round, no edit can explain a difference, so it is a bug in the installer.
	if g.Kind == input.Round {
		check.replicasSeverity = lint.Error
		check.fix = "Nobody has edited this output, so the installer dropped the value. Report that, with the install-config."
	}
	hasAllSets := g.Extent > cluster.StandaloneFiles && !g.Damaged && len(g.ForeignInfraIDs()) == 0

	for _, c := range g.Clusters {
		if c.Config == nil {
			continue
		}
		for _, master := range c.Masters {
			check.compareSettings(cmp.Or(master.CAPI, master.MAPI))
		}
		for _, worker := range c.Workers {
			check.compareSettings(worker)
		}
		if hasAllSets {
			check.compareReplicas(c)
		}
	}
}

// A configCheck is the rule's run over one input.
type configCheck struct {
	pass             *lint.Pass
	replicasSeverity lint.Severity
	// fix is empty where the rule's own advice fits.
	fix string
}

func (check configCheck) compareSettings(m *cluster.Machine) {
	if m.Object.IsLive() {
		return
	}
	for _, d := range driftreport.Differences(check.pass, drift.FromConfig(m)) {
		check.pass.Report(lint.Finding{
			Subject: m.Name,
			Predicate: fmt.Sprintf("%s: the manifest %s, which is what gets built, but the install-config %s",
				d.Name, driftreport.Describe(d.Have), driftreport.Describe(d.Want)),
			Location: lint.At(d.Have.Value),
			Fix:      check.fix,
			Related:  []lint.Related{{Location: lint.At(d.Want.Value), Message: "the install-config's value"}},
		})
	}
}

// compareReplicas reports each compute pool whose MachineSets do not add up to its replicas.
func (check configCheck) compareReplicas(c *cluster.Cluster) {
	config := cmp.Or(c.GivenConfig, c.Config)
	computePools := config.Pools()[1:]
	for _, pool := range computePools {
		replicas := pool.Node.Key("replicas")
		want, isSet := replicas.Int()
		have, known := c.PoolSize(pool.Name)
		if !isSet || !known || have == want {
			continue
		}
		if pool.Name == "edge" && want == 0 {
			continue // such a pool gets one machine in each zone
		}
		check.pass.Report(lint.Finding{
			Severity:  check.replicasSeverity,
			Fix:       check.fix,
			Subject:   pool.Name,
			Predicate: fmt.Sprintf("its MachineSets add up to %d replicas, which is what gets built, but the install-config says %d", have, want),
			Location:  lint.AtNode(replicasOfFirstSet(c, pool.Name)),
			Related:   []lint.Related{{Location: lint.AtNode(replicas), Message: "the install-config's value"}},
		})
	}
}

// replicasOfFirstSet returns the replicas of a pool's first MachineSet, or nil if it has none.
func replicasOfFirstSet(c *cluster.Cluster, pool string) *manifest.Node {
	for _, m := range c.Workers {
		if m.Pool == pool && m.IsMachineSet() {
			return m.Replicas
		}
	}
	return nil
}
