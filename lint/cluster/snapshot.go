package cluster

import (
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/snapshot"
)

// Snapshot gives package lint a masked copy of a generation, to compare with others. The origin
// is equal for generations that one installer version made from one install-config.
func (g *Generation) Snapshot() (objects []diff.Object, origin string) {
	c := g.Clusters[0]
	described := snapshot.Generation{Objects: g.Objects, Cluster: c.forTable}
	if c.Config != nil {
		described.InstallConfig = c.Config.Root
	}
	if c.CPMS != nil {
		described.FailureDomainList = c.CPMS.Object.Root.Get(cpmsTemplatePath + ".failureDomains").Key(c.table.Key)
		for _, domain := range c.CPMS.Domains {
			described.FailureDomains = append(described.FailureDomains, snapshot.FailureDomain{Entry: domain.Key.Node, Zone: domain.Zone})
		}
	}
	for _, m := range c.machinesAndTemplate() {
		described.Machines = append(described.Machines, m.describeForSnapshot())
	}
	return described.Take()
}

func (m *Machine) describeForSnapshot() snapshot.Machine {
	c := m.cluster
	count, _ := m.Count()
	described := snapshot.Machine{
		Name: m.Name, Pool: m.Pool, Part: snapshot.Worker, IsCAPI: m.IsCAPI(),
		Object: m.Object, Owner: m.Owner, Spec: m.Spec, OwnerSpec: m.ownerSpec(),
		Replicas: m.Replicas, Count: count, IsInstallersSet: m.Replicas != nil && c.isInstallersSet(m),
		Zone: m.Zone, Subnet: m.Subnet.String(), SubnetIsZonal: m.Subnet.Zonal,
	}
	switch {
	case m.Master != nil:
		described.Part = snapshot.Master
	case m == c.Bootstrap:
		described.Part = snapshot.Bootstrap
	case m.Object.Kind == kindCPMS:
		described.Part = snapshot.Template
	}
	return described
}
