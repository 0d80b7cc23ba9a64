package zones

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// SubnetUnknown is the rule subnet-unknown.
var SubnetUnknown = lint.Rule{
	ID:       "subnet-unknown",
	Severity: lint.Error,
	Summary:  "a machine refers to a subnet that the cluster does not have",
	Why: "The machine cannot be created. The usual causes are a zone in which the cluster has no subnet, and a MachineSet from a " +
		"release before 4.16, when subnet names did not contain \"subnet-\".",
	Fix: "Use one of the cluster's subnets, or add the zone to the install-config and generate the manifests again.",
	FixInRound: "This is an installer bug: the machines (pkg/asset/machines/) and the network (pkg/asset/manifests/<platform>/) " +
		"use different subnets. As a workaround, try listing the zones of every machine pool in the install-config.",
	Notes: "In a complete install directory, each master's subnet must be listed in the Cluster API cluster object, such as the " +
		"AWSCluster. Other machines are checked only on AWS, only when the installer creates the VPC, and only when they refer to the " +
		"subnet by name.",
	AppliesTo: applies.OnAWS,
	On:        input.Manifests,
	Check:     checkSubnetsExist,
}

func checkSubnetsExist(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		if c.ListedSubnets() != nil {
			compareWithListedSubnets(p, c, g.Extent)
		}
	}
}

func compareWithListedSubnets(p *lint.Pass, c *cluster.Cluster, extent cluster.Extent) {
	var names []string
	listed := map[string]manifest.Value{}
	for _, subnet := range c.ListedSubnets() {
		names = append(names, subnet.String())
		listed[subnet.String()] = subnet
	}
	isOwnNetwork := c.OwnSubnets() != nil

	// The two layers of a master get one finding if they name the same subnet.
	type findingKey struct{ subject, subnet string }
	reported := map[findingKey]bool{}
	for _, use := range subnetUses(c) {
		mustBeListed := extent >= cluster.CoreFilesOnly && use.isMaster && c.CanBeListed(use.Subnet)
		if !isOwnNetwork && !mustBeListed {
			continue // an existing network may have subnets that are not listed
		}
		if !p.Known(use.Subnet.Value) {
			continue
		}
		name := use.Subnet.String()
		key := findingKey{subject: use.subject, subnet: name}
		if name == "" || reported[key] {
			continue
		}

		_, isListed := listed[name]
		switch {
		case isListed:
			p.Checked()
		case use.Subnet.ByID && !mustBeListed:
			p.Skip("a subnet ID cannot be checked, because the installer has not created the VPC yet")
		default:
			reported[key] = true
			nearest, _ := manifest.Nearest(name, names)
			p.Report(lint.Finding{
				Subject:   use.subject,
				Predicate: fmt.Sprintf("the cluster has no subnet %q; the closest match is %q", name, nearest),
				Location:  lint.At(use.Subnet.Value),
				Related:   append(sameSubnetInMAPI(c, use), lint.Related{Location: lint.At(listed[nearest]), Message: "the closest match"}),
			})
		}
	}
}

// sameSubnetInMAPI returns the place in a master's Machine that names the same subnet as its CAPI machine, or nil.
func sameSubnetInMAPI(c *cluster.Cluster, use subnetUse) []lint.Related {
	for _, master := range c.MAPIMasters() {
		if master.Name != use.subject {
			continue
		}
		subnet := master.MAPI.Subnet
		if subnet.Text.Equal(use.Subnet.Text) && subnet.Node != use.Subnet.Node {
			return []lint.Related{{Location: lint.At(subnet.Value), Message: "the same subnet in Machine API"}}
		}
	}
	return nil
}
