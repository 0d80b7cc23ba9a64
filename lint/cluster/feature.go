package cluster

import (
	"github.com/manifestlint/manifestlint/lint/platform"
)

// A Feature is something that only some platforms have.
type Feature int

// The features.
const (
	// ClusterAPI, MachineAPI and ControlPlaneMachineSet are the layers that the installer writes.
	ClusterAPI Feature = iota
	MachineAPI
	ControlPlaneMachineSet
	// FailureDomains are listed in the ControlPlaneMachineSet.
	FailureDomains
	// Subnets are named by each machine. ZonalSubnets also lie in one zone each.
	Subnets
	ZonalSubnets
)

// PlatformHas reports whether the cluster's platform has a feature, whatever its own files hold.
func (c *Cluster) PlatformHas(feature Feature) bool {
	switch feature {
	case ClusterAPI:
		return c.Table.InfraMachine != ""
	case MachineAPI:
		return c.Table.ProviderSpec != ""
	case ControlPlaneMachineSet:
		return c.Table.InfraMachine != "" && !c.Table.LacksCPMS
	case FailureDomains:
		return len(c.Table.Domain) > 0
	case Subnets:
		return c.Table.Subnet.CAPI.IsDefined()
	case ZonalSubnets:
		return c.Table.Subnets.Zone != ""
	}
	return false
}

// HasZones reports whether the platform's machines can have a zone at all.
func (c *Cluster) HasZones() bool { return c.Table.Zoning != platform.NoZones }

// NeedsZones reports whether the platform's machines must each have a zone.
func (c *Cluster) NeedsZones() bool { return c.Table.Zoning == platform.ZonesRequired }
