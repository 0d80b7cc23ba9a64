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
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// LayerMissing is the rule layer-missing.
var LayerMissing = lint.Rule{
	ID:       "layer-missing",
	Severity: lint.Error,
	Summary: "an install directory has no Cluster API machines, bootstrap machine, master Machines or ControlPlaneMachineSet, " +
		"although it should",
	Why: "Without those files, the machines are never created, or never replaced. The rules that compare the layers also have " +
		"nothing to compare, so they can miss other problems.",
	Fix: "Restore the files, or generate the manifests again in an empty directory.",
	FixInRound: "The installer exited 0 without writing these files. Look for the cause in its log, which --keep saves. On " +
		"vSphere, it writes no Cluster API machines if a vCenter's hostname does not resolve.",
	Notes: "The finding is an error when manifestlint ran the installer itself, and otherwise a warning, because someone may have " +
		"removed files on purpose. These are not checked: a directory with none of the installer's Secrets, which is assumed to be " +
		"trimmed; a user-provisioned install, which has no master Machines; and a release that did not have the layer yet.",
	Auxiliary: true,
	AppliesTo: applies.With(cluster.MachineAPI),
	On:        input.Generations,
	Reads: []manifest.Filter{
		{Group: "", Kind: "Secret", Where: isInstallersSecret},
		{Group: "", Kind: "ConfigMap", Where: isMachineConfigServerCA},
	},
	Check: checkLayers,
}

// A missingLayer is what a generation lacks, and an object that implies it.
type missingLayer struct {
	name      string
	impliedBy *manifest.Object
}

func checkLayers(p *lint.Pass, g *cluster.Generation) {
	// A person may have removed files from an install directory, but nobody has touched a round.
	isUntouched := g.Kind == input.Round
	if !isUntouched && isCutDown(g) {
		return
	}
	c := g.Clusters[0]
	if !c.PlatformHas(cluster.MachineAPI) {
		return
	}
	if reason := lookup.WhyMaybeLost(g); reason != "" {
		p.Skip(reason)
		return
	}

	// A user-provisioned install removes the master Machines, so only a round must have them.
	var missing []missingLayer
	if len(c.MAPIMasters()) > 0 {
		missing = missingBesideMasters(g)
	} else if isUntouched {
		missing = missingMasters(g)
	}
	if len(missing) > 0 && g.HasForeignMasters {
		p.Skip(lookup.OtherClusterReason)
		return
	}

	p.Checked()
	for _, layer := range missing {
		finding := lint.Finding{
			Severity: lint.Warning,
			Subject:  layer.name,
			Message:  fmt.Sprintf("the manifests have no %s, although they have %s", layer.name, layer.impliedBy),
			Location: lint.AtNode(layer.impliedBy.Root.Get("metadata.name")),
		}
		if isUntouched {
			finding.Severity = lint.Error
		}
		p.Report(finding)
	}
}

// isCutDown reports whether a generation is incomplete, or has none of the installer's Secrets.
func isCutDown(g *cluster.Generation) bool {
	if g.Extent < cluster.CoreFilesOnly {
		return true
	}
	for _, object := range g.Objects {
		if isInstallersSecret(object) {
			return false
		}
	}
	return true
}

var installersSecrets = []string{"master-user-data", "worker-user-data", "pull-secret", "kubeadmin"}

func isInstallersSecret(o *manifest.Object) bool {
	return o.Is("", "Secret") && slices.Contains(installersSecrets, o.Name)
}

// missingBesideMasters lists the layers that should be there in a generation that has master Machines.
func missingBesideMasters(g *cluster.Generation) []missingLayer {
	c := g.Clusters[0]
	masters := c.MAPIMasters()
	master := masters[0].MAPI.Object
	if !c.PlatformHas(cluster.ClusterAPI) || master.IsLive() {
		return nil
	}
	capiCluster := lookup.Find(g, "cluster.x-k8s.io", "Cluster")
	if capiCluster == nil && !c.HasCAPIMasters() && !hasMachineConfigServerCA(g) {
		return nil // the release may be older than Cluster API
	}

	var missing []missingLayer
	switch {
	case g.Input.LacksClusterAPIDir && !g.Kind.IsRound():
		// bootstrap.ign never has them, and is often copied alone. zone-mismatch says that it could not be checked.
	case !c.HasCAPIMasters():
		missing = append(missing, missingLayer{name: "Cluster API machines", impliedBy: cmp.Or(capiCluster, master)})
	case c.Bootstrap == nil:
		missing = append(missing, missingLayer{name: "bootstrap machine", impliedBy: cmp.Or(capiCluster, master)})
	}
	if c.CPMS == nil && len(masters) > 1 && c.PlatformHas(cluster.ControlPlaneMachineSet) {
		missing = append(missing, missingLayer{name: "ControlPlaneMachineSet", impliedBy: master})
	}
	return missing
}

// hasMachineConfigServerCA reports whether the generation has that ConfigMap.
// Every release that writes it uses Cluster API on all the platforms that have it.
func hasMachineConfigServerCA(g *cluster.Generation) bool {
	for _, object := range g.Objects {
		if isMachineConfigServerCA(object) {
			return true
		}
	}
	return false
}

func isMachineConfigServerCA(o *manifest.Object) bool {
	return o.Is("", "ConfigMap") && o.Name == "machine-config-server-ca"
}

// missingMasters lists the master Machines as missing, unless machine-missing reports that for an Active ControlPlaneMachineSet.
func missingMasters(g *cluster.Generation) []missingLayer {
	if set := g.Clusters[0].CPMS; set != nil && set.Active {
		return nil
	}
	impliedBy := cmp.Or(lookup.Find(g, "cluster.x-k8s.io", "Cluster"), lookup.Find(g, "config.openshift.io", "Infrastructure"))
	if impliedBy == nil {
		return nil
	}
	return []missingLayer{{name: "master Machines", impliedBy: impliedBy}}
}
