// Package hive holds the rules on Hive's MachinePools.
package hive

import (
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

const (
	// Cluster API has a MachinePool too.
	group                   = "hive.openshift.io"
	securityGroupAnnotation = "hive.openshift.io/extra-worker-security-group"
	placeholderReason       = "a value of a MachinePool is a placeholder"
)

var machinePools = manifest.Filter{Group: group, Kind: "MachinePool"}

func holdsInstallConfig(secret *manifest.Object) bool {
	_, config := secret.SecretValue("install-config.yaml")
	return config.IsSet()
}

type pool struct {
	*manifest.Object
	spec, aws *manifest.Node
}

func poolsIn(g *cluster.Generation) []pool {
	var pools []pool
	for _, object := range g.Objects {
		if object.Is(group, "MachinePool") {
			pools = append(pools, pool{object, object.Root.Key("spec"), object.Root.Get("spec.platform.aws")})
		}
	}
	return pools
}

// annotation is nil if the key is absent. Hive acts on the key, even with no value.
func (p pool) annotation() *manifest.Node {
	for _, node := range p.Root.Get("metadata.annotations").Children() {
		if node.Name() == securityGroupAnnotation {
			return node
		}
	}
	return nil
}

func (p pool) groupIDs() *manifest.Node { return p.aws.Key("additionalSecurityGroupIDs") }

func (p pool) hasConflict() bool { return p.annotation() != nil && len(p.groupIDs().Items()) > 0 }

// neighbour finds an object in the pool's namespace. One with no namespace goes wherever it is applied.
func (p pool) neighbour(g *cluster.Generation, group, kind, name string) (found *manifest.Object) {
	for _, object := range g.Objects {
		if !object.Is(group, kind) || object.Name != name {
			continue
		}
		if object.Namespace == p.Namespace {
			return object
		}
		if object.Namespace == "" || p.Namespace == "" {
			found = object
		}
	}
	return found
}
