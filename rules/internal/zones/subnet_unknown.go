package zones

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// SubnetUnknown is the rule subnet-unknown.
var SubnetUnknown = lint.Rule{
	ID:       "subnet-unknown",
	Severity: lint.Error,
	Summary:  "a subnet filter matches none of the subnets that the installer will make",
	Why: "No machine can start from that spec. The usual causes are a zone that the cluster has no subnet in, and a " +
		"MachineSet from a release before 4.16, whose subnet names had no \"subnet-\".",
	Notes:     "An existing VPC is not judged, and nor is input with no AWSCluster.",
	Fix:       "Use one of the cluster's subnets, or add the zone to the install-config and generate again.",
	AppliesTo: applies.OnAWS,
	Check: func(p *lint.Pass, g *cluster.Generation) {
		for _, c := range g.Clusters {
			if own := c.OwnSubnets(); own != nil {
				checkSubnetsExist(p, c, own)
			}
		}
	},
}

func checkSubnetsExist(p *lint.Pass, c *cluster.Cluster, own []cluster.Value) {
	names := make([]string, len(own))
	nodes := map[string]cluster.Value{}
	for i, subnet := range own {
		names[i], nodes[subnet.Text] = subnet.Text, subnet
	}
	for _, u := range subnetUses(c) {
		_, listed := nodes[u.Subnet.Text]
		switch {
		case !p.Known(u.Subnet.Value) || u.Subnet.Text == "":
		case listed:
			p.Checked()
		case u.Subnet.ByID:
			p.Skip("a subnet id cannot be checked against a VPC that does not exist yet")
		default:
			nearest, _ := manifest.Nearest(u.Subnet.Text, names)
			p.Report(lint.Finding{
				Subject:   u.subject,
				Predicate: fmt.Sprintf("the cluster has no subnet %q; the nearest is %q", u.Subnet.Text, nearest),
				Location:  lint.At(u.Subnet.Value),
				Related:   []lint.Related{{Location: lint.At(nodes[nearest]), Message: "the nearest subnet"}},
			})
		}
	}
}
