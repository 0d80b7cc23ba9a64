package wiring

import (
	"cmp"
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// A subnetRole is one purpose of a subnet. A subnet that has several is listed for each.
type subnetRole struct {
	subnet, purpose string
	// node is where the purpose is given.
	node *manifest.Node
}

// The purposes of a subnet. The last three are those of AWS's install-config.
const (
	forMasters   = "the masters"
	forWorkers   = "the workers"
	forNodes     = "ClusterNode"
	forEdge      = "EdgeNode"
	forBootstrap = "BootstrapNode"
)

// checkSubnet checks that the machine's subnet is meant for its role.
func (m roleChecker) checkSubnet() {
	if !m.Subnet.IsSet() || !m.generation.Kind.IsGeneration() || m.Cluster.Config == nil {
		return
	}
	// A master whose layers have different subnets has its own finding.
	if m.Master != nil && m.Master.CAPI != nil && !m.Master.CAPI.Subnet.Text.Equal(m.Subnet.Text) {
		return
	}
	var roles []subnetRole
	for _, role := range m.subnetRoles() {
		if role.subnet == m.Subnet.String() {
			roles = append(roles, role)
		}
	}
	if len(roles) == 0 {
		m.checkPublicSubnet()
		return
	}
	purpose := m.neededPurpose(roles)
	if hasPurpose(roles, purpose) {
		m.pass.Checked()
		return
	}
	predicate := fmt.Sprintf("subnet %q is meant for %s, not for %s; the machine gets that subnet's routes and firewall rules",
		m.Subnet.String(), roles[0].purpose, purpose)
	m.report(mayBeDeliberate, m.Subnet.Node, predicate, lint.Related{Location: lint.AtNode(roles[0].node), Message: "the subnet's role"})
}

func hasPurpose(roles []subnetRole, purpose string) bool {
	for _, role := range roles {
		if role.purpose == purpose {
			return true
		}
	}
	return false
}

// neededPurpose returns the purpose that the machine's subnet must have, given those that it has.
func (m roleChecker) neededPurpose(roles []subnetRole) string {
	if m.Cluster.Platform != "AWS" {
		if m.isMaster() || m.isBootstrap() {
			return forMasters
		}
		return forWorkers
	}
	isAddedEdgeSet := m.IsAddedSet() && hasPurpose(roles, forEdge)
	switch {
	case m.isBootstrap():
		return forBootstrap
	case m.Pool == "edge" || isAddedEdgeSet:
		return forEdge
	default:
		return forNodes
	}
}

var azurePurposes = map[string]string{"control-plane": forMasters, "node": forWorkers}

// subnetRoles returns the purposes of all the cluster's subnets, on the platforms that record them.
func (m roleChecker) subnetRoles() []subnetRole {
	config := m.Cluster.Config.Platform()
	var roles []subnetRole
	switch m.Cluster.Platform {
	case "AWS":
		for _, subnet := range config.All("vpc.subnets[]") {
			for _, role := range subnet.All("roles[].type") {
				roles = append(roles, subnetRole{subnet: subnet.Key("id").Text(), purpose: role.Text(), node: role})
			}
		}
	case "Azure":
		for _, subnet := range m.inInfraCluster("AzureCluster", "networkSpec.subnets[?role=control-plane|node]") {
			role := subnet.Key("role")
			roles = append(roles, subnetRole{subnet: subnet.Key("name").Text(), purpose: azurePurposes[role.Text()], node: role})
		}
	case "GCP":
		masters := config.Key("controlPlaneSubnet")
		workers := config.Key("computeSubnet")
		roles = []subnetRole{
			{subnet: cmp.Or(masters.Text(), m.Cluster.InfraID+"-master-subnet"), purpose: forMasters, node: masters},
			{subnet: cmp.Or(workers.Text(), m.Cluster.InfraID+"-worker-subnet"), purpose: forWorkers, node: workers},
		}
	case "IBMCloud":
		for _, name := range m.inInfraCluster("IBMVPCCluster", "network.controlPlaneSubnets[].name") {
			roles = append(roles, subnetRole{subnet: name.Text(), purpose: forMasters, node: name})
		}
		for _, name := range m.inInfraCluster("IBMVPCCluster", "network.workerSubnets[].name") {
			roles = append(roles, subnetRole{subnet: name.Text(), purpose: forWorkers, node: name})
		}
	}
	return roles
}

// inInfraCluster returns the nodes at a path in the spec of the CAPI infrastructure cluster, if there is one.
func (m roleChecker) inInfraCluster(kind, path string) []*manifest.Node {
	infraCluster := lookup.Find(m.generation, "infrastructure.cluster.x-k8s.io", kind)
	if infraCluster == nil {
		return nil
	}
	return infraCluster.Root.Key("spec").All(path)
}

// checkPublicSubnet reports an AWS machine with no public address in a public subnet, which has no NAT gateway.
// Edge zones reach the internet by other means.
func (m roleChecker) checkPublicSubnet() {
	if m.Cluster.Platform != "AWS" || m.Pool == "edge" {
		return
	}
	if m.Spec.Key("publicIp").IsTrue() || m.Spec.Key("publicIP").IsTrue() {
		return
	}
	for _, subnet := range m.inInfraCluster("AWSCluster", "network.subnets[?isPublic=true]") {
		if subnet.Key("id").Text() == m.Subnet.String() {
			predicate := fmt.Sprintf("is in the public subnet %q, but requests no public IP address; "+
				"it cannot pull images unless the subnet assigns one", m.Subnet.String())
			related := lint.Related{Location: lint.AtNode(subnet.Key("isPublic")), Message: "the subnet is public"}
			m.report(mayBeDeliberate, m.Subnet.Node, predicate, related)
		}
	}
}
