// Package lookup looks up the objects of a generation, and the values in them, for rules in several packages.
package lookup

import (
	"cmp"

	"github.com/manifestlint/manifestlint/lint/cluster"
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
