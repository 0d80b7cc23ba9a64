package install

import (
	"path"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// This file is the part of file-not-installed for the files that the bootstrap opens by name.

const configGroup = "config.openshift.io"

// A namedFile is one that the installer's bootkube.sh, or an operator that it runs, finds only by its name.
type namedFile struct {
	name   string
	object manifest.Identity
	// isOptional is set if only some clusters have the object.
	isOptional bool
	releases   release.Range
}

var namedFiles = []namedFile{
	{name: "cluster-infrastructure-02-config.yml", object: manifest.Identity{Group: configGroup, Kind: "Infrastructure", Name: "cluster"}},
	{name: "cluster-network-02-config.yml", object: manifest.Identity{Group: configGroup, Kind: "Network", Name: "cluster"}},
	{name: "cluster-dns-02-config.yml", object: manifest.Identity{Group: configGroup, Kind: "DNS", Name: "cluster"}},
	{name: "cluster-proxy-01-config.yaml", object: manifest.Identity{Group: configGroup, Kind: "Proxy", Name: "cluster"}},
	{name: "cvo-overrides.yaml", object: manifest.Identity{Group: configGroup, Kind: "ClusterVersion", Name: "version"}, releases: release.Since("5.0")},
	{name: "99_feature-gate.yaml", object: manifest.Identity{Group: configGroup, Kind: "FeatureGate", Name: "cluster"}, releases: release.Since("4.18")},
	{name: "openshift-config-secret-pull-secret.yaml", object: manifest.Identity{Kind: "Secret", Namespace: "openshift-config", Name: "pull-secret"}},
	{name: "cloud-provider-config.yaml", object: manifest.Identity{Kind: "ConfigMap", Namespace: "openshift-config", Name: "cloud-provider-config"}, isOptional: true},
}

func checkNamedFiles(p *lint.Pass, g *cluster.Generation) {
	if g.Extent == cluster.NoManifestsDir || g.Damaged || g.Target.IsOld() {
		return
	}
	kubeadmin, isWhole := findFile(g, kubeadminFile)
	for _, named := range namedFiles {
		if hasFileCalled(g, named.name) || !g.Target.IsIn(named.releases) {
			continue
		}
		finding := lint.Finding{Subject: named.name}
		object := findObject(g, named.object)
		switch {
		case object != nil:
			finding.Predicate = "is missing: the bootstrap opens this file by name, and does not find its " + object.Kind + " in another"
			finding.Location = startOfFile(object.Root.Position().File)
			finding.Fix = "Give the file its original name again."
		case isWhole && !named.isOptional:
			finding.Predicate = "is missing, and the bootstrap stops without its " + named.object.Kind
			finding.Location = startOfFile(strings.TrimSuffix(kubeadmin.Path, kubeadminFile) + "manifests/" + named.name)
			finding.Fix = "Restore the file, or generate the manifests again in an empty directory."
		default:
			continue
		}
		p.Report(finding)
	}
}

// hasFileCalled looks in manifests/ and openshift/, which the bootstrap merges. A file that will not load has a finding of its own.
func hasFileCalled(g *cluster.Generation, name string) bool {
	for _, file := range g.Files {
		isMerged := path.Dir(file.Name) == "manifests" || path.Dir(file.Name) == "openshift"
		if isMerged && path.Base(file.Name) == name && file.Fate != input.NotPacked {
			return true
		}
	}
	return false
}

// findObject ignores the namespace of an object that has none, since the installer writes one on the ClusterVersion.
func findObject(g *cluster.Generation, identity manifest.Identity) *manifest.Object {
	for _, object := range g.Objects {
		isInNamespace := identity.Namespace == "" || object.Namespace == identity.Namespace
		if object.Is(identity.Group, identity.Kind) && object.Name == identity.Name && isInNamespace {
			return object
		}
	}
	return nil
}
