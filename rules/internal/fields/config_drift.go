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
	Summary:         "a machine manifest does not have a value that the install-config sets",
	Why: "Either the installer dropped the setting, or someone edited the manifests. The machine is created from the manifest, so " +
		"the install-config's value has no effect.",
	Fix: "If the edit is intentional, make the same change in the install-config, so that it survives generating the manifests " +
		"again. Otherwise restore the install-config's value.",
	FixInRound: "This is an installer bug: it accepted the setting but did not apply it. See how pkg/asset/machines/ uses the " +
		"machine pool, and include the install-config in the bug report.",
	Notes: "The rule checks the masters and the MachineSets that the installer generates. It does not check MachineSets that you " +
		"add, or objects from a running cluster. If a master's Cluster API and Machine API manifests disagree, field-mismatch reports " +
		"that instead. MachineSet replicas that do not add up to the pool's are info. When manifestlint runs the installer itself, " +
		"every finding is an error, and the comparison uses the original install-config, without the installer's defaults.",
	AppliesTo: applies.With(cluster.ClusterAPI),
	On:        input.Manifests,
	Check:     checkConfigDrift,
}

func checkConfigDrift(p *lint.Pass, g *cluster.Generation) {
	check := configCheck{pass: p, replicasSeverity: lint.Info}
	// In a round, no edit can explain a difference, so it is a bug in the installer.
	if g.Kind == input.Round {
		check.replicasSeverity = lint.Error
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
}

func (check configCheck) compareSettings(m *cluster.Machine) {
	if m.Object.IsLive() {
		return
	}
	for _, d := range driftreport.Differences(check.pass, drift.FromConfig(m)) {
		check.pass.Report(lint.Finding{
			Subject:   m.Name,
			Predicate: driftreport.Contrast(d, "the manifest", "the install-config"),
			Location:  lint.At(d.Have.Value),
			Related:   []lint.Related{{Location: lint.At(d.Want.Value), Message: "the value in the install-config"}},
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
			Subject:   pool.Name,
			Predicate: fmt.Sprintf("the pool's MachineSets have %d replicas in total, but the install-config has %d", have, want),
			Location:  lint.AtNode(replicasOfFirstSet(c, pool.Name)),
			Related:   []lint.Related{{Location: lint.AtNode(replicas), Message: "the value in the install-config"}},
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
