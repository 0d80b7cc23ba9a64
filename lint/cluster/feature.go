package cluster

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
		return c.table.InfraMachine != ""
	case MachineAPI:
		return c.table.ProviderSpec != ""
	case ControlPlaneMachineSet:
		return c.table.InfraMachine != "" && !c.table.LacksCPMS
	case FailureDomains:
		return len(c.table.Domain) > 0
	case Subnets:
		return c.table.Subnet.CAPI.IsDefined()
	case ZonalSubnets:
		return c.table.Subnets.Zone != ""
	}
	return false
}
