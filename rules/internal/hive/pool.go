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
	placeholderReason       = "a value in a MachinePool is a placeholder"
)

var machinePools = manifest.Filter{Group: group, Kind: "MachinePool"}

// holdsInstallConfig reports whether a Secret has an install-config, as that of a ClusterDeployment does.
func holdsInstallConfig(secret *manifest.Object) bool {
	_, config := secret.SecretValue("install-config.yaml")
	return config.IsSet()
}

// A pool is a MachinePool.
type pool struct {
	*manifest.Object
	spec, aws *manifest.Node
}

func poolsIn(g *cluster.Generation) []pool {
	var pools []pool
	for _, object := range g.Objects {
		if object.Is(group, "MachinePool") {
			pools = append(pools, pool{Object: object, spec: object.Root.Key("spec"), aws: object.Root.Get("spec.platform.aws")})
		}
	}
	return pools
}

// annotation returns the extra security group annotation, or nil if the key is absent. Hive acts on the key, even with no value.
func (p pool) annotation() *manifest.Node {
	for _, node := range p.Root.Get("metadata.annotations").Children() {
		if node.Name() == securityGroupAnnotation {
			return node
		}
	}
	return nil
}

// name returns the pool's name in its cluster, such as "worker".
func (p pool) name() string { return p.spec.Key("name").Text() }

func (p pool) groupIDs() *manifest.Node { return p.aws.Key("additionalSecurityGroupIDs") }

// hasConflict reports whether the pool names extra security groups in both ways.
func (p pool) hasConflict() bool { return p.annotation() != nil && len(p.groupIDs().Items()) > 0 }

// findInNamespace returns an object in the pool's namespace, or nil. One with no namespace goes wherever it is applied.
func (p pool) findInNamespace(g *cluster.Generation, group, kind, name string) (found *manifest.Object) {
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
