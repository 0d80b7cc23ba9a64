// Package inventory holds the rules on which objects exist, and on how they refer to each other.
package inventory

import (
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// MachineMissing is the rule machine-missing.
var MachineMissing = lint.Rule{
	ID:       "machine-missing",
	Severity: lint.Error,
	Summary:  "Cluster API, Machine API, the ControlPlaneMachineSet and the install-config disagree on which masters exist",
	Why: "A master with no Cluster API machine is never created, and one with no Machine is never replaced. An Active " +
		"ControlPlaneMachineSet that finds no Machines leaves its operator degraded.",
	Fix: "Restore the missing files, or make the replica counts agree. For a user-provisioned install, remove the " +
		"ControlPlaneMachineSet along with the Machines.",
	FixInRound: "This is an installer bug: pkg/asset/machines/clusterapi.go and master.go must each generate one machine for " +
		"every control-plane replica.",
	Notes: "If a whole layer is absent, layer-missing reports that instead. Standalone files and objects from a running cluster " +
		"are not checked, because they may be only part of the cluster.",
	AppliesTo: applies.With(cluster.MachineAPI),
	On:        input.Generations,
	Check:     checkMasters,
}

func checkMasters(p *lint.Pass, g *cluster.Generation) {
	c := g.Clusters[0]
	for _, m := range c.MachinesAndTemplate() {
		if m.Object.IsLive() {
			return
		}
	}
	if reason := lookup.WhyMaybeLost(g); reason != "" {
		p.Skip(reason)
		return
	}
	if len(c.Masters) == 0 && c.CPMS == nil && g.Extent < cluster.CoreFilesOnly {
		return // the control plane is not a part of this excerpt
	}

	findings := incompleteMasters(c)
	if len(findings) == 0 {
		findings = wrongCounts(c)
	}
	if c.CPMS != nil && c.CPMS.Active && len(c.MAPIMasters()) == 0 {
		findings = append(findings, orphanedSetFinding(c.CPMS, g.Extent))
	}
	if len(findings) > 0 && g.HasForeignMasters {
		p.Skip(lookup.OtherClusterReason)
		return
	}
	p.Checked()
	for _, finding := range findings {
		p.Report(finding)
	}
}

// The objects that describe a master, as messages name them.
const (
	capiMachine  = "Cluster API Machine"
	infraMachine = "Cluster API infrastructure machine"
	mapiMachine  = "Machine API Machine"
)

// objectsOf returns the objects that describe a master, by those names.
func objectsOf(master *cluster.Master) map[string]*manifest.Object {
	objects := map[string]*manifest.Object{}
	if master.CAPI != nil && master.CAPI.Owner != nil {
		objects[capiMachine] = master.CAPI.Owner
	}
	if master.CAPI != nil && master.CAPI.Spec != nil {
		objects[infraMachine] = master.CAPI.Object
	}
	if master.MAPI != nil {
		objects[mapiMachine] = master.MAPI.Object
	}
	return objects
}

// incompleteMasters returns a finding for each master that lacks an object of a sort that another master has.
func incompleteMasters(c *cluster.Cluster) []lint.Finding {
	isExpected := map[string]bool{}
	for _, master := range c.Masters {
		for name := range objectsOf(master) {
			isExpected[name] = true
		}
	}
	if isExpected[capiMachine] {
		isExpected[infraMachine] = true // a CAPI Machine builds nothing without it
	}

	var findings []lint.Finding
	for _, master := range c.Masters {
		objects := objectsOf(master)
		var missing []string
		var present *manifest.Object
		for _, name := range []string{capiMachine, infraMachine, mapiMachine} {
			if objects[name] != nil {
				present = objects[name]
			} else if isExpected[name] {
				missing = append(missing, name)
			}
		}
		if len(missing) > 0 {
			findings = append(findings, lint.Finding{
				Subject:   master.Name,
				Predicate: "missing its " + strings.Join(missing, " and its "),
				Location:  lint.AtNode(present.Root.Get("metadata.name")),
			})
		}
	}
	return findings
}

// wrongCounts compares the number of masters with the replicas of the install-config and of the ControlPlaneMachineSet.
func wrongCounts(c *cluster.Cluster) []lint.Finding {
	count := len(c.Masters)
	if count == 0 {
		return nil
	}
	var findings []lint.Finding
	if c.Config != nil {
		findings = compareReplicas("install-config", c.Config.Root.Get("controlPlane.replicas"), count)
	}
	if c.CPMS == nil {
		return findings
	}
	replicas := c.CPMS.Object.Root.Get("spec.replicas")
	findings = append(findings, compareReplicas("CPMS", replicas, count)...)

	const defaultReplicas = 3
	usesDefault := !replicas.IsSet() && !c.CPMS.Object.IsPartial
	if usesDefault && c.CPMS.Active && count != defaultReplicas {
		findings = append(findings, lint.Finding{
			Subject: "CPMS",
			Predicate: fmt.Sprintf("replicas is not set and defaults to %d, but the number of masters in the manifests is %d",
				defaultReplicas, count),
			Location: lint.AtNode(replicas),
		})
	}
	return findings
}

// compareReplicas returns a finding if a field asks for another number of masters than there are.
func compareReplicas(subject string, replicas *manifest.Node, count int) []lint.Finding {
	want, known := replicas.Int()
	if !known || want == count {
		return nil
	}
	return []lint.Finding{{
		Subject:   subject,
		Predicate: fmt.Sprintf("control-plane replicas is %d, but the number of masters in the manifests is %d", want, count),
		Location:  lint.AtNode(replicas),
	}}
}

func orphanedSetFinding(set *cluster.CPMS, extent cluster.Extent) lint.Finding {
	finding := lint.Finding{
		Subject:  "CPMS",
		Message:  "the ControlPlaneMachineSet is Active, but there are no master Machines",
		Location: lint.AtNode(set.Object.Root.Get("spec.state")),
	}
	if extent == cluster.NoManifestsDir {
		finding.Severity = lint.Warning
		finding.Message += " (manifests/ is missing too, so the directory may be incomplete)"
	}
	return finding
}
