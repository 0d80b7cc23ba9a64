// Package snapshot makes the masked copy of a generation that is compared with others.
package snapshot

import (
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// A Generation is what a snapshot needs to know of one.
type Generation struct {
	Objects []*manifest.Object
	Cluster *platform.Environment
	// Machines start with the masters, in order.
	Machines []Machine
	// InstallConfig and the CPMS's FailureDomainList are nil if their objects are absent.
	InstallConfig, FailureDomainList *manifest.Node
	FailureDomains                   []FailureDomain
}

// A FailureDomain is one entry of the CPMS's list.
type FailureDomain struct {
	Entry *manifest.Node
	Zone  manifest.Value
}

// A Part is what a machine is to its cluster.
type Part int

// The parts. The Template is the CPMS's.
const (
	Master Part = iota
	Template
	Bootstrap
	Worker
)

// A Machine is one layer's description of a machine, or of a set of them. What it lacks is nil.
type Machine struct {
	Name, Pool string
	Part       Part
	IsCAPI     bool

	Object, Owner   *manifest.Object
	Spec, OwnerSpec *manifest.Node

	Replicas        *manifest.Node
	Count           int
	IsInstallersSet bool

	Zone          manifest.Value
	Subnet        string
	SubnetIsZonal bool
}

// Take gives the derived facts, their details, and then the objects. The origin is equal for generations that one
// installer version made from one install-config.
func (g *Generation) Take() (objects []diff.Object, origin string) {
	masker := g.newMasker()
	roles := map[*manifest.Object]diff.Role{}
	setsFollow := map[*manifest.Object]string{}
	for _, m := range g.Machines {
		role, placement := m.roleAndPlacement()
		roles[m.Object], roles[m.Owner] = role, role
		if m.Replicas != nil {
			setsFollow[m.Object], setsFollow[m.Owner] = placement, placement
			masker.Follows[m.Replicas] = placement
		}
		for _, node := range g.placementNodes(m) {
			masker.Follows[node] = placement
		}
	}
	if g.FailureDomainList != nil {
		masker.Follows[g.FailureDomainList] = diff.ControlPlanePlacement
	}
	objects = append(g.facts(masker), g.zonalDetails(masker)...)
	for _, object := range g.Objects {
		id := object.Identity
		id.Name, id.Namespace = masker.Text(id.Name), masker.Text(id.Namespace)
		objects = append(objects, diff.Object{
			ID: id, Role: roles[object], Follows: setsFollow[object], File: object.Root.Position().File, Root: masker.CopyObject(object.Root),
		})
	}
	origin = g.installerVersion()
	if g.InstallConfig != nil {
		origin += fmt.Sprintf(" %x", masker.Copy(g.InstallConfig).Digest())
	}
	return objects, origin
}

// roleAndPlacement also names the fact that says where the machine stands.
func (m Machine) roleAndPlacement() (diff.Role, string) {
	switch {
	case m.Pool == "master":
		return diff.ControlPlane, diff.ControlPlanePlacement
	case m.Part == Bootstrap:
		return diff.Other, diff.BootstrapPlacement
	}
	return diff.Workers, diff.WorkerPlacement
}

// placementNodes lists the values that change when the machine moves to another zone.
func (g *Generation) placementNodes(m Machine) []*manifest.Node {
	// A set that is named after its zone cannot move, so a change to its subnet is a real one.
	if m.Replicas != nil && m.Zone.IsSet() && strings.HasSuffix(m.Name, "-"+m.Zone.String()) {
		return nil
	}
	var nodes []*manifest.Node
	if m.OwnerSpec != nil {
		nodes = append(nodes, m.OwnerSpec.Key("failureDomain"))
	}
	if m.Spec == nil {
		return nodes
	}
	paths := g.Cluster.Table.Zonal.MAPI
	if m.IsCAPI {
		paths = g.Cluster.Table.Zonal.CAPI
	}
	for _, path := range paths {
		nodes = append(nodes, m.Spec.Get(path))
	}
	return nodes
}

// installerVersion is what the installer recorded of itself, or empty.
func (g *Generation) installerVersion() string {
	for _, object := range g.Objects {
		if object.Is("", "ConfigMap") && object.Name == "openshift-install-manifests" {
			return object.Root.Get("data.version").Text()
		}
	}
	return ""
}
