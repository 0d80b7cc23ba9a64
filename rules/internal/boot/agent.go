package boot

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// AgentMismatch is the rule agent-mismatch.
var AgentMismatch = lint.Rule{
	ID:         "agent-mismatch",
	Severity:   lint.Error,
	Summary:    "the agent-based installer's cluster manifests disagree with each other, or with the install-config",
	Why:        "The hosts boot, but the assisted service cannot register the cluster, or installs it without a setting.",
	Fix:        "Make the two values agree, or create the cluster manifests again in an empty directory.",
	FixInRound: "The installer wrote manifests that disagree: see pkg/asset/agent/manifests and pkg/asset/agent/mirror.",
	Notes: "The rule checks the references among the files of cluster-manifests/. In repeat and rehearse, it also compares their names, " +
		"host counts, networks, VIPs, proxy, SSH key and mirrors with the install-config.",
	On:       input.AgentGenerations,
	ScansAll: true,
	Check:    checkAgentManifests,
}

// The kinds in cluster-manifests/.
const (
	clusterDeployment = "ClusterDeployment"
	clusterInstall    = "AgentClusterInstall"
	infraEnv          = "InfraEnv"
	imageSet          = "ClusterImageSet"
	pullSecret        = "Secret"
	networkConfig     = "NMStateConfig"
)

// agentReferences are the fields that name another of the manifests.
var agentReferences = []struct{ from, field, to string }{
	{from: clusterDeployment, field: "spec.clusterInstallRef.name", to: clusterInstall},
	{from: clusterDeployment, field: "spec.pullSecretRef.name", to: pullSecret},
	{from: clusterInstall, field: "spec.clusterDeploymentRef.name", to: clusterDeployment},
	{from: clusterInstall, field: "spec.imageSetRef.name", to: imageSet},
	{from: infraEnv, field: "spec.clusterRef.name", to: clusterDeployment},
	{from: infraEnv, field: "spec.pullSecretRef.name", to: pullSecret},
}

// agentSettings say where each setting of the install-config goes. See pkg/asset/agent/manifests.
var agentSettings = []struct{ setting, kind, field string }{
	{setting: "metadata.name", kind: clusterDeployment, field: "spec.clusterName"},
	{setting: "baseDomain", kind: clusterDeployment, field: "spec.baseDomain"},
	{setting: "controlPlane.replicas", kind: clusterInstall, field: "spec.provisionRequirements.controlPlaneAgents"},
	{setting: "compute[].replicas", kind: clusterInstall, field: "spec.provisionRequirements.workerAgents"},
	{setting: "networking.networkType", kind: clusterInstall, field: "spec.networking.networkType"},
	{setting: "networking.machineNetwork[].cidr", kind: clusterInstall, field: "spec.networking.machineNetwork[].cidr"},
	{setting: "networking.clusterNetwork[].cidr", kind: clusterInstall, field: "spec.networking.clusterNetwork[].cidr"},
	{setting: "networking.clusterNetwork[].hostPrefix", kind: clusterInstall, field: "spec.networking.clusterNetwork[].hostPrefix"},
	{setting: "networking.serviceNetwork[]", kind: clusterInstall, field: "spec.networking.serviceNetwork[]"},
	{setting: "platform.baremetal.apiVIPs[]", kind: clusterInstall, field: "spec.apiVIPs[]"},
	{setting: "platform.baremetal.ingressVIPs[]", kind: clusterInstall, field: "spec.ingressVIPs[]"},
	{setting: "proxy.httpProxy", kind: clusterInstall, field: "spec.proxy.httpProxy"},
	{setting: "proxy.httpsProxy", kind: clusterInstall, field: "spec.proxy.httpsProxy"},
	{setting: "proxy.httpProxy", kind: infraEnv, field: "spec.proxy.httpProxy"},
	{setting: "proxy.httpsProxy", kind: infraEnv, field: "spec.proxy.httpsProxy"},
	{setting: "sshKey", kind: clusterInstall, field: "spec.sshPublicKey"},
	{setting: "sshKey", kind: infraEnv, field: "spec.sshAuthorizedKey"},
}

func checkAgentManifests(p *lint.Pass, g *cluster.Generation) {
	byKind := map[string][]*manifest.Object{}
	for _, object := range g.Objects {
		// Extra manifests may have the same kinds.
		if path.Base(path.Dir(object.Root.Position().File)) != "openshift" {
			byKind[object.Kind] = append(byKind[object.Kind], object)
		}
	}
	checkAgentReferences(p, g, byKind)
	checkNetworkSelector(p, byKind)
	if config := g.GivenConfig(); config != nil {
		checkAgentSettings(p, config, byKind)
		checkMirrors(p, config, g.Input)
	}
}

func checkAgentReferences(p *lint.Pass, g *cluster.Generation, byKind map[string][]*manifest.Object) {
	for _, reference := range agentReferences {
		var names []string
		for _, target := range byKind[reference.to] {
			names = append(names, target.Name)
		}
		for _, object := range byKind[reference.from] {
			name := object.Root.Get(reference.field)
			// People remove the pull secret from what they share, and the installer can make a missing manifest from the install-config.
			mayBeRemoved := len(names) == 0 && (!g.Kind.IsRound() || g.Damaged)
			if name.IsEmpty() || mayBeRemoved || !p.Known(manifest.ValueOf(name)) {
				continue
			}
			p.Checked()
			if slices.Contains(names, name.Text()) {
				continue
			}
			predicate := fmt.Sprintf("%s is %q, but no %s has that name", reference.field, name.Text(), reference.to)
			p.Report(lint.Finding{Subject: object.Kind, Predicate: predicate, Location: lint.AtNode(name)})
		}
	}
}

// checkNetworkSelector reports a host's static network config that the InfraEnv does not select.
func checkNetworkSelector(p *lint.Pass, byKind map[string][]*manifest.Object) {
	for _, environment := range byKind[infraEnv] {
		node := environment.Root.Get("spec.nmStateConfigLabelSelector")
		selector, isValid := lookup.Selector(node)
		for _, config := range byKind[networkConfig] {
			labels := config.Root.Get("metadata.labels")
			if !isValid || selector.Matches(lookup.Labels(labels)) {
				continue
			}
			p.Report(lint.Finding{
				Subject:   config.String(),
				Predicate: "its labels do not match the InfraEnv's nmStateConfigLabelSelector",
				Location:  lint.AtNode(labels),
				Related:   []lint.Related{{Location: lint.AtNode(node), Message: "the selector"}},
			})
		}
	}
}

func checkAgentSettings(p *lint.Pass, config *manifest.Object, byKind map[string][]*manifest.Object) {
	for _, row := range agentSettings {
		given := withoutZeros(config.Root.All(row.setting))
		if len(given) == 0 {
			continue
		}
		for _, object := range byKind[row.kind] {
			written := withoutZeros(object.Root.All(row.field))
			p.Checked()
			if slices.Equal(fingerprints(given), fingerprints(written)) {
				continue
			}
			field, _, _ := strings.Cut(row.field, "[")
			predicate := fmt.Sprintf("%s is %s, but the install-config's %s is %s", row.field, describe(written), row.setting, describe(given))
			p.Report(lint.Finding{Subject: object.Kind, Predicate: predicate, Location: lint.AtNode(object.Root.Get(field))})
		}
	}
}

// withoutZeros drops the values that the installer leaves out.
func withoutZeros(nodes []*manifest.Node) []*manifest.Node {
	var kept []*manifest.Node
	for _, node := range nodes {
		if !node.IsEmpty() && node.Text() != "0" {
			kept = append(kept, node)
		}
	}
	return kept
}

func fingerprints(nodes []*manifest.Node) []string {
	var texts []string
	for _, node := range nodes {
		texts = append(texts, strings.TrimSpace(node.Fingerprint()))
	}
	return texts
}

func describe(nodes []*manifest.Node) string {
	if len(nodes) == 0 {
		return "not set"
	}
	var texts []string
	for _, node := range nodes {
		texts = append(texts, fmt.Sprintf("%.80q", node.Text()))
	}
	return strings.Join(texts, ", ")
}

// checkMirrors reports a mirror of the install-config that registries.conf lacks. A later command may consume that file.
func checkMirrors(p *lint.Pass, config *manifest.Object, in *input.Input) {
	if in.Stage != input.StageManifests {
		return
	}
	written := input.TextFile{Path: in.Dir}
	if in.Mirrors != nil {
		written = *in.Mirrors
	}
	registries := slices.Concat(config.Root.All("imageDigestSources[].source"), config.Root.All("imageDigestSources[].mirrors[]"))
	for _, registry := range registries {
		if strings.Contains(written.Text, strconv.Quote(registry.Text())) {
			continue
		}
		p.Report(lint.Finding{
			Subject:   "mirror/registries.conf",
			Predicate: fmt.Sprintf("does not list %q, which is in the install-config's imageDigestSources", registry.Text()),
			Location:  manifest.Location{Position: startOf(written.Path)},
		})
	}
}
