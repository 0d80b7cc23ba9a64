// Package lookup looks up the objects of a generation, and the values in them, for rules in several packages.
package lookup

import (
	"cmp"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Find returns the first object of a kind, or nil.
func Find(g *cluster.Generation, group, kind string) *manifest.Object {
	for _, object := range g.Objects {
		if object.Is(group, kind) {
			return object
		}
	}
	return nil
}

// All lists the objects of a kind.
func All(g *cluster.Generation, group, kind string) []*manifest.Object {
	var objects []*manifest.Object
	for _, object := range g.Objects {
		if object.Is(group, kind) {
			objects = append(objects, object)
		}
	}
	return objects
}

// Has reports whether the generation has an object with an identity.
func Has(g *cluster.Generation, identity manifest.Identity) bool {
	for _, object := range g.Objects {
		if object.Identity == identity {
			return true
		}
	}
	return false
}

// SetOf returns the MachineSet itself, which in Cluster API is not the object that holds the spec.
func SetOf(set *cluster.Machine) *manifest.Object { return cmp.Or(set.Owner, set.Object) }

// AnyUnknown reports whether one of the nodes is a placeholder, or is masked.
func AnyUnknown(nodes []*manifest.Node) bool {
	for _, node := range nodes {
		if node.IsUnknown() {
			return true
		}
	}
	return false
}

// Named returns the object of a kind that has a namespace and a name, or nil.
func Named(g *cluster.Generation, group, kind, namespace, name string) *manifest.Object {
	for _, object := range g.Objects {
		if object.Name == name && object.Namespace == namespace && object.Is(group, kind) {
			return object
		}
	}
	return nil
}

// Setting returns a value of the install-config. It is not set unless the input is one cluster, and has an install-config.
func Setting(g *cluster.Generation, path string) *manifest.Node {
	if !g.Kind.IsOneCluster() || len(g.Clusters) == 0 || g.Clusters[0].Config == nil {
		return &manifest.Node{}
	}
	return g.Clusters[0].Config.Root.Get(path)
}

// Platform returns the name that the Infrastructure has for the platform, or "" unless the input is one cluster.
func Platform(g *cluster.Generation) string {
	if !g.Kind.IsOneCluster() || len(g.Clusters) == 0 {
		return ""
	}
	return g.Clusters[0].Platform
}

// ToBeCreated lists the Kubernetes objects that the bootstrap will create. It leaves out live objects,
// those in cluster-api/, and those that only lie beside a config, which people often apply after the install.
func ToBeCreated(g *cluster.Generation) []*manifest.Object {
	isInstalled := map[string]bool{}
	for _, file := range g.Files {
		isInstalled[file.Path] = file.Fate == input.Installed && !strings.HasPrefix(file.Name, "cluster-api/")
	}
	var objects []*manifest.Object
	for _, object := range g.Objects {
		installed, isListed := isInstalled[object.Root.Position().File]
		if !isListed {
			installed = g.Kind != input.Config // it was named beside the generation
		}
		if installed && object.Kind != "" && !object.IsConfig() && !object.IsLive() {
			objects = append(objects, object)
		}
	}
	return objects
}
