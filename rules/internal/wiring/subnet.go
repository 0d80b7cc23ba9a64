package wiring

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/whole"
)

// A use is one purpose of a subnet. One that has several is listed for each.
type use struct {
	subnet, purpose string
	at              *manifest.Node
}

const (
	forMasters   = "the masters"
	forWorkers   = "the workers"
	forNodes     = "ClusterNode"
	forEdge      = "EdgeNode"
	forBootstrap = "BootstrapNode"
)

func (m machine) checkSubnet() {
	if !m.Subnet.IsSet() || !m.generation.Kind.IsGeneration() || m.cluster.Config == nil || m.subnetsDiffer() {
		return
	}
	uses, purpose := m.subnetUses()
	uses = slices.DeleteFunc(uses, func(u use) bool { return u.subnet != m.Subnet.String() })
	switch {
	case len(uses) == 0:
		m.checkPublicSubnet()
	case slices.ContainsFunc(uses, func(u use) bool { return u.purpose == purpose }):
		m.pass.Checked()
	default:
		m.report(false, m.Subnet.Node, fmt.Sprintf("its subnet, %s, is for %s and not for %s; its routes and rules are those of that role", m.Subnet.String(), uses[0].purpose, purpose),
			lint.Related{Location: lint.AtNode(uses[0].at), Message: "the subnet's role"})
	}
}

func (m machine) subnetsDiffer() bool {
	return m.Master != nil && m.Master.CAPI != nil && !m.Master.CAPI.Subnet.Text.Equal(m.Subnet.Text)
}

// subnetUses also gives the purpose that the machine's own subnet must have.
func (m machine) subnetUses() (uses []use, purpose string) {
	purpose = forWorkers
	if m.isMaster() || m.Machine == m.cluster.Bootstrap {
		purpose = forMasters
	}
	config := m.cluster.Config.Platform()
	switch m.cluster.Platform {
	case "AWS":
		return m.awsSubnetUses(config)
	case "Azure":
		for _, subnet := range m.inInfraCluster("AzureCluster", "networkSpec.subnets[]") {
			role := map[string]string{"control-plane": forMasters, "node": forWorkers}[subnet.Key("role").Text()]
			if role != "" {
				uses = append(uses, use{subnet.Key("name").Text(), role, subnet.Key("role")})
			}
		}
	case "GCP":
		for _, role := range [][3]string{{forMasters, "controlPlaneSubnet", "-master-subnet"}, {forWorkers, "computeSubnet", "-worker-subnet"}} {
			named := config.Key(role[1])
			uses = append(uses, use{cmp.Or(named.Text(), m.cluster.InfraID+role[2]), role[0], named})
		}
	case "IBMCloud":
		for _, role := range [][2]string{{forMasters, "network.controlPlaneSubnets[].name"}, {forWorkers, "network.workerSubnets[].name"}} {
			for _, name := range m.inInfraCluster("IBMVPCCluster", role[1]) {
				uses = append(uses, use{name.Text(), role[0], name})
			}
		}
	}
	return uses, purpose
}

func (m machine) awsSubnetUses(config *manifest.Node) (uses []use, purpose string) {
	for _, subnet := range config.All("vpc.subnets[]") {
		for _, role := range subnet.All("roles[].type") {
			uses = append(uses, use{subnet.Key("id").Text(), role.Text(), role})
		}
	}
	isEdgeSubnet := slices.ContainsFunc(uses, func(u use) bool { return u.subnet == m.Subnet.String() && u.purpose == forEdge })
	switch {
	case m.Machine == m.cluster.Bootstrap:
		return uses, forBootstrap
	case m.Pool == "edge" || m.IsAddedSet() && isEdgeSubnet:
		return uses, forEdge
	}
	return uses, forNodes
}

func (m machine) inInfraCluster(kind, path string) []*manifest.Node {
	if found := whole.Find(m.generation, "infrastructure.cluster.x-k8s.io", kind); found != nil {
		return found.Root.Key("spec").All(path)
	}
	return nil
}

// checkPublicSubnet is for AWS, where a public subnet has no NAT gateway. Edge zones have ways of their own.
func (m machine) checkPublicSubnet() {
	if m.cluster.Platform != "AWS" || m.Pool == "edge" || m.Spec.Key("publicIp").Text() == "true" || m.Spec.Key("publicIP").Text() == "true" {
		return
	}
	for _, subnet := range m.inInfraCluster("AWSCluster", "network.subnets[]") {
		if public := subnet.Key("isPublic"); subnet.Key("id").Text() == m.Subnet.String() && public.Text() == "true" {
			m.report(false, m.Subnet.Node, "it stands in a public subnet, and asks for no public address; unless the subnet gives one, it cannot pull images",
				lint.Related{Location: lint.AtNode(public), Message: "the subnet"})
		}
	}
}
