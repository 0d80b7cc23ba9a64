package cluster

import (
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// ListedSubnets returns the subnets that the infrastructure cluster lists, whether or not they exist already.
func (c *Cluster) ListedSubnets() []manifest.Value { return c.Environment.Subnets }

// OwnSubnets returns the subnets that the installer will create. It is nil if the cluster uses an
// existing network, or if the input does not list them.
func (c *Cluster) OwnSubnets() []manifest.Value {
	existingNetwork := c.Table.Subnets.Existing
	if existingNetwork == "" || len(c.infraClusters) == 0 {
		return nil
	}
	infraCluster := c.infraClusters[0]
	if infraCluster.IsLive() || !infraCluster.Root.Get(existingNetwork).IsEmpty() {
		return nil
	}
	return c.ListedSubnets()
}

// CanBeListed reports whether [Cluster.ListedSubnets] would have a subnet under the name that a reference gives it.
func (c *Cluster) CanBeListed(subnet platform.Subnet) bool {
	return !c.Table.Subnets.ByID || subnet.ByID || c.OwnSubnets() != nil
}
