package platform

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
	"github.com/manifestlint/manifestlint/lint/selector"
)

// An Environment is all that a table may know of the cluster around a machine.
type Environment struct {
	Table *Table
	// InfraID and Region are empty if nothing names them.
	InfraID, Region string
	// Config is the install-config's section for the platform, and Infrastructure that object's
	// root. Neither is nil, but one that is absent is not set.
	Config, Infrastructure *manifest.Node
	// InfraClusters are the roots of the CAPI infrastructure clusters.
	InfraClusters []*manifest.Node
	// MastersSpec is the provider spec of a master, or nil.
	MastersSpec *manifest.Node
	// Target is the cluster's release.
	Target release.Target

	// Subnets are those that the infrastructure clusters list.
	Subnets []manifest.Value
	// subnetZones has the zone of each of those, by its name.
	subnetZones map[string]string
}

// withInfraID replaces each [InfraIDMark] in a text.
func (e *Environment) withInfraID(text string) string {
	return strings.ReplaceAll(text, InfraIDMark, e.InfraID)
}

// A View is what a table can see of one layer's description of a machine.
type View struct {
	*Environment
	IsCAPI, IsMaster bool
	// Spec is the infrastructure machine's spec in CAPI, and otherwise the provider spec.
	Spec *manifest.Node
	// OwnerSpec is the spec of the CAPI Machine. It is nil in the other layers, or if that is absent.
	OwnerSpec *manifest.Node
	// PoolSetting looks up what the install-config sets for the machine's pool. It is nil if there is no such pool.
	PoolSetting func(path string) *manifest.Node

	// A CAPI machine may say too little of itself to name its failure domain, so it gets two hints.

	// MAPIZone is the zone of the same master's MAPI Machine, or nil.
	MAPIZone *manifest.Value
	// CPMSHasDomains is set if the cluster has a CPMS that lists failure domains.
	CPMSHasDomains bool

	// item is where paths start while one item of a list is read. It is nil otherwise.
	item *manifest.Node
}

// within returns a view in which all paths start at an item of a list.
func (m *View) within(item *manifest.Node) *View {
	inner := *m
	inner.item = item
	return &inner
}

// field looks up one value in the spec, or in the item that is being read.
func (m *View) field(path string) *manifest.Node {
	_, location := selector.Find(fromSpec.node(m), path)
	return location
}
