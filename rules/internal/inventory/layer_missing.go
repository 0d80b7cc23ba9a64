package inventory

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
	"github.com/manifestlint/manifestlint/rules/internal/whole"
)

// LayerMissing is the rule layer-missing.
var LayerMissing = lint.Rule{
	ID:       "layer-missing",
	Severity: lint.Error,
	Summary:  "a whole generation lacks a layer that its platform and its other files call for",
	Why: "With a layer gone, the rules that compare the layers have nothing to compare, and a faulty generation passes. " +
		"If the installer left it out, those machines are never built, or never replaced.",
	Fix: "Restore the files, or generate again in an empty directory.",
	Notes: "This is an error in what repeat has just generated, and a warning in a directory that a person may have pruned. " +
		"A generation with none of the installer's Secrets has been cut down, and is not judged. Nor is a user-provisioned " +
		"install, which has no master Machines, or a release that had no such layer.",
	Auxiliary: true,
	AppliesTo: applies.With(cluster.MachineAPI),
	On:        input.Generations,
	Reads: []manifest.Filter{
		{Group: "", Kind: "Secret", Where: isInstallersSecret},
		{Group: "", Kind: "ConfigMap", Where: isMachineConfigServerCA},
	},
	Check: checkLayers,
}

const freshLayerFix = "The installer exited 0 without writing them, so look for the cause in its log; repeat --keep keeps that. " +
	"On vSphere, it writes no Cluster API machines if a vCenter's name does not resolve."

// A missingLayer is what a generation lacks, and the object that calls for it.
type missingLayer struct {
	name    string
	witness *manifest.Object
}

func checkLayers(p *lint.Pass, g *cluster.Generation) {
	keepsItsSecrets := g.Extent >= cluster.Pruned && slices.ContainsFunc(g.Objects, isInstallersSecret)
	if g.Kind != input.Round && !keepsItsSecrets || !g.Clusters[0].PlatformHas(cluster.MachineAPI) {
		return
	}
	missing := missingLayers(g)
	switch {
	case whole.WhyMaybeLost(g) != "":
		p.Skip(whole.WhyMaybeLost(g))
	case len(missing) == 0:
		p.Checked()
	case g.HasForeignMasters:
		p.Skip(whole.OtherClusterReason)
	default:
		for _, layer := range missing {
			p.Report(layerFinding(g, layer))
		}
	}
}

func isInstallersSecret(o *manifest.Object) bool {
	return o.Is("", "Secret") && slices.Contains([]string{"master-user-data", "worker-user-data", "pull-secret", "kubeadmin"}, o.Name)
}

func layerFinding(g *cluster.Generation, layer missingLayer) lint.Finding {
	finding := lint.Finding{
		Severity: lint.Warning,
		Subject:  layer.name,
		Message:  fmt.Sprintf("the generation has no %s, which its %s calls for", layer.name, layer.witness.Kind),
		Location: lint.AtNode(layer.witness.Root.Get("metadata.name")),
	}
	if g.Kind == input.Round {
		finding.Severity, finding.Fix = lint.Error, freshLayerFix
	}
	return finding
}

func missingLayers(g *cluster.Generation) []missingLayer {
	c := g.Clusters[0]
	masters := c.MAPIMasters()
	if len(masters) == 0 {
		return missingWithoutMachines(g)
	}
	master := masters[0].MAPI.Object
	capiCluster := whole.Find(g, "cluster.x-k8s.io", "Cluster")
	hasCAPIMasters := capiLayer.presentIn(c) || infraLayer.presentIn(c)
	// Every release that writes this CA uses Cluster API on all the platforms that have it.
	isRecent := capiCluster != nil || hasCAPIMasters || slices.ContainsFunc(g.Objects, func(o *manifest.Object) bool {
		return o.Is("", "ConfigMap") && o.Name == "machine-config-server-ca"
	})
	if !isRecent || !c.PlatformHas(cluster.ClusterAPI) || master.IsLive() {
		return nil
	}
	var missing []missingLayer
	switch {
	case !hasCAPIMasters:
		missing = append(missing, missingLayer{"Cluster API machines", cmp.Or(capiCluster, master)})
	case c.Bootstrap == nil:
		missing = append(missing, missingLayer{"bootstrap machine", cmp.Or(capiCluster, master)})
	}
	if c.CPMS == nil && len(masters) > 1 && c.PlatformHas(cluster.ControlPlaneMachineSet) {
		missing = append(missing, missingLayer{"ControlPlaneMachineSet", master})
	}
	return missing
}

// missingWithoutMachines judges only fresh output, since a user-provisioned install removes the
// Machines. If that leaves an Active set behind, machine-missing says so.
func missingWithoutMachines(g *cluster.Generation) []missingLayer {
	witness := cmp.Or(whole.Find(g, "cluster.x-k8s.io", "Cluster"), whole.Find(g, "config.openshift.io", "Infrastructure"))
	if set := g.Clusters[0].CPMS; g.Kind != input.Round || witness == nil || set != nil && set.Active {
		return nil
	}
	return []missingLayer{{"master Machines", witness}}
}

func isMachineConfigServerCA(o *manifest.Object) bool {
	return o.Is("", "ConfigMap") && o.Name == "machine-config-server-ca"
}
