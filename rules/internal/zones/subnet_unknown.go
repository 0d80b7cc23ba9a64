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
	Summary:  "a machine names a subnet that the cluster does not have",
	Why: "No machine can start from that spec. The usual causes are a zone that the cluster has no subnet in, and a " +
		"MachineSet from a release before 4.16, whose subnet names had no \"subnet-\".",
	Notes: "In a whole generation, each master's subnet must be one that the infrastructure cluster lists. Other machines " +
		"are judged only in a VPC that the installer makes on AWS, and only by name.",
	Fix:       "Use one of the cluster's subnets, or add the zone to the install-config and generate again.",
	AppliesTo: applies.OnAWS,
	On:        input.Manifests,
	Check: func(p *lint.Pass, g *cluster.Generation) {
		for _, c := range g.Clusters {
			if listed := c.ListedSubnets(); listed != nil {
				checkSubnetsExist(p, c, listed, g.Extent >= cluster.Pruned)
			}
		}
	},
}

func checkSubnetsExist(p *lint.Pass, c *cluster.Cluster, listed []manifest.Value, isWhole bool) {
	names := make([]string, len(listed))
	nodes := map[string]manifest.Value{}
	for i, subnet := range listed {
		names[i], nodes[subnet.String()] = subnet.String(), subnet
	}
	isOwnNetwork := c.OwnSubnets() != nil
	reported := map[[2]string]bool{}
	for _, u := range subnetUses(c) {
		_, isListed := nodes[u.Subnet.String()]
		mustBeListed := isWhole && u.isMaster && c.CanBeListed(u.Subnet)
		switch key := [2]string{u.subject, u.Subnet.String()}; {
		case !isOwnNetwork && !mustBeListed || !p.Known(u.Subnet.Value) || u.Subnet.String() == "" || reported[key]:
		case isListed:
			p.Checked()
		case u.Subnet.ByID && !mustBeListed:
			p.Skip("a subnet id cannot be checked against a VPC that does not exist yet")
		default:
			reported[key] = true
			nearest, _ := manifest.Nearest(u.Subnet.String(), names)
			p.Report(lint.Finding{
				Subject:   u.subject,
				Predicate: fmt.Sprintf("the cluster has no subnet %q; the nearest is %q", u.Subnet.String(), nearest),
				Location:  lint.At(u.Subnet.Value),
				Related:   append(otherForm(c, u), lint.Related{Location: lint.At(nodes[nearest]), Message: "the nearest subnet"}),
			})
		}
	}
}

// otherForm points at the Machine of a master whose two forms name one subnet.
func otherForm(c *cluster.Cluster, u use) []lint.Related {
	for _, master := range c.MAPIMasters() {
		if twin := master.MAPI.Subnet; master.Name == u.subject && twin.Text.Equal(u.Subnet.Text) && twin.Node != u.Subnet.Node {
			return []lint.Related{{Location: lint.At(twin.Value), Message: "the Machine API value"}}
		}
	}
	return nil
}
